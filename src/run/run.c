/* Callers leave orders under the lock; the run's thread takes them between iterations. */
#include "topicscope/run.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/thread.h"
#include "topicscope/job.h"

enum { SETTLING_ITERATIONS = 50 };

/* Live snapshots may take this share of the run's time. */
#define WATCHING_SHARE 0.025
/* The automatic pace starts slowly, where the action is: iterations a second, and their growth. */
#define FIRST_RATE 8.0
#define RATE_GROWTH 0.6

struct orders {
    enum ts_run_state goal; /* training, paused or stopped */
    unsigned steps, more;
    const struct ts_corpus *corpus; /* retained; NULL for no change */
};

struct ts_run {
    struct ts_run_settings settings;

    struct ts_monitor monitor; /* guards the fields down to the snapshot */
    struct ts_job *job;        /* started with the first order */
    struct orders orders;
    bool fresh_orders, busy, closing;
    struct ts_run_status status;
    double step_seconds;                /* a moving average */
    const struct ts_snapshot *snapshot; /* the latest, from which the next model starts */

    /* The run's thread alone uses the rest. */
    const struct ts_corpus *corpus;
    struct ts_params params;
    struct ts_model *model; /* NULL at rest, unless paused */
    double next_snapshot;
};

static void report_progress(struct ts_run *run, double *clock, double started)
{
    ts_monitor_lock(&run->monitor);
    *clock += ts_seconds() - started;
    run->status.iteration = ts_model_iteration(run->model);
    run->status.iterations = ts_model_params(run->model)->iterations;
    ts_monitor_unlock(&run->monitor);
}

static enum ts_status publish(struct ts_run *run, enum ts_scoring scoring, struct ts_task *task)
{
    double started = ts_seconds();
    struct ts_snapshot *snapshot;
    enum ts_status status = ts_model_snapshot(run->model, scoring, &snapshot, task);
    if (status != TS_OK)
        return status;
    if (scoring == TS_EXACT)
        report_progress(run, &run->status.train_seconds, started);

    ts_monitor_lock(&run->monitor);
    const struct ts_snapshot *previous = run->snapshot;
    run->snapshot = snapshot;
    ts_monitor_unlock(&run->monitor);
    ts_snapshot_release(previous);
    ts_wake(run->settings.wake_fd);

    if (run->settings.fps > 0)
        run->next_snapshot =
            started + fmax(1 / run->settings.fps, (ts_seconds() - started) / WATCHING_SHARE);
    return TS_OK;
}

/* Gives up the model's memory, and whatever it has done since the published snapshot. */
static void shelve_model(struct ts_run *run)
{
    if (run->model)
        run->params = *ts_model_params(run->model);
    ts_model_destroy(run->model);
    run->model = NULL;
}

static enum ts_status prepare_model(struct ts_run *run, struct ts_task *task)
{
    double started = ts_seconds();
    enum ts_status status =
        ts_model_create(&run->model, run->corpus, &run->params, run->snapshot, task);
    if (status != TS_OK)
        return status;
    report_progress(run, &run->status.setup_seconds, started);
    return run->settings.fps > 0 ? publish(run, TS_QUICK, task) : TS_OK;
}

static enum ts_status change_corpus(struct ts_run *run, const struct ts_corpus *corpus,
                                    struct ts_task *task)
{
    ts_corpus_release(run->corpus);
    run->corpus = corpus;
    enum ts_status status = run->model ? publish(run, TS_QUICK, task) : TS_OK;
    shelve_model(run);
    if (run->snapshot && run->params.algo->probabilistic) {
        unsigned settled = run->snapshot->iteration + SETTLING_ITERATIONS;
        run->params.iterations = TS_MIN(TS_MAX(run->params.iterations, settled), TS_MAX_ITERATIONS);
    }
    return status;
}

static double paced_seconds(double pace, unsigned from, unsigned to)
{
    if (pace == TS_PACE_AUTO)
        return log((FIRST_RATE + RATE_GROWTH * to) / (FIRST_RATE + RATE_GROWTH * from)) /
               RATE_GROWTH;
    return pace > 0 ? (to - from) / pace : 0;
}

static enum ts_status train_once(struct ts_run *run, bool paced, struct ts_task *task)
{
    double started = ts_seconds();
    enum ts_status status = ts_model_step(run->model, task);
    report_progress(run, &run->status.train_seconds, started);
    double stepped = ts_seconds();
    paced = paced && status == TS_OK && !ts_model_finished(run->model);
    if (paced && run->settings.fps > 0 && stepped >= run->next_snapshot)
        status = publish(run, TS_QUICK, task);

