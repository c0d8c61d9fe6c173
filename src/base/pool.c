#include "base/pool.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/thread.h"
#include "topicscope/task.h"

/* Training hands out work every millisecond or less, and waking a thread costs a tenth of that. */
#define SPIN_SECONDS 500e-6

struct ts_pool {
    struct ts_monitor monitor;
    atomic_uint sleepers;

    void (*work)(void *, size_t, unsigned);
    void *context;
    /* A worker takes a ticket, then an item, so one that comes late never sees a stale batch. */
    atomic_size_t tickets, next_item, unfinished;
    atomic_bool closing;

    atomic_uint last_worker;
    unsigned helper_count;
    pthread_t helpers[];
};

static bool has_news(struct ts_pool *pool)
{
    return pool->tickets > 0 || pool->closing;
}

static bool is_finished(struct ts_pool *pool)
{
    return pool->unfinished == 0;
}

static void await(struct ts_pool *pool, bool (*condition)(struct ts_pool *))
{
    for (double until = ts_seconds() + SPIN_SECONDS; ts_seconds() < until; sched_yield())
        if (condition(pool))
            return;
    ts_monitor_lock(&pool->monitor);
    pool->sleepers++;
    while (!condition(pool))
        ts_monitor_wait(&pool->monitor, INFINITY);
    pool->sleepers--;
    ts_monitor_unlock(&pool->monitor);
}

static void wake_sleepers(struct ts_pool *pool)
{
    if (pool->sleepers == 0)
        return;
    ts_monitor_lock(&pool->monitor);
    ts_monitor_notify(&pool->monitor);
    ts_monitor_unlock(&pool->monitor);
}

static void drain(struct ts_pool *pool, unsigned worker)
{
    size_t tickets = pool->tickets;
    while (tickets > 0) {
        if (!atomic_compare_exchange_weak(&pool->tickets, &tickets, tickets - 1))
            continue;
        pool->work(pool->context, pool->next_item++, worker);
        if (--pool->unfinished == 0)
            wake_sleepers(pool);
        tickets = pool->tickets;
    }
}

static void *help(void *argument)
{
    struct ts_pool *pool = argument;
    unsigned worker = ++pool->last_worker;
    while (!pool->closing) {
        drain(pool, worker);
        await(pool, has_news);
    }
    return NULL;
}

struct ts_pool *ts_pool_create(unsigned helpers)
{
    struct ts_pool *pool = ts_alloc(1, sizeof *pool + helpers * sizeof(pthread_t));
    if (!pool)
        return NULL;
    ts_monitor_init(&pool->monitor);
    while (pool->helper_count < helpers &&
           ts_thread_start(&pool->helpers[pool->helper_count], help, pool) == 0)
        pool->helper_count++;
    return pool;
}

void ts_pool_destroy(struct ts_pool *pool)
{
    if (!pool)
        return;
    pool->closing = true;
    wake_sleepers(pool);
    for (unsigned i = 0; i < pool->helper_count; i++)
        pthread_join(pool->helpers[i], NULL);
    ts_monitor_destroy(&pool->monitor);
    free(pool);
}

void ts_pool_run(struct ts_pool *pool, size_t count, void (*work)(void *, size_t, unsigned),
                 void *context)
{
    pool->work = work;
    pool->context = context;
    pool->next_item = 0;
    pool->unfinished = count;
    pool->tickets = count;
    wake_sleepers(pool);
    drain(pool, 0);
    await(pool, is_finished);
}
