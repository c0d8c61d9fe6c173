#include "corpus/draw.h"

#include <math.h>

/* Uniform on (0, 1], so that its logarithm is finite. */
static double positive_unit(struct ts_random *random)
{
    return 1 - ts_random_unit(random);
}

/* Marsaglia's polar method. */
static double draw_normal(struct ts_random *random)
{
    for (;;) {
        double x = 2 * ts_random_unit(random) - 1;
        double y = 2 * ts_random_unit(random) - 1;
        double square = x * x + y * y;
        if (square > 0 && square < 1)
            return x * sqrt(-2 * log(square) / square);
    }
}

/* Marsaglia and Tsang (2000), for a shape of at least 1. */
static double draw_gamma(struct ts_random *random, double shape)
{
    const double squeeze = 0.0331;
    double d = shape - 1.0 / 3, c = 1 / sqrt(9 * d);
    for (;;) {
        double x = draw_normal(random);
        double v = 1 + c * x;
        if (v <= 0)
            continue;
        v = v * v * v;
        double u = positive_unit(random);
        if (u < 1 - squeeze * x * x * x * x || log(u) < x * x / 2 + d * (1 - v + log(v)))
            return d * v;
    }
}

/* Gamma(a) = Gamma(a + 1) U^(1/a), which underflows for a small a unless kept as a logarithm. */
static double draw_log_gamma(struct ts_random *random, double shape)
{
    if (shape >= 1)
        return log(draw_gamma(random, shape));
    double larger = log(draw_gamma(random, shape + 1));
    return larger + log(positive_unit(random)) / shape;
}

void ts_draw_dirichlet(struct ts_random *random, const double *priors, size_t count, double *shares)
{
    double largest = -INFINITY, total = 0;
    for (size_t index = 0; index < count; index++) {
        shares[index] = draw_log_gamma(random, priors[index]);
        largest = fmax(largest, shares[index]);
    }
    for (size_t index = 0; index < count; index++) {
        shares[index] = exp(shares[index] - largest);
        total += shares[index];
    }
    for (size_t index = 0; index < count; index++)
        shares[index] /= total;
}

/* Vose (1991): each cell under the mean is topped up from one over it. */
uint32_t ts_alias_build(struct ts_alias_cell *cells, double *weights, uint32_t count,
                        uint32_t *scratch)
{
    uint32_t used = 0;
    double total = 0;
    for (uint32_t index = 0; index < count; index++)
        if (weights[index] > 0) {
            total += weights[index];
            weights[used] = weights[index];
            cells[used++] = (struct ts_alias_cell){.own = index, .alias = index};
        }

    /* Two stacks share the scratch: light cells from its start, heavy ones from its end. */
    uint32_t light_end = 0, heavy_start = used;
    for (uint32_t cell = 0; cell < used; cell++) {
        weights[cell] *= used / total;
        scratch[weights[cell] < 1 ? light_end++ : --heavy_start] = cell;
    }
    while (light_end > 0 && heavy_start < used) {
        uint32_t light = scratch[--light_end], heavy = scratch[heavy_start];
        cells[light].threshold = (uint32_t)(weights[light] * UINT32_MAX);
        cells[light].alias = cells[heavy].own;
        weights[heavy] -= 1 - weights[light];
        if (weights[heavy] < 1) {
            heavy_start++;
            scratch[light_end++] = heavy;
        }
    }
    return used;
}
