/* Seeded random numbers: SplitMix64 (Steele, Lea and Flood, 2014), whose state is a counter. */
#ifndef TS_BASE_RANDOM_H
#define TS_BASE_RANDOM_H

#include <stdint.h>

struct ts_random {
    uint64_t state;
};

static inline uint64_t ts_random_next(struct ts_random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* An independent generator for each `stream`, such as a block of work. */
static inline struct ts_random ts_random_seed(uint64_t seed, uint64_t stream)
{
    struct ts_random random = {seed};
    random.state = ts_random_next(&random) ^ stream;
    random.state = ts_random_next(&random);
    return random;
}

/* Uniform on [0, 1). */
static inline double ts_random_unit(struct ts_random *random)
{
    return (double)(ts_random_next(random) >> 11) * 0x1p-53;
}

static inline uint32_t ts_random_below(struct ts_random *random, uint32_t limit)
{
    return (uint32_t)((ts_random_next(random) >> 32) * limit >> 32);
}

#endif
