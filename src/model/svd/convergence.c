/* Examines T's eigenpairs, and decides when to stop and when to look again. */
#include <math.h>
#include <stdlib.h>

#include "model/svd/solver.h"

/*
 * The smallest eigenvalue, over the largest, that each precision can be trusted with. Below it
 * single precision gives way to double, and double takes the value as zero: the rounding of the
 * matrix's own entries makes values nearly that large.
 */
#define SINGLE_RANGE 2.5e-4
#define DOUBLE_RANGE 4e-14
/* With relative residuals this small, it is plain whether the values are within that range. */
#define ROUGHLY_SETTLED 0.05
/* For the vectors' sake, a relative residual is at most this times the tolerance's square root. */
#define VECTOR_STRICTNESS 0.5
/* Values that differ by less than this, relatively, may be copies of one. */
#define REPEAT_WIDTH 2e-5

/* What a step and a look at T cost, in nanoseconds, roughly; only the ratios matter. */
#define COST_PER_CELL 1.0
#define COST_PER_BLOCK_ROW 3.0
#define COST_PER_SQUARED_SIZE 25.0
#define COST_PER_SIZE 1500.0
/* A look cheaper than this is taken at every step. */
#define FREE_LOOK_COST 3e5
/* The residuals fall ever faster, so the end comes within about this share of a straight forecast.
 */
#define FORECAST_SHARE 0.6

void ts_ritz_clear(struct ts_ritz *ritz)
{
    free(ritz->values);
    free(ritz->vectors);
    *ritz = (struct ts_ritz){0};
}

static double largest_value(const struct ts_svd *svd)
{
    return fmax(svd->ritz.values[0], svd->locked_count > 0 ? svd->locked_values[0] : 0);
}

static double value_floor(const struct ts_svd *svd)
{
    return largest_value(svd) * (ts_svd_is_single(svd) ? SINGLE_RANGE : DOUBLE_RANGE);
}

/* Whether the locked vectors and the blocks in T span everything, which makes T exact. */
static bool is_exhausted(const struct ts_svd *svd)
{
    return svd->locked_count + svd->band.size >= svd->basis.rows;
}

/* Takes the largest of the locked values and T's as the estimates, and returns the last taken. */
static double choose_estimates(struct ts_svd *svd)
{
    struct ts_ritz *ritz = &svd->ritz;
    double zero = largest_value(svd) * DOUBLE_RANGE, last = 0;
    svd->progress.sum_squares = 0;
    while (ritz->n_locked + ritz->n_active < svd->wanted) {
        double locked = ritz->n_locked < svd->locked_count ? svd->locked_values[ritz->n_locked] : 0;
        double active = ritz->n_active < ritz->size ? ritz->values[ritz->n_active] : 0;
        last = fmax(locked, active);
        if (last <= zero)
            return 0;
        *(locked >= active ? &ritz->n_locked : &ritz->n_active) += 1;
        svd->progress.sum_squares += last;
    }
    return last;
}

/*
 * How many of T's pairs must settle: those among the estimates, and one more if the round has yet
 * to show that it has nothing larger than the locked values, or than zero, to add.
 */
static size_t count_watched(const struct ts_svd *svd)
{
    size_t active = svd->ritz.n_active;
    return TS_MIN(active + (active < svd->wanted), svd->ritz.size);
}

/* The relative spread of the TS_BLOCK values from this one down. */
static double block_spread(const struct ts_ritz *ritz, size_t pair)
{
    size_t last = pair + TS_BLOCK - 1;
    return last < ritz->size ? 1 - ritz->values[last] / ritz->values[pair] : 1;
}

/* Whether a whole block of equal values lies above the last estimate, so that more would count. */
static bool may_repeat(const struct ts_svd *svd, double last_estimate)
{
    const struct ts_ritz *ritz = &svd->ritz;
    double noise = svd->basis.kernel->epsilon * largest_value(svd);
    for (size_t pair = 0; pair < ritz->n_active; pair++)
        if (ritz->values[pair] > last_estimate * (1 + svd->tolerance) &&
            block_spread(ritz, pair) <= REPEAT_WIDTH + noise / ritz->values[pair])
            return true;
    return false;
}

/*
 * A value with residual r is within r of an eigenvalue, and within r^2 / gap when the eigenvalues
 * that the blocks have not told apart from it are `gap` away. A block tells TS_BLOCK apart.
 */
static double allowed_residual(const struct ts_svd *svd, size_t pair, bool for_locking)
{
    /* A singular value's error is half its square's, which leaves a margin for a misjudged gap. */
    double error = svd->tolerance;
    if (for_locking || svd->ritz.values[pair] <= 0)
        return error;
    double for_value = sqrt(error * block_spread(&svd->ritz, pair));
    return fmax(error, fmin(for_value, VECTOR_STRICTNESS * sqrt(svd->tolerance)));
}

