/* The assignment problem. */
#ifndef TS_ANALYSIS_ASSIGNMENT_H
#define TS_ANALYSIS_ASSIGNMENT_H

#include <stdint.h>

#include "topicscope/task.h"

/*
 * Gives each row a column of its own, for the greatest total of absolute gains. `gains` is
 * row-major, with no more rows than columns. Fills each column's row, or TS_NONE.
 */
enum ts_status ts_assign(const double *gains, size_t n_rows, size_t n_columns,
                         uint32_t *column_rows, struct ts_task *task);

#endif
