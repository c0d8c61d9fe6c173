/* The lesson on one EM step: sharing out the words, the new tables, and the score. */
#include <math.h>

#include "ui/lessons/board.h"
#include "ui/screens/parts.h"
#include "ui/widgets/bars.h"
#include "ui/widgets/plot.h"

enum { GUESS, SHARE_ONE, SHARE_ALL, NEW_MIXTURE, NEW_TOPICS, SCORE, EM_STEPS };
enum { BORDER = 2 };

static void release(void *result)
{
    if (result)
        ts_worked_step_clear(result);
}

static enum ts_status work(struct answer *answer, struct ts_task *task)
{
    const struct question *question = &answer->question;
    answer->result = ts_arena_alloc(&answer->arena, 1, sizeof(struct ts_worked_step));
    answer->release = release;
    return answer->result ? ts_work_step(answer->result, question->snapshot, question->item,
                                         question->limit, task)
                          : ts_fail_memory(&task->error);
}

static struct question ask(const struct board *board)
{
    return (struct question){work, .snapshot = board->example.snapshot, .item = board->doc,
                             .limit = board->round};
}

static size_t selected_place(const struct board *board)
{
    const struct ts_worked_step *step = board->worked;
    size_t place = 0;
    while (place + 1 < step->n_words && step->words[place].word != board->word)
        place++;
    return place;
}

static void move(struct board *board, int direction)
{
    const struct ts_worked_step *step = board->worked;
    board->word = step->words[step_round(selected_place(board), direction, step->n_words)].word;
}

static struct phrase settings(const struct board *board)
{
    const struct ts_worked_step *step = board->worked;
    return phrase("K %zu · iteration %u", step->after->n_topics, step->after->iteration);
}

/* q(k|d,w) for each topic, for the document's word at `place`. */
static void share_out(const struct board *board, size_t place, float *shares)
{
    const struct ts_worked_step *step = board->worked;
    ts_token_chances(step->before, board->doc, step->words[place].token, shares);
}

static double topic_tokens(const struct ts_snapshot *snapshot, size_t topic)
{
    return snapshot->shares[topic] * (double)snapshot->train_tokens;
}

static void draw_lines(struct rect area, const struct topic_rows *rows,
                       const struct topic_lines *lines)
{
    draw_topic_labels(&area, rows);
    draw_topic_lines(area, rows, lines);
}

static void draw_one_word(const struct board *board, struct rect box, const struct topic_rows *rows)
{
    const struct ts_snapshot *before = ((const struct ts_worked_step *)board->worked)->before;
    struct rect area =
        draw_frame_of(box, board->step <= SHARE_ONE,
                      phrase("E: who explains \"%s\" in %s?", word_name(board, board->word).text,
                             doc_name(board, board->doc).text));
    float shares[TS_MAX_TOPICS];
    share_out(board, selected_place(board), shares);
    struct topic_lines lines = {.heading = phrase("%7s × %7s", "P(k|d)", "P(w|k)")};
    if (board->step > GUESS)
        phrase_add(&lines.heading, " = %7s  share", "weight");
    for (size_t row = 0; row < rows->count; row++) {
        uint32_t k = rows->topics[row];
        double theta = row_value(rows, row, doc_weights(before, board->doc));
        double phi = k == TS_NONE ? 0 : word_weights(before, board->word)[k];
        lines.texts[row] =
            k == TS_NONE
                ? phrase("%17s", phrase("%zu more topics", rows->n_topics - row).text)
                : phrase("%7s × %7s", format_decimals(theta, 4).text, format_decimals(phi, 4).text);
        if (board->step == GUESS)
            continue;
        lines.bars[row] = row_value(rows, row, shares);
        phrase_add(&lines.texts[row], " %c %7s  %.3f", k == TS_NONE ? ' ' : '=',
                   k == TS_NONE ? "" : format_decimals(theta * phi, 4).text, lines.bars[row]);
    }
    draw_lines(area, rows, &lines);
}

/* Expected tokens, in five cells up to 99,999. */
static struct phrase format_tokens(double tokens)
{
    return phrase("%.*f", tokens < 9.9995 ? 3 : tokens < 99.995 ? 2 : tokens < 999.95, tokens);
}

