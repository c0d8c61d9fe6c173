#include "analysis/divergence.h"

#include "base/vector_math.h"

/* Keeps the logarithm's argument a normal number. */
static const float TINY = 1e-25F;

TS_INLINE ts_floats term(float p, ts_floats q)
{
    ts_floats m = (q + p) * 0.5F + TINY;
    return m * ts_log(m);
}

static void fill_terms(float p, const float *row, float *terms, size_t stride)
{
    for (size_t j = 0; j < stride; j += TS_LANES)
        ts_store(terms + j, term(p, ts_load(row + j)));
}

static void add_excess(float p, const float *row, const float *bars, const float *bases,
                       double *sums, size_t stride)
{
    for (size_t j = 0; j < stride; j += TS_LANES) {
        ts_floats q = ts_load(row + j);
        ts_floats part = 1.0F - ts_keep(ts_splat(0.5F), ts_less(ts_load(bars + j), q));
        float excess[TS_LANES];
        ts_store(excess, (term(p, q) - ts_load(bases + j)) * part);
        for (int lane = 0; lane < TS_LANES; lane++)
            sums[j + lane] += excess[lane];
    }
}

const struct ts_divergence_ops TS_KERNEL(ts_divergence_ops) = {
    .terms = fill_terms,
    .add_excess = add_excess,
};
