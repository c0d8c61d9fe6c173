/* The Gibbs lesson's boxes: the tokens, the counts, the two factors, their product and the dart. */
#include <math.h>
#include <string.h>

#include "ui/lessons/gibbs.h"
#include "ui/widgets/bars.h"

enum { BORDER = 2, COUNT_WIDTH = 6, MAX_TOKEN_WIDTH = 9, DART_BOX = 5 };
enum { BY_DOCUMENT, BY_WORD, PRODUCT, FACTORS };

/* The topic that the token is counted in at this step, or TS_NONE. */
static uint32_t topic_now(const struct board *board)
{
    const struct ts_worked_draw *draw = board->worked;
    if (board->step == PICK || draw->old_topic == TS_NONE)
        return draw->old_topic;
    return board->step == PUT_BACK ? draw->new_topic : TS_NONE;
}

static void draw_token(const struct board *board, struct rect *row, size_t token, int width)
{
    const struct ts_worked_draw *draw = board->worked;
    bool chosen = token == draw->token;
    uint32_t topic = chosen ? topic_now(board) : draw->assignments[token];
    bool known = topic < draw->topics;
    struct phrase text = phrase("%c%s:%s%c", chosen ? '[' : ' ',
                                word_name(board, draw->corpus->token_words[token]).text,
                                known ? phrase("%u", topic + 1).text : "?", chosen ? ']' : ' ');
    unsigned style = known ? style_topic(topic) : chosen ? ROLE_TEXT : ROLE_DIM;
    draw_text(cut_left(row, TS_MAX(width, text_width(text.text))),
              style | STYLE_BOLD | (chosen ? STYLE_REVERSE : 0), text.text);
}

/* A document a row. The chosen token's row starts just before it, if it is far along. */
static void draw_tokens(const struct board *board, struct rect box)
{
    enum { TOKENS_BEFORE = 2, MAX_ID = 10 };
    const struct ts_worked_draw *draw = board->worked;
    const struct ts_corpus *corpus = draw->corpus;
    struct rect area = draw_frame_of(box, board->step == PICK, phrase("Tokens and their topics"));
    size_t first = first_in_sight(draw->doc, corpus->n_docs, area.height);
    size_t end = TS_MIN(first + area.height, corpus->n_docs);
    int id_width = 0;
    for (size_t doc = first; doc < end; doc++)
        id_width = TS_MAX(id_width, TS_MIN(text_width(doc_name(board, doc).text), MAX_ID));
    cut_top(&area, (area.height - (int)(end - first)) / 2);

    for (size_t doc = first; doc < end; doc++) {
        struct rect row = cut_top(&area, 1);
        size_t token = corpus->doc_starts[doc];
        draw_next(&row, ROLE_FOCUS, "%s", phrase_of(doc == draw->doc ? "▸ " : "  ").text);
        draw_text(column_left(&row, id_width), ROLE_TEXT, doc_name(board, doc).text);
        bool fits = ts_corpus_doc_length(corpus, doc) * MAX_TOKEN_WIDTH <= (size_t)row.width &&
                    corpus->n_words <= TS_WINDOW_WORDS;
        if (!fits && doc == draw->doc && draw->token > token + TOKENS_BEFORE) {
            token = draw->token - TOKENS_BEFORE;
            draw_next(&row, ROLE_DIM, "…");
        }
        for (; token < corpus->doc_starts[doc + 1] && row.width > 0; token++)
            draw_token(board, &row, token, fits ? MAX_TOKEN_WIDTH : 0);
    }
}

/* One of the token's own counts, which is stored without the token, and its latest change. */
static struct phrase own_count(const struct board *board, size_t topic, int32_t count,
                               unsigned *style)
{
    const struct ts_worked_draw *draw = board->worked;
    bool counted = topic == topic_now(board);
    bool left = topic == draw->old_topic && board->step != PICK && board->step != PUT_BACK;
    *style = counted || left ? style_topic(topic) | STYLE_BOLD | STYLE_REVERSE : ROLE_TEXT;
    if (left)
        return phrase("%d→%d", count + 1, count);
    if (counted && board->step == PUT_BACK)
        return phrase("%d→%d", count, count + 1);
    return phrase("%d", count + counted);
}

static void draw_own_count(const struct board *board, struct rect cell, size_t topic, int32_t count)
{
    unsigned style;
    struct phrase text = own_count(board, topic, count, &style);
    draw_right(cell, style, text.text);
}

static bool changes_counts(const struct board *board)
{
    return board->step == TAKE_OUT || board->step == PUT_BACK;
}

/* With NULL counts, the headings. */
static void draw_count_row(const struct board *board, struct rect *area, struct phrase label,
                           const int32_t *counts, bool own)
{
    const struct ts_worked_draw *draw = board->worked;
    struct rect row = cut_top(area, 1);
    for (size_t k = draw->topics; k-- > 0;) {
        struct rect cell = cut_right(&row, COUNT_WIDTH);
        if (!counts)
            draw_right(cell, style_topic(k) | STYLE_BOLD, phrase("k%zu", k + 1).text);
        else if (own)
            draw_own_count(board, cell, k, counts[k]);
        else
            draw_right(cell, ROLE_DIM, phrase("%d", counts[k]).text);
    }
    draw_text(row, own ? ROLE_TEXT | STYLE_BOLD : ROLE_DIM, label.text);
}

