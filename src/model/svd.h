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

/* The same solver, a step at a time. Its results depend on neither a seed nor the threads. */
struct ts_svd;

struct ts_svd_progress {
    bool converged;
    size_t rank;        /* as asked, within the matrix's size; once converged, within its rank */
    double residual;    /* relative, of the estimates that settle last; NaN before the first step */
    double sum_squares; /* of the singular values as now estimated */
};

/* Borrows `matrix`. On failure *svd is NULL. */
enum ts_status ts_svd_create(struct ts_svd **svd, const struct ts_sparse *matrix, size_t rank,
                             double tolerance, struct ts_task *task);
void ts_svd_destroy(struct ts_svd *svd);
/* Adds one block of vectors. Does nothing once converged. */
enum ts_status ts_svd_step(struct ts_svd *svd, struct ts_task *task);
struct ts_svd_progress ts_svd_progress(const struct ts_svd *svd);

/*
 * Writes the present estimates into zeroed arrays with progress.rank columns: the singular values,
 * the words' unit vectors, each with its largest entry positive, and the documents' coordinates on
 * those. A component with no estimate yet stays zero. Never changes what later steps find.
 */
enum ts_status ts_svd_extract(struct ts_svd *svd, double *values, float *word_vectors,
                              float *doc_coordinates, struct ts_task *task);

#endif
