/* The kernel of kernel.h, for a file that has defined `real`, REAL_EPSILON and KERNEL_NAME. */
#include <math.h>

#include "base/memory.h"
#include "base/vector.h"
#include "model/svd/kernel.h"

typedef real row_vector __attribute__((vector_size(TS_BLOCK * sizeof(real))));
typedef double wide_vector __attribute__((vector_size(TS_BLOCK * sizeof(double)), aligned(8)));

/* Rounding errors of like terms add up, so longer sums than these go on in double precision. */
enum { RUN_CELLS = 256, RUN_ROWS = 128 };

/* The matrix and the basis stream from main memory faster than the processor fetches unasked. */
enum { PREFETCH_BYTES = 2048 };

TS_INLINE void prefetch_ahead(const void *stream)
{
    __builtin_prefetch((const char *)stream + PREFETCH_BYTES);
}

TS_INLINE row_vector gather_run(const uint32_t *columns, const float *values, size_t count,
                                const row_vector *in)
{
    row_vector sums[4] = {0};
    size_t cell = 0;
    for (; cell + TS_COUNT(sums) <= count; cell += TS_COUNT(sums)) {
        prefetch_ahead(columns + cell);
        prefetch_ahead(values + cell);
        for (size_t i = 0; i < TS_COUNT(sums); i++)
            sums[i] += (real)values[cell + i] * in[columns[cell + i]];
    }
    for (; cell < count; cell++)
        sums[0] += (real)values[cell] * in[columns[cell]];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

TS_INLINE row_vector gather(const uint32_t *columns, const float *values, size_t count,
                            const row_vector *in)
{
    if (count <= RUN_CELLS)
        return gather_run(columns, values, count, in);
    wide_vector sum = {0};
    for (size_t cell = 0; cell < count; cell += RUN_CELLS) {
        size_t run = TS_MIN(count - cell, RUN_CELLS);
        sum += __builtin_convertvector(gather_run(columns + cell, values + cell, run, in),
                                       wide_vector);
    }
    return __builtin_convertvector(sum, row_vector);
}

static void multiply(struct ts_sparse_rows rows, const void *in, void *out, bool add)
{
    const struct ts_sparse matrix = *rows.matrix;
    for (size_t row = rows.first; row < rows.end; row++) {
        size_t start = matrix.starts[row], count = matrix.starts[row + 1] - start;
        row_vector product = gather(matrix.columns + start, matrix.values + start, count, in);
        row_vector *target = (row_vector *)out + (rows.targets ? rows.targets[row] : row);
        *target = add ? *target + product : product;
    }
}

static void inner(const void *left, const void *right, size_t rows, struct ts_tile *sum)
{
    const real *left_entries = left;
    const row_vector *right_rows = right;
    for (size_t first = 0; first < rows; first += RUN_ROWS) {
        row_vector run[TS_BLOCK] = {0};
        for (size_t row = first; row < TS_MIN(first + RUN_ROWS, rows); row++) {
            prefetch_ahead(left_entries + row * TS_BLOCK);
            for (size_t i = 0; i < TS_BLOCK; i++)
                run[i] += left_entries[row * TS_BLOCK + i] * right_rows[row];
        }
        for (size_t i = 0; i < TS_BLOCK; i++)
            *(wide_vector *)sum->at[i] += __builtin_convertvector(run[i], wide_vector);
    }
}

TS_INLINE void narrow(const struct ts_tile *tile, row_vector *rows)
{
    for (size_t i = 0; i < TS_BLOCK; i++)
        rows[i] = __builtin_convertvector(*(const wide_vector *)tile->at[i], row_vector);
}

TS_INLINE row_vector times_tile(const real *x, const row_vector *tile)
{
    return ((x[0] * tile[0] + x[1] * tile[1]) + (x[2] * tile[2] + x[3] * tile[3])) +
           ((x[4] * tile[4] + x[5] * tile[5]) + (x[6] * tile[6] + x[7] * tile[7]));
}

static void add_product(void *sum, const void *in, size_t rows, const struct ts_tile *tile)
{
    row_vector *sum_rows = sum, factors[TS_BLOCK];
    narrow(tile, factors);
    for (size_t row = 0; row < rows; row++) {
        const real *entries = (const real *)in + row * TS_BLOCK;
        prefetch_ahead(entries);
        sum_rows[row] += times_tile(entries, factors);
    }
}

static void transform(void *block, size_t rows, const struct ts_tile *tile)
{
    row_vector *block_rows = block, factors[TS_BLOCK];
    narrow(tile, factors);
    for (size_t row = 0; row < rows; row++)
        block_rows[row] = times_tile((const real *)block + row * TS_BLOCK, factors);
}

static void set(void *block, size_t row, size_t column, double value)
{
    ((real *)block)[row * TS_BLOCK + column] = (real)value;
}

/* Compared as the floats they will become, so that rounding does not decide between equals. */
static void find_extremes(const void *block, size_t rows, double *extremes)
{
    const real *entries = block;
    float found[TS_BLOCK] = {0};
    for (size_t row = 0; row < rows; row++)
        for (size_t i = 0; i < TS_BLOCK; i++) {
            float entry = (float)entries[row * TS_BLOCK + i];
            found[i] = fabsf(entry) > fabsf(found[i]) ? entry : found[i];
        }
    for (size_t i = 0; i < TS_BLOCK; i++)
        extremes[i] = found[i];
}

static void unpack(const void *block, size_t rows, const double *scales, size_t columns, float *out,
                   size_t stride)
{
    const row_vector *block_rows = block;
    row_vector factors = __builtin_convertvector(*(const wide_vector *)scales, row_vector);
    for (size_t row = 0; row < rows; row++) {
        /* Adding zero turns -0 into 0. */
        ts_floats scaled = __builtin_convertvector(block_rows[row] * factors, ts_floats) + 0.0F;
        if (columns == TS_BLOCK)
            ts_store(out + row * stride, scaled);
        else
            for (size_t i = 0; i < columns; i++)
                out[row * stride + i] = scaled[i];
    }
}

const struct ts_svd_kernel KERNEL_NAME = {
    .row_bytes = sizeof(row_vector),
    .epsilon = REAL_EPSILON,
    .multiply = multiply,
    .inner = inner,
    .add_product = add_product,
    .transform = transform,
    .set = set,
    .extremes = find_extremes,
    .unpack = unpack,
};
