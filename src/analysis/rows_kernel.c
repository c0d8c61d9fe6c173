#include "analysis/rows.h"

#include "base/vector_math.h"

static float dot(const float *first, const float *second, size_t count)
{
    ts_floats sums = {0};
    size_t i = 0;
    for (; i + TS_LANES <= count; i += TS_LANES)
        sums += ts_load(first + i) * ts_load(second + i);
    float sum = ts_sum(sums);
    for (; i < count; i++)
        sum += first[i] * second[i];
    return sum;
}

TS_INLINE bool any_lane(ts_ints mask)
{
    uint64_t parts[TS_LANES / 2];
    memcpy(parts, &mask, sizeof parts);
    return parts[0] | parts[1] | parts[2] | parts[3];
}

static size_t next_above(const float *row, float up, float down, const float *bars, size_t from,
                         size_t count)
{
    size_t i = from;
    for (; i + TS_LANES <= count; i += TS_LANES) {
        ts_floats values = ts_load(row + i), heights = ts_load(bars + i);
        if (any_lane(ts_less(heights, values * up) | ts_less(heights, values * down)))
            break;
    }
    while (i < count && !(row[i] * up > bars[i] || row[i] * down > bars[i]))
        i++;
    return i;
}

static uint32_t common_bits(const uint64_t *first, const uint64_t *second, size_t count)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits += __builtin_popcountll(first[i] & second[i]);
    return bits;
}

const struct ts_row_ops TS_KERNEL(ts_row_ops) = {
    .dot = dot,
    .next_above = next_above,
    .common_bits = common_bits,
};
