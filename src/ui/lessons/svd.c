/* The lesson on the rank-k SVD: its question, its dial and its words. */
#include "ui/lessons/svd.h"

#include <math.h>

static enum ts_status work(struct answer *answer, struct ts_task *task)
{
    const struct question *question = &answer->question;
    answer->result = ts_arena_alloc(&answer->arena, 1, sizeof(struct ts_window));
    return answer->result ? ts_work_window(answer->result, question->snapshot, question->item,
                                           question->limit, task)
                          : ts_fail_memory(&task->error);
}

static struct question ask(const struct board *board)
{
    return (struct question){work, .snapshot = board->example.snapshot, .item = board->example.doc,
                             .limit = board->example.word};
}

static void turn(struct board *board, int direction)
{
    int rank = clamp((int)kept_rank(board) + direction, 1, (int)board->example.snapshot->n_topics);
    board->dials[0] = rank - (int)board->example.rank;
}

/* Down a document's column, and on into the next. */
static void move(struct board *board, int direction)
{
    const struct ts_window *window = board->worked;
    size_t rows = window->n_words;
    size_t cell = place_among(window->docs, window->n_docs, board->doc) * rows +
                  place_among(window->words, rows, board->word);
    cell = step_round(cell, direction, rows * window->n_docs);
    board->doc = window->docs[cell / rows];
    board->word = window->words[cell % rows];
}

static struct phrase settings(const struct board *board)
{
    const struct ts_snapshot *snapshot = board->example.snapshot;
    return phrase("[k %zu] of %zu · %s", kept_rank(board), snapshot->n_topics,
                  has_plain_counts(board)
                      ? "raw counts"
                      : ts_option_find("weighting")->choice(snapshot->params.weighting));
}

static struct phrase narrate_count(const struct board *board)
{
    const struct ts_window *window = board->worked;
    const struct ts_snapshot *snapshot = board->example.snapshot;
    bool whole =
        window->n_words == snapshot->corpus->n_words && window->n_docs == snapshot->corpus->n_docs;
    return phrase("LSA starts from a table of %scounts: a row for each word and a column for each "
                  "document. %s",
                  has_plain_counts(board) ? "" : "weighted ",
                  whole ? "The order of the words is forgotten."
                        : "Here are your document, its neighbours and its leading words.");
}

static struct phrase narrate_layers(const struct board *board)
{
    (void)board;
    return phrase("The SVD splits the table into layers. Each is a strength σ, times a pattern u "
                  "over words, times a pattern v over documents. Weights are signed.");
}

static struct phrase narrate_keep(const struct board *board)
{
    const struct ts_window *window = board->worked;
    size_t rank = kept_rank(board);
    return phrase("Keeping k = %zu keeps %.1f%% of the table's summed squares. Layers are not "
                  "topics: one layer can set two subjects against each other.",
                  rank,
                  100 * ts_kept_squares(board->example.snapshot, rank) / window->squared_norm);
}

static struct phrase narrate_rebuild(const struct board *board)
{
    const struct ts_window *window = board->worked;
    double cell = window->cells[place_among(window->words, window->n_words, board->word)]
                               [place_among(window->docs, window->n_docs, board->doc)];
    int decimals = sum_decimals(board);
    double rebuilt =
        ts_rebuild_cell(board->example.snapshot, board->doc, board->word, kept_rank(board));
    double as_shown = round(rebuilt * pow(10, decimals));
    struct phrase doc = doc_name(board, board->doc), word = word_name(board, board->word);
    if (cell > 0)
        return phrase(
            "Add up the layers that were kept. \"%s\" in %s was %.3g, and comes back as %.*f.",
            word.text, doc.text, cell, decimals, rebuilt);
    if (as_shown > 0)
        return phrase(
            "%s never says \"%s\", yet it gets %.*f: the kept layers give it the words of "
            "the documents that it resembles.",
            doc.text, word.text, decimals, rebuilt);
    return phrase("%s never says \"%s\", and the kept layers give it %s.", doc.text, word.text,
                  as_shown == 0 ? "none" : "less than none: they are not probabilities");
}

