#include "base/blas.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <pthread.h>
#include <sys/mman.h>

#include "base/memory.h"

/* OpenBLAS's 128 MB for each caller, and a margin. */
enum { BUFFER_MEGABYTES = 136 };

static void use_one_thread(void)
{
    openblas_set_num_threads(1);
    /* LAPACKE would otherwise set this on first use, from any thread and without a lock. */
    LAPACKE_set_nancheck(1);
}

/* OpenBLAS keeps the buffer it maps for a triangular solve, so later allocations cannot take it. */
static void claim_buffer(void)
{
    double one = 1, solution = 1;
    cblas_dtbsv(CblasColMajor, CblasUpper, CblasNoTrans, CblasNonUnit, 1, 0, &one, 1, &solution, 1);
}

enum ts_status ts_blas_prepare(struct ts_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, use_one_thread);

    size_t bytes = (size_t)BUFFER_MEGABYTES << 20;
    void *room = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED)
        return ts_fail(error, TS_OVER_LIMIT,
                       "OpenBLAS needs %d MB more address space; raise the limit (ulimit -v)",
                       BUFFER_MEGABYTES);
    munmap(room, bytes);
    claim_buffer();
    return TS_OK;
}

void ts_blas_for(struct ts_task *task, size_t count,
                 void (*work)(void *context, size_t item, unsigned worker), void *context)
{
    if (isinf(ts_address_space_limit())) {
        ts_task_for(task, count, work, context);
        return;
    }
    for (size_t item = 0; item < count; item++)
        work(context, item, 0);
}

enum ts_status ts_lapack_status(int info, const char *routine, struct ts_error *error)
{
    if (info == LAPACK_WORK_MEMORY_ERROR || info == LAPACK_TRANSPOSE_MEMORY_ERROR)
        return ts_fail_memory(error);
    if (info != 0)
        return ts_fail(error, TS_INTERNAL, "LAPACK's %s failed with code %d", routine, info);
    return TS_OK;
}
