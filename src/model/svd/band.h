/* The operator as the Lanczos blocks see it: a symmetric band matrix T that grows by a block. */
#ifndef TS_MODEL_SVD_BAND_H
#define TS_MODEL_SVD_BAND_H

#include "model/svd/kernel.h"

/* A zeroed struct is an empty matrix. */
struct ts_band {
    size_t size;
    /* Each column from the diagonal down. The last block's reach past `size`, to the next block. */
    double (*columns)[TS_BLOCK + 1];
    size_t capacity;
};

void ts_band_clear(struct ts_band *band);
/* Adds a diagonal tile and the upper triangle below it; false when memory runs out. */
bool ts_band_append(struct ts_band *band, const struct ts_tile *diagonal,
                    const struct ts_tile *below);

/* All the eigenvalues, descending. */
enum ts_status ts_band_values(const struct ts_band *band, double *values, struct ts_error *error);
/* The unit eigenvectors of values[first] up to values[end], each at its own row of `vectors`. */
enum ts_status ts_band_vectors(const struct ts_band *band, const double *values, size_t first,
                               size_t end, double *vectors, struct ts_task *task);
/* The length of what the operator sends outside the blocks, for the vector with these weights. */
double ts_band_residual(const struct ts_band *band, const double *vector);

#endif
