/* The SVD lesson's boxes: the three tables, the layers, and the sum behind one cell. */
#include <math.h>
#include <string.h>

#include "ui/lessons/svd.h"
#include "ui/screens/parts.h"
#include "ui/widgets/bars.h"

/* Of the largest cell: from the first a cell is coloured, and from the second it is a block. */
#define FAINT_SHARE 0.1
#define STRONG_SHARE 0.25

enum { MOST_TERMS = 3 };
enum table { ORIGINAL, REBUILT, LEFT_OVER };
enum { BORDER = 2, MARGINS = 4, MAX_LABEL = 12, COUNT_CELL = 3, WEIGHT_CELL = 5, WIDEST_CELL = 7 };

static int label_width(const struct board *board)
{
    const struct ts_window *window = board->worked;
    int width = 0;
    for (size_t row = 0; row < window->n_words; row++)
        width = TS_MAX(width, text_width(word_name(board, window->words[row]).text));
    return TS_MIN(width, MAX_LABEL);
}

static void draw_label(const struct board *board, struct rect *row, size_t word)
{
    draw_text(cut_left(row, label_width(board)),
              word == board->word ? ROLE_FOCUS | STYLE_BOLD | STYLE_UNDERLINE : ROLE_TEXT,
              word_name(board, word).text);
}

/* Without its leading zero if it would not fit in `width`, and never as "-0.0". */
static struct phrase format_cell(double value, int decimals, int width)
{
    struct phrase digits = phrase("%.*f", decimals, fabs(value));
    bool negative = value < 0 && digits.text[strspn(digits.text, "0.")];
    bool tight = decimals > 0 && digits.text[0] == '0' && (int)strlen(digits.text) >= width;
    return phrase("%s%s", negative ? "-" : "", digits.text + tight);
}

static unsigned cell_style(double share)
{
    unsigned colour = share < 0 ? ROLE_SECOND_CURVE : ROLE_CURVE;
    if (fabs(share) < FAINT_SHARE)
        return ROLE_DIM;
    return colour | STYLE_BOLD | (fabs(share) >= STRONG_SHARE ? STYLE_REVERSE : 0);
}

/* Their ids if all fit; else letters. */
static void draw_doc_headings(const struct board *board, struct rect row, int width, int margin)
{
    const struct ts_window *window = board->worked;
    bool fit = true;
    for (size_t column = 0; column < window->n_docs; column++)
        fit &= text_width(doc_name(board, window->docs[column]).text) < width - margin;
    for (size_t column = 0; column < window->n_docs; column++) {
        size_t doc = window->docs[column];
        draw_right(rect_inset(cut_left(&row, width), margin, 0),
                   doc == board->doc ? ROLE_FOCUS | STYLE_BOLD | STYLE_UNDERLINE : ROLE_TEXT,
                   (fit ? doc_name(board, doc) : phrase("%c", 'A' + (int)column)).text);
    }
}

static void draw_column_of(const struct board *board, struct rect area, enum table table,
                           size_t column, int margin)
{
    const struct ts_window *window = board->worked;
    double largest = 0;
    for (size_t cell = 0; cell < window->n_words * window->n_docs; cell++)
        largest = fmax(largest, window->cells[cell / window->n_docs][cell % window->n_docs]);
    int decimals = has_plain_counts(board) ? table != ORIGINAL : 2;
    for (size_t row = 0; row < window->n_words; row++) {
        size_t doc = window->docs[column], word = window->words[row];
        double original = window->cells[row][column];
        double rebuilt = ts_rebuild_cell(board->example.snapshot, doc, word, kept_rank(board));
        double value = table == ORIGINAL  ? original
                       : table == REBUILT ? rebuilt
                                          : original - rebuilt;
        unsigned style = doc == board->doc && word == board->word
                             ? ROLE_MATCH | STYLE_BOLD | STYLE_UNDERLINE
                             : cell_style(value / largest);
        struct rect cell = cut_top(&area, 1);
        draw_fill(cell, style & ~STYLE_UNDERLINE, ' ');
        cut_right(&cell, margin);
        draw_right(
            cell, style,
            format_cell(value, table == ORIGINAL && value == 0 ? 0 : decimals, cell.width - 1)
                .text);
    }
}

