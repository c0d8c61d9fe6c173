/* From the solver's state to singular values and vectors. */
#include <math.h>
#include <stdlib.h>

#include "model/svd/solver.h"

enum { UNPACK_ROWS = 4096 };

/* T may have grown since it was examined; its leading part is what it was. */
static enum ts_status complete_vectors(struct ts_svd *svd, struct ts_task *task)
{
    struct ts_ritz *ritz = &svd->ritz;
    if (ritz->has_all_vectors || ritz->n_active == 0)
        return TS_OK;
    struct ts_band examined = {.size = ritz->size, .columns = svd->band.columns};
    enum ts_status status =
        ts_band_vectors(&examined, ritz->values, 0, ritz->n_active, ritz->vectors, task);
    ritz->has_all_vectors = status == TS_OK;
    return status;
}

static double *weight_at(struct ts_tile *weights, size_t blocks, size_t row, size_t column)
{
    struct ts_tile *tile = &weights[row / TS_BLOCK * blocks + column / TS_BLOCK];
    return &tile->at[row % TS_BLOCK][column % TS_BLOCK];
}

/* Merges the locked pairs with T's by value, writing each as weights on the basis. */
static void merge_estimates(const struct ts_svd *svd, struct ts_tile *weights, size_t blocks,
                            double *values)
{
    const struct ts_ritz *ritz = &svd->ritz;
    size_t first_active_row = ts_padded(svd->locked_count);
    for (size_t locked = 0, active = 0, k = 0; k < ritz->n_locked + ritz->n_active; k++) {
        bool is_locked =
            active == ritz->n_active ||
            (locked < ritz->n_locked && svd->locked_values[locked] >= ritz->values[active]);
        if (values)
            values[k] = is_locked ? svd->locked_values[locked] : ritz->values[active];
        if (is_locked) {
            *weight_at(weights, blocks, locked++, k) = 1;
            continue;
        }
        const double *vector = ritz->vectors + active++ * ritz->size;
        for (size_t i = 0; i < ritz->size; i++)
            *weight_at(weights, blocks, first_active_row + i, k) = vector[i];
    }
}

enum ts_status ts_svd_eigenvectors(struct ts_svd *svd, struct ts_basis *vectors, double *values,
                                   struct ts_task *task)
{
    size_t count = svd->ritz.n_locked + svd->ritz.n_active, blocks = ts_divide_up(count, TS_BLOCK);
    *vectors =
        (struct ts_basis){.kernel = svd->basis.kernel, .rows = svd->basis.rows, .dimension = count};
    if (count == 0)
        return TS_OK;
    enum ts_status status = complete_vectors(svd, task);
    if (status != TS_OK)
        return status;
    struct ts_basis examined = svd->basis;
    examined.count = (ts_padded(svd->locked_count) + svd->ritz.size) / TS_BLOCK;
    struct ts_tile *weights = ts_alloc(examined.count * blocks, sizeof *weights);
    if (!weights)
        return ts_fail_memory(&task->error);
    merge_estimates(svd, weights, blocks, values);
    status = ts_basis_combine(vectors, &examined, weights, blocks, task);
    free(weights);
    return status;
}

/* A block on its way to some columns of an output array. */
struct unpacking {
    const struct ts_svd_kernel *kernel;
    const void *block;
    size_t rows, columns, stride;
    double scales[TS_BLOCK];
    float *out;
};

static void unpack_rows(void *context, size_t item, unsigned worker)
{
    (void)worker;
    const struct unpacking *work = context;
    size_t row = item * UNPACK_ROWS;
    work->kernel->unpack(ts_block_row(work->kernel, work->block, row),
                         TS_MIN(UNPACK_ROWS, work->rows - row), work->scales, work->columns,
                         work->out + row * work->stride, work->stride);
}

/*
 * For a block of eigenvectors v, which it overwrites. The words' vector is v or A v, whichever runs
 * over words, and the documents' coordinates are X times that, just as a new document's will be.
 * The value is measured afresh as |A v| / |v|, whose error is the square of v's.
 */
