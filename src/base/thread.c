#include "base/thread.h"

#include <math.h>
#include <signal.h>
#include <time.h>

#include "topicscope/task.h"

int ts_thread_start(pthread_t *thread, void *(*main)(void *), void *argument)
{
    sigset_t blocked, previous;
    sigfillset(&blocked);
    /* A blocked fault kills at once, without the handler that restores the terminal. */
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    int failure = pthread_create(thread, NULL, main, argument);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return failure;
}

void ts_monitor_init(struct ts_monitor *monitor)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&monitor->mutex, NULL);
}

void ts_monitor_destroy(struct ts_monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

void ts_monitor_lock(struct ts_monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

void ts_monitor_unlock(struct ts_monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void ts_monitor_notify(struct ts_monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
}

bool ts_monitor_wait(struct ts_monitor *monitor, double deadline)
{
    if (isinf(deadline))
        return pthread_cond_wait(&monitor->changed, &monitor->mutex) == 0;
    if (ts_seconds() >= deadline)
        return false;
    struct timespec until = {(time_t)deadline, (long)(fmod(deadline, 1) * 1e9)};
    return pthread_cond_timedwait(&monitor->changed, &monitor->mutex, &until) == 0;
}

double ts_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
