/*
 * The solver's inner loops, in single and in double precision. A block is TS_BLOCK vectors stored
 * row by row, so one row is one machine vector; only the kernel knows the type of its entries.
 */
#ifndef TS_MODEL_SVD_KERNEL_H
#define TS_MODEL_SVD_KERNEL_H

#include "base/isa.h"
#include "base/lanes.h"
#include "corpus/counts.h"

enum { TS_BLOCK = TS_LANES };

/* The coefficients between two blocks. */
struct ts_tile {
    double at[TS_BLOCK][TS_BLOCK];
};

/* The rows from `first` up to `end`. Unless NULL, `targets` says where each one's product goes. */
struct ts_sparse_rows {
    const struct ts_sparse *matrix;
    const uint32_t *targets;
    size_t first, end;
};

struct ts_svd_kernel {
    size_t row_bytes;
    double epsilon;

    /* out = rows * in, or with `add`, out += rows * in */
    void (*multiply)(struct ts_sparse_rows rows, const void *in, void *out, bool add);
    /* sum += left' right */
    void (*inner)(const void *left, const void *right, size_t rows, struct ts_tile *sum);
    /* sum += in * tile */
    void (*add_product)(void *sum, const void *in, size_t rows, const struct ts_tile *tile);
    /* block = block * tile */
    void (*transform)(void *block, size_t rows, const struct ts_tile *tile);

    void (*set)(void *block, size_t row, size_t column, double value);
    /* For each column, the first entry of the greatest magnitude. */
    void (*extremes)(const void *block, size_t rows, double *extremes);
    /* Writes the first `columns` columns, each times its scale, to rows `stride` apart. */
    void (*unpack)(const void *block, size_t rows, const double *scales, size_t columns, float *out,
                   size_t stride);
};

TS_DECLARE_KERNEL(const struct ts_svd_kernel, ts_svd_single);
TS_DECLARE_KERNEL(const struct ts_svd_kernel, ts_svd_double);

static inline void *ts_block_row(const struct ts_svd_kernel *kernel, const void *block, size_t row)
{
    return (char *)block + row * kernel->row_bytes;
}

#endif
