/* Comparisons, transposition, log and exp on vectors, with the same bits on every processor. */
#ifndef TS_BASE_VECTOR_MATH_H
#define TS_BASE_VECTOR_MATH_H

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "base/vector.h"

typedef uint32_t ts_bits __attribute__((vector_size(4 * TS_LANES)));
typedef uint16_t ts_shorts __attribute__((vector_size(2 * TS_LANES)));

#define ts_lane_numbers() ((ts_ints){0, 1, 2, 3, 4, 5, 6, 7})
#define ts_to_floats(ints) __builtin_convertvector(ints, ts_floats)

/* Runs `statement` with `name` as the padded row length, a constant if short, so loops unroll. */
#define TS_WITH_CONSTANT_STRIDE(name, stride, statement)                                           \
    do {                                                                                           \
        if ((stride) == TS_LANES) {                                                                \
            const size_t name = TS_LANES;                                                          \
            statement;                                                                             \
        } else if ((stride) == (size_t)2 * TS_LANES) {                                             \
            const size_t name = (size_t)2 * TS_LANES;                                              \
            statement;                                                                             \
        } else if ((stride) == (size_t)3 * TS_LANES) {                                             \
            const size_t name = (size_t)3 * TS_LANES;                                              \
            statement;                                                                             \
        } else {                                                                                   \
            const size_t name = (stride);                                                          \
            statement;                                                                             \
        }                                                                                          \
    } while (0)

/* All ones where a < b. gcc splits a shift into native halves, but compares lane by lane. */
TS_INLINE ts_ints ts_less(ts_floats a, ts_floats b)
{
    return (ts_ints)(a - b) >> 31;
}

/* All ones where v = value, for numbers that are not negative. */
TS_INLINE ts_ints ts_equal(ts_ints v, size_t value)
{
#ifdef __AVX2__
    return v == (int32_t)value;
#else
    return ((v ^ (int32_t)value) - 1) >> 31;
#endif
}

TS_INLINE ts_ints ts_widen(const uint16_t *from)
{
    ts_shorts shorts;
    memcpy(&shorts, from, sizeof shorts);
#ifdef __AVX2__
    return (ts_ints)_mm256_cvtepu16_epi32((__m128i)shorts);
#else
    return __builtin_convertvector(shorts, ts_ints);
#endif
}

TS_INLINE ts_floats ts_keep(ts_floats v, ts_ints mask)
{
    return (ts_floats)((ts_ints)v & mask);
}

/* The unsigned minimum, where `a` is below 2^31. */
TS_INLINE ts_bits ts_min_bits(ts_bits a, ts_bits b)
{
#ifdef __AVX2__
    return (ts_bits)_mm256_min_epu32((__m256i)a, (__m256i)b);
#else
    ts_bits difference = b - a;
    return a + (difference & (ts_bits)((ts_ints)(difference & ~b) >> 31));
#endif
}

/* Bit i is set where lane i is negative. */
TS_INLINE uint32_t ts_sign_bits(ts_ints v)
{
#ifdef __AVX2__
    return (uint32_t)_mm256_movemask_ps((__m256)v);
#else
    ts_ints bits = v >> 31 & (ts_ints){1, 2, 4, 8, 16, 32, 64, 128};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3] | bits[4] | bits[5] | bits[6] |
                      bits[7]);
#endif
}

TS_INLINE ts_floats ts_gather(const float *from, ts_ints indices)
{
    ts_bits at = (ts_bits)indices;
    return (ts_floats){from[at[0]], from[at[1]], from[at[2]], from[at[3]],
                       from[at[4]], from[at[5]], from[at[6]], from[at[7]]};
}

TS_INLINE void ts_transpose(ts_floats rows[TS_LANES])
{
    ts_floats pairs[TS_LANES], quads[TS_LANES];
    for (int i = 0; i < TS_LANES; i += 2) {
        pairs[i] = __builtin_shufflevector(rows[i], rows[i + 1], 0, 8, 1, 9, 4, 12, 5, 13);
        pairs[i + 1] = __builtin_shufflevector(rows[i], rows[i + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
    for (int i = 0; i < TS_LANES; i += 2) {
        ts_floats a = pairs[i / 4 * 4 + i / 2 % 2], b = pairs[i / 4 * 4 + i / 2 % 2 + 2];
        quads[i] = __builtin_shufflevector(a, b, 0, 1, 8, 9, 4, 5, 12, 13);
        quads[i + 1] = __builtin_shufflevector(a, b, 2, 3, 10, 11, 6, 7, 14, 15);
    }
    for (int i = 0; i < TS_LANES / 2; i++) {
        rows[i] = __builtin_shufflevector(quads[i], quads[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
        rows[i + 4] = __builtin_shufflevector(quads[i], quads[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

TS_INLINE ts_floats ts_add_pairs(ts_floats a, ts_floats b)
{
    return __builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14) +
           __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
}

/* Lane i is the sum of rows[i]. */
TS_INLINE ts_floats ts_sum_each(const ts_floats rows[TS_LANES])
{
    ts_floats low = ts_add_pairs(ts_add_pairs(rows[0], rows[1]), ts_add_pairs(rows[2], rows[3]));
    ts_floats high = ts_add_pairs(ts_add_pairs(rows[4], rows[5]), ts_add_pairs(rows[6], rows[7]));
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 8, 9, 10, 11) +
           __builtin_shufflevector(low, high, 4, 5, 6, 7, 12, 13, 14, 15);
}

enum { TS_MANTISSA_BITS = 23 };
#define TS_LN2 0.69314718f

/* For normal x > 0: x = m 2^e with m near 1, and log m = 2 atanh((m - 1) / (m + 1)). */
TS_INLINE ts_floats ts_log(ts_floats x)
{
    ts_ints exponent = ((ts_ints)x - (ts_ints)ts_splat(0.70710678f)) >> TS_MANTISSA_BITS;
    ts_floats m = (ts_floats)((ts_bits)x - ((ts_bits)exponent << TS_MANTISSA_BITS));
    ts_floats s = (m - 1.0f) / (m + 1.0f), s2 = s * s;
    ts_floats series = 2.0f + s2 * (2.0f / 3 + s2 * (2.0f / 5 + s2 * (2.0f / 7)));
    return ts_to_floats(exponent) * TS_LN2 + s * series;
}

/* For -87 < x <= 0, or a little above: e^x = 2^n e^r with |r| <= ln 2 / 2, by Taylor's series. */
TS_INLINE ts_floats ts_exp(ts_floats x)
{
    ts_ints n = __builtin_convertvector(x * (1 / TS_LN2) - 0.5f, ts_ints);
    ts_floats r = x - ts_to_floats(n) * TS_LN2, series = ts_splat(1);
    for (int term = 7; term > 0; term--)
        series = 1.0f + series * r * (1.0f / (float)term);
    return (ts_floats)((ts_bits)series + ((ts_bits)n << TS_MANTISSA_BITS));
}

#endif
