/* A readable part of LSA's matrix, and its rebuilding from the largest layers. */
#include <math.h>
#include <stdlib.h>

#include "model/weighting.h"
#include "run/lessons/worked.h"
#include "topicscope/ranking.h"

/* Layers that fall short of the squared norm by less than this share of it are all there are. */
#define ROUNDING 1e-5

enum { OTHER_WORDS = 7, OTHER_DOCS = 5 };

static size_t list_all(uint32_t *chosen, size_t count)
{
    for (size_t index = 0; index < count; index++)
        chosen[index] = index;
    return count;
}

static size_t list_around(uint32_t *chosen, size_t centre, const struct ts_ranked *others,
                          size_t count)
{
    size_t listed = 0;
    chosen[listed++] = centre;
    for (size_t rank = 0; rank < count; rank++)
        if (others[rank].index != centre)
            chosen[listed++] = others[rank].index;
    return listed;
}

/* The word, and those that the layers give its document most of. Fails only for lack of memory. */
static bool choose_words(struct ts_window *window, const struct ts_snapshot *snapshot, size_t doc,
                         size_t word)
{
    size_t n_words = snapshot->corpus->n_words;
    if (n_words <= TS_WINDOW_WORDS) {
        window->n_words = list_all(window->words, n_words);
        return true;
    }
    float *column = ts_alloc(n_words, sizeof *column);
    if (!column)
        return false;
    for (size_t other = 0; other < n_words; other++)
        column[other] = (float)fmax(0, ts_rebuild_cell(snapshot, doc, other, snapshot->n_topics));
    struct ts_ranked top[OTHER_WORDS];
    window->n_words =
        list_around(window->words, word, top, ts_top_topics(column, n_words, top, OTHER_WORDS));
    free(column);
    return true;
}

static void choose_docs(struct ts_window *window, const struct ts_snapshot *snapshot, size_t doc)
{
    size_t n_docs = snapshot->corpus->n_docs;
    const float *place = snapshot->doc_topic + doc * snapshot->n_topics;
    struct ts_ranked near[OTHER_DOCS];
    window->n_docs =
        n_docs <= TS_WINDOW_DOCS
            ? list_all(window->docs, n_docs)
            : list_around(window->docs, doc, near,
                          ts_nearest_documents(snapshot, place, doc, NULL, near, OTHER_DOCS));
}

static double cell_of(const struct ts_sparse *matrix, size_t doc, size_t word)
{
    for (size_t cell = matrix->starts[doc]; cell < matrix->starts[doc + 1]; cell++)
        if (matrix->columns[cell] == word)
            return matrix->values[cell];
    return 0;
}

/* The column on which the word's row would balance. */
static double centre_of(const struct ts_window *window, const struct ts_sparse *matrix, size_t word)
{
    double mass = 0, moment = 0;
    for (size_t column = 0; column < window->n_docs; column++) {
        double cell = cell_of(matrix, window->docs[column], word);
        mass += cell;
        moment += cell * (double)column;
    }
    return mass > 0 ? moment / mass : (double)window->n_docs;
}

/* So that words used together form blocks down the diagonal. */
static void sort_words(struct ts_window *window, const struct ts_sparse *matrix)
{
    uint32_t *words = window->words;
    for (size_t sorted = 1; sorted < window->n_words; sorted++) {
        uint32_t word = words[sorted];
        double centre = centre_of(window, matrix, word);
        size_t row = sorted;
        for (; row > 0 && centre_of(window, matrix, words[row - 1]) > centre; row--)
            words[row] = words[row - 1];
        words[row] = word;
    }
}

enum ts_status ts_work_window(struct ts_window *window, const struct ts_snapshot *snapshot,
                              size_t doc, size_t word, struct ts_task *task)
{
    if (!choose_words(window, snapshot, doc, word))
        return ts_fail_memory(&task->error);
    struct ts_sparse matrix = {0};
    enum ts_status status = ts_counts_build(&matrix, snapshot->corpus, NULL, task);
    if (status == TS_OK) {
        window->squared_norm = ts_scheme_apply(ts_scheme_for(snapshot->params.weighting),
                                               snapshot->word_weights, &matrix, task);
        choose_docs(window, snapshot, doc);
        sort_words(window, &matrix);
        for (size_t row = 0; row < window->n_words; row++)
            for (size_t column = 0; column < window->n_docs; column++)
                window->cells[row][column] =
                    cell_of(&matrix, window->docs[column], window->words[row]);
    }
    ts_sparse_clear(&matrix);
    return status;
}

double ts_rebuild_cell(const struct ts_snapshot *snapshot, size_t doc, size_t word, size_t rank)
{
    const float *u = snapshot->word_topic + word * snapshot->n_topics;
    const float *sigma_v = snapshot->doc_topic + doc * snapshot->n_topics;
    double sum = 0;
    for (size_t layer = 0; layer < rank; layer++)
        sum += (double)u[layer] * sigma_v[layer];
    return sum;
}

double ts_kept_squares(const struct ts_snapshot *snapshot, size_t rank)
{
    double sum = 0;
    for (size_t layer = 0; layer < rank; layer++)
        sum += snapshot->singular_values[layer] * snapshot->singular_values[layer];
    return sum;
}

double ts_rebuilding_error(const struct ts_window *window, const struct ts_snapshot *snapshot,
                           size_t rank)
{
    double found = ts_kept_squares(snapshot, snapshot->n_topics);
    double whole = found >= (1 - ROUNDING) * window->squared_norm ? found : window->squared_norm;
    return sqrt(whole - ts_kept_squares(snapshot, rank));
}
