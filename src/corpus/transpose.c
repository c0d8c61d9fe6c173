/* Transposes a sparse matrix by a counting sort, with ranges of its rows moved at once. */
#include <stdlib.h>

#include "base/memory.h"
#include "corpus/counts.h"

/* Rows of this many cells or more are not worth sorting by length. */
enum { LONG_ROW = 64 };
enum { PREFETCH_CELLS = 24 };

struct transposition {
    const struct ts_sparse *from;
    struct ts_sparse *to;
    struct ts_ranges ranges;
    uint64_t *places; /* for each range and column: first its cells, then where the next goes */
};

static uint64_t *places_of(const struct transposition *work, size_t range)
{
    return work->places + range * work->from->n_columns;
}

static void count_range(void *context, size_t range, unsigned worker)
{
    (void)worker;
    const struct transposition *work = context;
    uint64_t *counts = places_of(work, range);
    size_t end = work->from->starts[work->ranges.starts[range + 1]];
    for (size_t cell = work->from->starts[work->ranges.starts[range]]; cell < end; cell++)
        counts[work->from->columns[cell]]++;
}

static size_t length_class(const uint64_t *starts, size_t row)
{
    return TS_MIN(starts[row + 1] - starts[row], LONG_ROW);
}

static void sort_by_length(const uint64_t *starts, size_t first, size_t end, uint32_t *order)
{
    size_t next[LONG_ROW + 2] = {first};
    for (size_t row = first; row < end; row++)
        next[length_class(starts, row) + 1]++;
    for (size_t length = 0; length < LONG_ROW; length++)
        next[length + 1] += next[length];
    for (size_t row = first; row < end; row++)
        order[next[length_class(starts, row)]++] = row;
}

/* Rows move only within a range, so that threads which later take one each do not interleave. */
static void choose_order(const struct transposition *work, uint32_t *order)
{
    uint64_t *starts = work->to->starts;
    for (size_t row = 0; row < work->to->n_rows; row++) {
        starts[row + 1] = starts[row];
        for (size_t range = 0; range < work->ranges.count; range++)
            starts[row + 1] += places_of(work, range)[row];
    }
    struct ts_ranges rows;
    ts_ranges_divide(&rows, starts, work->to->n_rows);
    for (size_t range = 0; range < rows.count; range++)
        sort_by_length(starts, rows.starts[range], rows.starts[range + 1], order);
}

static void lay_out_rows(const struct transposition *work, const uint32_t *order)
{
    size_t cell = 0;
    for (size_t row = 0; row < work->to->n_rows; row++) {
        for (size_t range = 0; range < work->ranges.count; range++) {
            uint64_t *place = &places_of(work, range)[order[row]], count = *place;
            *place = cell;
            cell += count;
        }
        work->to->starts[row + 1] = cell;
    }
}

static void move_range(void *context, size_t range, unsigned worker)
{
    (void)worker;
    const struct transposition *work = context;
    const struct ts_sparse from = *work->from, to = *work->to;
    uint64_t *places = places_of(work, range);
    size_t last_cell = from.starts[from.n_rows] - 1;
    for (size_t row = work->ranges.starts[range]; row < work->ranges.starts[range + 1]; row++)
        for (size_t cell = from.starts[row], end = from.starts[row + 1]; cell < end; cell++) {
            size_t later = places[from.columns[TS_MIN(cell + PREFETCH_CELLS, last_cell)]];
            __builtin_prefetch(to.columns + later, 1);
            __builtin_prefetch(to.values + later, 1);
            size_t place = places[from.columns[cell]]++;
            to.columns[place] = row;
            to.values[place] = from.values[cell];
        }
}

enum ts_status ts_sparse_transpose(struct ts_sparse *transposed, const struct ts_sparse *matrix,
                                   uint32_t *order, struct ts_task *task)
{
    struct transposition work = {.from = matrix, .to = transposed};
    ts_ranges_share(&work.ranges, matrix->starts, matrix->n_rows, task->threads);
    work.places = ts_alloc(work.ranges.count * matrix->n_columns, sizeof *work.places);
    size_t cells = matrix->starts[matrix->n_rows] - matrix->starts[0];
    if (!ts_sparse_allocate(transposed, matrix->n_columns, matrix->n_rows, cells) || !work.places) {
        free(work.places);
        ts_sparse_clear(transposed);
        return ts_fail_memory(&task->error);
    }
    ts_task_for(task, work.ranges.count, count_range, &work);
    choose_order(&work, order);
    lay_out_rows(&work, order);
    ts_task_for(task, work.ranges.count, move_range, &work);
    free(work.places);
    return TS_OK;
}
