/* The width of a vector, for code that lays out data for the kernels. */
#ifndef TS_BASE_LANES_H
#define TS_BASE_LANES_H

#include <stddef.h>

enum { TS_LANES = 8 };

static inline size_t ts_padded(size_t count)
{
    return (count + TS_LANES - 1) / TS_LANES * TS_LANES;
}

#endif
