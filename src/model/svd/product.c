#include "model/svd/product.h"

/* Work is counted in cells. A row adds ROW_WORK to its own, and a part has at least PART_WORK. */
enum { ROW_WORK = 8, PART_WORK = 1 << 15 };
/* Rows of this many cells or more are not worth sorting by length. */
enum { LONG_ROW = 64 };
enum { MAX_STRIPES = 8, PREFETCH_CELLS = 24 };

static size_t work_before(const struct ts_sparse *matrix, size_t row)
{
    return matrix->starts[row] + ROW_WORK * row;
}

/* Fills starts[0] to starts[count]. */
static void cut_rows(const struct ts_sparse *matrix, size_t count, size_t *starts)
{
    size_t work = work_before(matrix, matrix->n_rows);
    for (size_t part = 0, row = 0; part <= count; part++) {
        while (work_before(matrix, row) < work * part / count)
            row++;
        starts[part] = row;
    }
}

void ts_side_init(struct ts_side *side, const struct ts_sparse *matrix)
{
    side->matrix = *matrix;
    side->targets = NULL;
    side->n_parts = TS_MIN(TS_MAX_PARTS, 1 + work_before(matrix, matrix->n_rows) / PART_WORK);
    cut_rows(matrix, side->n_parts, side->part_starts);
}

/* Each stripe of the source's rows has its own places in the result, whatever their number. */
struct transposition {
    const struct ts_sparse *from;
    struct ts_side *to;
    size_t n_stripes, stripe_starts[MAX_STRIPES + 1];
    uint32_t *lengths; /* of each column */
    uint64_t *places;  /* for each stripe and column: first its cells, then where the next goes */
};

static uint64_t *places_of(const struct transposition *work, size_t stripe)
{
    return work->places + stripe * work->from->n_columns;
}

static void count_stripe(void *context, size_t stripe, unsigned worker)
{
    (void)worker;
    const struct transposition *work = context;
    uint64_t *counts = places_of(work, stripe);
    size_t end = work->from->starts[work->stripe_starts[stripe + 1]];
    for (size_t cell = work->from->starts[work->stripe_starts[stripe]]; cell < end; cell++)
        counts[work->from->columns[cell]]++;
}

/* When rows of one length come together, the processor foresees where each loop ends. */
static void sort_by_length(const uint32_t *lengths, size_t first, size_t end, uint32_t *targets)
{
    size_t next[LONG_ROW + 2] = {first};
    for (size_t row = first; row < end; row++)
        next[TS_MIN(lengths[row], LONG_ROW) + 1]++;
    for (size_t length = 0; length < LONG_ROW; length++)
        next[length + 1] += next[length];
    for (size_t row = first; row < end; row++)
        targets[next[TS_MIN(lengths[row], LONG_ROW)]++] = row;
}

static void lay_out_rows(const struct transposition *work, struct ts_sparse *matrix,
                         uint32_t *targets)
{
    for (size_t row = 0; row < matrix->n_rows; row++) {
        for (size_t stripe = 0; stripe < work->n_stripes; stripe++)
            work->lengths[row] += places_of(work, stripe)[row];
        matrix->starts[row + 1] = matrix->starts[row] + work->lengths[row];
    }
    struct ts_side *side = work->to;
    ts_side_init(side, matrix);
    side->targets = targets;
    for (size_t part = 0; part < side->n_parts; part++)
        sort_by_length(work->lengths, side->part_starts[part], side->part_starts[part + 1],
                       targets);

    for (size_t row = 0, cell = 0; row < matrix->n_rows; matrix->starts[++row] = cell)
        for (size_t stripe = 0; stripe < work->n_stripes; stripe++) {
            uint64_t *place = &places_of(work, stripe)[targets[row]], count = *place;
            *place = cell;
            cell += count;
        }
}

static void move_stripe(void *context, size_t stripe, unsigned worker)
{
    (void)worker;
    const struct transposition *work = context;
    const struct ts_sparse from = *work->from, to = work->to->matrix;
    uint64_t *places = places_of(work, stripe);
    size_t cells = from.starts[from.n_rows];
    for (size_t row = work->stripe_starts[stripe]; row < work->stripe_starts[stripe + 1]; row++)
        for (size_t cell = from.starts[row], end = from.starts[row + 1]; cell < end; cell++) {
            size_t later = places[from.columns[TS_MIN(cell + PREFETCH_CELLS, cells - 1)]];
            __builtin_prefetch(to.columns + later, 1);
            __builtin_prefetch(to.values + later, 1);
            size_t place = places[from.columns[cell]]++;
            to.columns[place] = row;
            to.values[place] = from.values[cell];
        }
}

enum ts_status ts_side_init_transposed(struct ts_side *side, const struct ts_sparse *matrix,
                                       struct ts_arena *arena, struct ts_task *task)
{
    size_t rows = matrix->n_columns, cells = matrix->starts[matrix->n_rows];
    struct ts_sparse transpose = {
        .n_rows = rows,
        .n_columns = matrix->n_rows,
        .starts = ts_arena_alloc(arena, rows + 1, sizeof *transpose.starts),
        .columns = ts_arena_alloc(arena, cells, sizeof *transpose.columns),
        .values = ts_arena_alloc(arena, cells, sizeof *transpose.values),
    };
    uint32_t *targets = ts_arena_alloc(arena, rows, sizeof *targets);

    struct ts_arena scratch = {0};
    struct transposition work = {matrix, side, .n_stripes = TS_MIN(task->threads, MAX_STRIPES)};
    work.lengths = ts_arena_alloc(&scratch, rows, sizeof *work.lengths);
    work.places = ts_arena_alloc(&scratch, work.n_stripes * rows, sizeof *work.places);
    bool failed = arena->failed || scratch.failed;
    if (!failed) {
        cut_rows(matrix, work.n_stripes, work.stripe_starts);
        ts_task_for(task, work.n_stripes, count_stripe, &work);
        lay_out_rows(&work, &transpose, targets);
        ts_task_for(task, work.n_stripes, move_stripe, &work);
    }
    ts_arena_clear(&scratch);
    return failed ? ts_fail_memory(&task->error) : TS_OK;
}

struct product {
    const struct ts_side *side;
    const struct ts_svd_kernel *kernel;
    const void *in;
    void *out;
};

static void multiply_part(void *context, size_t part, unsigned worker)
{
    (void)worker;
    const struct product *product = context;
    const struct ts_side *side = product->side;
    product->kernel->multiply(&side->matrix, side->targets, side->part_starts[part],
                              side->part_starts[part + 1], product->in, product->out);
}

void ts_side_multiply(const struct ts_side *side, const struct ts_svd_kernel *kernel,
                      const void *in, void *out, struct ts_task *task)
{
    struct product product = {side, kernel, in, out};
    ts_task_for(task, side->n_parts, multiply_part, &product);
}
