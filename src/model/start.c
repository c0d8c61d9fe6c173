#include "model/start.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "corpus/split.h"
#include "model/svd.h"
#include "model/weighting.h"

/* Noise is added afterwards, so the decomposition need only be rough. */
#define SVD_TOLERANCE 1e-2

struct table {
    float *cells;
    size_t rows, stride;
};

static enum ts_status decompose(struct ts_svd_factors *svd, const struct ts_training *training,
                                struct ts_task *task)
{
    struct ts_sparse matrix = {0};
    size_t rank = training->params.topics;
    float *idf = ts_alloc(training->corpus->n_words, sizeof *idf);
    enum ts_status status =
        idf ? ts_counts_build(&matrix, training->corpus, training->split->hidden, task)
            : ts_fail_memory(&task->error);
    if (status == TS_OK)
        status = ts_scheme_learn(&ts_sublinear_tfidf, &matrix, idf, &task->error);
    if (status == TS_OK) {
        ts_scheme_apply(&ts_sublinear_tfidf, idf, &matrix, task);
        status = ts_svd_compute(svd, &matrix, rank, SVD_TOLERANCE, task);
    }
    ts_sparse_clear(&matrix);
    free(idf);
    return status;
}

/* The lengths of the positive and the negative part of a singular vector. */
struct poles {
    double positive, negative;
};

static void measure_poles(struct poles *poles, const float *vectors, size_t rows, size_t rank)
{
    for (size_t row = 0; row < rows; row++)
        for (size_t k = 0; k < rank; k++) {
            double x = vectors[row * rank + k], above = (x + fabs(x)) / 2, below = x - above;
            poles[k].positive += above * above;
            poles[k].negative += below * below;
        }
    for (size_t k = 0; k < rank; k++)
        poles[k] = (struct poles){sqrt(poles[k].positive), sqrt(poles[k].negative)};
}

static void keep_poles(struct table table, const float *vectors, const float *scales, size_t rank)
{
    for (size_t row = 0; row < table.rows; row++)
        for (size_t k = 0; k < rank; k++) {
            float x = vectors[row * rank + k] * scales[k];
            table.cells[row * table.stride + k] = (x + fabsf(x)) / 2;
        }
}

/* NNDSVD (Boutsidis and Gallopoulos, 2008): each pair of singular vectors keeps its larger pole. */
static enum ts_status fill_from_svd(struct table docs, struct table words,
                                    const struct ts_svd_factors *svd, struct ts_error *error)
{
    size_t rank = svd->rank;
    struct ts_arena arena = {0};
    struct poles *doc_poles = ts_arena_alloc(&arena, rank, sizeof *doc_poles);
    struct poles *word_poles = ts_arena_alloc(&arena, rank, sizeof *word_poles);
    float *doc_scales = ts_arena_alloc(&arena, rank, sizeof *doc_scales);
    float *word_scales = ts_arena_alloc(&arena, rank, sizeof *word_scales);
    bool failed = arena.failed;
    if (!failed) {
        measure_poles(doc_poles, svd->doc_vectors, docs.rows, rank);
        measure_poles(word_poles, svd->word_vectors, words.rows, rank);
        for (size_t k = 0; k < rank; k++) {
            double positive = doc_poles[k].positive * word_poles[k].positive;
            double negative = doc_poles[k].negative * word_poles[k].negative;
            double size = sqrt(svd->values[k] * fmax(positive, negative));
            if (size == 0)
                continue;
            bool flips = negative > positive;
            doc_scales[k] = size / (flips ? -doc_poles[k].negative : doc_poles[k].positive);
            word_scales[k] = size / (flips ? -word_poles[k].negative : word_poles[k].positive);
        }
        keep_poles(docs, svd->doc_vectors, doc_scales, rank);
        keep_poles(words, svd->word_vectors, word_scales, rank);
    }
    ts_arena_clear(&arena);
    return failed ? ts_fail_memory(error) : TS_OK;
}

/* Uniform noise up to the table's mean, or up to 1 in an empty table. */
static void add_noise(struct table table, size_t topics, struct ts_random random)
{
    double sum = 0;
    for (size_t cell = 0; cell < table.rows * table.stride; cell++)
        sum += table.cells[cell];
    double height = sum > 0 ? sum / (double)(table.rows * topics) : 1;
    for (size_t row = 0; row < table.rows; row++)
        for (size_t k = 0; k < topics; k++)
            table.cells[row * table.stride + k] += (float)(height * (1 - ts_random_unit(&random)));
}

enum ts_status ts_start_factors(const struct ts_factors *factors,
                                const struct ts_training *training, struct ts_task *task)
{
    const struct ts_params *params = &training->params;
    struct table docs = {factors->doc_topic, training->corpus->n_docs, factors->stride};
    struct table words = {factors->word_topic, training->corpus->n_words, factors->stride};
    if (params->init == TS_INIT_SVD) {
        struct ts_svd_factors svd = {0};
        enum ts_status status = decompose(&svd, training, task);
        if (status == TS_OK)
            status = fill_from_svd(docs, words, &svd, &task->error);
        ts_svd_factors_clear(&svd);
        if (status == TS_OVER_LIMIT || status == TS_NO_MEMORY)
            return ts_fail(&task->error, status, "%s; or start without the SVD, by --init random",
                           task->error.message);
        if (status != TS_OK)
            return status;
    }
    add_noise(docs, params->topics, ts_random_seed(params->seed, 0));
    add_noise(words, params->topics, ts_random_seed(params->seed, 1));
    for (size_t doc = 0; doc < docs.rows; doc++)
        for (size_t k = 0; training->split->doc_lengths[doc] == 0 && k < docs.stride; k++)
            docs.cells[doc * docs.stride + k] = 0;
    return TS_OK;
}
