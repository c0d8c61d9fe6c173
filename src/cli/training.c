#include "cli/training.h"

#include "cli/interrupt.h"

static const double poll_seconds = 0.02;

static size_t steps_done(struct ts_run *run, const struct training *training)
{
    struct ts_run_status status = ts_run_status(run);
    unsigned first = training->from ? training->from->iteration : 0;
    if (status.iteration <= first || status.iterations <= first)
        return 0;
    return (size_t)TRAINING_STEPS * (status.iteration - first) / (status.iterations - first);
}

enum ts_status training_run(struct training *training, struct ts_task *task)
{
    struct ts_run_settings settings = {
        .threads = task->threads, .pace = TS_PACE_MAX, .wake_fd = -1};
    struct ts_run *run;
    enum ts_status status = ts_run_start(&run, training->corpus, &training->params, training->from,
                                         &settings, &task->error);
    if (status)
        return status;
    size_t done_before = task->done;
    bool stopping = false;
    while (!ts_run_wait(run, poll_seconds)) {
        task->done = done_before + steps_done(run, training);
        if (training->defers_interrupt && task->done > done_before)
            interrupt_defer(NULL);
        if (!stopping && (stopping = interrupt_is_pending()))
            ts_run_stop(run);
    }
    task->done = done_before + TRAINING_STEPS;

    struct ts_run_status end = ts_run_status(run);
    if (end.state == TS_RUN_FAILED) {
        task->error = end.error;
        status = end.error.status;
    } else {
        training->snapshot = ts_run_snapshot(run);
        training->setup_seconds = end.setup_seconds;
        training->train_seconds = end.train_seconds;
    }
    ts_run_destroy(run);
    return status;
}