static void draw_whole_tables(const struct board *board, struct rect box)
{
    const struct ts_worked_draw *draw = board->worked;
    bool current = changes_counts(board);
    struct rect docs =
        draw_frame_of(cut_left(&box, box.width * 46 / 100), current, phrase("Document counts"));
    struct rect words = draw_frame_of(box, current, phrase("Word counts"));
    draw_count_row(board, &docs, phrase("%s", ""), NULL, false);
    draw_count_row(board, &words, phrase("%s", ""), NULL, false);
    for (size_t doc = 0; doc < draw->corpus->n_docs; doc++)
        draw_count_row(board, &docs, doc_name(board, doc), counts_in_doc(draw, doc),
                       doc == draw->doc);
    for (size_t word = 0; word < draw->corpus->n_words; word++)
        draw_count_row(board, &words, word_name(board, word), counts_of_word(draw, word),
                       word == draw->word);
    draw_count_row(board, &words, phrase("total"), draw->totals, true);
}

static bool tables_fit(const struct ts_worked_draw *draw, struct rect box)
{
    enum { MOST_TOPICS = 3, MOST_TOKENS = 99, HEADING_AND_TOTAL = 2 };
    const struct ts_corpus *corpus = draw->corpus;
    return draw->topics <= MOST_TOPICS && corpus->n_tokens <= MOST_TOKENS &&
           TS_MAX(corpus->n_docs, corpus->n_words) + HEADING_AND_TOTAL + BORDER <=
               (size_t)box.height;
}

static void draw_three_counts(const struct board *board, struct rect box,
                              const struct topic_rows *rows)
{
    const struct ts_worked_draw *draw = board->worked;
    const int32_t *counts[] = {counts_in_doc(draw, draw->doc), counts_of_word(draw, draw->word),
                               draw->totals};
    struct phrase headings[] = {phrase("in %s", doc_name(board, draw->doc).text),
                                phrase("of \"%s\"", word_name(board, draw->word).text),
                                phrase("in all")};
    struct rect area = draw_frame_of(box, changes_counts(board), phrase("Tokens in each topic"));
    draw_topic_labels(&area, rows);
    int width = area.width / (int)TS_COUNT(counts);
    for (size_t index = 0; index < TS_COUNT(counts); index++) {
        struct rect column = cut_left(&area, width);
        cut_left(&column, 1);
        draw_right(column, ROLE_DIM, headings[index].text);
        int32_t rest = 0;
        for (size_t k = 0; k < draw->topics; k++)
            rest += counts[index][k];
        for (size_t row = 0; row < rows->count; row++) {
            uint32_t topic = rows->topics[row];
            struct rect cell = topic_line(column, rows, row);
            if (topic == TS_NONE) {
                draw_right(cell, ROLE_DIM, phrase("%d", rest).text);
            } else {
                draw_own_count(board, cell, topic, counts[index][topic]);
                rest -= counts[index][topic];
            }
        }
    }
}

static void write_factors(const struct ts_worked_draw *draw, const struct topic_rows *rows,
                          struct topic_lines lines[FACTORS])
{
    lines[BY_DOCUMENT].heading = phrase("(count + α)/(others + Kα)");
    lines[BY_WORD].heading = phrase("× (count + β)/(all + Vβ)");
    lines[PRODUCT].heading = phrase("= weight, chance");
    for (size_t row = 0; row < rows->count; row++) {
        uint32_t k = rows->topics[row];
        double weight = row_value(rows, row, draw->weights);
        lines[PRODUCT].bars[row] = weight;
        lines[PRODUCT].texts[row] =
            phrase("%s %5.1f%%", format_decimals(weight, 4).text, 100 * weight / draw->weight_sum);
        if (k == TS_NONE) {
            lines[BY_DOCUMENT].texts[row] = phrase("%zu more topics", draw->topics - row);
            continue;
        }
        lines[BY_DOCUMENT].bars[row] = draw->doc_factors[k];
        lines[BY_DOCUMENT].texts[row] =
            phrase("(%d+%.3g)/%.1f = %s", counts_in_doc(draw, draw->doc)[k], draw->alpha[k],
                   draw->doc_denominator, format_decimals(draw->doc_factors[k], 4).text);
        lines[BY_WORD].bars[row] = draw->word_factors[k];
        lines[BY_WORD].texts[row] = phrase(
            "(%d+%.3g)/%.1f = %s", counts_of_word(draw, draw->word)[k], draw->beta,
            draw->totals[k] + draw->beta_sum, format_decimals(draw->word_factors[k], 4).text);
    }
}

