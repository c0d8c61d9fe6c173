#include "model/svd/solver.h"

#include <math.h>
#include <stdlib.h>

#include "base/blas.h"

/* A problem this small takes no time, so it gets double precision and a far tighter tolerance. */
enum { SMALL_SIDE = 400 };
#define SMALL_TIGHTENING 1e-6
/* The basis usually ends with about this many vectors for each one wanted, and this many more. */
enum { BASIS_FACTOR = 3, BASIS_EXTRA = 160 };

static enum ts_status check_memory(const struct ts_sparse *matrix, size_t rank,
                                   struct ts_error *error)
{
    double side = (double)TS_MIN(matrix->n_rows, matrix->n_columns);
    double both_sides = (double)(matrix->n_rows + matrix->n_columns);
    double vectors = fmin(side, (double)(BASIS_FACTOR * rank + BASIS_EXTRA));
    double transpose = 2 * (double)matrix->starts[matrix->n_rows];
    double floats = transpose + side * (vectors + rank) + both_sides * (rank + 2 * TS_BLOCK);
    double doubles = 2 * vectors * rank;
    return ts_memory_check(floats * sizeof(float) + doubles * sizeof(double), "the SVD",
                           TS_SVD_REMEDY, error);
}

static enum ts_status begin_round(struct ts_svd *svd, struct ts_task *task)
{
    ts_band_clear(&svd->band);
    ts_ritz_clear(&svd->ritz);
    svd->ritz.n_locked = svd->locked_count;
    svd->next_look = 0;
    svd->shortfall = NAN;
    enum ts_status status = ts_basis_reserve(&svd->basis, svd->basis.count + 1, &task->error);
    /* A block of zeros gives way to random directions. */
    struct ts_tile zero = {0};
    return status == TS_OK ? ts_basis_append(&svd->basis, zero, 0, &zero, task) : status;
}

static enum ts_status begin(struct ts_svd *svd, const struct ts_svd_kernel *kernel,
                            struct ts_task *task)
{
    ts_basis_clear(&svd->basis);
    svd->basis.kernel = kernel;
    svd->basis.rows = svd->forward->n_columns;
    svd->locked_count = 0;
    svd->progress = (struct ts_svd_progress){.rank = svd->wanted, .residual = NAN};
    return begin_round(svd, task);
}

static enum ts_status set_up(struct ts_svd *svd, const struct ts_sparse *matrix,
                             struct ts_task *task)
{
    enum ts_status status = ts_blas_prepare(&task->error);
    if (status == TS_OK)
        status = check_memory(matrix, svd->wanted, &task->error);
    if (status == TS_OK)
        status = ts_sides_init(&svd->by_doc, &svd->by_word, matrix, task);
    if (status != TS_OK)
        return status;
    bool fewer_words = matrix->n_columns <= matrix->n_rows;
    svd->forward = fewer_words ? &svd->by_doc : &svd->by_word;
    svd->back = fewer_words ? &svd->by_word : &svd->by_doc;
    svd->image = ts_arena_alloc(&svd->arena, svd->forward->n_rows, TS_BLOCK * sizeof(double));
    if (!svd->image)
        return ts_fail_memory(&task->error);

    if (svd->forward->n_columns > SMALL_SIDE)
        return begin(svd, TS_PICK_KERNEL(ts_svd_single), task);
    svd->tolerance *= SMALL_TIGHTENING;
    return begin(svd, TS_PICK_KERNEL(ts_svd_double), task);
}

enum ts_status ts_svd_create(struct ts_svd **svd, const struct ts_sparse *matrix, size_t rank,
                             double tolerance, struct ts_task *task)
{
    *svd = ts_alloc(1, sizeof **svd);
    if (!*svd)
        return ts_fail_memory(&task->error);
    size_t wanted = TS_MIN(rank, TS_MIN(matrix->n_rows, matrix->n_columns));
    **svd = (struct ts_svd){.wanted = wanted, .tolerance = tolerance};
    (*svd)->progress.converged = wanted == 0;
    enum ts_status status = wanted > 0 ? set_up(*svd, matrix, task) : TS_OK;
    if (status != TS_OK) {
        ts_svd_destroy(*svd);
        *svd = NULL;
    }
    return status;
}

void ts_svd_destroy(struct ts_svd *svd)
{
    if (!svd)
        return;
    ts_sides_clear(&svd->by_doc, &svd->by_word);
    ts_arena_clear(&svd->arena);
    ts_basis_clear(&svd->basis);
    ts_band_clear(&svd->band);
    ts_ritz_clear(&svd->ritz);
    free(svd->locked_values);
    free(svd);
}

static enum ts_status add_block(struct ts_svd *svd, struct ts_task *task)
{
    struct ts_basis *basis = &svd->basis;
    enum ts_status status = ts_basis_reserve(basis, basis->count + 1, &task->error);
    if (status != TS_OK)
        return status;
    size_t last = basis->count - 1;
    ts_side_multiply(svd->forward, basis->kernel, basis->blocks[last], svd->image, task);
    ts_side_multiply(svd->back, basis->kernel, svd->image, basis->blocks[last + 1], task);
    struct ts_tile diagonal, below;
    struct ts_tile squares = ts_basis_project(basis, last > 0 ? last - 1 : 0, &diagonal, task);
    for (size_t i = 0; i < TS_BLOCK; i++)
        svd->scale = fmax(svd->scale, diagonal.at[i][i]);
    status = ts_basis_append(basis, squares, basis->kernel->epsilon * svd->scale, &below, task);
    if (status != TS_OK)
        return status;
    return ts_band_append(&svd->band, &diagonal, &below) ? TS_OK : ts_fail_memory(&task->error);
}

static enum ts_status lock_estimates(struct ts_svd *svd, struct ts_task *task)
{
    struct ts_basis locked = {0};
    double *values = ts_alloc(svd->wanted, sizeof *values);
    enum ts_status status =
        values ? ts_svd_eigenvectors(svd, &locked, values, task) : ts_fail_memory(&task->error);
    if (status != TS_OK) {
        free(values);
        ts_basis_clear(&locked);
        return status;
    }
    /* The next round must start from other random numbers than the last. */
    locked.random = svd->basis.random;
    ts_basis_clear(&svd->basis);
    svd->basis = locked;
    free(svd->locked_values);
    svd->locked_values = values;
    svd->locked_count = locked.dimension;
    return begin_round(svd, task);
}

enum ts_status ts_svd_step(struct ts_svd *svd, struct ts_task *task)
{
    if (svd->progress.converged)
        return TS_OK;
    enum ts_verdict verdict = TS_GO_ON;
    enum ts_status status = add_block(svd, task);
    if (status == TS_OK)
        status = ts_svd_examine(svd, &verdict, task);
    if (status != TS_OK)
        return status;
    if (verdict == TS_NEEDS_DOUBLE)
        return begin(svd, TS_PICK_KERNEL(ts_svd_double), task);
    if (verdict == TS_MAY_REPEAT)
        return lock_estimates(svd, task);
    if (verdict == TS_CONVERGED) {
        svd->progress.converged = true;
        svd->progress.rank = svd->ritz.n_locked + svd->ritz.n_active;
    }
    return TS_OK;
}

struct ts_svd_progress ts_svd_progress(const struct ts_svd *svd)
{
    return svd->progress;
}
