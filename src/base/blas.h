/* OpenBLAS, which also serves LAPACKE. */
#ifndef TS_BASE_BLAS_H
#define TS_BASE_BLAS_H

#include "topicscope/error.h"

/*
 * Call before work that uses BLAS or LAPACKE. Keeps OpenBLAS on the calling thread, since its
 * results change with its thread count, and refuses when an address-space limit leaves no room for
 * its buffer, which it would wait for without end.
 */
enum ts_status ts_blas_prepare(struct ts_error *error);

/* Turns what the LAPACKE `routine` returned into a status. */
enum ts_status ts_lapack_status(int info, const char *routine, struct ts_error *error);

#endif