static struct phrase narrate_lost(const struct board *board)
{
    enum { MOST_TERMS = 4 };
    const struct ts_window *window = board->worked;
    const struct ts_snapshot *snapshot = board->example.snapshot;
    size_t rank = kept_rank(board), layers = snapshot->n_topics;
    double error = ts_rebuilding_error(window, snapshot, rank);
    if (error == 0)
        return phrase("With every layer kept, nothing is lost; and nothing is filled in either.");
    struct phrase text = phrase("Total error = ");
    if (layers - rank <= MOST_TERMS && ts_rebuilding_error(window, snapshot, layers) == 0) {
        phrase_add(&text, "√(");
        for (size_t layer = rank; layer < layers; layer++)
            phrase_add(&text, "%s%.3f²", layer > rank ? " + " : "",
                       snapshot->singular_values[layer]);
        phrase_add(&text, ")");
    } else {
        phrase_add(&text, "√(Σσ² of the dropped layers)");
    }
    phrase_add(&text, " = %.3f.", error);
    if (snapshot->converged)
        phrase_add(&text, " No table of rank %zu comes closer in summed squares.", rank);
    return text;
}

static void explain(const struct board *board, struct page *page)
{
    (void)board;
    page_heading(page, "The singular value decomposition");
    page_text(page, "Any table A is a sum of layers, in falling order of σ. The patterns u have "
                    "length 1 and are at right angles to each other, and so are the patterns v.");
    page_formula(page, "A(w,d) = Σ over layers j of σ(j) u(w,j) v(d,j)");
    page_heading(page, "Rank k");
    page_text(page, "LSA keeps the first k layers; - and + change k. Too few to store every cell, "
                    "they must give like rows to words that keep like company, even if they never "
                    "meet.");
    page_formula(page, "share kept = Σ kept σ² / ‖A‖²      error = √(Σ dropped σ²)");
    page_heading(page, "Signs");
    page_text(page, "Negating both u and v leaves a layer as it was. Here each layer's largest "
                    "word weight is made positive.");
}

static void tabulate(const struct board *board, struct sheet *sheet)
{
    const struct ts_window *window = board->worked;
    const struct ts_snapshot *snapshot = board->example.snapshot;
    sheet_columns(sheet, "word,document,value,rebuilt");
    for (size_t row = 0; row < window->n_words; row++)
        for (size_t column = 0; column < window->n_docs; column++) {
            size_t word = window->words[row], doc = window->docs[column];
            sheet_text(sheet, ts_corpus_label(snapshot->corpus, word));
            sheet_text(sheet, ts_strings_at(&snapshot->corpus->documents->ids, doc));
            sheet_number(sheet, window->cells[row][column]);
            sheet_number(sheet, ts_rebuild_cell(snapshot, doc, word, kept_rank(board)));
        }
}

static const struct lesson_step steps[SVD_STEPS] = {
    [COUNT] = {"count the words", narrate_count, "Next: take the table apart."},
    [FIND_LAYERS] = {"find the layers", narrate_layers, "Next: drop the weakest layers."},
    [KEEP] = {"keep the largest k", narrate_keep, "Next: add up the layers that are left."},
    [REBUILD] = {"rebuild", narrate_rebuild, "Next: subtract this from the first table."},
    [LOST] = {"see what was lost", narrate_lost, "Press + and - to see what each layer adds."},
};

const struct lesson svd_lesson = {
    .algo = "lsa",
    .title = "rank-k SVD",
    .steps = steps,
    .step_count = SVD_STEPS,
    .telling_step = REBUILD,
    .ask = ask,
    .settings = settings,
    .draw = draw_svd,
    .explain = explain,
    .tabulate = tabulate,
    .move = move,
    .turn = turn,
};
