/* The topics of runs A and B, paired one to one. */
#include <math.h>
#include <stdlib.h>

#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/parts.h"
#include "ui/screens/runs/runs.h"
#include "ui/widgets/bars.h"

enum { COSINE_WIDTH = 4, VERDICT_WIDTH = 9, BAR_WIDTH = 10, BAR_FROM = 100, LISTED_WIDTH = 100 };

/* A list's item is a topic of the run that has more, so that it stays selected during training. */
struct pairs {
    struct ts_pairing *pairing;
    struct ts_ranked *order;
    size_t *places; /* for each item, its place in the pairing */
};

static void release_pairs(void *result)
{
    ts_pairing_destroy(((struct pairs *)result)->pairing);
}

static enum ts_status pair_topics(struct answer *answer, struct ts_task *task)
{
    const struct ts_snapshot *first = answer->question.snapshot, *second = answer->question.other;
    size_t count = answer->count = TS_MAX(first->n_topics, second->n_topics);
    struct pairs *pairs = ts_arena_alloc(&answer->arena, 1, sizeof *pairs);
    struct ts_ranked *order = ts_arena_alloc(&answer->arena, count, sizeof *order);
    size_t *places = ts_arena_alloc(&answer->arena, count, sizeof *places);
    if (answer->arena.failed)
        return ts_fail_memory(&task->error);
    *pairs = (struct pairs){NULL, order, places};
    answer->result = pairs;
    answer->release = release_pairs;
    enum ts_status status =
        ts_pairing_create(&pairs->pairing, ts_topics_of(first), ts_topics_of(second), task);
    for (size_t place = 0; status == TS_OK && place < count; place++) {
        const struct ts_pair *pair = &pairs->pairing->pairs[place];
        order[place].index = first->n_topics == count ? pair->first : pair->second;
        places[order[place].index] = place;
    }
    return status;
}

static const struct answer *ask_pairs(struct view *view)
{
    const struct session_run *first = run_on_side(view, SIDE_A),
                             *second = run_on_side(view, SIDE_B);
    if (!run_snapshot(first) || !run_snapshot(second))
        return NULL;
    const struct answer *answer = view_ask(
        view, (struct question){pair_topics, .snapshot = run_snapshot(first), .item = first->number,
                                .other = run_snapshot(second), .limit = second->number});
    return answer && answer->question.item == first->number &&
                   answer->question.limit == second->number
               ? answer
               : NULL;
}

static const struct ts_pair *pair_of(struct view *view, size_t item)
{
    const struct answer *answer = ask_pairs(view);
    if (!answer || item >= answer->count)
        return NULL;
    const struct pairs *pairs = answer->result;
    return &pairs->pairing->pairs[pairs->places[item]];
}

static void update_pairs(struct view *view, struct panel *panel)
{
    const struct answer *answer = ask_pairs(view);
    if (answer)
        list_update(panel, &(struct list_rows){((const struct pairs *)answer->result)->order,
                                               answer->count, .answer = answer,
                                               .subject = (uint64_t)answer->question.item << 32 |
                                                          answer->question.limit});
    else
        list_empty(panel->list);
}

const struct ts_pair *selected_pair(struct view *view)
{
    /* The list holds the selection even while it is out of sight. */
    struct panel panel = {.list = &view->lists[RUNS_PAIRS]};
    update_pairs(view, &panel);
    return pair_of(view, list_item(panel.list));
}

static uint32_t topic_on(const struct ts_pair *pair, enum side side)
{
    return side == SIDE_A ? pair->first : pair->second;
}

struct cells {
    struct rect topics[SIDE_COUNT], bar, cosine, verdict;
};

