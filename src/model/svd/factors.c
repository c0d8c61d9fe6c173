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
        if (active == ritz->n_active ||
            (locked < ritz->n_locked && svd->locked_values[locked] >= ritz->values[active])) {
            *weight_at(weights, blocks, locked, k) = 1;
            values[k] = svd->locked_values[locked++];
            continue;
        }
        for (size_t i = 0; i < ritz->size; i++)
            *weight_at(weights, blocks, first_active_row + i, k) =
                ritz->vectors[active * ritz->size + i];
        values[k] = ritz->values[active++];
    }
}

enum ts_status ts_svd_eigenpairs(struct ts_svd *svd, struct ts_basis *vectors, double *values,
                                 struct ts_task *task)
{
    size_t count = svd->ritz.n_locked + svd->ritz.n_active, blocks = ts_divide_up(count, TS_BLOCK);
    *vectors =
        (struct ts_basis){.kernel = svd->basis.kernel, .rows = svd->basis.rows, .dimension = count};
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

/* Some columns of an output array, and the block that fills them. */
struct side {
    const struct ts_svd_kernel *kernel;
    const void *block;
    size_t rows, columns, stride;
    double scales[TS_BLOCK];
    float *out;
};

static void unpack_rows(void *context, size_t item, unsigned worker)
{
    (void)worker;
    const struct side *side = context;
    size_t row = item * UNPACK_ROWS;
    side->kernel->unpack(ts_block_row(side->kernel, side->block, row),
                         TS_MIN(UNPACK_ROWS, side->rows - row), side->scales, side->columns,
                         side->out + row * side->stride, side->stride);
}

struct extraction {
    struct ts_svd *svd;
    void *image, *back; /* A v and A'A v for a block of eigenvectors v */
    double *values;
    float *word_vectors, *doc_coordinates;
};

/*
 * The words' vector is v or A v, whichever runs over words, and the documents' coordinates are the
 * next product, just as a new document's will be. The value is measured afresh as |A v| / |v|,
 * whose error is the square of v's.
 */
static void extract_block(const struct extraction *to, const void *block, size_t first,
                          size_t columns, struct ts_task *task)
{
    struct ts_gram *gram = &to->svd->gram;
    const struct ts_svd_kernel *kernel = to->svd->basis.kernel;
    size_t n_short = gram->matrix.n_columns, n_long = gram->matrix.n_rows;
    ts_gram_apply(gram, kernel, block, to->image, to->back, task);
    struct ts_tile squares = {0}, image_squares = {0};
    kernel->inner(block, block, n_short, &squares);
    kernel->inner(to->image, to->image, n_long, &image_squares);

    struct side words = {
        .kernel = kernel,
        .block = gram->transposed ? to->image : block,
        .rows = gram->transposed ? n_long : n_short,
        .columns = columns,
        .stride = to->svd->progress.rank,
        .out = to->word_vectors + first,
    };
    double extremes[TS_BLOCK];
    kernel->extremes(words.block, words.rows, extremes);
    for (size_t i = 0; i < columns; i++) {
        bool is_zero = image_squares.at[i][i] == 0;
        double length = sqrt((gram->transposed ? image_squares : squares).at[i][i]);
        words.scales[i] = is_zero ? 0 : copysign(1 / length, extremes[i]);
        to->values[first + i] = is_zero ? 0 : sqrt(image_squares.at[i][i] / squares.at[i][i]);
    }

    struct side docs = words;
    docs.block = gram->transposed ? to->back : to->image;
    docs.rows = gram->transposed ? n_short : n_long;
    docs.out = to->doc_coordinates + first;
    ts_task_for(task, ts_divide_up(words.rows, UNPACK_ROWS), unpack_rows, &words);
    ts_task_for(task, ts_divide_up(docs.rows, UNPACK_ROWS), unpack_rows, &docs);
}

enum ts_status ts_svd_extract(struct ts_svd *svd, double *values, float *word_vectors,
                              float *doc_coordinates, struct ts_task *task)
{
    size_t count = svd->ritz.n_locked + svd->ritz.n_active;
    if (count == 0)
        return TS_OK;
    struct ts_arena arena = {0};
    size_t row_bytes = svd->basis.kernel->row_bytes;
    struct extraction extraction = {
        .svd = svd,
        .image = ts_arena_alloc(&arena, svd->gram.matrix.n_rows, row_bytes),
        .back = ts_arena_alloc(&arena, svd->gram.matrix.n_columns, row_bytes),
        .values = values,
        .word_vectors = word_vectors,
        .doc_coordinates = doc_coordinates,
    };
    struct ts_basis vectors = {0};
    enum ts_status status = arena.failed ? ts_fail_memory(&task->error)
                                         : ts_svd_eigenpairs(svd, &vectors, values, task);
    for (size_t first = 0; first < count && status == TS_OK; first += TS_BLOCK)
        extract_block(&extraction, vectors.blocks[first / TS_BLOCK], first,
                      TS_MIN(TS_BLOCK, count - first), task);
    /* Rounding may have put equal values out of order. */
    for (size_t k = 1; k < count; k++)
        values[k] = fmin(values[k], values[k - 1]);
    ts_basis_clear(&vectors);
    ts_arena_clear(&arena);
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
