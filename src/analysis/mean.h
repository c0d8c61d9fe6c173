/* A running mean that passes over NaN, the mark of a figure that does not apply. */
#ifndef TS_ANALYSIS_MEAN_H
#define TS_ANALYSIS_MEAN_H

#include <math.h>
#include <stddef.h>

struct ts_mean {
    double sum;
    size_t count;
};

static inline void ts_mean_add(struct ts_mean *mean, double value)
{
    if (!isnan(value)) {
        mean->sum += value;
        mean->count++;
    }
}

static inline double ts_mean_value(struct ts_mean mean)
{
    return mean.count > 0 ? mean.sum / (double)mean.count : NAN;
}

#endif
