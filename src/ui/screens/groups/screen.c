/* The Groups screen: topic shares by a metadata column. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "ui/app.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/groups/groups.h"
#include "ui/screens/parts.h"

enum { MAX_CATEGORIES = 1000, USUAL_DETAIL = 2 };

static const size_t range_limits[] = {12, 25, 60, 120, 400, 2000};

const char *grouped_column(const struct view *view)
{
    return ts_strings_at(column_names(view), ((const struct groups_state *)view->state)->column);
}

static const struct answer *ask(struct view *view)
{
    const struct groups_state *state = view->state;
    struct grouping_limits limits = {MAX_CATEGORIES, range_limits[USUAL_DETAIL + state->detail]};
    return has_metadata(view) ? ask_grouping(view, state->column, limits) : NULL;
}

const struct answer *groups_answer(struct view *view)
{
    const struct answer *answer = ask(view);
    return answer && ((const struct grouping *)answer->result)->groups->count ? answer : NULL;
}

const struct grouping *grouping_of(struct view *view)
{
    const struct answer *answer = groups_answer(view);
    return answer ? answer->result : NULL;
}

const struct grouping *grouping_to_draw(struct view *view, struct panel *panel)
{
    const struct grouping *grouping = grouping_of(view);
    if (grouping)
        return grouping;
    list_empty(panel->list);
    if (!has_metadata(view))
        draw_notice(panel->area,
                    "These documents have no metadata to group by.\n\nMetadata comes from the "
                    "other columns of a CSV or JSON Lines file, from the names of subfolders, or "
                    "from a table given with --metadata FILE.");
    else if (ask(view))
        draw_notice(panel->area, phrase("No document%s has a value for %s. Press b for another "
                                        "column.",
                                        filter_basis(view->session) ? " that the filter keeps" : "",
                                        grouped_column(view))
                                     .text);
    else
        draw_notice(panel->area, phrase("Grouping…").text);
    return NULL;
}

size_t selected_group(struct view *view)
{
    return TS_MIN(((const struct groups_state *)view->state)->group,
                  grouping_of(view)->groups->count - 1);
}

static bool has_groups(struct view *view)
{
    return grouping_of(view);
}

static bool has_axis(struct view *view)
{
    return has_groups(view) && grouping_of(view)->groups->positions;
}

/* Titles and links differ in every document, so they would make poor groups. */
static bool has_repeats(const struct ts_strings *cells)
{
    enum { SAMPLED = 200 };
    for (size_t doc = 1; doc < TS_MIN(cells->count, SAMPLED); doc++)
        for (size_t before = 0; before < doc && *ts_strings_at(cells, doc); before++)
            if (strcmp(ts_strings_at(cells, doc), ts_strings_at(cells, before)) == 0)
                return true;
    return false;
}

static size_t likeliest_column(const struct ts_documents *documents)
{
    for (size_t column = 0; column < documents->column_names.count; column++)
        if (has_repeats(&documents->columns[column]))
            return column;
    return 0;
}

static size_t same_group(const struct groups_state *state, const struct ts_groups *groups)
{
    size_t found = 0;
    for (size_t group = 0; *state->label.text && group < groups->count; group++)
        if (groups->positions
                ? groups->positions[group] <= state->position
                : strcmp(ts_strings_at(&groups->labels, group), state->label.text) == 0)
            found = group;
    return found;
}

static void update(struct view *view)
{
    struct groups_state *state = view->state;
    if (!state->has_column)
        state->column = likeliest_column(view->session->corpus->documents);
    state->has_column = true;
    const struct answer *answer = groups_answer(view);
    if (!answer)
        return;
    const struct ts_groups *groups = ((const struct grouping *)answer->result)->groups;
    if (answer->edition != state->edition)
        state->group = same_group(state, groups);
    state->edition = answer->edition;
    state->label = phrase("%s", ts_strings_at(&groups->labels, selected_group(view)));
    state->position = groups->positions ? groups->positions[selected_group(view)] : 0;
}

static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    enum { AROUND_ROWS = 4 };
    if (!has_groups(view))
        return;
    if (has_axis(view)) {
        areas[GROUPS_ACROSS] = cut_top(&body, body.height * 9 / 20);
        areas[GROUPS_HEAT] = cut_left(&body, body.width / 2);
        areas[GROUPS_TOPICS] = body;
        return;
    }
    const struct grouping *grouping = grouping_of(view);
    int rows = (int)grouping->groups->count + AROUND_ROWS + (grouping->caveat != NULL);
    areas[GROUPS_HEAT] = cut_top(&body, TS_MIN(rows, body.height * 3 / 5));
    areas[GROUPS_TOPICS] = cut_left(&body, body.width * (roomy ? 11 : 12) / 20);
    areas[GROUPS_ACROSS] = body;
}

struct phrase groups_sentence(struct view *view)
{
    const struct grouping *grouping = grouping_of(view);
    if (!grouping)
        return phrase("%s", "");
    const struct ts_groups *groups = grouping->groups;
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    size_t group = selected_group(view), topic = view->session->current->topic;
    struct phrase sentence =
        phrase("Topic %s averages %s in the %s document%s of %s, and %s in all.",
               session_topic_label(view->session, topic).text,
               format_topic_weight(snapshot, group_share(groups, group, topic)).text,
               text_thousands(groups->docs[group]).text, ts_plural(groups->docs[group]),
               ts_strings_at(&groups->labels, group),
               format_topic_weight(snapshot, grouping->overall[topic]).text);
    if (groups->missing_docs)
        phrase_add(&sentence, " Left out: %s with no %s.",
                   text_thousands(groups->missing_docs).text, grouped_column(view));
    return sentence;
}

