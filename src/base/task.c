#include "topicscope/task.h"

#include <sched.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/pool.h"

static unsigned usable_processors(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (unsigned)online : 1;
}

void ts_task_init(struct ts_task *task, unsigned threads)
{
    if (threads == 0)
        threads = usable_processors();
    *task = (struct ts_task){.threads = TS_MIN(threads, TS_MAX_THREADS)};
}

void ts_task_destroy(struct ts_task *task)
{
    ts_pool_destroy(task->pool);
    task->pool = NULL;
}

void ts_task_begin(struct ts_task *task, const char *stage, size_t total)
{
    task->done = 0;
    task->total = total;
    task->stage = stage;
}

bool ts_task_advance(struct ts_task *task, size_t amount)
{
    task->done += amount;
    return !task->cancelled;
}

enum ts_status ts_task_check(struct ts_task *task)
{
    return task->cancelled ? ts_fail(&task->error, TS_CANCELLED, "cancelled") : TS_OK;
}

void ts_task_for(struct ts_task *task, size_t count,
                 void (*work)(void *context, size_t item, unsigned worker), void *context)
{
    if (count > 1 && task->threads > 1 && !task->pool)
        task->pool = ts_pool_create(task->threads - 1);
    if (count > 1 && task->pool) {
        ts_pool_run(task->pool, count, work, context);
        return;
    }
    for (size_t item = 0; item < count; item++)
        work(context, item, 0);
}
