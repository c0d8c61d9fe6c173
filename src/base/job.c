#include "topicscope/job.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/thread.h"

struct ts_job {
    ts_job_work *work;
    void *context;
    int wake_fd;
    struct ts_task task;
    pthread_t thread;
    struct ts_monitor monitor;
    bool ended;
};

void ts_wake(int wake_fd)
{
    /* A full pipe already holds a wake-up. */
    while (wake_fd >= 0 && write(wake_fd, "", 1) < 0 && errno == EINTR)
        continue;
}

static void *run_job(void *argument)
{
    struct ts_job *job = argument;
    job->task.error.status = job->work(job->context, &job->task);
    ts_task_destroy(&job->task);

    ts_monitor_lock(&job->monitor);
    job->ended = true;
    ts_monitor_notify(&job->monitor);
    ts_monitor_unlock(&job->monitor);
    ts_wake(job->wake_fd);
    return NULL;
}

enum ts_status ts_job_start(struct ts_job **job, ts_job_work *work, void *context, unsigned threads,
                            int wake_fd, struct ts_error *error)
{
    *job = NULL;
    struct ts_job *started = ts_alloc(1, sizeof *started);
    if (!started)
        return ts_fail_memory(error);
    started->work = work;
    started->context = context;
    started->wake_fd = wake_fd;
    ts_task_init(&started->task, threads);
    ts_monitor_init(&started->monitor);

    int failure = ts_thread_start(&started->thread, run_job, started);
    if (failure) {
        ts_monitor_destroy(&started->monitor);
        free(started);
        return ts_fail(error, TS_NO_MEMORY,
                       "cannot start a thread (%s); raise the limit on memory or processes (ulimit "
                       "-v, ulimit -u)",
                       strerror(failure));
    }
    *job = started;
    return TS_OK;
}

void ts_job_destroy(struct ts_job *job)
{
    if (!job)
        return;
    ts_job_cancel(job);
    pthread_join(job->thread, NULL);
    ts_monitor_destroy(&job->monitor);
    free(job);
}

void ts_job_cancel(struct ts_job *job)
{
    job->task.cancelled = true;
}

bool ts_job_wait(struct ts_job *job, double seconds)
{
    double deadline = ts_seconds() + seconds;
    ts_monitor_lock(&job->monitor);
    while (!job->ended && ts_monitor_wait(&job->monitor, deadline))
        continue;
    bool ended = job->ended;
    ts_monitor_unlock(&job->monitor);
    return ended;
}

const struct ts_task *ts_job_task(const struct ts_job *job)
{
    return &job->task;
}
