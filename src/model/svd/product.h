/* A sparse matrix times a block of vectors, on all threads. */
#ifndef TS_MODEL_SVD_PRODUCT_H
#define TS_MODEL_SVD_PRODUCT_H

#include "model/panels.h"
#include "model/svd/kernel.h"

/* out = side * in, for blocks. */
void ts_side_multiply(const struct ts_side *side, const struct ts_svd_kernel *kernel,
                      const void *in, void *out, struct ts_task *task);

#endif
