/* Two cuts through the heat map: one group's topics, and one topic across the groups. */
#include <math.h>

#include "ui/app.h"
#include "ui/screens/groups/groups.h"
#include "ui/screens/parts.h"
#include "ui/screens/topics/panes.h"
#include "ui/widgets/bars.h"
#include "ui/widgets/plot.h"

enum { FIGURE_WIDTH = 6 };

/* A series' column is its topic. */
static struct point share_point(const struct series *series, size_t group)
{
    const struct ts_groups *groups = series->data;
    return (struct point){groups->positions[group], group_share(groups, group, series->column)};
}

static struct point percent_point(const struct series *series, size_t group)
{
    struct point point = share_point(series, group);
    return (struct point){point.x, 100 * point.y};
}

static struct series topic_series(struct view *view, const struct ts_groups *groups, size_t topic)
{
    bool is_signed = is_signed_model(session_snapshot(view->session));
    return (struct series){.style = style_topic(topic),
                           .count = groups->count,
                           .at = is_signed ? share_point : percent_point,
                           .data = groups,
                           .column = topic};
}

static struct plot plot_of(const struct ts_groups *groups, const struct series *series)
{
    return (struct plot){series, 1, groups->positions[0],
                         .x_most = groups->positions[groups->count - 1]};
}

static void draw_share(struct view *view, struct rect row, size_t topic, double share, double peak)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    draw_right(column_right(&row, is_signed_model(snapshot) ? FIGURE_WIDTH : FIGURE_WIDTH - 2),
               style_topic(topic), format_topic_weight(snapshot, share).text);
    (is_signed_model(snapshot) ? draw_signed_bar : draw_bar)(row, style_topic(topic), share / peak);
}

static double size_in_group(struct view *view, size_t topic)
{
    return fabs(group_share(grouping_of(view)->groups, selected_group(view), topic));
}

/* The mean position under the topic's curve, negated so that early topics lead. */
static double earliness(struct view *view, size_t topic)
{
    const struct ts_groups *groups = grouping_of(view)->groups;
    double moment = 0, total = 0;
    for (size_t group = 0; group < groups->count; group++) {
        double weight = fabs(group_share(groups, group, topic));
        moment += weight * groups->positions[group];
        total += weight;
    }
    return -moment / total;
}

static void draw_topics(struct view *view, struct panel *panel)
{
    const struct grouping *grouping = grouping_to_draw(view, panel);
    if (!grouping)
        return;
    const struct ts_groups *groups = grouping->groups;
    size_t group = selected_group(view);
    list_score *order = panel->list->sort ? NULL : groups->positions ? earliness : size_in_group;
    panel->title = phrase("Topics in %s", ts_strings_at(&groups->labels, group));
    if (groups->positions)
        panel->title = phrase("Every topic by %s", grouped_column(view));
    if (order)
        panel->note = phrase("%s first", groups->positions ? "earliest" : "largest");
    list_update_scored(panel, groups->n_topics, order, &view->session->current->topic);
    /* Going from group to group, it is each one's largest topics that matter. */
    if (order == size_in_group && !panel->focused &&
        panel->list->cursor >= (size_t)panel->area.height)
        list_rewind(panel->list);

    for (struct list_row row = list_first(panel, panel->area, 1); row.shown;
         list_next(panel, &row)) {
        struct rect text = row.area, picture = column_right(&text, text.width * 2 / 5);
        draw_topic(view->session, view->session->current, text, row.item, style_topic(row.item),
                   row.style);
        if (groups->positions) {
            struct series series = topic_series(view, groups, row.item);
            struct plot plot = plot_of(groups, &series);
            draw_sparkline(picture, &plot, &series);
        } else {
            draw_share(view, picture, row.item, group_share(groups, group, row.item),
                       grouping->peak);
        }
    }
}

static const struct binding topic_bindings[] = {
    {ACTION_SORT, .run = list_sort, .hint = "sort"},
    {ACTION_RENAME, .run = rename_topic, .hint = "name"},
    {0},
};

const struct pane group_topics_pane = {
    .name = "Topics",
    .draw = draw_topics,
    .list = SEARCH_LINES,
    .line = topic_search_line,
    .orders = 2, /* largest or earliest first, and by number */
    .bindings = topic_bindings,
    .sentence = groups_sentence,
    .explain = explain_groups,
    .tabulate = tabulate_groups,
};

static void draw_curve(struct view *view, struct panel *panel, const struct grouping *grouping)
{
    enum { YEARS_FOR_AXIS = 8 };
    const struct ts_groups *groups = grouping->groups;
    size_t group = selected_group(view);
    struct series series = topic_series(view, groups, view->session->current->topic);
    struct plot plot = plot_of(groups, &series);
    plot.has_cursor = true;
    plot.readings = READINGS_NOWHERE;
    if (grouping->kind == TS_COLUMN_DATE && plot.x_most - plot.x_least < YEARS_FOR_AXIS) {
        plot.ticks_at_points = true;
        plot.tick_names = &groups->labels;
    }
    plot.cursor_x = groups->positions[group];
    panel->note = phrase("%s by %s", series.at == share_point ? "mean coordinate" : "mean % share",
                         grouped_column(view));
    draw_plot(panel->area, &plot);
}

static void draw_bars(struct view *view, struct rect area, const struct grouping *grouping)
{
    const struct ts_groups *groups = grouping->groups;
    size_t selected = selected_group(view), topic = view->session->current->topic;
    size_t rows = TS_MAX(area.height, 1), first = selected / rows * rows;
    size_t end = TS_MIN(first + rows, groups->count);
    int width = 0;
    for (size_t group = first; group < end; group++)
        width = TS_MAX(width, text_width(ts_strings_at(&groups->labels, group)));
    for (size_t group = first; group < end; group++) {
        struct rect row = cut_top(&area, 1);
        draw_text(column_left(&row, TS_MIN(width, row.width * 2 / 5)),
                  group == selected ? ROLE_TEXT | STYLE_BOLD : ROLE_DIM,
                  ts_strings_at(&groups->labels, group));
        draw_share(view, row, topic, group_share(groups, group, topic), grouping->peaks[topic]);
    }
}

static void draw_across(struct view *view, struct panel *panel)
{
    struct session *session = view->session;
    const struct grouping *grouping = grouping_to_draw(view, panel);
    if (!grouping)
        return;
    size_t topic = session->current->topic;
    panel->title = phrase("Topic %s:", session_topic_label(session, topic).text);
    int room = panel->area.width * 3 / 4 - text_width(panel->title.text);
    phrase_add(&panel->title, " %s", topic_words(session, topic, room).text);
    if (grouping->groups->positions)
        draw_curve(view, panel, grouping);
    else
        draw_bars(view, panel->area, grouping);
}

static const struct binding across_bindings[] = {
    {ACTION_DOWN, .run = change_topic, .hint = "topic"},
    {ACTION_UP, .run = change_topic},
    {0},
};

const struct pane across_groups_pane = {
    .name = "Topic",
    .draw = draw_across,
    .bindings = across_bindings,
    .sentence = groups_sentence,
    .explain = explain_groups,
    .tabulate = tabulate_groups,
};
