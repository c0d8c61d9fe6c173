/* The heat map: a row for each group, and a column for each topic. */
#include <math.h>

#include "ui/app.h"
#include "ui/screens/groups/groups.h"
#include "ui/screens/parts.h"
#include "ui/widgets/bars.h"

enum { BY_VALUE, BY_TOPIC, BY_SIZE, SORT_COUNT };
enum { MAX_LABEL = 24, LEAST_CELL = 3, MAX_CELL = 14, WORDS_FROM_CELL = 7 };

struct columns {
    int label, docs, cell;
    int number;          /* the part of a cell for its figure; 0 when there is no room */
    size_t first, count; /* the topics in sight */
};

static struct columns columns_for(struct view *view, const struct grouping *grouping, int width)
{
    enum { SHARE_WIDTH = 3, SIGNED_WIDTH = 6 };
    const struct ts_groups *groups = grouping->groups;
    struct columns columns = {
        .label = text_width(grouped_column(view)),
        .docs = TS_MAX(text_width("docs"), text_width(text_thousands(grouping->docs).text)),
        .number = is_signed_model(session_snapshot(view->session)) ? SIGNED_WIDTH : SHARE_WIDTH,
    };
    for (size_t group = 0; group < groups->count; group++)
        columns.label = TS_MAX(columns.label, text_width(ts_strings_at(&groups->labels, group)));
    columns.label = TS_MIN(columns.label, TS_MIN(MAX_LABEL, width / 3));
    width -= LIST_MARKER_WIDTH + columns.label + columns.docs + 2;
    int least = TS_MAX(LEAST_CELL, text_width(phrase("%zu ", groups->n_topics).text));
    columns.cell = clamp(width / (int)groups->n_topics, least, MAX_CELL);
    if (columns.cell <= columns.number)
        columns.number = 0;
    columns.count = TS_MAX(width / columns.cell, 1);
    columns.first = view->session->current->topic / columns.count * columns.count;
    columns.count = TS_MIN(columns.count, groups->n_topics - columns.first);
    return columns;
}

static void draw_headings(struct view *view, struct rect *area, const struct columns *columns)
{
    struct session *session = view->session;
    struct rect rows = cut_top(area, columns->cell >= WORDS_FROM_CELL ? 2 : 1);
    cut_left(&rows, LIST_MARKER_WIDTH);
    draw_text(rect_row(column_left(&rows, columns->label), rows.height - 1), ROLE_DIM,
              grouped_column(view));
    draw_right(rect_row(column_left(&rows, columns->docs), rows.height - 1), ROLE_DIM, "docs");
    for (size_t topic = columns->first; topic < columns->first + columns->count; topic++) {
        struct rect cell = cut_left(&rows, columns->cell);
        cut_left(&cell, 1);
        unsigned style =
            style_topic(topic) | (topic == session->current->topic ? STYLE_REVERSE : 0);
        draw_text(cell, style | STYLE_BOLD, phrase("%zu", topic + 1).text);
        draw_text(rect_row(cell, 1), style_topic(topic), topic_caption(session, topic).text);
    }
}

/* `heat` is the share over the largest one. Each shade starts at half the heat of the one before.
 */
static wchar_t shade_for(double heat)
{
    double least = 0.6;
    for (int shade = SHADE_FULL; shade <= SHADE_LIGHT; shade++) {
        if (heat >= least)
            return glyphs()->shades[shade];
        least /= 2;
    }
    return ' ';
}

