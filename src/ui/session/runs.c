/* The session's runs: starting them in turn, following them, and ending them. */
#include "ui/session/session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ui/session/names.h"

/* Training that took longer than this is not thrown away without asking. */
#define LONG_RUN_SECONDS 20.0

/* Iterations a second: pictures then take about ten seconds to clear. */
#define PICTURE_PACE 4.0

enum { MAX_SIDE_BY_SIDE = 3 };

const struct ts_snapshot *run_snapshot(const struct session_run *run)
{
    return run && run->workbook ? run->workbook->snapshot : NULL;
}

bool run_is_working(const struct session_run *run)
{
    return run->run &&
           (run->status.state == TS_RUN_PREPARING || run->status.state == TS_RUN_TRAINING);
}

bool run_is_at_risk(const struct session_run *run)
{
    return run->unsaved_names || run->status.train_seconds - run->saved_seconds > LONG_RUN_SECONDS;
}

bool session_has_run_at_risk(const struct session *session)
{
    /* A sweep is long even if each of its runs is short. */
    double seconds = 0;
    for (size_t index = 0; index < session->run_count; index++) {
        const struct session_run *run = session->runs[index];
        if (run_is_at_risk(run))
            return true;
        seconds += run->status.train_seconds - run->saved_seconds;
    }
    return seconds > LONG_RUN_SECONDS;
}

const struct ts_sample *session_pictures(const struct session *session)
{
    const struct ts_sample *sample = ts_sample_find(session->source->recipe.sample);
    return sample && sample->picture_width ? sample : NULL;
}

double session_pace(const struct session *session, double pace)
{
    return pace == TS_PACE_AUTO && session_pictures(session) ? PICTURE_PACE : pace;
}

static struct ts_run_settings settings_for(const struct session *session, double pace)
{
    return (struct ts_run_settings){.threads = session->threads,
                                    .pace = session_pace(session, pace),
                                    .fps = session->display.fps,
                                    .wake_fd = session->queries.wake_fd};
}

static bool is_waiting(const struct session_run *run)
{
    return !run->run && run->status.state != TS_RUN_FAILED;
}

static void fail_run(struct session *session, struct session_run *run)
{
    run->status.state = TS_RUN_FAILED;
    session_tell(session, ROLE_ERROR,
                 phrase("Run %u failed: %s", run->number, run->status.error.message));
}

static void launch(struct session *session, struct session_run *run, double pace)
{
    struct ts_run_settings settings = settings_for(session, pace);
    if (is_waiting(run) && ts_run_start(&run->run, session->corpus, &run->params, NULL, &settings,
                                        &run->status.error) != TS_OK)
        fail_run(session, run);
}

struct session_run *session_add_run(struct session *session, const struct ts_params *params)
{
    struct session_run *run = ts_alloc(1, sizeof *run);
    if (!run || !ts_reserve(&session->runs, &session->run_capacity, session->run_count + 1,
                            sizeof(struct session_run *))) {
        free(run);
        session_complain_of_memory(session);
        return NULL;
    }
    run->number = ++session->runs_made;
    run->params = *params;
    run->quality = (struct ts_quality){{NAN, NAN, NAN}, NAN};
    return session->runs[session->run_count++] = run;
}

struct session_run *session_find_run(const struct session *session, size_t number)
{
    for (size_t index = 0; index < session->run_count; index++)
        if (session->runs[index]->number == number)
            return session->runs[index];
    return NULL;
}

void session_show_run(struct session *session, struct session_run *run)
{
    session->current = run;
    launch(session, run, session->display.pace);
}

void session_add_runs(struct session *session, const struct ts_recipe *recipe)
{
    size_t count = ts_recipe_run_count(recipe);
    for (size_t index = 0; index < count; index++) {
        struct ts_params params = ts_recipe_run_params(recipe, index);
        struct session_run *run = session_add_run(session, &params);
        if (!run)
            return;
        if (index == 0)
            session_show_run(session, run);
        else if (count <= MAX_SIDE_BY_SIDE)
            launch(session, run, session->display.pace);
    }
}

