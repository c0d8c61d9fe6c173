/* For a corpus drawn from known topics: how close the estimate has come, and its pictures. */
#include <math.h>

#include "topicscope/matching.h"
#include "topicscope/samples.h"
#include "ui/app.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/topics/panes.h"
#include "ui/widgets/bars.h"

enum { PIXEL_CELLS = 2 };

static void release_truth(void *truth)
{
    ts_truth_destroy(truth);
}

/* The question's text is a sample's name if its choice is set, and else a corpus's path. */
static enum ts_status load_truth(struct answer *answer, struct ts_task *task)
{
    const char *name = answer->question.text;
    struct ts_truth *truth = NULL;
    enum ts_status status = answer->question.choice
                                ? ts_sample_truth(&truth, ts_sample_find(name), &task->error)
                                : ts_truth_read(&truth, name, &task->error);
    answer->result = truth;
    answer->release = release_truth;
    return status;
}

/* NULL if there are no true topics, or until they are read. */
static const struct answer *truth_of(struct view *view)
{
    const struct session *session = view->session;
    const struct ts_recipe *recipe = &session->source->recipe;
    const struct ts_sample *sample = ts_sample_find(recipe->sample);
    if (sample ? sample->file != NULL : !session->has_files || ts_recipe_path(recipe, 1))
        return NULL;
    const struct answer *answer =
        view_ask(view, (struct question){load_truth, .corpus = session->source->corpus,
                                         .text = sample ? sample->name : ts_recipe_path(recipe, 0),
                                         .choice = sample != NULL});
    return answer && answer->result ? answer : NULL;
}

bool has_truth(struct view *view)
{
    return truth_of(view);
}

static void release_pairing(void *pairing)
{
    ts_pairing_destroy(pairing);
}

static enum ts_status pair_up(struct answer *answer, struct ts_task *task)
{
    struct ts_pairing *pairing = NULL;
    enum ts_status status = ts_pairing_with_truth(&pairing, answer->question.snapshot,
                                                  answer->question.basis->result, task);
    answer->result = pairing;
    answer->release = release_pairing;
    return status;
}

static const struct ts_pairing *pairing_of(struct view *view)
{
    const struct answer *truth = truth_of(view);
    const struct answer *answer =
        truth ? view_ask(view, (struct question){pair_up, .basis = truth,
                                                 .snapshot = session_snapshot(view->session)})
              : NULL;
    return answer ? answer->result : NULL;
}

/* NULL if the topic has no partner. */
static const struct ts_pair *pair_of(const struct ts_pairing *pairing, size_t topic)
{
    for (size_t index = 0; pairing && index < pairing->count; index++)
        if (pairing->pairs[index].first == topic && pairing->pairs[index].second != TS_NONE)
            return &pairing->pairs[index];
    return NULL;
}

static unsigned cosine_style(const struct ts_pair *pair)
{
    return pair->cosine >= TS_CLOSE_COSINE ? ROLE_GOOD | STYLE_BOLD : ROLE_DIM;
}

/* Each picture is stretched over its own range, so that even the first noise shows. */
static void draw_pixels(struct rect area, const struct ts_sample *sample,
                        const struct ts_snapshot *snapshot, size_t topic)
{
    enum { DARKNESSES = SHADE_LIGHT + 1 };
    const struct ts_corpus *corpus = snapshot->corpus;
    const float *weights = snapshot->word_topic + topic;
    double least = INFINITY, most = -INFINITY;
    for (size_t word = 0; word < corpus->n_words; word++) {
        least = fmin(least, weights[word * snapshot->n_topics]);
        most = fmax(most, weights[word * snapshot->n_topics]);
    }
    for (size_t word = 0; word < corpus->n_words; word++) {
        unsigned row, column;
        if (!ts_sample_pixel(sample, ts_corpus_label(corpus, word), &row, &column))
            continue;
        double level =
            most > least ? (weights[word * snapshot->n_topics] - least) / (most - least) : 0;
        int darkness = (int)lround(level * DARKNESSES);
        struct rect pixel = rect_row(area, (int)row);
        cut_left(&pixel, (int)column * PIXEL_CELLS);
        if (darkness > 0)
            draw_fill(cut_left(&pixel, PIXEL_CELLS), style_topic(topic) | STYLE_GRAPHIC,
                      glyphs()->shades[DARKNESSES - darkness]);
        else
            draw_next(&pixel, ROLE_BORDER, "%s", draw_has_colour() ? phrase("·").text : "");
    }
}

