/* Lists of topics by their weight in a word, a token, a document or the matches of a pattern. */
#include <math.h>

#include "ui/app.h"
#include "ui/files/sheet.h"
#include "ui/screens/browse/panes.h"
#include "ui/screens/parts.h"
#include "ui/widgets/bars.h"

enum { WEIGHT_WIDTH = 5, MOST_BAR = 12, LEAST_WORDS = 12 };

static int widest_label(const struct list *list)
{
    int width = 0;
    for (size_t place = list->scroll; place < TS_MIN(list->count, list->scroll + list->page);
         place++)
        width = TS_MAX(
            width, text_width(session_topic_label(list->view->session, list->items[place]).text));
    return width;
}

void draw_weights(struct panel *panel, const float *weights, bool is_signed, uint64_t subject)
{
    struct session *session = panel->list->view->session;
    size_t n_topics = session_snapshot(session)->n_topics;
    /* Priors leave every topic a trace of everything, but an even share is more than a trace. */
    const double least_share = fmin(0.005, 1 / (double)n_topics);
    struct ts_ranked top[TS_MAX_TOPICS];
    size_t count = ts_top_topics(weights, n_topics, top, n_topics);
    while (!is_signed && count > 1 && top[count - 1].value < least_share)
        count--;
    list_update(panel, &(struct list_rows){top, count, .range = n_topics, .subject = subject});

    struct list_row row = list_first(panel, panel->area, 1);
    for (int label_width = widest_label(panel->list); row.shown; list_next(panel, &row)) {
        double weight = weights[row.item];
        unsigned colour = style_topic(row.item);
        unsigned bold = row.item == session->current->topic ? STYLE_BOLD : 0;
        draw_text(column_left(&row.area, TS_MIN(label_width, row.area.width / 2)), colour | bold,
                  session_topic_label(session, row.item).text);
        draw_right(column_left(&row.area, WEIGHT_WIDTH - !is_signed), row.style,
                   format_part(weight, is_signed).text);
        int bar_width =
            row.area.width > LEAST_WORDS ? TS_MIN(row.area.width / 3, MOST_BAR) : row.area.width;
        if (is_signed)
            draw_signed_bar(column_left(&row.area, bar_width), colour, weight / fabs(top->value));
        else
            draw_bar(column_left(&row.area, bar_width), colour, weight);
        enum ts_pole pole = weight < 0 ? TS_NEGATIVE : TS_POSITIVE;
        struct phrase words = is_signed ? pole_words(session, row.item, pole, row.area.width)
                                        : topic_words(session, row.item, row.area.width);
        draw_text(row.area, ROLE_DIM, words.text);
    }
}

void tabulate_weights(struct view *view, struct sheet *sheet, const float *weights)
{
    size_t n_topics = session_snapshot(view->session)->n_topics;
    sheet_columns(sheet, "topic,name,weight");
    for (size_t topic = 0; weights && topic < n_topics; topic++) {
        sheet_number(sheet, (double)topic + 1);
        sheet_text(sheet, ts_workbook_topic_name(view->session->current->workbook, topic));
        sheet_number(sheet, weights[topic]);
    }
}

static uint32_t selected_weight(struct view *view)
{
    uint32_t topic = list_item(view_list(view));
    bool listed = view_pane(view)->bindings == weights_bindings &&
                  topic < session_snapshot(view->session)->n_topics;
    return listed ? topic : TS_NONE;
}

static bool has_topic(struct view *view)
{
    return selected_weight(view) != TS_NONE;
}

static void open_topic(struct view *view, enum action action)
{
    if (action == ACTION_OPEN)
        app_open(view->app, &topics_screen, 0);
    view->session->current->topic = selected_weight(view);
    if (action == ACTION_RENAME)
        rename_topic(view, action);
}

static void step_topic(struct view *view, enum action action)
{
    list_step(view_list(view), action);
    view->session->current->topic = selected_weight(view);
}

uint32_t chosen_weight(struct view *view)
{
    return view_list(view)->anchored ? selected_weight(view) : TS_NONE;
}

const struct binding weights_bindings[] = {
    {ACTION_PREVIOUS_TOPIC, .run = step_topic, .applies = has_topic},
    {ACTION_NEXT_TOPIC, .run = step_topic, .applies = has_topic},
    {ACTION_OPEN, .run = open_topic, .hint = "topic", .applies = has_topic},
    {ACTION_RENAME, .run = open_topic, .applies = has_topic},
    {0},
};
