/* A documents-by-words matrix X, stored both ways so that X and X' each multiply row by row. */
#ifndef TS_MODEL_SVD_PRODUCT_H
#define TS_MODEL_SVD_PRODUCT_H

#include "base/memory.h"
#include "model/svd/kernel.h"

enum { TS_MAX_PARTS = 128 };

/* X or X'. */
struct ts_side {
    struct ts_sparse matrix;
    uint32_t *targets; /* for each stored row, which row it is; NULL if they are in order */
    size_t n_parts, part_starts[TS_MAX_PARTS + 1]; /* rows of about equal work, for the threads */
};

/* Borrows the arrays of `matrix`. */
void ts_side_init(struct ts_side *side, const struct ts_sparse *matrix);
/* The arena owns the arrays. */
enum ts_status ts_side_init_transposed(struct ts_side *side, const struct ts_sparse *matrix,
                                       struct ts_arena *arena, struct ts_task *task);

/* out = side * in, for blocks. */
void ts_side_multiply(const struct ts_side *side, const struct ts_svd_kernel *kernel,
                      const void *in, void *out, struct ts_task *task);

#endif
