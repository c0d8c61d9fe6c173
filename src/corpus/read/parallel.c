#include "corpus/read/parallel.h"

#include "base/thread.h"

struct attempt {
    struct ts_task *task;
    enum ts_status (*work)(void *, size_t, unsigned, struct ts_error *);
    void *context;
    atomic_size_t first_failure;
    struct ts_monitor monitor;
};

static void try_item(void *context, size_t item, unsigned worker)
{
    struct attempt *attempt = context;
    struct ts_error error;
    if (item > attempt->first_failure || attempt->task->cancelled ||
        attempt->work(attempt->context, item, worker, &error) == TS_OK)
        return;
    ts_monitor_lock(&attempt->monitor);
    if (item < attempt->first_failure) {
        attempt->first_failure = item;
        attempt->task->error = error;
    }
    ts_monitor_unlock(&attempt->monitor);
}

enum ts_status ts_task_try(struct ts_task *task, size_t count,
                           enum ts_status (*work)(void *context, size_t item, unsigned worker,
                                                  struct ts_error *error),
                           void *context)
{
    struct attempt attempt = {task, work, context, .first_failure = count};
    ts_monitor_init(&attempt.monitor);
    ts_task_for(task, count, try_item, &attempt);
    ts_monitor_destroy(&attempt.monitor);
    return attempt.first_failure < count ? task->error.status : ts_task_check(task);
}
