#include "model/svd/product.h"

/* Work is counted in cells. A row adds ROW_WORK to its own, and a part has at least PART_WORK. */
enum { ROW_WORK = 8, PART_WORK = 1 << 15 };
/* Rows of this many cells or more are not worth sorting by length. */
enum { LONG_ROW = 64 };
/* A panel has at least this many columns, and this many cells for each row. */
enum { PANEL_COLUMNS = 1 << 15, PANEL_CELLS_PER_ROW = 8 };
enum { MAX_STRIPES = 8, PREFETCH_CELLS = 24 };

static size_t work_before(const struct ts_sparse *matrix, size_t row)
{
    return matrix->starts[row] - matrix->starts[0] + ROW_WORK * row;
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

static void cut_into_parts(struct ts_panel *panel)
{
    const struct ts_sparse *matrix = &panel->matrix;
    panel->n_parts = TS_MIN(TS_MAX_PARTS, 1 + work_before(matrix, matrix->n_rows) / PART_WORK);
    cut_rows(matrix, panel->n_parts, panel->part_starts);
}

/* Each stripe of the source's rows has its own places in the result, whatever their number. */
struct transposition {
    const struct ts_sparse *from;
    struct ts_panel *to;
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

static void lay_out_rows(const struct transposition *work)
{
    struct ts_panel *panel = work->to;
    struct ts_sparse *matrix = &panel->matrix;
    for (size_t row = 0; row < matrix->n_rows; row++) {
        for (size_t stripe = 0; stripe < work->n_stripes; stripe++)
            work->lengths[row] += places_of(work, stripe)[row];
        matrix->starts[row + 1] = matrix->starts[row] + work->lengths[row];
    }
    cut_into_parts(panel);
    for (size_t part = 0; part < panel->n_parts; part++)
        sort_by_length(work->lengths, panel->part_starts[part], panel->part_starts[part + 1],
                       panel->targets);

    for (size_t row = 0, cell = 0; row < matrix->n_rows; matrix->starts[++row] = cell)
        for (size_t stripe = 0; stripe < work->n_stripes; stripe++) {
            uint64_t *place = &places_of(work, stripe)[panel->targets[row]], count = *place;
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

/* Returns false when memory runs out. */
static bool transpose(struct ts_panel *panel, const struct ts_sparse *from, struct ts_arena *arena,
                      struct ts_task *task)
{
    size_t rows = from->n_columns, cells = from->starts[from->n_rows] - from->starts[0];
    panel->matrix = (struct ts_sparse){
        .n_rows = rows,
        .n_columns = from->n_rows,
        .starts = ts_arena_alloc(arena, rows + 1, sizeof *from->starts),
        .columns = ts_arena_alloc(arena, cells, sizeof *from->columns),
        .values = ts_arena_alloc(arena, cells, sizeof *from->values),
    };
    panel->targets = ts_arena_alloc(arena, rows, sizeof *panel->targets);

    struct ts_arena scratch = {0};
    struct transposition work = {from, panel, .n_stripes = TS_MIN(task->threads, MAX_STRIPES)};
    work.lengths = ts_arena_alloc(&scratch, rows, sizeof *work.lengths);
    work.places = ts_arena_alloc(&scratch, work.n_stripes * rows, sizeof *work.places);
    bool allocated = !arena->failed && !scratch.failed;
    if (allocated) {
        cut_rows(from, work.n_stripes, work.stripe_starts);
        ts_task_for(task, work.n_stripes, count_stripe, &work);
        lay_out_rows(&work);
        ts_task_for(task, work.n_stripes, move_stripe, &work);
    }
    ts_arena_clear(&scratch);
    return allocated;
}

enum ts_status ts_sides_init(struct ts_side *by_doc, struct ts_side *by_word,
                             const struct ts_sparse *matrix, struct ts_arena *arena,
                             struct ts_task *task)
{
    size_t docs = matrix->n_rows, words = matrix->n_columns, cells = matrix->starts[docs];
    size_t count = TS_MAX(1, TS_MIN(docs / PANEL_COLUMNS, cells / (PANEL_CELLS_PER_ROW * words)));
    struct ts_panel *panels = ts_arena_alloc(arena, 1 + count, sizeof *panels);
    if (!panels)
        return ts_fail_memory(&task->error);
    *by_doc = (struct ts_side){docs, words, cells, 1, panels};
    panels->matrix = *matrix;
    cut_into_parts(panels);

    *by_word = (struct ts_side){words, docs, cells, count, panels + 1};
    for (size_t i = 0; i < count; i++) {
        struct ts_panel *panel = &by_word->panels[i];
        panel->first_column = docs * i / count;
        struct ts_sparse some_docs = *matrix;
        some_docs.starts += panel->first_column;
        some_docs.n_rows = docs * (i + 1) / count - panel->first_column;
        if (!transpose(panel, &some_docs, arena, task))
            return ts_fail_memory(&task->error);
    }
    return TS_OK;
}

struct product {
    const struct ts_panel *panel;
    const struct ts_svd_kernel *kernel;
    const void *in;
    void *out;
};

static void multiply_part(void *context, size_t part, unsigned worker)
{
    (void)worker;
    const struct product *product = context;
    const struct ts_panel *panel = product->panel;
    struct ts_sparse_rows rows = {&panel->matrix, panel->targets, panel->part_starts[part],
                                  panel->part_starts[part + 1]};
    product->kernel->multiply(rows, ts_block_row(product->kernel, product->in, panel->first_column),
                              product->out, panel->first_column > 0);
}

void ts_side_multiply(const struct ts_side *side, const struct ts_svd_kernel *kernel,
                      const void *in, void *out, struct ts_task *task)
{
    for (size_t i = 0; i < side->n_panels; i++) {
        struct product product = {&side->panels[i], kernel, in, out};
        ts_task_for(task, product.panel->n_parts, multiply_part, &product);
    }
}
