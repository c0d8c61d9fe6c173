/* The parts of pthreads that the pool, jobs and runs share. */
#ifndef TS_BASE_THREAD_H
#define TS_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* Where a thread's signal handlers can still run once its own stack has overflowed. */
struct ts_spare_stack {
    char bytes[1 << 16];
};

/* Gives the calling thread a spare stack, unless it has one, as under a sanitizer. */
void ts_spare_stack_use(struct ts_spare_stack *spare);
void ts_spare_stack_leave(const struct ts_spare_stack *spare);

/*
 * Starts a thread with a spare stack, and with signals blocked, so that they reach the caller's.
 * Returns an errno value.
 */
int ts_thread_start(pthread_t *thread, void *(*main)(void *), void *argument);

/* A lock, and a condition that tells of changes to what it guards. */
struct ts_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

void ts_monitor_init(struct ts_monitor *monitor);
void ts_monitor_destroy(struct ts_monitor *monitor);
void ts_monitor_lock(struct ts_monitor *monitor);
void ts_monitor_unlock(struct ts_monitor *monitor);
void ts_monitor_notify(struct ts_monitor *monitor);
/* Waits, locked, for a change. Returns false once ts_seconds() has passed `deadline`. */
bool ts_monitor_wait(struct ts_monitor *monitor, double deadline);

#endif
