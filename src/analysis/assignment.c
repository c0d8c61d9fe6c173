/* The Hungarian method: each row in turn is added along a shortest augmenting path. */
#include "analysis/assignment.h"

#include <math.h>

#include "base/memory.h"
#include "topicscope/strings.h"

/* Potentials keep every reduced cost, -|gain| - row potential - column potential, from below 0. */
struct solver {
    const double *gains;
    size_t n_columns;
    uint32_t *column_rows;
    double *row_potentials, *column_potentials;

    /* For each column, in the search from one new row. */
    double *distances;
    uint32_t *came_from; /* the column whose row led here; TS_NONE for the new row */
    bool *settled;
};

/* Shortens paths through a row, and returns the nearest column that is not yet settled. */
static size_t relax(struct solver *solver, size_t row, uint32_t via, double distance)
{
    const double *gains = solver->gains + row * solver->n_columns;
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t column = 0; column < solver->n_columns; column++) {
        if (solver->settled[column])
            continue;
        double through = distance - fabs(gains[column]) - solver->row_potentials[row] -
                         solver->column_potentials[column];
        if (through < solver->distances[column]) {
            solver->distances[column] = through;
            solver->came_from[column] = via;
        }
        /* Preferring a free column ends the search early when many gains are equal. */
        if (solver->distances[column] < least ||
            (solver->distances[column] == least && solver->column_rows[nearest] != TS_NONE)) {
            least = solver->distances[column];
            nearest = column;
        }
    }
    return nearest;
}

static void add_row(struct solver *solver, size_t new_row)
{
    for (size_t column = 0; column < solver->n_columns; column++) {
        solver->distances[column] = INFINITY;
        solver->settled[column] = false;
    }
    size_t end = relax(solver, new_row, TS_NONE, 0);
    while (solver->column_rows[end] != TS_NONE) {
        solver->settled[end] = true;
        end = relax(solver, solver->column_rows[end], end, solver->distances[end]);
    }

    solver->row_potentials[new_row] += solver->distances[end];
    for (size_t column = 0; column < solver->n_columns; column++)
        if (solver->settled[column]) {
            double slack = solver->distances[end] - solver->distances[column];
            solver->row_potentials[solver->column_rows[column]] += slack;
            solver->column_potentials[column] -= slack;
        }
    for (; solver->came_from[end] != TS_NONE; end = solver->came_from[end])
        solver->column_rows[end] = solver->column_rows[solver->came_from[end]];
    solver->column_rows[end] = new_row;
}

enum ts_status ts_assign(const double *gains, size_t n_rows, size_t n_columns,
                         uint32_t *column_rows, struct ts_task *task)
{
    struct ts_arena arena = {0};
    struct solver solver = {.gains = gains, .n_columns = n_columns, .column_rows = column_rows};
    solver.row_potentials = ts_arena_alloc(&arena, n_rows, sizeof(double));
    solver.column_potentials = ts_arena_alloc(&arena, n_columns, sizeof(double));
    solver.distances = ts_arena_alloc(&arena, n_columns, sizeof(double));
    solver.came_from = ts_arena_alloc(&arena, n_columns, sizeof(uint32_t));
    solver.settled = ts_arena_alloc(&arena, n_columns, sizeof(bool));
    for (size_t column = 0; column < n_columns; column++)
        column_rows[column] = TS_NONE;
    for (size_t row = 0; !arena.failed && row < n_rows && !task->cancelled; row++)
        add_row(&solver, row);
    enum ts_status status = arena.failed ? ts_fail_memory(&task->error) : ts_task_check(task);
    ts_arena_clear(&arena);
    return status;
}