void explain_groups(struct view *view, struct page *page)
{
    const struct grouping *grouping = grouping_of(view);
    bool is_signed = is_signed_model(session_snapshot(view->session));
    page_heading(page, "A group's %s", is_signed ? "coordinate" : "share of a topic");
    page_text(page, "The mean over its documents, long and short alike. A group of few documents "
                    "is noisy, so read it with its count. Empty documents, and those with no "
                    "value, are left out.");
    page_formula(page, "Σ %s / documents in the group", is_signed ? "coordinate(d,k)" : "P(k|d)");
    page_heading(page, "The heat map");
    page_text(page, "%s",
              is_signed ? "Each component is shaded against its own largest magnitude, and "
                          "negative means are grey."
                        : "Numbers are percentages, and each row sums to 100. The shade is solid "
                          "for the largest share in the table.");
    if (!grouping)
        return;
    if (grouping->groups->positions) {
        page_heading(page, "Ranges");
        page_text(page, "Many values are put in round ranges, each plotted at its start. + makes "
                        "them narrower and - wider. A line crosses a range with no documents.");
        return;
    }
    page_heading(page, "Agreement: %.2f", grouping->agreement);
    page_text(page,
              "How well a document's largest topic tells its %s: 1 if exactly, 0 if not at all. "
              "This is normalised mutual information.",
              grouped_column(view));
    page_formula(page, "2 I(topic; value) / (H(topic) + H(value))");
}

void tabulate_groups(struct view *view, struct sheet *sheet)
{
    if (!has_groups(view))
        return;
    const struct ts_groups *groups = grouping_of(view)->groups;
    const struct list *list = view_list(view);
    bool listed = view->focus == GROUPS_HEAT;
    sheet_column(sheet, grouped_column(view));
    sheet_columns(sheet, "documents");
    for (size_t topic = 0; topic < groups->n_topics; topic++)
        sheet_column(sheet,
                     phrase("topic_%s", session_topic_label(view->session, topic).text).text);
    for (size_t place = 0; place < (listed ? list->count : groups->count); place++) {
        size_t group = listed ? list->items[place] : place;
        sheet_text(sheet, ts_strings_at(&groups->labels, group));
        sheet_number(sheet, (double)groups->docs[group]);
        for (size_t topic = 0; topic < groups->n_topics; topic++)
            sheet_number(sheet, group_share(groups, group, topic));
    }
}

static void use_column(struct view *view, size_t column)
{
    *(struct groups_state *)view->state = (struct groups_state){true, .column = column};
    view->lists[GROUPS_HEAT].search = view->lists[GROUPS_HEAT].own_filter = (struct search){0};
}

static enum ts_status accept_column(struct view *view, const char *name, struct ts_error *error)
{
    size_t column;
    enum ts_status status = find_column(view, name, &column, error);
    if (status == TS_OK)
        use_column(view, column);
    return status;
}

static void choose_column(struct view *view, enum action action)
{
    (void)action;
    static const struct prompt prompt = {
        .label = "Group by: ", .accept = accept_column, .suggest = suggest_columns, .picks = true};
    prompt_open(view, &prompt, "");
}

static void step_column(struct view *view, enum action action)
{
    const struct groups_state *state = view->state;
    use_column(view,
               step_round(state->column, action_direction(action), column_names(view)->count));
}

static void turn_dial(struct view *view, enum action action)
{
    struct groups_state *state = view->state;
    state->detail = clamp(state->detail + action_direction(action), -USUAL_DETAIL,
                          (int)TS_COUNT(range_limits) - 1 - USUAL_DETAIL);
}

static void step_group(struct view *view, enum action action)
{
    ((struct groups_state *)view->state)->group =
        action_move(action, selected_group(view), grouping_of(view)->groups->count, 1);
}

static struct phrase crumb(struct view *view)
{
    return has_metadata(view) ? phrase("Groups by %s", grouped_column(view)) : phrase("Groups");
}

static const struct binding bindings[] = {
    {ACTION_OPEN, .run = open_members, .hint = "documents", .applies = has_groups},
    {ACTION_COLUMN, .run = choose_column, .hint = "column", .applies = has_metadata},
    {ACTION_PREVIOUS_ITEM, .run = step_column, .applies = has_metadata},
    {ACTION_NEXT_ITEM, .run = step_column, .applies = has_metadata},
    {ACTION_LEFT, .run = step_group, .hint = "group", .applies = has_groups},
    {ACTION_RIGHT, .run = step_group, .applies = has_groups},
    {ACTION_FIRST, .run = step_group, .applies = has_groups},
    {ACTION_LAST, .run = step_group, .applies = has_groups},
    {ACTION_DIAL_DOWN, .run = turn_dial, .hint = "detail", .applies = has_axis},
    {ACTION_DIAL_UP, .run = turn_dial, .applies = has_axis},
    {0},
};

const struct screen groups_screen = {
    .name = "Groups",
    .needs = NEEDS_SNAPSHOT,
    .panes = {&heat_pane, &group_topics_pane, &across_groups_pane},
    .layout = lay_out,
    .bindings = bindings,
    .state_size = sizeof(struct groups_state),
    .update = update,
    .crumb = crumb,
};
