#include "base/thread.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include "base/memory.h"
#include "topicscope/task.h"

void ts_spare_stack_use(struct ts_spare_stack *spare)
{
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = spare->bytes, .ss_size = sizeof spare->bytes}, NULL);
}

void ts_spare_stack_leave(const struct ts_spare_stack *spare)
{
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && present.ss_sp == spare->bytes)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
}

struct launch {
    void *(*main)(void *);
    void *argument;
};

static void *run_launch(void *context)
{
    struct launch launch = *(struct launch *)context;
    free(context);
    struct ts_spare_stack spare;
    ts_spare_stack_use(&spare);
    void *result = launch.main(launch.argument);
    ts_spare_stack_leave(&spare);
    return result;
}

int ts_thread_start(pthread_t *thread, void *(*main)(void *), void *argument)
{
    struct launch *launch = ts_copy(&(struct launch){main, argument}, 1, sizeof *launch);
    if (!launch)
        return ENOMEM;
    sigset_t blocked, previous;
    sigfillset(&blocked);
    /* A blocked fault kills at once, without the handler that restores the terminal. */
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    int failure = pthread_create(thread, NULL, run_launch, launch);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (failure)
        free(launch);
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
