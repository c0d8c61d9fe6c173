/* What every slow call is given: threads to use, and a place for progress and for its error. */
#ifndef TOPICSCOPE_TASK_H
#define TOPICSCOPE_TASK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "topicscope/error.h"

enum { TS_MAX_THREADS = 256 };

/* One thread works with a task. Any thread may set `cancelled` and read the progress. */
struct ts_task {
    struct ts_error error;
    unsigned threads;
    atomic_bool cancelled;
    _Atomic(const char *) stage; /* a string literal such as "reading", or NULL */
    atomic_size_t done, total;   /* within the stage; a total of 0 is unknown */
    struct ts_pool *pool;
};

/* With 0 threads, uses as many as the process may run at once. */
void ts_task_init(struct ts_task *task, unsigned threads);
void ts_task_destroy(struct ts_task *task);

void ts_task_begin(struct ts_task *task, const char *stage, size_t total);
/* Adds to the progress and returns whether to go on. Workers may call it. */
bool ts_task_advance(struct ts_task *task, size_t amount);
/* TS_CANCELLED, with the error filled in, once the task is cancelled; else TS_OK. */
enum ts_status ts_task_check(struct ts_task *task);

/*
 * Calls work(context, item, worker) for every item below `count` and returns when all are done.
 * Items start in ascending order. `worker` is below task->threads and picks scratch space only:
 * results must not depend on it. Calls do not nest.
 */
void ts_task_for(struct ts_task *task, size_t count,
                 void (*work)(void *context, size_t item, unsigned worker), void *context);

/* Seconds on a clock that never goes back. */
double ts_seconds(void);

#endif
