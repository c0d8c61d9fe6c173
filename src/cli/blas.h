/*
 * OpenBLAS starts a worker for each processor it sees while it is loaded, before main. They spin,
 * reserve 128 MB each and can hang under `ulimit -v`, and topicscope has its own threads. So the
 * process shows it a single processor.
 */
#ifndef TS_CLI_BLAS_H
#define TS_CLI_BLAS_H

/* Gives the process all its processors back. Call it first in main. */
void blas_restore_processors(void);

#endif