static void draw_cells(struct view *view, const struct grouping *grouping,
                       const struct list_row *row, struct rect area, const struct columns *columns)
{
    bool is_signed = is_signed_model(session_snapshot(view->session));
    /* With many topics, whole percents would nearly all be 0. */
    int decimals = 100 * grouping->peak < 9.95;
    for (size_t topic = columns->first; topic < columns->first + columns->count; topic++) {
        double share = group_share(grouping->groups, row->item, topic);
        wchar_t shade =
            shade_for(fabs(share) / (is_signed ? grouping->peaks[topic] : grouping->peak));
        bool chosen = row->selected && topic == view->session->current->topic;
        struct rect cell = cut_left(&area, columns->cell);
        struct phrase figure = is_signed ? phrase("%s", format_weight(share, true).text)
                                         : phrase("%.*f", decimals, 100 * share);
        struct rect number = cut_left(&cell, TS_MAX(columns->number, 1));
        if (columns->number)
            draw_right(number,
                       (shade == ' ' ? ROLE_DIM : ROLE_TEXT) | STYLE_GRAPHIC |
                           (chosen ? STYLE_REVERSE | STYLE_BOLD : 0),
                       figure.text);
        else if (chosen || share < 0)
            draw_next(&number, ROLE_TEXT | STYLE_GRAPHIC, chosen ? "▸" : "−");
        cell = rect_inset(cell, columns->number && cell.width > LEAST_CELL, 0);
        draw_fill(cell, (share < 0 ? ROLE_NEGATIVE : style_topic(topic)) | STYLE_GRAPHIC, shade);
    }
}

static double sort_score(struct view *view, size_t group)
{
    const struct ts_groups *groups = grouping_of(view)->groups;
    return view->lists[GROUPS_HEAT].sort == BY_SIZE
               ? (double)groups->docs[group]
               : group_share(groups, group, view->session->current->topic);
}

static struct phrase note_for(struct view *view, const struct columns *columns, int sort)
{
    const struct grouping *grouping = grouping_of(view);
    struct phrase note =
        phrase("%s", is_signed_model(session_snapshot(view->session)) ? "means" : "% of the group");
    if (sort != BY_VALUE)
        note = sort == BY_SIZE ? phrase("by size")
                               : phrase("by topic %zu", view->session->current->topic + 1);
    if (columns->count < grouping->groups->n_topics)
        note = phrase("topics %zu-%zu%s%s", columns->first + 1, columns->first + columns->count,
                      sort ? " " : "", sort ? note.text : "");
    if (!grouping->groups->positions)
        phrase_add(&note, " · agreement %.2f", grouping->agreement);
    return note;
}

static void draw_heat(struct view *view, struct panel *panel)
{
    if (has_metadata(view))
        panel->title =
            phrase("%s by %s", filter_basis(view->session) ? "Filtered documents" : "Topics",
                   grouped_column(view));
    const struct grouping *grouping = grouping_to_draw(view, panel);
    if (!grouping)
        return;
    const struct ts_groups *groups = grouping->groups;
    struct groups_state *state = view->state;
    list_update_scored(panel, groups->count, panel->list->sort ? sort_score : NULL, &state->group);

    struct rect area = panel->area;
    struct columns columns = columns_for(view, grouping, area.width);
    panel->note = note_for(view, &columns, panel->list->sort);
    if (grouping->caveat)
        draw_text(cut_top(&area, 1), ROLE_WARNING,
                  phrase("Not in date order: %s.", grouping->caveat).text);
    draw_headings(view, &area, &columns);
    for (struct list_row row = list_first(panel, area, 1); row.shown; list_next(panel, &row)) {
        struct rect cells = row.area;
        draw_text(column_left(&cells, columns.label), row.style,
                  ts_strings_at(&groups->labels, row.item));
        draw_right(column_left(&cells, columns.docs), ROLE_DIM,
                   text_thousands(groups->docs[row.item]).text);
        draw_cells(view, grouping, &row, cells, &columns);
    }
}

static void group_line(struct view *view, size_t group, struct ts_buffer *text)
{
    const struct grouping *grouping = grouping_of(view);
    if (grouping && group < grouping->groups->count)
        text_append(text, ts_strings_at(&grouping->groups->labels, group));
}

static const struct binding bindings[] = {
    {ACTION_LEFT, .run = change_topic, .hint = "topic", .applies = list_has_rows},
    {ACTION_RIGHT, .run = change_topic, .applies = list_has_rows},
    {ACTION_SORT, .run = list_sort, .hint = "sort", .applies = list_has_rows},
    {ACTION_REVERSE, .run = list_reverse, .applies = list_has_rows},
    {0},
};

const struct pane heat_pane = {
    .name = "Groups",
    .draw = draw_heat,
    .list = SEARCH_LINES,
    .line = group_line,
    .orders = SORT_COUNT,
    .bindings = bindings,
    .sentence = groups_sentence,
    .explain = explain_groups,
    .tabulate = tabulate_groups,
};
