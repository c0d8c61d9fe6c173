/* One cancellable piece of work on its own thread, with all signals blocked. */
#ifndef TOPICSCOPE_JOB_H
#define TOPICSCOPE_JOB_H

#include "topicscope/task.h"

struct ts_job;

typedef enum ts_status ts_job_work(void *context, struct ts_task *task);

/* When the work ends, one byte is written to `wake_fd`, a non-blocking pipe, unless it is -1. */
enum ts_status ts_job_start(struct ts_job **job, ts_job_work *work, void *context, unsigned threads,
                            int wake_fd, struct ts_error *error);
/* Cancels the work and waits for it to end. */
void ts_job_destroy(struct ts_job *job);

void ts_job_cancel(struct ts_job *job);
/* Waits at most `seconds` (0 only looks, INFINITY is no limit); returns whether it has ended. */
bool ts_job_wait(struct ts_job *job, double seconds);
/* Progress at any time; once the work has ended, `error.status` is its result. */
const struct ts_task *ts_job_task(const struct ts_job *job);

/* Writes the wake-up byte, for work that has something to show before it ends. */
void ts_wake(int wake_fd);

#endif
