/* Parallel work that may fail. */
#ifndef TS_CORPUS_READ_PARALLEL_H
#define TS_CORPUS_READ_PARALLEL_H

#include "topicscope/task.h"

/* Like ts_task_for, but stops when cancelled or at the first item, in order, that fails. */
enum ts_status ts_task_try(struct ts_task *task, size_t count,
                           enum ts_status (*work)(void *context, size_t item, unsigned worker,
                                                  struct ts_error *error),
                           void *context);

#endif