/* The page of pictures that holds the selected topic. */
static void draw_pictures(struct view *view, struct rect area, const struct ts_sample *sample,
                          const struct ts_pairing *pairing)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    size_t selected = view->session->current->topic;
    int side = (int)sample->picture_width, width = side * PIXEL_CELLS, height = side + 1;
    int across = clamp((area.width + 1) / (width + 1), 1, side);
    int down =
        clamp((area.height + 1) / (height + 1), 1, (int)ts_divide_up(snapshot->n_topics, across));
    size_t page = (size_t)across * down, first = selected / page * page;
    int pitch = (area.width + 1) / across;
    area = rect_centre(area, pitch * (across - 1) + width, down * (height + 1) - 1);
    for (size_t topic = first; topic < TS_MIN(first + page, snapshot->n_topics); topic++) {
        struct rect tile = area;
        cut_left(&tile, (int)(topic - first) % across * pitch);
        cut_top(&tile, (int)(topic - first) / across * (height + 1));
        tile = cut_left(&tile, width);
        struct rect caption = cut_top(&tile, 1);
        const struct ts_pair *pair = pair_of(pairing, topic);
        if (topic == selected)
            draw_select(caption);
        draw_next(&caption, style_topic(topic) | STYLE_BOLD, "%zu", topic + 1);
        if (pair)
            draw_next(&caption, cosine_style(pair), "  %.2f", pair->cosine);
        draw_pixels(tile, sample, snapshot, topic);
    }
}

static void draw_pairs(struct view *view, struct panel *panel, const struct ts_pairing *pairing)
{
    size_t topics = session_snapshot(view->session)->n_topics;
    size_t selected = view->session->current->topic;
    struct rect area = panel->area;
    int digits = text_width(phrase("%zu", pairing->count).text);
    for (size_t topic = first_in_sight(selected, topics, area.height);
         topic < topics && area.height > 0; topic++) {
        struct rect row = cut_top(&area, 1);
        const struct ts_pair *pair = pair_of(pairing, topic);
        draw_marker(&row, topic == selected, panel->focused);
        draw_next(&row, style_topic(topic) | STYLE_BOLD, "%*zu ", digits, topic + 1);
        if (!pair) {
            draw_text(row, ROLE_DIM, "left over");
            continue;
        }
        draw_next(&row, ROLE_TEXT, "≈ true %-*u ", digits, pair->second + 1);
        draw_last(&row, cosine_style(pair), " %.2f %-8s", pair->cosine, ts_pair_verdict(pair));
        draw_shared_bar(row, style_topic(topic), pair->cosine, 1);
    }
}

static void draw_truth(struct view *view, struct panel *panel)
{
    const struct ts_pairing *pairing = pairing_of(view);
    const struct ts_sample *sample = session_pictures(view->session);
    if (sample)
        draw_pictures(view, panel->area, sample, pairing);
    if (!pairing)
        return;
    if (!sample)
        draw_pairs(view, panel, pairing);
    size_t found = 0, true_topics = 0;
    for (const struct ts_pair *pair = pairing->pairs; pair < pairing->pairs + pairing->count;
         pair++) {
        found += pair->cosine >= TS_CLOSE_COSINE;
        true_topics += pair->second != TS_NONE;
    }
    panel->title = phrase("%zu of %zu true topics found", found, true_topics);
    panel->note = phrase("mean cosine %.2f", pairing->mean_cosine);
}

static struct phrase truth_sentence(struct view *view)
{
    size_t topic = view->session->current->topic;
    const struct ts_pair *pair = pair_of(pairing_of(view), topic);
    if (!pair)
        return phrase("Topic %zu is paired with no true topic.", topic + 1);
    return phrase("Topic %zu is paired with true topic %u, at cosine %.2f.", topic + 1,
                  pair->second + 1, pair->cosine);
}

static void explain_truth(struct view *view, struct page *page)
{
    page_heading(page, "Against the true topics");
    page_text(
        page,
        "This corpus was drawn from known topics, which training never sees. They are paired "
        "one to one with the run's, for the greatest total cosine. From %.2f up, a true topic "
        "counts as found.",
        TS_CLOSE_COSINE);
    page_formula(page, "cosine = Σ φ(w) true(w) / (‖φ‖ ‖true‖)");
    if (session_pictures(view->session)) {
        page_heading(page, "Pictures");
        page_text(page, "Each word is a pixel: r2c5 is row 2, column 5. A topic's heaviest word is "
                        "solid, and its lightest is empty. Above a picture is its cosine.");
    }
}

static void tabulate_truth(struct view *view, struct sheet *sheet)
{
    const struct ts_pairing *pairing = pairing_of(view);
    sheet_columns(sheet, "topic,true_topic,cosine");
    for (size_t topic = 0; topic < session_snapshot(view->session)->n_topics; topic++) {
        const struct ts_pair *pair = pair_of(pairing, topic);
        sheet_number(sheet, (double)topic + 1);
        sheet_number(sheet, pair ? (double)pair->second + 1 : NAN);
        sheet_number(sheet, pair ? pair->cosine : NAN);
    }
}

static void move_among_pictures(struct view *view, enum action action)
{
    app_act(view->app, action_direction(action) < 0 ? ACTION_PREVIOUS_TOPIC : ACTION_NEXT_TOPIC);
}

static const struct binding bindings[] = {
    {ACTION_DOWN, .run = move_among_pictures, .hint = "topic"},
    {ACTION_UP, .run = move_among_pictures},
    {0},
};

const struct pane truth_pane = {
    .name = "True topics",
    .draw = draw_truth,
    .bindings = bindings,
    .sentence = truth_sentence,
    .explain = explain_truth,
    .tabulate = tabulate_truth,
    .present = has_truth,
};