/* A count shared out by `shares`, or without them the headings. */
static void draw_share_row(struct rect row, const struct topic_rows *rows, const char *label,
                           uint32_t count, const float *shares)
{
    enum { LABEL = 12, CELL = 6, LEAST_BAR = 6 };
    draw_text(cut_left(&row, LABEL), ROLE_TEXT, label);
    draw_right(cut_left(&row, CELL), shares ? ROLE_TEXT : ROLE_DIM,
               shares ? phrase("%u", count).text : "count");
    for (size_t column = 0; column < rows->count; column++) {
        struct phrase cell = shares ? format_tokens(count * row_value(rows, column, shares))
                                    : row_label(rows, column);
        draw_right(cut_left(&row, CELL + 1), row_style(rows, column) | STYLE_BOLD, cell.text);
    }
    cut_left(&row, 2);
    if (shares && row.width >= LEAST_BAR)
        draw_mixture(row, shares, rows->n_topics, rows->topics[0], false);
}

static void draw_all_words(const struct board *board, struct rect box,
                           const struct topic_rows *rows)
{
    const struct ts_worked_step *step = board->worked;
    struct rect area =
        draw_frame_of(box, board->step == SHARE_ALL,
                      phrase("E: the same for every word in %s", doc_name(board, board->doc).text));
    if (board->step < SHARE_ALL)
        return;
    draw_share_row(cut_top(&area, 1), rows, "", 0, NULL);
    size_t selected = selected_place(board);
    size_t place = first_in_sight(selected, step->n_words, area.height - 1);
    for (; place < step->n_words && area.height > 1; place++) {
        float shares[TS_MAX_TOPICS];
        share_out(board, place, shares);
        struct phrase label = phrase("%s %s", phrase_of(place == selected ? "▸" : " ").text,
                                     word_name(board, step->words[place].word).text);
        draw_share_row(cut_top(&area, 1), rows, label.text, step->words[place].count, shares);
    }
    cut_top(&area, area.height > 1);
    draw_share_row(cut_top(&area, 1), rows, "  total", step->after->doc_lengths[board->doc],
                   doc_weights(step->after, board->doc));
}

static void draw_new_mixture(const struct board *board, struct rect box,
                             const struct topic_rows *rows)
{
    const struct ts_worked_step *step = board->worked;
    struct rect area =
        draw_frame_of(box, board->step == NEW_MIXTURE,
                      phrase("M: the new mixture of %s", doc_name(board, board->doc).text));
    uint32_t length = step->after->doc_lengths[board->doc];
    struct topic_lines lines = {phrase("total / tokens = P(k|d)"), .has_before = true};
    for (size_t row = 0; row < rows->count; row++) {
        double theta = lines.bars[row] = row_value(rows, row, doc_weights(step->after, board->doc));
        lines.before[row] = row_value(rows, row, doc_weights(step->before, board->doc));
        lines.texts[row] =
            phrase("%.3f / %u = %s", theta * length, length, format_decimals(theta, 3).text);
    }
    if (board->step >= NEW_MIXTURE)
        draw_lines(area, rows, &lines);
}

static void draw_new_topics(const struct board *board, struct rect box,
                            const struct topic_rows *rows)
{
    const struct ts_worked_step *step = board->worked;
    struct rect area =
        draw_frame_of(box, board->step == NEW_TOPICS,
                      phrase("M: the new chance of \"%s\"", word_name(board, board->word).text));
    struct topic_lines lines = {phrase("its shares / all shares = P(w|k)"), .has_before = true};
    for (size_t row = 0; row < rows->count && rows->topics[row] != TS_NONE; row++) {
        size_t k = rows->topics[row];
        lines.bars[row] = word_weights(step->after, board->word)[k];
        lines.before[row] = word_weights(step->before, board->word)[k];
        lines.texts[row] =
            phrase("%.3f / %.3f = %s", ts_snapshot_word_count(step->after, board->word, k),
                   topic_tokens(step->after, k), format_decimals(lines.bars[row], 3).text);
    }
    if (board->step >= NEW_TOPICS)
        draw_lines(area, rows, &lines);
}

