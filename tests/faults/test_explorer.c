/*
 * The explorer when memory runs short or a stack overflows. Given arguments, this program is itself
 * the explorer, and SIGURG starts the fault that $FAULT names.
 */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/thread.h"
#include "cli/arguments.h"
#include "support/monkey.h"
#include "support/shortage.h"
#include "support/terminal.h"
#include "support/testing.h"
#include "ui/explorer.h"

enum { SIGNAL_STATUS = 128 };

static size_t refusal_period;

static void run_short(int number)
{
    (void)number;
    shortage_recur(refusal_period);
}

static size_t descend(const volatile char *above, size_t depth)
{
    volatile char frame[256] = {*above};
    return depth ? descend(frame, depth - 1) + frame[0] : 0;
}

static void overflow(int number)
{
    descend("", SIZE_MAX - number);
}

static void *overflow_on_signal(void *urgent)
{
    int number;
    if (sigwait(urgent, &number) == 0)
        overflow(number);
    return NULL;
}

static void prepare_fault(const char *fault)
{
    static sigset_t urgent;
    sigemptyset(&urgent);
    sigaddset(&urgent, SIGURG);
    refusal_period = strtoul(fault, NULL, 10);
    signal(SIGURG, refusal_period ? run_short : overflow);
    pthread_t worker;
    if (strcmp(fault, "worker") == 0 && pthread_sigmask(SIG_BLOCK, &urgent, NULL) == 0)
        ts_thread_start(&worker, overflow_on_signal, &urgent);
}

static int be_the_explorer(int argc, char **argv, const char *fault)
{
    static struct request request;
    struct ts_error error;
    prepare_fault(fault);
    enum ts_status status = arguments_read(&request, argc, argv, &error);
    if (status == TS_OK)
        status = explorer_run(&request.recipe, NULL, &error);
    if (status != TS_OK)
        fprintf(stderr, "%s\n", error.message);
    free(request.operands);
    return status != TS_OK;
}

/* As in the program, OpenBLAS has no threads, one of which might take the signal. */
static void start_fault(const char *fault)
{
    char line[TS_PATH_SIZE];
    snprintf(line, sizeof line, "env OPENBLAS_NUM_THREADS=1 FAULT=%s /proc/%d/exe", fault,
             getpid());
    monkey_start(line);
    kill(tty_process(), SIGURG);
}

static void failed_allocations_end_in_a_message_at_worst(void **state)
{
    (void)state;
    enum { USUAL_EVENTS = 800 };
    static const char *const periods[] = {"1", "2", "7", "31", "149", "601"};
    for (size_t index = 0; index < TS_COUNT(periods); index++) {
        start_fault(periods[index]);
        monkey_play(monkey_setting("MONKEY_SEED", 0) + index,
                    monkey_setting("MONKEY_EVENTS", USUAL_EVENTS));
        int status = monkey_finish();
        const char *said = monkey_complaints();
        require(status == 0 ? !*said : status == 1 && strstr(said, "memory") && !strstr(said, "=="),
                "one failure in %s gave status %d:\n%s", periods[index], status, said);
    }
}

static void a_stack_overflow_restores_the_terminal(void **state)
{
    (void)state;
#ifdef __SANITIZE_THREAD__
    skip(); /* it keeps a shadow of the stack, which overflows first */
#endif
    static const char *const threads[] = {"main", "worker"};
    for (size_t index = 0; index < TS_COUNT(threads); index++) {
        start_fault(threads[index]);
        int status = tty_exit_status();
        require(status == SIGNAL_STATUS + SIGSEGV || strstr(monkey_complaints(), "Sanitizer"),
                "status %d", status);
        require(tty_is_restored(), "not restored after an overflow on the %s thread",
                threads[index]);
    }
}

int main(int argc, char **argv)
{
    const char *fault = getenv("FAULT");
    if (fault && argc > 1)
        return be_the_explorer(argc, argv, fault);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(failed_allocations_end_in_a_message_at_worst),
        cmocka_unit_test(a_stack_overflow_restores_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