    ts_monitor_lock(&run->monitor);
    double weight = run->step_seconds > 0 ? 0.05 : 1;
    run->step_seconds += weight * (stepped - started - run->step_seconds);
    unsigned iteration = run->status.iteration;
    while (paced && !run->fresh_orders && !run->closing &&
           ts_monitor_wait(&run->monitor,
                           started + paced_seconds(run->status.pace, iteration - 1, iteration)))
        continue;
    ts_monitor_unlock(&run->monitor);
    return status;
}

/* Shows `state`, unless newer orders have come; a state of rest ends the work. */
static void enter_state(struct ts_run *run, enum ts_run_state state)
{
    ts_monitor_lock(&run->monitor);
    bool changes = run->status.state != state;
    if (state == TS_RUN_TRAINING || !run->fresh_orders) {
        run->status.state = state;
        run->busy = state == TS_RUN_TRAINING;
    }
    if (!run->busy)
        ts_monitor_notify(&run->monitor);
    ts_monitor_unlock(&run->monitor);
    if (changes)
        ts_wake(run->settings.wake_fd);
}

static enum ts_status carry_out(struct ts_run *run, struct orders orders, struct ts_task *task)
{
    enum ts_status status = orders.corpus ? change_corpus(run, orders.corpus, task) : TS_OK;
    if (status == TS_OK && !run->model)
        status = prepare_model(run, task);
    if (status != TS_OK)
        return status;

    if (orders.more)
        ts_model_extend(run->model, orders.more);
    for (; orders.steps > 0 && status == TS_OK && !task->cancelled; orders.steps--) {
        bool at_end = ts_model_iteration(run->model) >= ts_model_params(run->model)->iterations;
        /* Even by nothing, so that EM steps past convergence. */
        ts_model_extend(run->model, at_end ? 1 : 0);
        if (!ts_model_finished(run->model))
            status = train_once(run, false, task);
    }
    bool finished = ts_model_finished(run->model);
    if (status == TS_OK && orders.goal == TS_RUN_TRAINING && !finished) {
        enter_state(run, TS_RUN_TRAINING);
        return train_once(run, true, task);
    }

    if (status == TS_OK)
        status = ts_task_check(task);
    if (status == TS_OK)
        status = publish(run, TS_EXACT, task);
    if (status != TS_OK)
        return status;
    if (finished || orders.goal == TS_RUN_STOPPED)
        shelve_model(run);
    enter_state(run, finished ? TS_RUN_DONE : orders.goal);
    return TS_OK;
}

/* Blocks while there is nothing to do. Returns false when the run is being destroyed. */
static bool take_orders(struct ts_run *run, struct orders *orders)
{
    ts_monitor_lock(&run->monitor);
    while (!run->busy && !run->closing)
        ts_monitor_wait(&run->monitor, INFINITY);
    bool open = !run->closing;
    if (open) {
        *orders = run->orders;
        run->orders = (struct orders){.goal = orders->goal};
        run->fresh_orders = false;
    }
    ts_monitor_unlock(&run->monitor);
    return open;
}

/* A model that has failed may be half-way through an iteration, so a retry starts without it. */
static void fall_back(struct ts_run *run, const struct ts_error *error)
{
    shelve_model(run);
    ts_monitor_lock(&run->monitor);
    run->status.error = *error;
    run->status.iteration = run->snapshot ? run->snapshot->iteration : 0;
    ts_monitor_unlock(&run->monitor);
    enter_state(run, TS_RUN_FAILED);
}

static enum ts_status serve(void *context, struct ts_task *task)
{
    struct ts_run *run = context;
    struct orders orders;
    while (take_orders(run, &orders))
        if (carry_out(run, orders, task) != TS_OK)
            fall_back(run, &task->error);
    return TS_OK;
}

/* Announces the orders just left in the locked run, and unlocks it. */
static void send_orders(struct ts_run *run, enum ts_run_state goal)
{
    run->orders.goal = goal;
    if (run->job || ts_job_start(&run->job, serve, run, run->settings.threads, -1,
                                 &run->status.error) == TS_OK) {
        if (!run->busy && goal == TS_RUN_TRAINING && run->snapshot)
            run->status.state = TS_RUN_TRAINING;
        run->busy = run->fresh_orders = true;
    } else {
        run->status.state = TS_RUN_FAILED;
    }
    ts_monitor_notify(&run->monitor);
    ts_monitor_unlock(&run->monitor);
}

static struct ts_run *create_run(const struct ts_corpus *corpus, const struct ts_params *params,
                                 const struct ts_snapshot *from,
                                 const struct ts_run_settings *settings)
{
    struct ts_run *run = ts_alloc(1, sizeof *run);
    if (!run)
        return NULL;
    run->settings = *settings;
    run->corpus = ts_corpus_retain(corpus);
    run->params = *params;
    if (params->iterations == 0)
        run->params.iterations = params->algo->default_iterations;
    run->snapshot = ts_snapshot_retain(from);
    run->status.pace = settings->pace;
    run->status.iteration = from ? from->iteration : 0;
    run->status.iterations = run->params.iterations;
    ts_monitor_init(&run->monitor);
    return run;
}

