/*
 * Makes a new block orthonormal by Cholesky QR, W'W = R'R and W = (W R^-1) R, alternating with
 * projections until nothing more changes. Two rounds do unless W has lost rank.
 */
#include <math.h>

#include "model/svd/basis.h"

enum { MAX_ROUNDS = 24 };
/* Raising the diagonal by this many rounding errors keeps W'W positive definite at any rank. */
#define SHIFT_ROUNDINGS 64.0
/* With W'W this near the identity, one more factorisation leaves only rounding errors. */
#define NEARLY_ORTHONORMAL 0.0625

enum column { GIVEN, RANDOM, EMPTY };

struct new_block {
    enum column columns[TS_BLOCK];
    struct ts_tile coupling; /* the given W is the present one times this */
    double noise;
};

static double row_length(const struct ts_tile *tile, size_t row)
{
    double sum = 0;
    for (size_t j = 0; j < TS_BLOCK; j++)
        sum += tile->at[row][j] * tile->at[row][j];
    return sqrt(sum);
}

static struct ts_tile multiply(const struct ts_tile *left, const struct ts_tile *right)
{
    struct ts_tile product = {0};
    for (size_t i = 0; i < TS_BLOCK; i++)
        for (size_t k = 0; k < TS_BLOCK; k++)
            for (size_t j = 0; j < TS_BLOCK; j++)
                product.at[i][j] += left->at[i][k] * right->at[k][j];
    return product;
}

/* A column that adds only noise to those before it becomes empty, and its row of R zero. */
static struct ts_tile factorise(struct new_block *block, const struct ts_tile *squares,
                                double shift)
{
    struct ts_tile factor = {0}, rest = *squares;
    for (size_t i = 0; i < TS_BLOCK; i++) {
        double pivot = sqrt(fmax(rest.at[i][i] + shift * squares->at[i][i], 0));
        bool is_noise = pivot * row_length(&block->coupling, i) <= block->noise;
        if (pivot == 0 || (block->columns[i] == GIVEN && is_noise)) {
            block->columns[i] = EMPTY;
            continue;
        }
        factor.at[i][i] = pivot;
        for (size_t j = i + 1; j < TS_BLOCK; j++) {
            factor.at[i][j] = rest.at[i][j] / pivot;
            for (size_t k = i + 1; k <= j; k++)
                rest.at[k][j] -= factor.at[i][k] * factor.at[i][j];
        }
    }
    return factor;
}

/* The inverse on the columns that are not empty, and zero on the others. */
static struct ts_tile invert(const struct ts_tile *factor)
{
    struct ts_tile inverse = {0};
    for (size_t j = 0; j < TS_BLOCK; j++) {
        if (factor->at[j][j] == 0)
            continue;
        inverse.at[j][j] = 1 / factor->at[j][j];
        for (size_t i = 0; i < j; i++)
            for (size_t k = i; k < j; k++)
                inverse.at[i][j] -= inverse.at[i][k] * factor->at[k][j] * inverse.at[j][j];
    }
    return inverse;
}

static bool is_nearly_orthonormal(const struct new_block *block, const struct ts_tile *squares)
{
    for (size_t i = 0; i < TS_BLOCK; i++)
        for (size_t j = i; j < TS_BLOCK; j++)
            if (block->columns[i] != EMPTY && block->columns[j] != EMPTY &&
                fabs(squares->at[i][j] - (i == j)) > NEARLY_ORTHONORMAL)
                return false;
    return true;
}

static size_t count_filled(const struct new_block *block)
{
    size_t filled = 0;
    for (size_t i = 0; i < TS_BLOCK; i++)
        filled += block->columns[i] != EMPTY;
    return filled;
}

/* Gives empty columns random entries while the space has directions left; false if none got any. */
static bool refill(struct new_block *block, struct ts_basis *basis)
{
    bool refilled = false;
    double width = sqrt(12.0 / (double)basis->rows); /* for a length near 1 */
    for (size_t i = 0; i < TS_BLOCK; i++) {
        if (block->columns[i] != EMPTY || basis->dimension + count_filled(block) >= basis->rows)
            continue;
        for (size_t row = 0; row < basis->rows; row++)
            basis->kernel->set(basis->blocks[basis->count], row, i,
                               (ts_random_unit(&basis->random) - 0.5) * width);
        block->columns[i] = RANDOM;
        refilled = true;
    }
    return refilled;
}

enum ts_status ts_basis_append(struct ts_basis *basis, struct ts_tile squares, double noise,
                               struct ts_tile *coupling, struct ts_task *task)
{
    struct new_block block = {.noise = noise};
    for (size_t i = 0; i < TS_BLOCK; i++)
        block.coupling.at[i][i] = 1;

    for (unsigned round = 0; round < MAX_ROUNDS; round++) {
        if (round > 0)
            squares = ts_basis_project(basis, 0, NULL, task);
        bool is_last = round > 0 && is_nearly_orthonormal(&block, &squares);
        double shift = is_last ? 0 : SHIFT_ROUNDINGS * basis->kernel->epsilon;
        struct ts_tile factor = factorise(&block, &squares, shift), inverse = invert(&factor);
        ts_basis_transform(basis, &inverse, task);
        block.coupling = multiply(&factor, &block.coupling);
        if ((is_last || count_filled(&block) == 0) && !refill(&block, basis)) {
            basis->dimension += count_filled(&block);
            basis->count++;
            *coupling = block.coupling;
            return TS_OK;
        }
    }
    return ts_fail(&task->error, TS_INTERNAL, "the SVD could not keep its vectors orthogonal");
}
