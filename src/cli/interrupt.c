#include "cli/interrupt.h"

#include <signal.h>

#include "base/memory.h"

static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t pending;
static _Atomic(struct ts_task *) task_to_cancel;

static void note_signal(int number)
{
    struct ts_task *task = task_to_cancel;
    pending = number;
    if (task)
        task->cancelled = true;
}

/* A signal that the caller ignores, as nohup does, stays ignored. */
static void handle_endings(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, current;
    for (size_t i = 0; i < TS_COUNT(endings); i++)
        if (sigaction(endings[i], NULL, &current) == 0 && current.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
}

void interrupt_defer(struct ts_task *task)
{
    task_to_cancel = task;
    handle_endings(note_signal);
}

bool interrupt_is_pending(void)
{
    return pending;
}

void interrupt_allow(void)
{
    handle_endings(SIG_DFL);
}

void interrupt_deliver(void)
{
    if (pending) {
        interrupt_allow();
        raise(pending);
    }
}
