/* How many documents have each length, in bins that double. */
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/corpus/panes.h"
#include "ui/widgets/bars.h"

/* Bin 0 holds the empty documents, and bin b the lengths from 2^(b-1) to 2^b - 1. */
enum { BIN_COUNT = 33, WIDEST_COLUMN = 8 };

struct lengths {
    size_t bins[BIN_COUNT], first, last, fullest;
    size_t count, shortest, median, longest;
};

static size_t bin_of(size_t length)
{
    return length ? (size_t)ilogb((double)length) + 1 : 0;
}

static size_t bin_start(size_t bin)
{
    return ((size_t)1 << bin) / 2;
}

static int compare_lengths(const void *first, const void *second)
{
    uint32_t one = *(const uint32_t *)first, other = *(const uint32_t *)second;
    return (one > other) - (one < other);
}

static enum ts_status measure(struct answer *answer, struct ts_task *task)
{
    const struct ts_corpus *corpus = answer->question.corpus;
    const bool *keep = filter_keep(answer->question.basis);
    struct lengths *lengths = answer->result = ts_arena_alloc(&answer->arena, 1, sizeof *lengths);
    uint32_t *sorted = lengths ? ts_alloc(corpus->n_docs, sizeof *sorted) : NULL;
    if (!sorted)
        return ts_fail_memory(&task->error);
    for (size_t doc = 0; doc < corpus->n_docs; doc++)
        if (!keep || keep[doc]) {
            size_t length = sorted[lengths->count++] = ts_corpus_doc_length(corpus, doc);
            size_t filled = ++lengths->bins[bin_of(length)];
            lengths->fullest = TS_MAX(lengths->fullest, filled);
        }
    if (lengths->count) {
        qsort(sorted, lengths->count, sizeof *sorted, compare_lengths);
        lengths->shortest = sorted[0];
        lengths->median = sorted[(lengths->count - 1) / 2];
        lengths->longest = sorted[lengths->count - 1];
        lengths->first = bin_of(lengths->shortest);
        lengths->last = bin_of(lengths->longest);
    }
    free(sorted);
    return TS_OK;
}

/* NULL until they are known, and when there is no document. */
static const struct lengths *lengths_of(struct view *view)
{
    const struct answer *answer =
        view_ask(view, (struct question){measure, .corpus = session_corpus(view->session),
                                         .basis = filter_basis(view->session)});
    const struct lengths *lengths = answer ? answer->result : NULL;
    return lengths && lengths->count ? lengths : NULL;
}

static size_t selected_bin(const struct view *view, const struct lengths *lengths)
{
    size_t bin = ((const struct corpus_state *)view->state)->bin;
    return TS_MAX(lengths->first, TS_MIN(bin, lengths->last));
}

static struct phrase axis_label(size_t length)
{
    enum { KILO = 1 << 10, MEGA = 1 << 20 };
    return length >= MEGA   ? phrase("%zuM", length / MEGA)
           : length >= KILO ? phrase("%zuk", length / KILO)
                            : phrase("%zu", length);
}

/* It is left out where the one before is in its way, or it would be cut. */
static void draw_axis_label(struct rect *axis, int x, size_t length)
{
    struct phrase label = axis_label(length);
    if (x < axis->x || x + text_width(label.text) > axis->x + axis->width)
        return;
    cut_left(axis, x - axis->x);
    draw_text(column_left(axis, text_width(label.text)), ROLE_DIM, label.text);
}

static void draw_lengths(struct view *view, struct panel *panel)
{
    const struct lengths *lengths = lengths_of(view);
    if (search_is_on(&view->session->filter))
        panel->title = phrase("Filtered document lengths");
    if (!lengths)
        return;
    panel->note = phrase("tokens · median %s", text_thousands(lengths->median).text);
    struct rect area = panel->area;
    struct rect axis = cut_bottom(&area, 1);
    struct rect top = cut_top(&area, 1);
    draw_next(&top, ROLE_DIM, "%s doc%s ", text_thousands(lengths->fullest).text,
              ts_plural(lengths->fullest));
    draw_fill(top, ROLE_BORDER, glyphs()->border[BORDER_ACROSS]);

    int width = clamp(area.width / (int)(lengths->last - lengths->first + 1), 1, WIDEST_COLUMN);
    for (size_t bin = lengths->first; bin <= lengths->last; bin++) {
        struct rect column = cut_left(&area, width);
        bool selected = panel->focused && bin == selected_bin(view, lengths);
        draw_axis_label(&axis, column.x, bin_start(bin));
        if (selected)
            draw_select((struct rect){column.x, axis.y, column.width, axis.height});
        cut_right(&column, width > 1);
        /* A bin with any document shows at least the lowest step. */
        double least = lengths->bins[bin] ? 1.0 / (double)wcslen(glyphs()->heights) : 0;
        draw_column(column, selected ? ROLE_SECOND_CURVE : ROLE_CURVE,
                    fmax((double)lengths->bins[bin] / (double)lengths->fullest,
                         least / TS_MAX(column.height, 1)));
    }
}

static void change_bin(struct view *view, enum action action)
{
    const struct lengths *lengths = lengths_of(view);
    if (lengths)
        ((struct corpus_state *)view->state)->bin =
            action_move(action, selected_bin(view, lengths), lengths->last + 1, 1);
}

static struct phrase lengths_sentence(struct view *view)
{
    const struct lengths *lengths = lengths_of(view);
    if (!lengths)
        return (struct phrase){""};
    size_t bin = selected_bin(view, lengths), count = lengths->bins[bin];
    struct phrase range = phrase("%s", text_thousands(bin_start(bin)).text);
    if (bin > 1)
        phrase_add(&range, " to %s", text_thousands(bin_start(bin + 1) - 1).text);
    return phrase("%s document%s of length %s. The shortest has %s tokens, the longest %s.",
                  text_thousands(count).text, ts_plural(count), range.text,
                  text_thousands(lengths->shortest).text, text_thousands(lengths->longest).text);
}

static void explain_lengths(struct view *view, struct page *page)
{
    (void)view;
    page_heading(page, "Document lengths");
    page_text(page, "A document's length is the number of its tokens that the model sees. Each "
                    "column counts the documents from its label up to twice that; 1k is 1,024. "
                    "Half of them are no longer than the median.");
    page_text(page, "Very short documents say little about their mixtures. Very long ones mix "
                    "every topic, and do better cut up with --chunk.");
}

static void tabulate_lengths(struct view *view, struct sheet *sheet)
{
    const struct lengths *lengths = lengths_of(view);
    sheet_columns(sheet, "from_tokens,to_tokens,documents");
    for (size_t bin = 0; lengths && bin <= lengths->last; bin++) {
        sheet_number(sheet, (double)bin_start(bin));
        sheet_number(sheet, (double)bin_start(bin + 1) - 1);
        sheet_number(sheet, (double)lengths->bins[bin]);
    }
}

static const struct binding bindings[] = {
    {ACTION_LEFT, .run = change_bin, .hint = "column"},
    {ACTION_RIGHT, .run = change_bin},
    {0},
};

const struct pane lengths_pane = {
    .name = "Document lengths",
    .draw = draw_lengths,
    .bindings = bindings,
    .sentence = lengths_sentence,
    .explain = explain_lengths,
    .tabulate = tabulate_lengths,
};
