/* Searching an ascending array. */
#ifndef TS_BASE_SORTED_H
#define TS_BASE_SORTED_H

#include <stddef.h>
#include <stdint.h>

/* The first index from `low` up to `high` whose value is at least `least`; else `high`. */
static inline size_t ts_first_at_least(const uint32_t *values, size_t low, size_t high,
                                       size_t least)
{
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (values[middle] < least)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#endif
