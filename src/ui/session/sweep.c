#include "ui/session/sweep.h"

#include <stdlib.h>

/* Each run keeps its model in memory, to be browsed. */
enum { MAX_RUNS = 200 };

static void destroy(struct session_sweep *sweep)
{
    ts_sweeps_clear(&sweep->results);
    free(sweep);
}

static enum ts_status record(void *context, struct ts_task *task)
{
    const struct session_sweep *sweep = context;
    return ts_sweep_record(sweep->recording, sweep->row, sweep->snapshot, task);
}

static void finish_recording(struct session *session, void *context, const struct ts_error *outcome)
{
    struct session_sweep *sweep = context;
    if (outcome->status != TS_OK && sweep->recording->rows[sweep->row].state == TS_SWEEP_WAITING)
        sweep->recording->rows[sweep->row].state = TS_SWEEP_SKIPPED;
    if (outcome->status != TS_OK && outcome->status != TS_CANCELLED)
        session_complain(session, outcome);
    ts_snapshot_release(sweep->snapshot);
    sweep->recording = NULL;
    if (sweep != session->sweep)
        destroy(sweep);
}

static const struct chore_type recording = {.work = record, .done = finish_recording};

void session_forget_sweep(struct session *session)
{
    struct session_sweep *sweep = session->sweep;
    session->sweep = NULL;
    chores_cancel(session, &recording);
    if (sweep && !sweep->recording)
        destroy(sweep);
}

enum ts_status session_start_sweep(struct session *session, const struct ts_recipe *recipe,
                                   struct ts_error *error)
{
    if (ts_recipe_run_count(recipe) > MAX_RUNS)
        return ts_fail(error, TS_MISUSE,
                       "that is %zu runs, and the explorer keeps at most %d from a sweep; give "
                       "fewer, or use \"topicscope sweep\"",
                       ts_recipe_run_count(recipe), MAX_RUNS);
    struct session_sweep *sweep = ts_alloc(1, sizeof *sweep);
    if (!sweep)
        return ts_fail_memory(error);
    enum ts_status status = ts_sweeps_plan(&sweep->results, recipe, error);
    sweep->recipe = *recipe;
    sweep->first_run = session->runs_made + 1;
    for (size_t algo = 0; algo < sweep->results.count; algo++)
        for (size_t row = 0; status == TS_OK && row < sweep->results.rows; row++)
            if (!session_add_run(session, &sweep->results.items[algo]->rows[row].params))
                status = ts_fail_memory(error);
    if (status != TS_OK) {
        destroy(sweep);
        return status;
    }
    session_forget_sweep(session);
    session->sweep = sweep;
    if (!session->current)
        session->current = session->runs[0];
    return TS_OK;
}

struct session_run *sweep_run(const struct session *session, size_t algo, size_t row)
{
    const struct session_sweep *sweep = session->sweep;
    return session_find_run(session, sweep->first_run + algo * sweep->results.rows + row);
}

size_t sweep_runs_waiting(const struct session *session)
{
    const struct ts_sweeps *results = &session->sweep->results;
    size_t waiting = 0;
    for (size_t algo = 0; algo < results->count; algo++)
        for (size_t row = 0; row < results->rows; row++)
            waiting += results->items[algo]->rows[row].state == TS_SWEEP_WAITING;
    return waiting;
}

void session_stop_sweep(struct session *session)
{
    const struct ts_sweeps *results = &session->sweep->results;
    for (size_t index = 0; index < results->count * results->rows; index++) {
        struct session_run *run = session_find_run(session, session->sweep->first_run + index);
        if (run && !run->run)
            session_remove_run(session, run);
        else if (run && (run_is_working(run) || run->status.state == TS_RUN_PAUSED))
            ts_run_stop(run->run);
    }
}

/* A run that was stopped, failed or was removed is skipped: half a training would not compare. */
static bool start_recording(struct session *session, size_t algo, size_t row)
{
    struct session_sweep *sweep = session->sweep;
    struct session_run *run = sweep_run(session, algo, row);
    enum ts_run_state state = run ? run->status.state : TS_RUN_FAILED;
    if (sweep->results.items[algo]->rows[row].state != TS_SWEEP_WAITING ||
        (state != TS_RUN_DONE && state != TS_RUN_STOPPED && state != TS_RUN_FAILED))
        return false;
    if (run)
        run->swept_edition = run->edition;
    sweep->recording = sweep->results.items[algo];
    sweep->row = row;
    sweep->snapshot =
        state == TS_RUN_DONE && run->workbook ? ts_snapshot_retain(run->workbook->snapshot) : NULL;
    chore_start(session, &recording, sweep);
    return true;
}

/* Whether a recorded run has since trained on, as after a word is dropped. */
static bool is_outdated(const struct session *session)
{
    const struct ts_sweeps *results = &session->sweep->results;
    for (size_t algo = 0; algo < results->count; algo++)
        for (size_t row = 0; row < results->rows; row++) {
            const struct session_run *run = sweep_run(session, algo, row);
            if (run && run->swept_edition != run->edition &&
                results->items[algo]->rows[row].state != TS_SWEEP_WAITING)
                return true;
        }
    return false;
}

void session_update_sweep(struct session *session)
{
    struct session_sweep *sweep = session->sweep;
    if (!sweep || sweep->recording)
        return;
    if (is_outdated(session)) {
        struct ts_sweeps fresh;
        struct ts_error error;
        if (ts_sweeps_plan(&fresh, &sweep->recipe, &error) != TS_OK) {
            session_complain(session, &error);
            return;
        }
        ts_sweeps_clear(&sweep->results);
        sweep->results = fresh;
    }
    for (size_t algo = 0; algo < sweep->results.count; algo++)
        for (size_t row = 0; row < sweep->results.rows; row++)
            if (start_recording(session, algo, row))
                return;
}
