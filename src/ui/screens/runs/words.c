/* The selected pair of topics, word by word. */
#include <math.h>

#include "ui/files/sheet.h"
#include "ui/screens/parts.h"
#include "ui/screens/runs/runs.h"
#include "ui/widgets/bars.h"

enum { MAX_WORDS = 60, WEIGHT_WIDTH = 6 };

/* The question has the pair in `item`, `limit` and `choice`, and the words wanted in `dial`. */
static enum ts_status compare_words(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    struct ts_pair pair = {asked->item, asked->limit, .opposed = asked->choice};
    answer->result = ts_arena_alloc(&answer->arena, MAX_WORDS, sizeof(struct ts_word_weights));
    if (!answer->result)
        return ts_fail_memory(&task->error);
    answer->count =
        ts_pair_words(asked->snapshot, asked->other, &pair, answer->result, (size_t)asked->dial);
    return TS_OK;
}

static const struct answer *ask_words(struct view *view)
{
    enum { AROUND_ROWS = 3 };
    const struct ts_pair *pair = selected_pair(view);
    if (!pair)
        return NULL;
    return view_ask(view,
                    (struct question){
                        compare_words, .snapshot = run_snapshot(run_on_side(view, SIDE_A)),
                        .other = run_snapshot(run_on_side(view, SIDE_B)), .item = pair->first,
                        .limit = pair->second, .choice = pair->opposed,
                        .dial = clamp(view->areas[RUNS_WORDS].height - AROUND_ROWS, 1, MAX_WORDS)});
}

static unsigned weight_style(double weight, unsigned colour)
{
    return weight < 0 ? ROLE_NEGATIVE : colour;
}

static void draw_rows(struct rect area, const struct answer *answer)
{
    const struct question *asked = &answer->question;
    const struct ts_word_weights *words = answer->result, *end = words + answer->count;
    unsigned colour = asked->item == TS_NONE ? ROLE_DIM : style_topic(asked->item);
    double first_most = 0, second_most = 0;
    int width = 0;
    for (const struct ts_word_weights *word = words; word < end; word++) {
        first_most = fmax(first_most, fabs(word->first));
        second_most = fmax(second_most, fabs(word->second));
        width = TS_MAX(width, text_width(word->label));
    }
    width = TS_MIN(width, area.width / 3);
    for (const struct ts_word_weights *word = words; word < end; word++) {
        struct rect right = cut_top(&area, 1);
        struct rect left = column_left(&right, (area.width - width) / 2 - 1);
        draw_centred(column_left(&right, width), ROLE_TEXT, word->label);
        if (asked->item != TS_NONE)
            draw_text(cut_left(&left, WEIGHT_WIDTH), ROLE_DIM,
                      format_weight(word->first, is_signed_model(asked->snapshot)).text);
        if (asked->limit != TS_NONE)
            draw_right(cut_right(&right, WEIGHT_WIDTH), ROLE_DIM,
                       format_weight(word->second, is_signed_model(asked->other)).text);
        draw_leftward_bar(left, weight_style(word->first, colour), fabs(word->first) / first_most);
        draw_bar(right, weight_style(word->second, colour), fabs(word->second) / second_most);
    }
}

static struct phrase heading_for(const struct ts_snapshot *snapshot, size_t topic, char side)
{
    return topic == TS_NONE ? phrase("not in %c", side)
                            : phrase("%c %zu: %s", side, topic + 1,
                                     is_signed_model(snapshot) ? "loading" : "P(w|k)");
}

static void draw_words(struct view *view, struct panel *panel)
{
    const struct answer *answer = ask_words(view);
    if (!answer)
        return;
    const struct question *asked = &answer->question;
    struct rect area = panel->area, headings = cut_top(&area, 1);
    draw_text(headings, ROLE_DIM, heading_for(asked->snapshot, asked->item, 'A').text);
    draw_right(headings, ROLE_DIM, heading_for(asked->other, asked->limit, 'B').text);
    draw_rows(area, answer);
    if (asked->choice)
        panel->note = phrase("poles swapped");
}

static void tabulate_words(struct view *view, struct sheet *sheet)
{
    const struct answer *answer = ask_words(view);
    sheet_columns(sheet, "word,a_weight,b_weight");
    for (size_t rank = 0; answer && rank < answer->count; rank++) {
        const struct ts_word_weights *word = (const struct ts_word_weights *)answer->result + rank;
        sheet_text(sheet, word->label);
        sheet_number(sheet, word->first);
        sheet_number(sheet, word->second);
    }
}

static void change_pair(struct view *view, enum action action)
{
    struct list *list = &view->lists[RUNS_PAIRS];
    list_select(list, action_move(action, list->cursor, list->count, 1));
}

static const struct binding bindings[] = {
    {ACTION_DOWN, .run = change_pair, .hint = "pair"},
    {ACTION_UP, .run = change_pair},
    {0},
};

const struct pane pair_words_pane = {
    .name = "The pair's words",
    .draw = draw_words,
    .bindings = bindings,
    .sentence = pair_sentence,
    .explain = explain_pairs,
    .tabulate = tabulate_words,
};