static struct cells cells_of(struct rect row)
{
    struct cells cells = {0};
    int bar = row.width >= BAR_FROM ? BAR_WIDTH + 1 : 0;
    cells.verdict = column_right(&row, VERDICT_WIDTH);
    cells.topics[SIDE_A] = column_left(&row, (row.width - bar - COSINE_WIDTH - 3) / 2);
    cells.bar = cut_left(&row, bar);
    cut_right(&cells.bar, 1);
    cells.cosine = column_left(&row, COSINE_WIDTH);
    cut_left(&row, 1);
    cells.topics[SIDE_B] = row;
    return cells;
}

static void draw_pair(struct view *view, const struct list_row *row)
{
    const struct ts_pair *pair = pair_of(view, row->item);
    struct cells cells = cells_of(row->area);
    unsigned colour = pair->first == TS_NONE ? ROLE_DIM : style_topic(pair->first);
    for (enum side side = 0; side < SIDE_COUNT; side++)
        if (topic_on(pair, side) != TS_NONE)
            draw_topic(view->session, run_on_side(view, side), cells.topics[side],
                       topic_on(pair, side), colour, row->style);
    draw_bar(cells.bar, colour, pair->cosine);
    if (!isnan(pair->cosine))
        draw_right(cells.cosine, ROLE_TEXT, phrase("%.2f", pair->cosine).text);
    draw_text(cells.verdict, pair->cosine >= TS_CLOSE_COSINE ? ROLE_GOOD : ROLE_DIM,
              ts_pair_verdict(pair));
}

static void draw_pairs(struct view *view, struct panel *panel)
{
    update_pairs(view, panel);
    const struct answer *answer = ask_pairs(view);
    if (!answer) {
        draw_notice(panel->area,
                    view->session->run_count < 2
                        ? "Pairing needs a second run. Press t for another seed, K or algorithm, "
                          "or K for a sweep."
                        : phrase("Waiting for the topics of both runs…").text);
        return;
    }
    struct rect area = panel->area, row = cut_top(&area, 1);
    cut_left(&row, LIST_MARKER_WIDTH);
    struct cells headings = cells_of(row);
    for (enum side side = 0; side < SIDE_COUNT; side++)
        draw_next(&headings.topics[side], ROLE_DIM, "%c: run %s", 'A' + side,
                  run_label(run_on_side(view, side)).text);
    draw_text(headings.bar, ROLE_DIM, "cosine");
    draw_text(headings.cosine, ROLE_DIM, rect_is_empty(headings.bar) ? "cos." : "");
    panel->note =
        phrase("mean cosine %.2f", ((const struct pairs *)answer->result)->pairing->mean_cosine);
    for (struct list_row item = list_first(panel, area, 1); item.shown; list_next(panel, &item))
        draw_pair(view, &item);
}

static struct phrase words_on(struct view *view, const struct ts_pair *pair, enum side side)
{
    uint32_t topic = topic_on(pair, side);
    return topic == TS_NONE
               ? phrase("%s", "")
               : run_topic_words(view->session, run_on_side(view, side), topic, LISTED_WIDTH);
}

static const char *name_on(struct view *view, const struct ts_pair *pair, enum side side)
{
    uint32_t topic = topic_on(pair, side);
    return topic == TS_NONE ? "" : ts_workbook_topic_name(run_on_side(view, side)->workbook, topic);
}

static void pair_line(struct view *view, size_t item, struct ts_buffer *text)
{
    const struct ts_pair *pair = pair_of(view, item);
    for (enum side side = 0; pair && side < SIDE_COUNT; side++)
        text_append(text,
                    phrase("%s %s %s", name_on(view, pair, side), words_on(view, pair, side).text,
                           side == SIDE_B ? ts_pair_verdict(pair) : "")
                        .text);
}