void session_adopt_run(struct session *session, struct ts_workbook *workbook)
{
    struct session_run *run = session_add_run(session, &workbook->snapshot->params);
    if (!run) {
        ts_workbook_destroy(workbook);
        return;
    }
    struct ts_run_settings settings = settings_for(session, session->display.pace);
    run->workbook = workbook;
    run->reopened = true;
    run->edition++;
    if (ts_run_open(&run->run, workbook->snapshot, &settings, &run->status.error) != TS_OK)
        fail_run(session, run);
    session->current = run;
}

static enum ts_status end_run(void *context, struct ts_task *task)
{
    (void)task;
    struct session_run *run = context;
    ts_run_destroy(run->run);
    run->run = NULL;
    return TS_OK;
}

static void free_run(struct session *session, void *context, const struct ts_error *outcome)
{
    (void)session, (void)outcome;
    struct session_run *run = context;
    ts_run_destroy(run->run);
    ts_workbook_destroy(run->workbook);
    timeline_clear(&run->timeline);
    free(run);
}

void session_remove_run(struct session *session, struct session_run *run)
{
    /* Ending a run waits for its iteration, which the drawing thread must not do. */
    static const struct chore_type ending = {
        .work = end_run, .done = free_run, .must_finish = true};
    size_t kept = 0;
    for (size_t index = 0; index < session->run_count; index++)
        if (session->runs[index] != run)
            session->runs[kept++] = session->runs[index];
    session->run_count = kept;
    if (session->current == run)
        session->current = kept ? session->runs[kept - 1] : NULL;
    chore_start(session, &ending, run);
}

static void take_snapshot(struct session *session, struct session_run *run,
                          const struct ts_snapshot *snapshot)
{
    if (run->workbook) {
        ts_workbook_set_snapshot(run->workbook, snapshot);
    } else {
        struct ts_recipe recipe = session->source->recipe;
        ts_recipe_set_params(&recipe, &run->params);
        struct ts_error error;
        if (ts_workbook_create(&run->workbook, &recipe, snapshot, &error) != TS_OK) {
            session_complain(session, &error);
            return;
        }
    }
    run->edition++;
    run->topic = TS_MIN(run->topic, snapshot->n_topics - 1);
}

/* The status is read first, so that a run seen at rest has its final snapshot. */
static void follow(struct session *session, struct session_run *run)
{
    bool had_failed = run->status.state == TS_RUN_FAILED;
    run->status = ts_run_status(run->run);
    if (run->status.state == TS_RUN_FAILED && !had_failed)
        fail_run(session, run);
    if (!timeline_add(&run->timeline,
                      (struct moment){run->status.iteration, run->status.train_seconds}))
        session_complain_of_memory(session);
    const struct ts_snapshot *snapshot = ts_run_snapshot(run->run);
    if (snapshot && (!run->workbook || run->workbook->snapshot != snapshot)) {
        const struct ts_snapshot *next =
            names_may_move(run) ? names_follow(session, run, snapshot) : snapshot;
        if (next)
            take_snapshot(session, run, next);
        if (next != snapshot && !run_is_working(run) && run->status.state != TS_RUN_FAILED)
            run->status.state = TS_RUN_TRAINING;
    }
    ts_snapshot_release(snapshot);
}

void session_update_runs(struct session *session)
{
    struct session_run *next = NULL;
    bool training = false;
    for (size_t index = 0; index < session->run_count; index++) {
        struct session_run *run = session->runs[index];
        if (run->run)
            follow(session, run);
        training |= run_is_working(run);
        if (!next && is_waiting(run))
            next = run;
    }
    bool paused = session->current && session->current->status.state == TS_RUN_PAUSED;
    if (next && !training && !paused) {
        launch(session, next, next == session->current ? session->display.pace : TS_PACE_MAX);
        training = true;
    }
    session->queries.training = training;
}
