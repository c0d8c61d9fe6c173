/* Vector loops over rows of any length and alignment. */
#ifndef TS_ANALYSIS_ROWS_H
#define TS_ANALYSIS_ROWS_H

#include <stddef.h>
#include <stdint.h>

#include "base/isa.h"

struct ts_row_ops {
    float (*dot)(const float *first, const float *second, size_t count);
    /* The first i from `from` where row[i] times `up` or `down` exceeds bars[i]; else `count`. */
    size_t (*next_above)(const float *row, float up, float down, const float *bars, size_t from,
                         size_t count);
    /* How many bits are set in both. */
    uint32_t (*common_bits)(const uint64_t *first, const uint64_t *second, size_t count);
};

TS_DECLARE_KERNEL(const struct ts_row_ops, ts_row_ops);

#endif
