/* Binary search. */
#ifndef TS_BASE_BISECT_H
#define TS_BASE_BISECT_H

#include <stddef.h>

/*
 * Sets `index` to the first from `low` up to `high` for which `too_early` is false; else to `high`.
 * `too_early` is an expression in `index`, and once false it stays so.
 */
#define TS_BISECT(index, low, high, too_early)                                                     \
    for (size_t from_ = (low), to_ = (high); (index) = from_ + (to_ - from_) / 2, from_ < to_;)    \
    (too_early) ? (from_ = (index) + 1) : (to_ = (index))

#endif
