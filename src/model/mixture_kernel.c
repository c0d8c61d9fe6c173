#include "model/mixture.h"

#include "base/memory.h"
#include "base/vector_math.h"

/* Keeps a logarithm finite where a probability is zero. */
#define TINY 1e-35f

typedef double half_doubles __attribute__((vector_size(4 * TS_LANES)));

TS_INLINE half_doubles add_halves(half_doubles sum, ts_floats v)
{
    return sum + (half_doubles){v[0], v[1], v[2], v[3]} + (half_doubles){v[4], v[5], v[6], v[7]};
}

/* Eight cells of a row. Past its end they repeat the first cell, with a count of zero. */
struct cell_batch {
    const float *others[TS_LANES];
    ts_floats counts, added;
};

TS_INLINE void load_batch(struct cell_batch *batch, const struct ts_mixture_pass *pass,
                          size_t stride, size_t first, size_t live)
{
    const uint32_t *columns = pass->cells->columns + first;
    const float *values = pass->cells->values;
    const ts_floats lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    for (size_t i = 0; i < TS_LANES; i++)
        batch->others[i] = pass->other + columns[i < live ? i : 0] * stride;

    batch->counts = ts_splat(1);
    if (values && first + TS_LANES <= pass->cells->starts[pass->cells->n_rows])
        batch->counts = ts_load(values + first);
    else if (values)
        for (size_t i = 0; i < live; i++)
            batch->counts[i] = values[first + i];
    if (live < TS_LANES)
        batch->counts = ts_keep(batch->counts, ts_less(lanes, ts_splat((float)live)));

    batch->added = ts_splat(TINY);
    if (pass->added)
        for (size_t i = 0; i < live; i++)
            batch->added[i] = pass->added[columns[i]];
}

/* P(w|d) = own . other, for each cell. */
TS_INLINE ts_floats probabilities(const struct cell_batch *batch, const float *own, size_t stride)
{
    ts_floats dots[TS_LANES];
    for (size_t i = 0; i < TS_LANES; i++)
        dots[i] = ts_load(own) * ts_load(batch->others[i]);
    for (size_t k = TS_LANES; k < stride; k += TS_LANES)
        for (size_t i = 0; i < TS_LANES; i++)
            dots[i] += ts_load(own + k) * ts_load(batch->others[i] + k);
    return ts_sum_each(dots) + batch->added;
}

/* sums[k] += sum over cells of ratio * other[k] */
TS_INLINE void accumulate(float *sums, const struct cell_batch *batch, ts_floats ratios,
                          size_t stride)
{
    for (size_t k = 0; k < stride; k += TS_LANES) {
        ts_floats sum = ratios[0] * ts_load(batch->others[0] + k);
        for (size_t i = 1; i < TS_LANES; i++)
            sum += ratios[i] * ts_load(batch->others[i] + k);
        ts_store(sums + k, ts_load(sums + k) + sum);
    }
}

TS_INLINE void pass_batch(const struct ts_mixture_pass *pass, size_t stride, size_t row,
                          size_t first, size_t live, half_doubles *likelihood)
{
    struct cell_batch batch;
    load_batch(&batch, pass, stride, first, live);
    ts_floats probability = probabilities(&batch, pass->own + row * stride, stride);
    if (pass->wants_likelihood)
        *likelihood = add_halves(*likelihood, batch.counts * ts_log(probability));
    if (pass->expected)
        accumulate(pass->expected + row * stride, &batch, batch.counts / probability, stride);
}

/* q(k|d,w) = own[k] other[k] / P(w|d) is never stored: own[k] is multiplied in at the row's end. */
TS_INLINE double pass_rows(const struct ts_mixture_pass *shared, size_t stride, size_t first,
                           size_t end)
{
    const struct ts_mixture_pass pass = *shared;
    half_doubles likelihood = {0};
    for (size_t row = first; row < end; row++) {
        size_t cell = pass.cells->starts[row], last = pass.cells->starts[row + 1];
        for (size_t k = row * stride; pass.expected && k < (row + 1) * stride; k += TS_LANES)
            ts_store(pass.expected + k, ts_splat(0));
        for (; cell + TS_LANES <= last; cell += TS_LANES)
            pass_batch(&pass, stride, row, cell, TS_LANES, &likelihood);
        if (cell < last)
            pass_batch(&pass, stride, row, cell, last - cell, &likelihood);
        for (size_t k = row * stride; pass.expected && k < (row + 1) * stride; k += TS_LANES)
            ts_store(pass.expected + k, ts_load(pass.expected + k) * ts_load(pass.own + k));
    }
    return (likelihood[0] + likelihood[1]) + (likelihood[2] + likelihood[3]);
}

static double run_pass(const struct ts_mixture_pass *pass, size_t first, size_t end)
{
    TS_WITH_CONSTANT_STRIDE(stride, pass->stride, return pass_rows(pass, stride, first, end));
}

static void power(float *to, const float *from, size_t count, float exponent)
{
    for (size_t i = 0; i < count; i += TS_LANES) {
        ts_floats x = ts_load(from + i);
        ts_store(to + i, ts_keep(ts_exp(exponent * ts_log(x + TINY)), ts_less(ts_splat(0), x)));
    }
}

static void sum_columns(double *sums, const float *table, size_t rows, size_t stride)
{
    /* Short runs of rows in single precision, their sums in double. */
    enum { RUN = 32 };
    memset(sums, 0, stride * sizeof *sums);
    for (size_t first = 0; first < rows; first += RUN)
        for (size_t k = 0; k < stride; k += TS_LANES) {
            ts_floats sum = ts_splat(0);
            for (size_t row = first; row < TS_MIN(first + RUN, rows); row++)
                sum += ts_load(table + row * stride + k);
            for (size_t lane = 0; lane < TS_LANES; lane++)
                sums[k + lane] += sum[lane];
        }
}

static void normalise(float *table, size_t rows, size_t stride, const float *scale,
                      const float *floor)
{
    for (float *row = table; row < table + rows * stride; row += stride) {
        ts_floats lane_sums = ts_splat(0);
        for (size_t k = 0; !scale && k < stride; k += TS_LANES)
            lane_sums += ts_load(row + k);
        float sum = scale ? 1 : ts_sum(lane_sums);
        for (size_t k = 0; sum > 0 && k < stride; k += TS_LANES) {
            ts_floats factor = scale ? ts_load(scale + k) : ts_splat(1 / sum);
            ts_store(row + k, ts_load(row + k) * factor + ts_load(floor + k));
        }
    }
}

const struct ts_mixture_kernel TS_KERNEL(ts_mixture_kernel) = {
    .pass = run_pass,
    .power = power,
    .sum_columns = sum_columns,
    .normalise = normalise,
};
