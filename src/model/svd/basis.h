/* A growing list of orthonormal blocks. A column that found no direction left to take is zero. */
#ifndef TS_MODEL_SVD_BASIS_H
#define TS_MODEL_SVD_BASIS_H

#include "base/memory.h"
#include "base/random.h"
#include "model/svd/kernel.h"

#define TS_SVD_REMEDY "ask for fewer topics, or keep fewer words with --max-words"

/* To begin, set `kernel` and `rows` in a zeroed struct. */
struct ts_basis {
    const struct ts_svd_kernel *kernel;
    size_t rows;
    size_t count;     /* of blocks */
    size_t dimension; /* of the space they span */
    struct ts_random random;

    void **blocks; /* those from `count` up to `allocated` are zero and wait to be used */
    size_t allocated, capacity;
    struct ts_tile *tiles; /* scratch: one for each block in each stripe of rows */
    size_t tile_capacity;
    struct ts_arena arena;
};

void ts_basis_clear(struct ts_basis *basis);
/* Makes room for `count` blocks in all. */
enum ts_status ts_basis_reserve(struct ts_basis *basis, size_t count, struct ts_error *error);

/*
 * Removes from W = blocks[count], the block being made, what lies in the blocks from `first` on,
 * and returns the new W'W.
 * `along_last`, unless NULL, receives Q'W for the last block Q, as it was before.
 */
struct ts_tile ts_basis_project(struct ts_basis *basis, size_t first, struct ts_tile *along_last,
                                struct ts_task *task);
/* W = W * tile */
void ts_basis_transform(struct ts_basis *basis, const struct ts_tile *tile, struct ts_task *task);

/*
 * Appends W, made orthonormal, and gives the upper triangle with W = (new block) * coupling, for W
 * less its part in the basis. W must be free of the last two blocks already, with `squares` = W'W.
 * What is smaller than `noise` is taken as zero and gives way to a random direction.
 */
enum ts_status ts_basis_append(struct ts_basis *basis, struct ts_tile squares, double noise,
                               struct ts_tile *coupling, struct ts_task *task);

/* Fills an empty basis with `from` times a matrix of from->count by `count` tiles, row-major. */
enum ts_status ts_basis_combine(struct ts_basis *basis, const struct ts_basis *from,
                                const struct ts_tile *weights, size_t count, struct ts_task *task);

#endif