static void draw_factor_boxes(const struct board *board, struct rect area,
                              const struct topic_rows *rows, const struct topic_lines *lines)
{
    const struct ts_worked_draw *draw = board->worked;
    struct phrase titles[FACTORS] = {
        phrase("How much does %s use k?", doc_name(board, draw->doc).text),
        phrase("How much does k use \"%s\"?", word_name(board, draw->word).text),
        phrase("Both together"),
    };
    int width = area.width * 36 / 100;
    for (size_t factor = 0; factor < FACTORS; factor++) {
        struct rect inside = draw_frame_of(factor == PRODUCT ? area : cut_left(&area, width),
                                           board->step == ASK_DOCUMENT + factor, titles[factor]);
        if (board->step < ASK_DOCUMENT + factor)
            continue;
        draw_topic_labels(&inside, rows);
        draw_topic_lines(inside, rows, &lines[factor]);
    }
}

static void draw_factor_table(const struct board *board, struct rect box,
                              const struct topic_rows *rows, const struct topic_lines *lines)
{
    const struct ts_worked_draw *draw = board->worked;
    struct rect area =
        draw_frame_of(box, board->step < DRAW,
                      phrase("How much does %s use k, and k use \"%s\"?",
                             doc_name(board, draw->doc).text, word_name(board, draw->word).text));
    draw_topic_labels(&area, rows);
    for (size_t factor = 0; factor < FACTORS && board->step >= ASK_DOCUMENT + factor; factor++) {
        struct topic_lines column = lines[factor];
        int width = TS_MAX(topic_lines_width(rows, &column), text_width(column.heading.text));
        if (factor != PRODUCT)
            memset(column.bars, 0, sizeof column.bars);
        draw_topic_lines(factor == PRODUCT ? area : column_left(&area, width), rows, &column);
    }
}

static void draw_dart(const struct board *board, struct rect box)
{
    const struct ts_worked_draw *draw = board->worked;
    struct rect area = draw_frame_of(box, board->step == DRAW, phrase("Draw"));
    if (board->step < MULTIPLY)
        return;
    struct rect above = cut_top(&area, 1), strip = cut_top(&area, 1), scale = cut_top(&area, 1);
    int width = strip.width;
    draw_next(&scale, ROLE_DIM, "0 ");
    draw_last(&scale, ROLE_DIM, " 1");
    double passed = 0;
    for (size_t k = 0; k < draw->topics; k++) {
        passed += draw->weights[k] / draw->weight_sum;
        int end = area.x + (int)lround(passed * width);
        draw_part(cut_left(&strip, end - strip.x), k, (int)(k % SHADE_LIGHT));
        struct phrase tick = phrase(" %.3f", passed);
        if (end - scale.x >= text_width(tick.text) && end <= scale.x + scale.width)
            draw_right(cut_left(&scale, end - scale.x), ROLE_DIM, tick.text);
    }
    if (board->step < DRAW)
        return;
    struct rect left = cut_left(&above, (int)(draw->dart * width));
    struct phrase label = phrase(" u = %.3f ", draw->dart);
    draw_next(&above, ROLE_TEXT | STYLE_BOLD, "▼");
    if (above.width >= text_width(label.text))
        draw_text(above, ROLE_TEXT | STYLE_BOLD, label.text);
    else
        draw_right(left, ROLE_TEXT | STYLE_BOLD, label.text);
}

void draw_gibbs(const struct board *board, struct rect area, bool wide)
{
    enum { TOP_BOXES = 12, TOKENS_BOX = 63, LEAST_TOKENS_BOX = 3 };
    const struct ts_worked_draw *draw = board->worked;
    struct topic_rows rows = fold_topics(draw->weights, draw->topics);
    unfold_topic(&rows, draw->old_topic, draw->new_topic);
    unfold_topic(&rows, draw->new_topic, draw->old_topic);
    struct topic_lines lines[FACTORS] = {0};
    write_factors(draw, &rows, lines);

    if (wide) {
        struct rect top = cut_top(&area, TOP_BOXES);
        draw_tokens(board, cut_left(&top, TOKENS_BOX));
        if (tables_fit(draw, top))
            draw_whole_tables(board, top);
        else
            draw_three_counts(board, top, &rows);
        draw_dart(board, cut_bottom(&area, DART_BOX));
        draw_factor_boxes(board, area, &rows, lines);
        return;
    }
    int table = (int)rows.count + 1 + BORDER;
    if (board->step == PICK || changes_counts(board)) {
        draw_three_counts(board, cut_bottom(&area, TS_MAX(table, area.height / 2 + 1)), &rows);
    } else {
        if (area.height >= table + DART_BOX + LEAST_TOKENS_BOX || board->step == DRAW)
            draw_dart(board, cut_bottom(&area, DART_BOX));
        draw_factor_table(board, cut_bottom(&area, table), &rows, lines);
    }
    if (area.height >= LEAST_TOKENS_BOX)
        draw_tokens(board, area);
}
