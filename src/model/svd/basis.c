#include "model/svd/basis.h"

#include <stdlib.h>

/* Threads share out stripes of rows, and walk each in slices of which W's stays in cache. */
enum { MAX_STRIPES = 32, STRIPE_ROWS = 1024, SLICE_ROWS = 4096 };
/* Combining reads a slice of every block once for each result, so its slices are thinner. */
enum { COMBINE_ROWS = 128 };
enum { SLAB_BYTES = 8 << 20, SLAB_BLOCKS = 16 };

static size_t count_stripes(const struct ts_basis *basis)
{
    return TS_MIN(MAX_STRIPES, ts_divide_up(basis->rows, STRIPE_ROWS));
}

static size_t stripe_start(const struct ts_basis *basis, size_t stripe)
{
    return basis->rows * stripe / count_stripes(basis);
}

static void *row_of(const struct ts_basis *basis, size_t block, size_t row)
{
    return ts_block_row(basis->kernel, basis->blocks[block], row);
}

void ts_basis_clear(struct ts_basis *basis)
{
    ts_arena_clear(&basis->arena);
    free(basis->blocks);
    free(basis->tiles);
    *basis = (struct ts_basis){.kernel = basis->kernel, .rows = basis->rows};
}

enum ts_status ts_basis_reserve(struct ts_basis *basis, size_t count, struct ts_error *error)
{
    if (count <= basis->allocated)
        return TS_OK;
    size_t block_bytes = basis->rows * basis->kernel->row_bytes;
    size_t added = TS_MAX(count - basis->allocated, TS_MIN(SLAB_BLOCKS, SLAB_BYTES / block_bytes));
    size_t total = basis->allocated + added;
    enum ts_status status = ts_memory_check((double)added * (double)block_bytes,
                                            "the SVD's next step", TS_SVD_REMEDY, error);
    if (status != TS_OK)
        return status;
    char *slab = ts_arena_alloc(&basis->arena, added, block_bytes);
    if (!slab || !ts_reserve(&basis->blocks, &basis->capacity, total, sizeof *basis->blocks) ||
        !ts_reserve(&basis->tiles, &basis->tile_capacity, total * count_stripes(basis),
                    sizeof *basis->tiles))
        return ts_fail_memory(error);
    for (size_t block = 0; block < added; block++)
        basis->blocks[basis->allocated++] = slab + block * block_bytes;
    return TS_OK;
}

/* Each stripe's share of Q'W for the block Q. The first stripe's also takes the total. */
static struct ts_tile *overlap(const struct ts_basis *basis, size_t stripe, size_t block)
{
    return &basis->tiles[stripe * (basis->count + 1) + block];
}

static void total_overlap(const struct ts_basis *basis, size_t block, double sign)
{
    struct ts_tile total = {0};
    for (size_t stripe = 0; stripe < count_stripes(basis); stripe++)
        for (size_t i = 0; i < TS_BLOCK; i++)
            for (size_t j = 0; j < TS_BLOCK; j++)
                total.at[i][j] += sign * overlap(basis, stripe, block)->at[i][j];
    *overlap(basis, 0, block) = total;
}

struct projection {
    const struct ts_basis *basis;
    size_t first;
};

static void measure_stripe(void *context, size_t stripe, unsigned worker)
{
    (void)worker;
    const struct projection *projection = context;
    const struct ts_basis *basis = projection->basis;
    size_t end = stripe_start(basis, stripe + 1);
    for (size_t block = projection->first; block <= basis->count; block++)
        *overlap(basis, stripe, block) = (struct ts_tile){0};
    for (size_t row = stripe_start(basis, stripe); row < end; row += SLICE_ROWS)
        for (size_t block = projection->first; block < basis->count; block++)
            basis->kernel->inner(row_of(basis, block, row), row_of(basis, basis->count, row),
                                 TS_MIN(SLICE_ROWS, end - row), overlap(basis, stripe, block));
}

static void subtract_stripe(void *context, size_t stripe, unsigned worker)
{
    (void)worker;
    const struct projection *projection = context;
    const struct ts_basis *basis = projection->basis;
    size_t end = stripe_start(basis, stripe + 1);
    for (size_t row = stripe_start(basis, stripe); row < end; row += SLICE_ROWS) {
        size_t rows = TS_MIN(SLICE_ROWS, end - row);
        void *slice = row_of(basis, basis->count, row);
        for (size_t block = projection->first; block < basis->count; block++)
            basis->kernel->add_product(slice, row_of(basis, block, row), rows,
                                       overlap(basis, 0, block));
        basis->kernel->inner(slice, slice, rows, overlap(basis, stripe, basis->count));
    }
}

struct ts_tile ts_basis_project(struct ts_basis *basis, size_t first, struct ts_tile *along_last,
                                struct ts_task *task)
{
    struct projection projection = {basis, first};
    ts_task_for(task, count_stripes(basis), measure_stripe, &projection);
    for (size_t block = first; block < basis->count; block++)
        total_overlap(basis, block, -1);
    ts_task_for(task, count_stripes(basis), subtract_stripe, &projection);
    total_overlap(basis, basis->count, 1);
    for (size_t i = 0; along_last && i < TS_BLOCK; i++)
        for (size_t j = 0; j < TS_BLOCK; j++)
            along_last->at[i][j] = -overlap(basis, 0, basis->count - 1)->at[i][j];
    return *overlap(basis, 0, basis->count);
}

struct combination {
    const struct ts_basis *to, *from;
    const struct ts_tile *weights;
};

static void transform_stripe(void *context, size_t stripe, unsigned worker)
{
    (void)worker;
    const struct combination *combination = context;
    const struct ts_basis *basis = combination->to;
    size_t row = stripe_start(basis, stripe);
    basis->kernel->transform(row_of(basis, basis->count, row),
                             stripe_start(basis, stripe + 1) - row, combination->weights);
}

void ts_basis_transform(struct ts_basis *basis, const struct ts_tile *tile, struct ts_task *task)
{
    struct combination combination = {basis, basis, tile};
    ts_task_for(task, count_stripes(basis), transform_stripe, &combination);
}

static void combine_slice(void *context, size_t slice, unsigned worker)
{
    (void)worker;
    const struct combination *combination = context;
    const struct ts_basis *to = combination->to, *from = combination->from;
    size_t row = slice * COMBINE_ROWS, rows = TS_MIN(COMBINE_ROWS, to->rows - row);
    for (size_t source = 0; source < from->count; source++)
        for (size_t block = 0; block < to->count; block++)
            to->kernel->add_product(row_of(to, block, row), row_of(from, source, row), rows,
                                    &combination->weights[source * to->count + block]);
}

enum ts_status ts_basis_combine(struct ts_basis *basis, const struct ts_basis *from,
                                const struct ts_tile *weights, size_t count, struct ts_task *task)
{
    enum ts_status status = ts_basis_reserve(basis, count, &task->error);
    if (status != TS_OK)
        return status;
    basis->count = count;
    struct combination combination = {basis, from, weights};
    ts_task_for(task, ts_divide_up(basis->rows, COMBINE_ROWS), combine_slice, &combination);
    return TS_OK;
}
