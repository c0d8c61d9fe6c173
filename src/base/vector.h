/* Eight lanes on every processor, so that sums associate alike everywhere. For *_kernel.c files. */
#ifndef TS_BASE_VECTOR_H
#define TS_BASE_VECTOR_H

#include <stdint.h>
#include <string.h>

#include "base/lanes.h"

#define TS_INLINE static inline __attribute__((always_inline))

typedef float ts_floats __attribute__((vector_size(4 * TS_LANES)));
typedef int32_t ts_ints __attribute__((vector_size(4 * TS_LANES)));

TS_INLINE ts_floats ts_load(const float *from)
{
    ts_floats vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

TS_INLINE ts_ints ts_load_ints(const int32_t *from)
{
    ts_ints vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

TS_INLINE void ts_store(float *to, ts_floats vector)
{
    memcpy(to, &vector, sizeof vector);
}

TS_INLINE ts_floats ts_splat(float x)
{
    return (ts_floats){x, x, x, x, x, x, x, x};
}

TS_INLINE float ts_sum(ts_floats v)
{
    v += __builtin_shufflevector(v, v, 4, 5, 6, 7, 0, 1, 2, 3);
    v += __builtin_shufflevector(v, v, 2, 3, 0, 1, 6, 7, 4, 5);
    return v[0] + v[1];
}

#endif
