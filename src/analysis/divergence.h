/* The inner loops of the Jensen-Shannon divergence. Rows are padded to whole vectors. */
#ifndef TS_ANALYSIS_DIVERGENCE_H
#define TS_ANALYSIS_DIVERGENCE_H

#include <stddef.h>

#include "base/isa.h"

/* The term of p and q is m log m, where m = (p + q) / 2. */
struct ts_divergence_ops {
    /* terms[j] = term(p, row[j]) */
    void (*terms)(float p, const float *row, float *terms, size_t stride);
    /* sums[j] += term(p, row[j]) - bases[j], halved where row[j] exceeds bars[j] */
    void (*add_excess)(float p, const float *row, const float *bars, const float *bases,
                       double *sums, size_t stride);
};

TS_DECLARE_KERNEL(const struct ts_divergence_ops, ts_divergence_ops);

#endif