static void draw_table(const struct board *board, struct rect box, enum table table)
{
    static const enum svd_step shown_at[] = {COUNT, REBUILD, LOST};
    const struct ts_window *window = board->worked;
    struct phrase titles[] = {
        phrase("%s", has_plain_counts(board) ? "Counts" : "Weighted counts"),
        phrase("Rebuilt from k = %zu", kept_rank(board)),
        phrase("Left over at k = %zu", kept_rank(board)),
    };
    struct rect area = draw_frame_of(box, board->step == shown_at[table], titles[table]);
    if (board->step < shown_at[table])
        return;
    if (table == ORIGINAL) {
        struct rect labels = cut_left(&area, label_width(board));
        for (size_t row = 0; row < window->n_words; row++) {
            struct rect line = rect_row(labels, (int)row + 1);
            draw_label(board, &line, window->words[row]);
        }
    }
    int width = TS_MIN(area.width / (int)window->n_docs, WIDEST_CELL);
    int margin = width > (table == ORIGINAL && has_plain_counts(board) ? COUNT_CELL : WEIGHT_CELL);
    draw_doc_headings(board, cut_top(&area, 1), width, margin);
    for (size_t column = 0; column < window->n_docs; column++)
        draw_column_of(board, cut_left(&area, width), table, column, margin);
}

/* All three if they fit; else the counts, and the one that the step is about. */
static void draw_tables(const struct board *board, struct rect area)
{
    const struct ts_window *window = board->worked;
    int docs = (int)window->n_docs, other = MARGINS + docs * WEIGHT_CELL;
    int first =
        MARGINS + label_width(board) + docs * (has_plain_counts(board) ? COUNT_CELL : WEIGHT_CELL);
    int tables = first + 2 * other <= area.width ? 3 : 2;
    int spare = TS_MAX(area.width - first - (tables - 1) * other, 0) / tables;
    draw_table(board, cut_left(&area, first + spare), ORIGINAL);
    if (tables == 3)
        draw_table(board, cut_left(&area, area.width / 2), REBUILT);
    draw_table(board, area, tables == 3 || board->step == LOST ? LEFT_OVER : REBUILT);
}

static void draw_strengths(const struct board *board, struct rect box)
{
    const struct ts_window *window = board->worked;
    const struct ts_snapshot *snapshot = board->example.snapshot;
    struct rect area = draw_frame_of(box, board->step == KEEP, phrase("Singular values"));
    if (board->step < FIND_LAYERS)
        return;
    struct rect heading = cut_top(&area, 1);
    draw_next(&heading, ROLE_DIM, "layer     σ");
    draw_last(&heading, ROLE_DIM, "Σσ² kept");
    size_t rank = kept_rank(board), layers = snapshot->n_topics;
    for (size_t layer = first_in_sight(rank - 1, layers, area.height - 1);
         layer < layers && area.height > 0; layer++) {
        struct rect row = cut_top(&area, 1);
        double sigma = snapshot->singular_values[layer];
        double fraction = sigma / snapshot->singular_values[0];
        bool dropped = board->step >= KEEP && layer >= rank;
        unsigned style = dropped ? ROLE_DIM : ROLE_TEXT;
        draw_next(&row, style, "%3zu %7.3f ", layer + 1, sigma);
        draw_last(&row, style, " %5.1f%%",
                  100 * ts_kept_squares(snapshot, layer + 1) / window->squared_norm);
        draw_shared_bar(row, ROLE_CURVE, dropped ? 0 : fraction, fraction);
        if (board->step >= KEEP && layer + 1 == rank)
            draw_centred(cut_top(&area, 1), ROLE_WARNING | STYLE_BOLD,
                         phrase("╌╌╌╌╌╌ cut at k = %zu ╌╌╌╌╌╌", rank).text);
    }
}