static double likelihood_of(const struct ts_snapshot *snapshot)
{
    return snapshot->scores.log_likelihood * (double)snapshot->train_tokens;
}

/* The trace, and then the snapshot itself, which a large model's trace may leave out. */
static struct point likelihood_at(const struct series *series, size_t index)
{
    const struct ts_snapshot *snapshot = series->data;
    if (index == snapshot->trace_count)
        return (struct point){snapshot->iteration, likelihood_of(snapshot)};
    const struct ts_trace_row *row = &snapshot->trace[index];
    return (struct point){row->iteration,
                          row->scores.log_likelihood * (double)snapshot->train_tokens};
}

static void draw_change(struct rect *area, const char *name, double before, double after)
{
    if (isnan(after))
        return;
    struct rect row = cut_top(area, 1);
    double change = fabs(after - before) < 0.005 ? 0 : after - before;
    draw_next(&row, ROLE_DIM, "%-15s", name);
    draw_next(&row, ROLE_TEXT, "%.2f → ", before);
    draw_next(&row, ROLE_TEXT | STYLE_BOLD, "%.2f", after);
    draw_next(&row, ROLE_TEXT, "  (%+.2f)", change);
}

static void draw_score(const struct board *board, struct rect box, bool wide)
{
    enum { LEAST_ITERATIONS = 10, FIGURES_WIDTH = 60 };
    const struct ts_worked_step *step = board->worked;
    const struct ts_snapshot *before = step->before, *after = step->after;
    struct rect area = draw_frame_of(box, board->step == SCORE, phrase("Score"));
    if (board->step < SCORE)
        return;
    struct rect figures = wide ? cut_left(&area, FIGURES_WIDTH) : area;
    draw_change(&figures, "log-likelihood", likelihood_of(before), likelihood_of(after));
    draw_change(&figures, "perplexity", before->scores.perplexity, after->scores.perplexity);
    draw_change(&figures, "  held out", before->scores.heldout_perplexity,
                after->scores.heldout_perplexity);
    cut_top(&figures, 1);
    struct series curve = {"log-lik.", ROLE_CURVE, .count = after->trace_count + 1,
                           .at = likelihood_at, .data = after};
    draw_plot(wide ? area : figures,
              &(struct plot){&curve, 1, .x_most = TS_MAX(after->iteration, LEAST_ITERATIONS)});
}

static void draw(const struct board *board, struct rect area, bool wide)
{
    const struct ts_worked_step *step = board->worked;
    float shares[TS_MAX_TOPICS];
    share_out(board, selected_place(board), shares);
    struct topic_rows rows = fold_topics(shares, step->before->n_topics);
    int table = (int)rows.count + 1 + BORDER;
    if (wide) {
        int left = area.width * 43 / 100, height = area.height * 35 / 100;
        struct rect top = cut_top(&area, height), middle = cut_top(&area, height);
        draw_one_word(board, cut_left(&top, left), &rows);
        draw_all_words(board, top, &rows);
        draw_new_mixture(board, cut_left(&middle, left), &rows);
        draw_new_topics(board, middle, &rows);
        draw_score(board, area, true);
    } else if (board->step <= SHARE_ALL) {
        draw_one_word(board, cut_top(&area, table), &rows);
        draw_all_words(board, area, &rows);
    } else if (board->step < SCORE) {
        draw_new_mixture(board, cut_top(&area, TS_MAX(table, area.height - area.height / 2)),
                         &rows);
        rows.count -= rows.topics[rows.count - 1] == TS_NONE;
        draw_new_topics(board, area, &rows);
    } else {
        draw_score(board, area, false);
    }
}

static struct phrase narrate_guess(const struct board *board)
{
    return phrase("PLSA keeps two tables: each document's mixture P(k|d), and each topic's words "
                  "P(w|k). These are their entries for \"%s\" in %s.",
                  word_name(board, board->word).text, doc_name(board, board->doc).text);
}

