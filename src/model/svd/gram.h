/* The operator A'A, where A is the matrix or its transpose, whichever has fewer columns. */
#ifndef TS_MODEL_SVD_GRAM_H
#define TS_MODEL_SVD_GRAM_H

#include "base/memory.h"
#include "model/svd/kernel.h"

enum { TS_GRAM_MAX_PARTS = 32 };

struct ts_gram {
    struct ts_sparse matrix; /* A, whose arrays are borrowed unless it is `transposed` */
    bool transposed;
    /* The rows are cut into parts by the matrix alone, and each part has its own sum. */
    size_t n_parts, part_starts[TS_GRAM_MAX_PARTS + 1];
    struct ts_arena arena;
    char *part_sums; /* all zero between products */
};

enum ts_status ts_gram_init(struct ts_gram *gram, const struct ts_sparse *matrix,
                            struct ts_task *task);
void ts_gram_clear(struct ts_gram *gram);

/* out = A'A in, and image = A in unless it is NULL. */
void ts_gram_apply(struct ts_gram *gram, const struct ts_svd_kernel *kernel, const void *in,
                   void *image, void *out, struct ts_task *task);

#endif