/* The last few layers that are kept. */
static void draw_loadings(const struct board *board, struct rect box)
{
    enum { SHOWN_LAYERS = 3 };
    const struct ts_window *window = board->worked;
    const struct ts_snapshot *snapshot = board->example.snapshot;
    struct rect area = draw_frame_of(box, board->step == FIND_LAYERS, phrase("Word patterns u"));
    if (board->step < FIND_LAYERS)
        return;
    size_t rank = kept_rank(board), first_layer = rank - TS_MIN(rank, SHOWN_LAYERS);
    int width = (area.width - label_width(board)) / SHOWN_LAYERS;
    struct rect heading = cut_top(&area, 1);
    cut_left(&heading, label_width(board));
    double largest = 0;
    for (size_t layer = first_layer; layer < rank; layer++) {
        draw_centred(cut_left(&heading, width), ROLE_DIM, phrase("layer %zu", layer + 1).text);
        for (size_t row = 0; row < window->n_words; row++)
            largest = fmax(largest, fabsf(word_weights(snapshot, window->words[row])[layer]));
    }
    size_t selected = place_among(window->words, window->n_words, board->word);
    for (size_t row = first_in_sight(selected, window->n_words, area.height); row < window->n_words;
         row++) {
        struct rect line = cut_top(&area, 1);
        draw_label(board, &line, window->words[row]);
        for (size_t layer = first_layer; layer < rank; layer++) {
            double loading = word_weights(snapshot, window->words[row])[layer];
            struct rect cell = cut_left(&line, width);
            draw_next(&cell, ROLE_TEXT, " %s", format_weight(loading, true).text);
            draw_signed_bar(cell, ROLE_CURVE, loading / largest);
        }
    }
}

/* Its largest terms, and the others as one. */
static struct phrase cell_sum(const struct board *board, bool stacked)
{
    const struct ts_snapshot *snapshot = board->example.snapshot;
    const float *u = word_weights(snapshot, board->word);
    const float *sigma_v = doc_weights(snapshot, board->doc);
    size_t rank = kept_rank(board);
    float terms[TS_MAX_TOPICS];
    for (size_t layer = 0; layer < rank; layer++)
        terms[layer] = u[layer] * sigma_v[layer];
    struct ts_ranked top[MOST_TERMS];
    size_t count = rank <= MOST_TERMS ? rank : ts_top_topics(terms, rank, top, MOST_TERMS);

    double rest = ts_rebuild_cell(snapshot, board->doc, board->word, rank);
    struct phrase sum = phrase("%s =", format_cell(rest, sum_decimals(board), WIDEST_CELL).text);
    int indent = text_width(sum.text);
    for (size_t term = 0; term < count; term++) {
        size_t layer = rank <= MOST_TERMS ? term : top[term].index;
        double sigma = snapshot->singular_values[layer];
        double v = sigma > 0 ? sigma_v[layer] / sigma : 0;
        if (term > 0)
            phrase_add(&sum, "%s%*s", stacked ? "\n" : " ", stacked ? indent : 0, "+");
        if (stacked)
            phrase_add(&sum, " %6.3f × %6.3f × %6.3f", sigma, u[layer], v);
        else
            phrase_add(&sum, " %.3f×%.3f×%.3f", sigma, u[layer], v);
        rest -= terms[layer];
    }
    if (count < rank)
        phrase_add(&sum, " + %s from %zu more",
                   format_cell(rest, sum_decimals(board), WIDEST_CELL).text, rank - count);
    return sum;
}

static void draw_one_cell(const struct board *board, struct rect area)
{
    struct phrase title =
        phrase("One cell: \"%s\" in %s = sum of σ × u × v", word_name(board, board->word).text,
               doc_name(board, board->doc).text);
    if (area.height > BORDER)
        area = draw_frame_of(area, false, title);
    else
        area = rect_inset(area, 1, 0);
    if (board->step < REBUILD)
        return;
    draw_paragraph(&area, ROLE_TEXT, cell_sum(board, area.height > MOST_TERMS).text);
    struct rect row = cut_bottom(&area, 1);
    const struct ts_snapshot *snapshot = board->example.snapshot;
    draw_next(&row, ROLE_DIM, "σ ");
    for (size_t layer = 0; layer < snapshot->n_topics && row.width > 0; layer++)
        draw_next(&row, layer < kept_rank(board) ? ROLE_CURVE | STYLE_BOLD : ROLE_DIM, "%s%.3f ",
                  layer == kept_rank(board) ? "| " : " ", snapshot->singular_values[layer]);
}

void draw_svd(const struct board *board, struct rect area, bool wide)
{
    enum { CELL_BOX = 6 };
    const struct ts_window *window = board->worked;
    bool shows_layers = board->step == FIND_LAYERS || board->step == KEEP;
    if (wide || !shows_layers) {
        draw_tables(board, cut_top(&area, (int)window->n_words + 1 + BORDER));
        draw_one_cell(board, wide ? cut_bottom(&area, CELL_BOX) : area);
    }
    if (wide || shows_layers) {
        draw_strengths(board, cut_left(&area, area.width * 2 / 5));
        draw_loadings(board, area);
    }
}
