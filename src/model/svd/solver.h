/*
 * Block Lanczos on the Gram operator G, whose eigenvalues are the squared singular values.
 *
 * A round starts from a random block Q_1 and adds a block a step, by
 *     G Q_j = Q_(j-1) B_(j-1)' + Q_j A_j + Q_(j+1) B_j.
 * The tiles A and B make up the band matrix T, whose eigenpairs estimate those of G. One round
 * nearly always does. But it can find only TS_BLOCK copies of a repeated value, so after finding
 * that many the solver locks what it has and begins another round in the space that is left.
 */
#ifndef TS_MODEL_SVD_SOLVER_H
#define TS_MODEL_SVD_SOLVER_H

#include "model/svd.h"
#include "model/svd/band.h"
#include "model/svd/basis.h"
#include "model/svd/product.h"

/* The eigenpairs of T as it was when last examined. */
struct ts_ritz {
    size_t size;     /* of T then */
    double *values;  /* all of them, descending */
    double *vectors; /* a row for each of the leading values */
    bool has_all_vectors;
    /* The estimates are this many leading locked pairs and this many leading pairs of T. */
    size_t n_locked, n_active;
};

struct ts_svd {
    size_t wanted;
    double tolerance;
    struct ts_svd_progress progress;

    /* G = A'A, where A is X or X', whichever has fewer columns. */
    struct ts_side by_doc, by_word;
    const struct ts_side *forward, *back; /* A and A' */
    void *image;                          /* scratch: A times a block */
    struct ts_arena arena;

    struct ts_basis basis; /* the locked vectors, the round's blocks, and the block to come */
    double *locked_values; /* descending */
    size_t locked_count;
    struct ts_band band;
    double scale; /* T's largest diagonal entry, as a measure of G */

    struct ts_ritz ritz;
    size_t next_look; /* the size at which T is next examined */
    double shortfall; /* by what factor the residuals were then too large */
};

enum ts_verdict {
    TS_GO_ON,
    TS_CONVERGED,
    TS_MAY_REPEAT,   /* converged, but a value may have more copies */
    TS_NEEDS_DOUBLE, /* the spectrum is too steep for single precision */
};

static inline bool ts_svd_is_single(const struct ts_svd *svd)
{
    return svd->basis.kernel->row_bytes == TS_BLOCK * sizeof(float);
}

/* Updates `ritz`, `progress` and `next_look`. */
enum ts_status ts_svd_examine(struct ts_svd *svd, enum ts_verdict *verdict, struct ts_task *task);
void ts_ritz_clear(struct ts_ritz *ritz);

/* The estimated eigenvectors of G, in an empty basis, and unless NULL their values, descending. */
enum ts_status ts_svd_eigenvectors(struct ts_svd *svd, struct ts_basis *vectors, double *values,
                                   struct ts_task *task);

#endif