struct phrase pairing_sentence(struct view *view)
{
    const struct answer *answer = ask_pairs(view);
    if (!answer)
        return phrase("%s", "");
    const struct ts_pairing *pairing = ((const struct pairs *)answer->result)->pairing;
    const struct ts_snapshot *first = answer->question.snapshot, *second = answer->question.other;
    size_t close = 0;
    while (close < pairing->count && pairing->pairs[close].cosine >= TS_CLOSE_COSINE)
        close++;
    struct phrase sentence =
        phrase("Topics that come back in B with cosine %g or more: %zu of A's %zu.",
               TS_CLOSE_COSINE, close, first->n_topics);
    struct phrase options = differences(&first->params, &second->params, BY_NAME);
    phrase_add(&sentence, *options.text ? " The runs differ in %s." : " Their settings agree.%s",
               options.text);
    return sentence;
}

struct phrase pair_sentence(struct view *view)
{
    const struct ts_pair *pair = selected_pair(view);
    if (!pair)
        return phrase("%s", "");
    enum side only = pair->first == TS_NONE ? SIDE_B : SIDE_A;
    if (isnan(pair->cosine))
        return phrase("Topic %u of %c is left over, since the other run has fewer topics.",
                      topic_on(pair, only) + 1, 'A' + only);
    return phrase("Topic %u of A and topic %u of B have cosine %.3f%s: %s.", pair->first + 1,
                  pair->second + 1, pair->cosine, pair->opposed ? " with the poles swapped" : "",
                  ts_pair_verdict(pair));
}

void explain_pairs(struct view *view, struct page *page)
{
    (void)view;
    page_heading(page, "Cosine");
    page_text(page, "How alike two topics' word weights are: 1 if they are in proportion, 0 if "
                    "they share no word. The sign is ignored, since LSA's is arbitrary.");
    page_formula(page, "|Σ a(w) b(w)| / (‖a‖ ‖b‖)");
    page_heading(page, "Pairing");
    page_text(page, "Topic numbers mean nothing between runs, so each topic gets one partner, for "
                    "the greatest total cosine, and B's topic takes its partner's colour. When a "
                    "topic has split in two, one half is paired and the other is left over.");
    page_heading(page, "LSA against the others");
    page_text(page, "A component that sets one subject against another has a low cosine with "
                    "either subject's topic, even when one pole lists the same words.");
    page_heading(page, "The word bars");
    page_text(page, "The leading words of either topic, with their weights on each side. Each side "
                    "is scaled to its own largest weight.");
}

static void tabulate_pairs(struct view *view, struct sheet *sheet)
{
    const struct list *list = view_list(view);
    sheet_columns(sheet, "a_topic,a_name,a_words,b_topic,b_name,b_words,cosine,verdict");
    for (size_t place = 0; place < list->count; place++) {
        const struct ts_pair *pair = pair_of(view, list->items[place]);
        for (enum side side = 0; side < SIDE_COUNT; side++) {
            uint32_t topic = topic_on(pair, side);
            sheet_number(sheet, topic == TS_NONE ? NAN : (double)topic + 1);
            sheet_text(sheet, name_on(view, pair, side));
            sheet_text(sheet, words_on(view, pair, side).text);
        }
        sheet_number(sheet, pair->cosine);
        sheet_text(sheet, ts_pair_verdict(pair));
    }
}

/* Both runs then have the pair's topics selected, so { and } flip between them. */
static void browse_pair(struct view *view, enum action action)
{
    (void)action;
    struct ts_pair pair = *selected_pair(view);
    for (enum side side = 0; side < SIDE_COUNT; side++)
        if (topic_on(&pair, side) != TS_NONE)
            run_on_side(view, side)->topic = topic_on(&pair, side);
    browse_run(view, run_on_side(view, pair.first == TS_NONE ? SIDE_B : SIDE_A));
}

static const struct binding bindings[] = {
    {ACTION_OPEN, .run = browse_pair, .hint = "browse", .applies = list_has_rows},
    {0},
};

const struct pane pairs_pane = {
    .name = "Topics paired one to one",
    .draw = draw_pairs,
    .list = SEARCH_LINES,
    .line = pair_line,
    .bindings = bindings,
    .sentence = pair_sentence,
    .explain = explain_pairs,
    .tabulate = tabulate_pairs,
};
