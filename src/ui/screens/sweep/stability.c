/* The topics of one run of the sweep, by how well they come back under the other seeds. */
#include <math.h>

#include "topicscope/matching.h"
#include "ui/files/sheet.h"
#include "ui/screens/sweep/sweep.h"
#include "ui/widgets/bars.h"

enum { BAR_WIDTH = 8, FIGURE_WIDTH = 4 };

static const struct ts_sweep_row *row_of(const struct view *view)
{
    return &selected_setting(view).sweep->rows[selected_sweep_row(view)];
}

static size_t topics_known(const struct view *view)
{
    return row_of(view)->state >= TS_SWEEP_MEASURED ? row_of(view)->n_topics : 0;
}

static double stability_of(struct view *view, size_t topic)
{
    const struct ts_sweep_row *row = row_of(view);
    return row->state == TS_SWEEP_COMPARED ? row->topic_stability[topic] : NAN;
}

static void draw_stability(struct view *view, struct panel *panel)
{
    const struct ts_sweep_row *run = row_of(view);
    size_t count = topics_known(view);
    panel->title = phrase("Stability in %s K%u, seed %llu", run->params.algo->title,
                          run->params.topics, (unsigned long long)run->params.seed);
    list_update_scored(panel, count, stability_of, NULL);
    if (count == 0)
        draw_notice(panel->area, run->state == TS_SWEEP_SKIPPED
                                     ? "This run failed, or was stopped or removed."
                                     : "This run has not finished.");
    int digits = text_width(phrase("%zu", count).text);
    for (struct list_row row = list_first(panel, panel->area, 1); row.shown;
         list_next(panel, &row)) {
        struct rect area = row.area;
        double stability = stability_of(view, row.item);
        draw_right(column_left(&area, digits), style_topic(row.item) | STYLE_BOLD,
                   phrase("%zu", row.item + 1).text);
        if (!isnan(stability)) {
            draw_right(column_right(&area, FIGURE_WIDTH),
                       stability >= TS_CLOSE_COSINE ? ROLE_TEXT : ROLE_WARNING,
                       phrase("%.2f", stability).text);
            draw_bar(column_right(&area, BAR_WIDTH), style_topic(row.item), stability);
        }
        draw_text(area, row.style, ts_strings_at(&run->topic_words, row.item));
    }
}

static void words_line(struct view *view, size_t topic, struct ts_buffer *text)
{
    if (topic < topics_known(view))
        text_append(text, ts_strings_at(&row_of(view)->topic_words, topic));
}

static struct phrase stability_sentence(struct view *view)
{
    uint32_t topic = list_item(view_list(view));
    if (topic == TS_NONE || isnan(stability_of(view, topic)))
        return phrase("Stability needs two or more seeds, and is known once all have finished.");
    struct phrase sentence =
        phrase("Topic %u comes back with mean cosine %.2f.", topic + 1, stability_of(view, topic));
    const struct ts_params *params = &row_of(view)->params;
    if (ts_algo_uses(params->algo, "init") && params->init != TS_INIT_RANDOM)
        phrase_add(&sentence, " An SVD start makes seeds agree more than --init random.");
    return sentence;
}

static void tabulate_stability(struct view *view, struct sheet *sheet)
{
    const struct list *list = view_list(view);
    sheet_columns(sheet, "topic,stability,words");
    for (size_t place = 0; place < list->count; place++) {
        sheet_number(sheet, list->items[place] + 1);
        sheet_number(sheet, stability_of(view, list->items[place]));
        sheet_text(sheet, ts_strings_at(&row_of(view)->topic_words, list->items[place]));
    }
}

const struct pane stability_pane = {
    .name = "Stability",
    .draw = draw_stability,
    .list = SEARCH_LINES,
    .line = words_line,
    .sentence = stability_sentence,
    .explain = explain_sweep,
    .tabulate = tabulate_stability,
};
