/* The topics as discs, and the list of those nearest to the selected one. */
#include <math.h>
#include <stdlib.h>

#include "analysis/leaders.h"
#include "ui/app.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/map/map.h"
#include "ui/screens/parts.h"
#include "ui/screens/topics/figures.h"
#include "ui/screens/topics/panes.h"
#include "ui/widgets/bars.h"

enum { LINKS = 3, CELLS_PER_NAME = 55, CELLS_PER_NUMBER = 20 };

/* Together the discs have this part of the pane's area. */
#define INKED_PART 0.07

static const struct ts_map *map_of(struct view *view)
{
    const struct answer *answer = ask_map(view);
    return answer ? answer->result : NULL;
}

static bool has_map(struct view *view)
{
    return map_of(view);
}

/* In cell widths. */
static double radius_for(struct rect area, double share)
{
    return sqrt(share * INKED_PART * area.width * area.height * CELL_SHAPE / M_PI);
}

/* Both axes get one scale, so that distances compare in any direction. */
static struct canvas fit_canvas(struct rect area, const struct ts_map *map, double margin)
{
    struct point least = {0, 0}, most = {0, 0};
    for (const struct ts_point *point = map->points; point < map->points + map->n_topics; point++) {
        least = (struct point){fmin(least.x, point->x), fmin(least.y, point->y)};
        most = (struct point){fmax(most.x, point->x), fmax(most.y, point->y)};
    }
    double width = area.width, height = area.height * CELL_SHAPE;
    double unit = fmax((most.x - least.x) / fmax(width - 2 * margin, 1),
                       (most.y - least.y) / fmax(height - 2 * margin, 1));
    struct point middle = {(least.x + most.x) / 2, (least.y + most.y) / 2};
    return (struct canvas){area,
                           {middle.x - unit * width / 2, middle.y - unit * height / 2},
                           {middle.x + unit * width / 2, middle.y + unit * height / 2}};
}

/* `order` holds the topics from the most important down, each with its radius. */
static void draw_discs(struct view *view, const struct ts_map *map, const struct ts_ranked *order)
{
    const struct canvas *canvas = &((struct map_state *)view->state)->topic_canvas;
    for (size_t rank = map->n_topics; rank-- > 0;)
        canvas_disc(canvas, style_topic(order[rank].index),
                    point_of(map->points[order[rank].index]), order[rank].value);

    /* Labels for all of many topics would hide the discs. */
    size_t cells = (size_t)canvas->area.width * canvas->area.height;
    struct labels labels = {.canvas = canvas};
    size_t count = TS_MIN(map->n_topics, cells / CELLS_PER_NUMBER + 1);
    for (size_t rank = 0; rank < count && rank <= cells / CELLS_PER_NAME; rank++)
        canvas_spare(&labels, point_of(map->points[order[rank].index]));
    for (size_t rank = 0; rank < count; rank++) {
        size_t topic = order[rank].index;
        struct point centre = point_of(map->points[topic]);
        unsigned style = style_topic(topic) | STYLE_BOLD | (rank == 0 ? STYLE_REVERSE : 0);
        struct phrase label = phrase("%zu %s", topic + 1, topic_caption(view->session, topic).text);
        if (rank > cells / CELLS_PER_NAME ||
            !canvas_label(&labels, style, centre, order[rank].value, label.text))
            canvas_label(&labels, style, centre, 0, phrase("%zu", topic + 1).text);
    }
}

static void draw_map(struct view *view, struct panel *panel)
{
    const struct answer *answer = ask_map_to_draw(view, panel->area);
    if (!answer)
        return;
    const struct ts_map *map = answer->result;
    struct topic_figures figures = topic_figures(view->session);
    size_t count = map->n_topics, selected = view->session->current->topic;
    struct ts_leaders order = {ts_alloc(count, sizeof *order.items), .limit = count};
    if (!order.items) {
        session_complain_of_memory(view->session);
        return;
    }
    struct ts_ranked nearest[LINKS];
    size_t links = ts_nearest_topics(map, selected, nearest, LINKS);
    double total = 0, largest = 0;
    for (size_t topic = 0; topic < count; topic++) {
        double importance = fmax(figures.shares[topic], 0);
        total += importance;
        largest = fmax(largest, importance);
        for (size_t link = 0; link < links; link++)
            importance += nearest[link].index == topic;
        ts_leaders_offer(&order, topic, topic == selected ? INFINITY : importance);
    }
    ts_leaders_sort(&order);
    for (struct ts_ranked *item = order.items; item < order.items + count; item++)
        item->value = radius_for(panel->area, fmax(figures.shares[item->index] / total, 0));

    struct canvas *canvas = &((struct map_state *)view->state)->topic_canvas;
    *canvas = fit_canvas(panel->area, map, radius_for(panel->area, fmax(largest / total, 0)) + 1);
    for (size_t link = 0; link < links; link++)
        canvas_line(canvas, ROLE_DIM, point_of(map->points[selected]),
                    point_of(map->points[nearest[link].index]));
    draw_discs(view, map, order.items);
    free(order.items);
    panel->title = phrase("Topics, sized by %s", figures.filtered ? "filtered share" : "share");
    if (!isnan(map->explained))
        panel->note = phrase("shows %s of the spread", format_share(map->explained).text);
}

static struct phrase map_sentence(struct view *view)
{
    const struct ts_map *map = map_of(view);
    struct session *session = view->session;
    size_t topic = session->current->topic;
    struct ts_ranked nearest;
    if (!map || !ts_nearest_topics(map, topic, &nearest, 1))
        return phrase("%s", "");
    return phrase("Topic %s has a share of %s, and is nearest to topic %s, at distance %.3f.",
                  session_topic_label(session, topic).text,
                  format_share(topic_figures(session).shares[topic]).text,
                  session_topic_label(session, nearest.index).text, nearest.value);
}