enum ts_status ts_run_start(struct ts_run **run, const struct ts_corpus *corpus,
                            const struct ts_params *params, const struct ts_snapshot *from,
                            const struct ts_run_settings *settings, struct ts_error *error)
{
    *run = NULL;
    if (ts_params_check(params, error) != TS_OK)
        return error->status;
    *run = create_run(corpus, params, from, settings);
    if (!*run)
        return ts_fail_memory(error);
    ts_monitor_lock(&(*run)->monitor);
    send_orders(*run, settings->paused ? TS_RUN_PAUSED : TS_RUN_TRAINING);
    return TS_OK;
}

enum ts_status ts_run_open(struct ts_run **run, const struct ts_snapshot *snapshot,
                           const struct ts_run_settings *settings, struct ts_error *error)
{
    *run = create_run(snapshot->corpus, &snapshot->params, snapshot, settings);
    if (!*run)
        return ts_fail_memory(error);
    (*run)->status.state = ts_snapshot_finished(snapshot) ? TS_RUN_DONE : TS_RUN_STOPPED;
    (*run)->orders.goal = TS_RUN_STOPPED;
    return TS_OK;
}

void ts_run_destroy(struct ts_run *run)
{
    if (!run)
        return;
    ts_monitor_lock(&run->monitor);
    run->closing = true;
    ts_monitor_notify(&run->monitor);
    ts_monitor_unlock(&run->monitor);
    ts_job_destroy(run->job);

    ts_model_destroy(run->model);
    ts_snapshot_release(run->snapshot);
    ts_corpus_release(run->corpus);
    ts_corpus_release(run->orders.corpus);
    ts_monitor_destroy(&run->monitor);
    free(run);
}

/* Pausing, stopping or resuming a run that is done changes nothing, so it costs nothing. */
static void set_goal(struct ts_run *run, enum ts_run_state goal)
{
    ts_monitor_lock(&run->monitor);
    if (!run->busy && (run->status.state == TS_RUN_DONE || run->status.state == goal))
        ts_monitor_unlock(&run->monitor);
    else
        send_orders(run, goal);
}

void ts_run_pause(struct ts_run *run)
{
    set_goal(run, TS_RUN_PAUSED);
}

void ts_run_resume(struct ts_run *run)
{
    set_goal(run, TS_RUN_TRAINING);
}

void ts_run_stop(struct ts_run *run)
{
    set_goal(run, TS_RUN_STOPPED);
}

void ts_run_step(struct ts_run *run)
{
    ts_monitor_lock(&run->monitor);
    run->orders.steps++;
    send_orders(run, TS_RUN_PAUSED);
}

void ts_run_extend(struct ts_run *run, unsigned more)
{
    ts_monitor_lock(&run->monitor);
    run->orders.more = TS_MIN((uint64_t)run->orders.more + more, TS_MAX_ITERATIONS);
    send_orders(run, TS_RUN_TRAINING);
}

void ts_run_set_corpus(struct ts_run *run, const struct ts_corpus *corpus)
{
    ts_monitor_lock(&run->monitor);
    ts_corpus_release(run->orders.corpus);
    run->orders.corpus = ts_corpus_retain(corpus);
    bool was_done = !run->busy && run->status.state == TS_RUN_DONE;
    send_orders(run, was_done ? TS_RUN_TRAINING : run->orders.goal);
}

void ts_run_set_pace(struct ts_run *run, double pace)
{
    ts_monitor_lock(&run->monitor);
    run->status.pace = pace;
    ts_monitor_notify(&run->monitor);
    ts_monitor_unlock(&run->monitor);
}

struct ts_run_status ts_run_status(struct ts_run *run)
{
    ts_monitor_lock(&run->monitor);
    struct ts_run_status status = run->status;
    double step_seconds = run->step_seconds;
    ts_monitor_unlock(&run->monitor);

    status.seconds_left = NAN;
    if (step_seconds > 0 && status.iteration <= status.iterations)
        status.seconds_left = fmax(step_seconds * (status.iterations - status.iteration),
                                   paced_seconds(status.pace, status.iteration, status.iterations));
    return status;
}

const struct ts_snapshot *ts_run_snapshot(struct ts_run *run)
{
    ts_monitor_lock(&run->monitor);
    const struct ts_snapshot *snapshot = ts_snapshot_retain(run->snapshot);
    ts_monitor_unlock(&run->monitor);
    return snapshot;
}

bool ts_run_wait(struct ts_run *run, double seconds)
{
    double deadline = ts_seconds() + seconds;
    ts_monitor_lock(&run->monitor);
    while (run->busy && ts_monitor_wait(&run->monitor, deadline))
        continue;
    bool at_rest = !run->busy;
    ts_monitor_unlock(&run->monitor);
    return at_rest;
}