static struct phrase narrate_share_one(const struct board *board)
{
    const struct ts_worked_step *step = board->worked;
    double sum = 0;
    for (size_t k = 0; k < step->before->n_topics; k++)
        sum +=
            doc_weights(step->before, board->doc)[k] * word_weights(step->before, board->word)[k];
    return phrase("Each weight over their sum, %s, is a share. Gibbs hands the whole token to one "
                  "topic; EM gives every topic its fraction.",
                  format_decimals(sum, 4).text);
}

static struct phrase narrate_share_all(const struct board *board)
{
    return phrase("Every word's count is split in the same way. The totals are the tokens of %s "
                  "that each topic is expected to have written.",
                  doc_name(board, board->doc).text);
}

static struct phrase narrate_mixture(const struct board *board)
{
    return phrase("Treat those expected counts as if they had been observed: each over the length "
                  "of %s is its new mixture.",
                  doc_name(board, board->doc).text);
}

static struct phrase narrate_topics(const struct board *board)
{
    return phrase("Likewise for a topic: its shares of \"%s\" over its shares of all words. These "
                  "sums run over all %s documents.",
                  word_name(board, board->word).text,
                  text_thousands(board->example.snapshot->corpus->n_docs).text);
}

static struct phrase narrate_score(const struct board *board)
{
    (void)board;
    return phrase("An EM step never lowers the training log-likelihood. It need not reach the "
                  "highest peak, and held-out text has no such promise.");
}

static void explain(const struct board *board, struct page *page)
{
    page_heading(page, "E: share out each word");
    page_text(page, "With the tables held still, how likely is each topic to have written word w "
                    "in document d?");
    page_formula(page, "q(k|d,w) = P(k|d) P(w|k) / Σ P(j|d) P(w|j)");
    page_heading(page, "M: count the shares");
    page_text(page, "With the shares held still, these tables make the text likeliest. The word "
                    "occurs n(d,w) times among the document's n(d) training tokens.");
    page_formula(page, "P(k|d) = Σ over w of n(d,w) q(k|d,w) / n(d)");
    page_formula(page, "P(w|k) ∝ Σ over d of n(d,w) q(k|d,w)");
    page_heading(page, "Score");
    page_formula(page, "L = Σ n(d,w) log Σ P(k|d) P(w|k)     perplexity = exp(−L / tokens)");
    if (board->example.snapshot->params.temper < 1)
        page_text(page, "The run is tempered. The lesson makes plain steps from its tables.");
}

static void tabulate(const struct board *board, struct sheet *sheet)
{
    const struct ts_worked_step *step = board->worked;
    float shares[TS_MAX_TOPICS];
    share_out(board, selected_place(board), shares);
    sheet_columns(sheet, "topic,mixture,word_chance,share,new_mixture,new_word_chance");
    for (size_t k = 0; k < step->before->n_topics; k++) {
        sheet_number(sheet, (double)k + 1);
        sheet_number(sheet, doc_weights(step->before, board->doc)[k]);
        sheet_number(sheet, word_weights(step->before, board->word)[k]);
        sheet_number(sheet, shares[k]);
        sheet_number(sheet, doc_weights(step->after, board->doc)[k]);
        sheet_number(sheet, word_weights(step->after, board->word)[k]);
    }
}

static const struct lesson_step steps[EM_STEPS] = {
    [GUESS] = {"current guess", narrate_guess, "Next: multiply them, topic by topic."},
    [SHARE_ONE] = {"E: one word", narrate_share_one, "Next: the document's other words."},
    [SHARE_ALL] = {"E: every word", narrate_share_all, "Next: make new tables from the shares."},
    [NEW_MIXTURE] = {"M: documents", narrate_mixture, "Next: the topics' table."},
    [NEW_TOPICS] = {"M: topics", narrate_topics, "Next: do the new tables fit the text better?"},
    [SCORE] = {"score", narrate_score,
               "Next: the new tables become the guess, and E starts again."},
};

const struct lesson em_lesson = {
    .algo = "plsa",
    .title = "one EM step",
    .steps = steps,
    .step_count = EM_STEPS,
    .telling_step = SHARE_ALL,
    .has_rounds = true,
    .ask = ask,
    .settings = settings,
    .draw = draw,
    .explain = explain,
    .tabulate = tabulate,
    .move = move,
};