static void explain_map(struct view *view, struct page *page)
{
    page_heading(page, "Distance between topics");
    if (is_signed_model(session_snapshot(view->session))) {
        page_text(page, "How far two components lean on different words, from 0 to 1. Signs are "
                        "dropped, because signed components are all at right angles.");
        page_formula(page, "1 − cosine(|u(a)|, |u(b)|)");
    } else {
        page_text(page, "The Jensen-Shannon divergence of their words: 0 for the same topic, and "
                        "0.693 if they share no word.");
        page_formula(page, "(KL(a ‖ m) + KL(b ‖ m)) / 2,  where m = (a + b) / 2");
    }
    page_heading(page, "The map");
    page_text(page, "Classical scaling places the topics so as to keep those distances. The axes "
                    "mean nothing. A disc's area follows its topic's share.");
    page_heading(page, "Spread shown");
    page_text(page,
              "A plane cannot keep every distance, and when it shows little, discs that touch may "
              "be far apart. The lines go to the %d topics that are truly nearest.",
              LINKS);
    page_formula(page, "the two largest eigenvalues / the sum of all");
}

static void tabulate_map(struct view *view, struct sheet *sheet)
{
    const struct ts_map *map = map_of(view);
    const struct session_run *run = view->session->current;
    const double *shares = topic_figures(view->session).shares;
    sheet_columns(sheet, phrase("topic,name,share,x,y,distance_to_%zu", run->topic + 1).text);
    for (size_t topic = 0; map && topic < map->n_topics; topic++) {
        sheet_number(sheet, (double)topic + 1);
        sheet_text(sheet, ts_workbook_topic_name(run->workbook, topic));
        sheet_number(sheet, shares[topic]);
        sheet_number(sheet, map->points[topic].x);
        sheet_number(sheet, map->points[topic].y);
        sheet_number(sheet, map->distances[run->topic * map->n_topics + topic]);
    }
}

/* Selects the topic nearest to `from`; given a heading, only among those that lie that way. */
static void select_near(struct view *view, struct point from, struct point heading)
{
    const struct ts_map *map = map_of(view);
    double least = INFINITY;
    for (size_t topic = 0; map && topic < map->n_topics; topic++) {
        double across = map->points[topic].x - from.x, up = map->points[topic].y - from.y;
        double ahead = across * heading.x + up * heading.y;
        double cost = hypot(across, up) + fabs(across * heading.y - up * heading.x);
        if ((ahead > 0 || (heading.x == 0 && heading.y == 0)) && cost < least) {
            least = cost;
            view->session->current->topic = topic;
        }
    }
}

static void move(struct view *view, enum action action)
{
    select_near(view, point_of(map_of(view)->points[view->session->current->topic]),
                heading_of(action));
}

static void click_map(struct view *view, int x, int y)
{
    const struct map_state *state = view->state;
    select_near(view, canvas_point(&state->topic_canvas, x, y), (struct point){0, 0});
}

static void open_topic(struct view *view, enum action action)
{
    (void)action;
    app_go(view->app, &topics_screen);
}

static const struct binding map_bindings[] = {
    {ACTION_DOWN, .run = move, .applies = has_map},
    {ACTION_UP, .run = move, .applies = has_map},
    {ACTION_LEFT, .run = move, .hint = "move", .applies = has_map},
    {ACTION_RIGHT, .run = move, .applies = has_map},
    {ACTION_PREVIOUS_TOPIC, .run = change_topic, .hint = "topic"},
    {ACTION_OPEN, .run = open_topic, .hint = "open"},
    {0},
};

const struct pane topic_map_pane = {
    .name = "Topics",
    .draw = draw_map,
    .bindings = map_bindings,
    .sentence = map_sentence,
    .explain = explain_map,
    .tabulate = tabulate_map,
    .click = click_map,
};

static double nearness(struct view *view, size_t topic)
{
    const struct ts_map *map = map_of(view);
    size_t selected = view->session->current->topic;
    return topic == selected ? INFINITY : -map->distances[selected * map->n_topics + topic];
}

static void draw_nearest(struct view *view, struct panel *panel)
{
    enum { DISTANCE_WIDTH = 5 };
    struct session *session = view->session;
    size_t selected = session->current->topic;
    panel->title = phrase("Nearest to topic %s", session_topic_label(session, selected).text);
    if (!has_map(view)) {
        list_empty(panel->list);
        return;
    }
    if (!panel->focused)
        list_rewind(panel->list);
    list_update_scored(panel, map_of(view)->n_topics, nearness, NULL);
    panel->note = phrase("distance");
    for (struct list_row row = list_first(panel, panel->area, 1); row.shown;
         list_next(panel, &row)) {
        struct rect text = row.area, figure = column_right(&text, DISTANCE_WIDTH);
        if (row.item != selected)
            draw_right(figure, ROLE_DIM, phrase("%.3f", -nearness(view, row.item)).text);
        draw_topic(session, session->current, text, row.item, style_topic(row.item), row.style);
    }
}

static void go_to_neighbour(struct view *view, enum action action)
{
    (void)action;
    view->session->current->topic = list_item(view_list(view));
}

static const struct binding nearest_bindings[] = {
    {ACTION_OPEN, .run = go_to_neighbour, .hint = "select", .applies = list_has_rows},
    {0},
};

const struct pane nearest_topics_pane = {
    .name = "Nearest topics",
    .draw = draw_nearest,
    .list = SEARCH_LINES,
    .line = topic_search_line,
    .bindings = nearest_bindings,
    .sentence = map_sentence,
    .explain = explain_map,
    .tabulate = tabulate_map,
};
