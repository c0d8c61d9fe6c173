#include "model/svd/gram.h"

#include <string.h>

/* A part must have this many cells in all, and for each row of its sum, to be worth that sum. */
enum { PART_CELLS = 1 << 15, PART_CELLS_PER_COLUMN = 16 };
/* What a row costs beyond its cells, in cells. */
enum { ROW_COST = 8 };
enum { DRAIN_ROWS = 1024 };

static enum ts_status transpose(struct ts_gram *gram, const struct ts_sparse *from,
                                struct ts_error *error)
{
    size_t cells = from->starts[from->n_rows];
    struct ts_sparse *to = &gram->matrix;
    *to = (struct ts_sparse){
        .n_rows = from->n_columns,
        .n_columns = from->n_rows,
        .starts = ts_arena_alloc(&gram->arena, from->n_columns + 2, sizeof *to->starts),
        .columns = ts_arena_alloc(&gram->arena, cells, sizeof *to->columns),
        .values = ts_arena_alloc(&gram->arena, cells, sizeof *to->values),
    };
    if (gram->arena.failed)
        return ts_fail_memory(error);

    /* next[r] begins as row r's start and ends as its end, which is starts[r + 1]. */
    uint64_t *next = to->starts + 1;
    for (size_t cell = 0; cell < cells; cell++)
        next[from->columns[cell] + 1]++;
    for (size_t row = 0; row < to->n_rows; row++)
        next[row + 1] += next[row];
    for (size_t row = 0; row < from->n_rows; row++)
        for (size_t cell = from->starts[row]; cell < from->starts[row + 1]; cell++) {
            size_t place = next[from->columns[cell]]++;
            to->columns[place] = row;
            to->values[place] = from->values[cell];
        }
    return TS_OK;
}

static size_t cost_before(const struct ts_sparse *matrix, size_t row)
{
    return matrix->starts[row] + ROW_COST * row;
}

/* A power of two of equal parts shares out evenly among the usual numbers of threads. */
static void cut_into_parts(struct ts_gram *gram)
{
    const struct ts_sparse *matrix = &gram->matrix;
    size_t cost = cost_before(matrix, matrix->n_rows);
    size_t least = TS_MAX(PART_CELLS, PART_CELLS_PER_COLUMN * matrix->n_columns);
    gram->n_parts = 1;
    while (gram->n_parts < TS_GRAM_MAX_PARTS && cost / gram->n_parts >= 2 * least)
        gram->n_parts *= 2;
    for (size_t part = 1, row = 0; part <= gram->n_parts; part++) {
        while (cost_before(matrix, row) < cost * part / gram->n_parts)
            row++;
        gram->part_starts[part] = row;
    }
}

enum ts_status ts_gram_init(struct ts_gram *gram, const struct ts_sparse *matrix,
                            struct ts_task *task)
{
    *gram = (struct ts_gram){.matrix = *matrix, .transposed = matrix->n_rows < matrix->n_columns};
    enum ts_status status = gram->transposed ? transpose(gram, matrix, &task->error) : TS_OK;
    if (status != TS_OK)
        return status;
    cut_into_parts(gram);
    gram->part_sums = ts_arena_alloc(&gram->arena, (gram->n_parts - 1) * gram->matrix.n_columns,
                                     TS_BLOCK * sizeof(double));
    return gram->arena.failed ? ts_fail_memory(&task->error) : TS_OK;
}

void ts_gram_clear(struct ts_gram *gram)
{
    ts_arena_clear(&gram->arena);
}

struct product {
    const struct ts_gram *gram;
    const struct ts_svd_kernel *kernel;
    const void *in;
    void *image, *out;
};

/* The first part sums straight into the result. */
static void *part_sum(const struct product *product, size_t part, size_t row)
{
    const struct ts_gram *gram = product->gram;
    if (part == 0)
        return ts_block_row(product->kernel, product->out, row);
    return ts_block_row(product->kernel, gram->part_sums,
                        (part - 1) * gram->matrix.n_columns + row);
}

static void multiply_part(void *context, size_t part, unsigned worker)
{
    (void)worker;
    const struct product *product = context;
    const struct ts_gram *gram = product->gram;
    if (part == 0)
        memset(product->out, 0, gram->matrix.n_columns * product->kernel->row_bytes);
    product->kernel->gram(&gram->matrix, gram->part_starts[part], gram->part_starts[part + 1],
                          product->in, product->image, part_sum(product, part, 0));
}

static void drain_parts(void *context, size_t item, unsigned worker)
{
    (void)worker;
    const struct product *product = context;
    size_t first = item * DRAIN_ROWS;
    size_t rows = TS_MIN(DRAIN_ROWS, product->gram->matrix.n_columns - first);
    for (size_t part = 1; part < product->gram->n_parts; part++)
        product->kernel->drain(part_sum(product, 0, first), part_sum(product, part, first), rows);
}

void ts_gram_apply(struct ts_gram *gram, const struct ts_svd_kernel *kernel, const void *in,
                   void *image, void *out, struct ts_task *task)
{
    struct product product = {gram, kernel, in, image, out};
    ts_task_for(task, gram->n_parts, multiply_part, &product);
    ts_task_for(task, ts_divide_up(gram->matrix.n_columns, DRAIN_ROWS), drain_parts, &product);
}