static void extract_block(struct ts_svd *svd, void *block, size_t columns, double *values,
                          float *word_vectors, float *doc_coordinates, struct ts_task *task)
{
    const struct ts_svd_kernel *kernel = svd->basis.kernel;
    ts_side_multiply(svd->forward, kernel, block, svd->image, task);
    struct ts_tile squares = {0}, image_squares = {0};
    kernel->inner(block, block, svd->forward->n_columns, &squares);
    kernel->inner(svd->image, svd->image, svd->forward->n_rows, &image_squares);
    bool image_is_words = svd->forward == &svd->by_word;
    if (image_is_words)
        ts_side_multiply(&svd->by_doc, kernel, svd->image, block, task);

    struct unpacking words = {
        .kernel = kernel,
        .block = image_is_words ? svd->image : block,
        .rows = svd->by_word.n_rows,
        .columns = columns,
        .stride = svd->progress.rank,
        .out = word_vectors,
    };
    double extremes[TS_BLOCK];
    kernel->extremes(words.block, words.rows, extremes);
    for (size_t i = 0; i < columns; i++) {
        double length = sqrt(squares.at[i][i]), image_length = sqrt(image_squares.at[i][i]);
        if (image_length == 0)
            continue;
        values[i] = image_length / length;
        words.scales[i] = copysign(1 / (image_is_words ? image_length : length), extremes[i]);
    }
    ts_task_for(task, ts_divide_up(words.rows, UNPACK_ROWS), unpack_rows, &words);

    struct unpacking docs = words;
    docs.block = image_is_words ? block : svd->image;
    docs.rows = svd->by_doc.n_rows;
    docs.out = doc_coordinates;
    ts_task_for(task, ts_divide_up(docs.rows, UNPACK_ROWS), unpack_rows, &docs);
}

enum ts_status ts_svd_extract(struct ts_svd *svd, double *values, float *word_vectors,
                              float *doc_coordinates, struct ts_task *task)
{
    struct ts_basis vectors = {0};
    enum ts_status status = ts_svd_eigenvectors(svd, &vectors, NULL, task);
    size_t count = vectors.dimension;
    for (size_t k = 0; k < count && status == TS_OK; k += TS_BLOCK)
        extract_block(svd, vectors.blocks[k / TS_BLOCK], TS_MIN(TS_BLOCK, count - k), values + k,
                      word_vectors + k, doc_coordinates + k, task);
    /* Rounding may have put equal values out of order. */
    for (size_t k = 1; k < count; k++)
        values[k] = fmin(values[k], values[k - 1]);
    ts_basis_clear(&vectors);
    return status;
}

static enum ts_status take_factors(struct ts_svd_factors *factors, struct ts_svd *svd,
                                   const struct ts_sparse *matrix, struct ts_task *task)
{
    size_t rank = svd->progress.rank;
    *factors = (struct ts_svd_factors){
        .rank = rank,
        .values = ts_alloc(rank, sizeof *factors->values),
        .word_vectors = ts_alloc(matrix->n_columns * rank, sizeof *factors->word_vectors),
        .doc_vectors = ts_alloc(matrix->n_rows * rank, sizeof *factors->doc_vectors),
    };
    if (!factors->values || !factors->word_vectors || !factors->doc_vectors)
        return ts_fail_memory(&task->error);
    enum ts_status status =
        ts_svd_extract(svd, factors->values, factors->word_vectors, factors->doc_vectors, task);
    for (size_t doc = 0; doc < matrix->n_rows && status == TS_OK; doc++)
        for (size_t k = 0; k < rank; k++)
            factors->doc_vectors[doc * rank + k] /= (float)factors->values[k];
    return status;
}

enum ts_status ts_svd_compute(struct ts_svd_factors *factors, const struct ts_sparse *matrix,
                              size_t rank, double tolerance, struct ts_task *task)
{
    *factors = (struct ts_svd_factors){0};
    struct ts_svd *svd;
    enum ts_status status = ts_svd_create(&svd, matrix, rank, tolerance, task);
    while (status == TS_OK && !svd->progress.converged) {
        status = ts_task_check(task);
        if (status == TS_OK)
            status = ts_svd_step(svd, task);
    }
    if (status == TS_OK)
        status = take_factors(factors, svd, matrix, task);
    if (status != TS_OK)
        ts_svd_factors_clear(factors);
    ts_svd_destroy(svd);
    return status;
}

void ts_svd_factors_clear(struct ts_svd_factors *factors)
{
    free(factors->values);
    free(factors->word_vectors);
    free(factors->doc_vectors);
    *factors = (struct ts_svd_factors){0};
}
