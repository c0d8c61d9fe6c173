/* The truncated singular value decomposition of a sparse documents-by-words matrix. */
#ifndef TS_MODEL_SVD_H
#define TS_MODEL_SVD_H

#include "corpus/counts.h"

struct ts_svd_factors {
    size_t rank;    /* at most what was asked for; every value is above zero */
    double *values; /* descending */
    /* Unit singular vectors as columns: row-major, `rank` columns. */
    float *word_vectors, *doc_vectors;
};

/* Runs the solver until the singular values are within `tolerance`, relatively. */
enum ts_status ts_svd_compute(struct ts_svd_factors *factors, const struct ts_sparse *matrix,
                              size_t rank, double tolerance, struct ts_task *task);
void ts_svd_factors_clear(struct ts_svd_factors *factors);

#endif
