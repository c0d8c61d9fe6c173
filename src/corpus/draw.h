/* Draws from the Dirichlet distribution, and from a fixed table of weights in constant time. */
#ifndef TS_CORPUS_DRAW_H
#define TS_CORPUS_DRAW_H

#include <stddef.h>

#include "base/random.h"

/* Fills `shares` with a draw from Dirichlet(priors), however small the priors are. */
void ts_draw_dirichlet(struct ts_random *random, const double *priors, size_t count,
                       double *shares);

/* Walker's alias method: a cell yields `own` for a draw below `threshold`, and else `alias`. */
struct ts_alias_cell {
    uint32_t threshold;
    uint32_t own, alias;
};

/*
 * Fills a cell for each weight above 0, and returns how many. It overwrites `weights`, and
 * `scratch` holds `count` numbers.
 */
uint32_t ts_alias_build(struct ts_alias_cell *cells, double *weights, uint32_t count,
                        uint32_t *scratch);

/* The index of a weight, with a chance in proportion to it. */
static inline uint32_t ts_alias_draw(const struct ts_alias_cell *cells, uint32_t count,
                                     struct ts_random *random)
{
    uint64_t bits = ts_random_next(random);
    const struct ts_alias_cell *cell = &cells[(bits >> 32) * count >> 32];
    return (uint32_t)bits < cell->threshold ? cell->own : cell->alias;
}

#endif