/* Sets the residual and the shortfall from the watched pairs from `first` on. */
static enum ts_status measure(struct ts_svd *svd, size_t first, bool for_locking,
                              struct ts_task *task)
{
    struct ts_ritz *ritz = &svd->ritz;
    size_t end = count_watched(svd);
    enum ts_status status =
        ts_band_vectors(&svd->band, ritz->values, first, end, ritz->vectors, task);
    if (status != TS_OK)
        return status;
    ritz->has_all_vectors = first == 0;
    double least = value_floor(svd);
    svd->progress.residual = svd->shortfall = 0;
    for (size_t pair = first; pair < end; pair++) {
        double residual = ts_band_residual(&svd->band, ritz->vectors + pair * ritz->size);
        if (ritz->values[pair] + residual <= least)
            continue;
        residual /= fmax(ritz->values[pair], least);
        svd->progress.residual = fmax(svd->progress.residual, residual);
        svd->shortfall = fmax(svd->shortfall, residual / allowed_residual(svd, pair, for_locking));
    }
    return TS_OK;
}

/*
 * Looking often wastes looks, and looking seldom wastes steps after the end. The two balance at
 * sqrt(steps so far * look cost / step cost) steps, unless the residuals promise the end sooner.
 */
static void plan_next_look(struct ts_svd *svd, double earlier_shortfall, size_t earlier_size)
{
    double size = (double)svd->band.size;
    double look_cost = size * (COST_PER_SIZE + size * COST_PER_SQUARED_SIZE);
    double step_cost = COST_PER_CELL * (double)svd->by_doc.n_cells +
                       COST_PER_BLOCK_ROW * (double)(svd->basis.count * svd->basis.rows);
    double steps = look_cost < FREE_LOOK_COST ? 1 : sqrt(size / TS_BLOCK * look_cost / step_cost);
    if (svd->shortfall > 1 && svd->shortfall < earlier_shortfall) {
        double fall_per_step =
            log(earlier_shortfall / svd->shortfall) * TS_BLOCK / (size - (double)earlier_size);
        steps = fmin(steps, FORECAST_SHARE * log(svd->shortfall) / fall_per_step);
    }
    svd->next_look = svd->band.size + TS_BLOCK * (size_t)fmax(1, round(steps));
}

static enum ts_status find_values(struct ts_svd *svd, struct ts_error *error)
{
    struct ts_ritz *ritz = &svd->ritz;
    ts_ritz_clear(ritz);
    ritz->size = svd->band.size;
    ritz->values = ts_alloc(ritz->size, sizeof *ritz->values);
    ritz->vectors = ts_alloc(TS_MIN(svd->wanted, ritz->size), ritz->size * sizeof *ritz->vectors);
    if (!ritz->values || !ritz->vectors)
        return ts_fail_memory(error);
    return ts_band_values(&svd->band, ritz->values, error);
}

enum ts_status ts_svd_examine(struct ts_svd *svd, enum ts_verdict *verdict, struct ts_task *task)
{
    *verdict = TS_GO_ON;
    if (svd->band.size < svd->next_look && !is_exhausted(svd))
        return TS_OK;
    double earlier_shortfall = svd->shortfall;
    size_t earlier_size = svd->ritz.size;
    enum ts_status status = find_values(svd, &task->error);
    if (status != TS_OK)
        return status;
    double last_estimate = choose_estimates(svd);
    bool repeats = !is_exhausted(svd) && may_repeat(svd, last_estimate);

    /* The last pairs settle last, so the others are measured only once these have. */
    size_t watched = count_watched(svd), first = watched - TS_MIN(watched, TS_BLOCK);
    status = measure(svd, first, repeats, task);
    if (status == TS_OK && first > 0 && svd->shortfall <= 1)
        status = measure(svd, 0, repeats, task);
    if (status != TS_OK)
        return status;

    bool has_enough = svd->locked_count + svd->band.size >= svd->wanted;
    bool is_steep = ts_svd_is_single(svd) && last_estimate < value_floor(svd);
    bool is_settled = is_exhausted(svd) || svd->shortfall <= 1;
    if (has_enough && is_steep && (is_settled || svd->progress.residual < ROUGHLY_SETTLED))
        *verdict = TS_NEEDS_DOUBLE;
    else if (has_enough && is_settled)
        *verdict = repeats ? TS_MAY_REPEAT : TS_CONVERGED;
    plan_next_look(svd, earlier_shortfall, earlier_size);
    return TS_OK;
}
