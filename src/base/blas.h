/* OpenBLAS, which also serves LAPACKE. */
#ifndef TS_BASE_BLAS_H
#define TS_BASE_BLAS_H

#include "topicscope/task.h"

/*
 * Call before work that uses BLAS or LAPACKE. Keeps OpenBLAS on the calling thread, since its
 * results change with its thread count, and refuses when an address-space limit leaves no room for
 * its buffer, which it would wait for without end.
 */
enum ts_status ts_blas_prepare(struct ts_error *error);

/*
 * ts_task_for, for work that calls BLAS. Each caller at a time needs a buffer of its own, so under
 * an address-space limit there is only one.
 */
void ts_blas_for(struct ts_task *task, size_t count,
                 void (*work)(void *context, size_t item, unsigned worker), void *context);

/* Turns what the LAPACKE `routine` returned into a status. */
enum ts_status ts_lapack_status(int info, const char *routine, struct ts_error *error);

#endif
