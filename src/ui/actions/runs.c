/* Actions on the current run and its selected topic, which work on every screen. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "ui/app.h"
#include "ui/overlays/form.h"
#include "ui/overlays/prompt.h"

/* Iterations a second: slow enough to talk over. */
#define SLOW_PACE 2.0

static bool is_in_state(const struct view *view, enum ts_run_state state)
{
    const struct session_run *run = view->session->current;
    return run && run->run && run->status.state == state;
}

static bool is_working(struct view *view)
{
    return view->session->current && run_is_working(view->session->current);
}

static bool is_held(struct view *view)
{
    return is_in_state(view, TS_RUN_PAUSED) || is_in_state(view, TS_RUN_STOPPED);
}

static bool is_done(struct view *view)
{
    return is_in_state(view, TS_RUN_DONE);
}

static bool can_stop(struct view *view)
{
    return is_working(view) || is_in_state(view, TS_RUN_PAUSED);
}

static bool is_alive(struct view *view)
{
    return is_working(view) || is_held(view) || is_done(view);
}

bool has_corpus(struct view *view)
{
    return view->session->corpus;
}

bool has_topics(struct view *view)
{
    return session_snapshot(view->session);
}

static bool has_several_runs(struct view *view)
{
    return view->session->run_count > 1;
}

static void command_run(struct view *view, enum action action)
{
    struct ts_run *run = view->session->current->run;
    if (action == ACTION_STEP)
        ts_run_step(run);
    else if (action == ACTION_STOP)
        ts_run_stop(run);
    else if (is_working(view))
        ts_run_pause(run);
    else
        ts_run_resume(run);
}

static void say_done(struct view *view, enum action action)
{
    (void)action;
    session_say(view->session, "This run has finished. E trains it further, and t starts another.");
}

static enum ts_status extend_by(struct view *view, const char *text, struct ts_error *error)
{
    struct session_run *run = view->session->current;
    unsigned most = TS_MAX_ITERATIONS - run->status.iterations;
    char *end;
    long more = strtol(text, &end, 10);
    if (end[strspn(end, " ")] || more < 1 || more > (long)most)
        return ts_fail(error, TS_MISUSE, "give a whole number from 1 to %s",
                       text_thousands(most).text);
    ts_run_extend(run->run, (unsigned)more);
    return TS_OK;
}

static void extend(struct view *view, enum action action)
{
    (void)action;
    enum { LEAST_OFFERED = 10 };
    static const struct prompt prompt = {.label = "More iterations: ", .accept = extend_by};
    prompt_open(view, &prompt,
                phrase("%u", TS_MAX(view->session->current->status.iteration, LEAST_OFFERED)).text);
}

static void change_pace(struct view *view, enum action action)
{
    (void)action;
    struct session *session = view->session;
    double now = session->current->status.pace;
    double pace = now == TS_PACE_MAX ? SLOW_PACE : now == SLOW_PACE ? TS_PACE_AUTO : TS_PACE_MAX;
    session->display.pace = pace;
    for (size_t index = 0; index < session->run_count; index++)
        if (session->runs[index]->run)
            ts_run_set_pace(session->runs[index]->run, session_pace(session, pace));
    if (pace == SLOW_PACE)
        session_say(session, "Pace: slow, %g iterations a second.", SLOW_PACE);
    else
        session_say(session, "Pace: %s.", pace == TS_PACE_MAX ? "full speed" : "watchable");
}

static enum ts_status start_runs(struct view *view, const struct ts_recipe *recipe,
                                 struct ts_error *error)
{
    (void)error;
    session_add_runs(view->session, recipe);
    return TS_OK;
}

static void open_run_form(struct view *view, enum action action)
{
    (void)action;
    static const struct form form = {
        .title = "New run", .groups = 1 << TS_GROUP_MODEL, .submit = start_runs};
    struct ts_recipe recipe = session_recipe(view->session);
    form_open(view, &form, &recipe);
}

static void change_run(struct view *view, enum action action)
{
    struct session *session = view->session;
    size_t index = 0;
    while (session->runs[index] != session->current)
        index++;
    session_show_run(
        session, session->runs[step_round(index, action_direction(action), session->run_count)]);
}

static bool topic_is_hidden(const struct view *view)
{
    for (size_t pane = 0; pane < view_pane_count(view); pane++)
        if (list_hides(&view->lists[pane], &view->session->current->topic))
            return true;
    return false;
}

void change_topic(struct view *view, enum action action)
{
    struct session_run *run = view->session->current;
    size_t count = run->workbook->snapshot->n_topics, tried = 0;
    do
        run->topic = step_round(run->topic, action_direction(action), count);
    while (++tried < count && topic_is_hidden(view));
}

static enum ts_status name_topic(struct view *view, const char *text, struct ts_error *error)
{
    struct session_run *run = view->session->current;
    struct ts_slice trimmed = ts_slice_trim((struct ts_slice){text, strlen(text)});
    struct phrase name = phrase("%.*s", (int)trimmed.length, trimmed.start);
    if (strcmp(name.text, ts_workbook_topic_name(run->workbook, run->topic)) == 0)
        return TS_OK;
    enum ts_status status = ts_workbook_name_topic(run->workbook, run->topic, name.text, error);
    run->unsaved_names |= status == TS_OK;
    return status;
}

void rename_topic(struct view *view, enum action action)
{
    (void)action;
    const struct session_run *run = view->session->current;
    struct phrase label = phrase("Name for topic %zu: ", run->topic + 1);
    prompt_open(view, &(struct prompt){.label = label.text, .accept = name_topic},
                ts_workbook_topic_name(run->workbook, run->topic));
}

const struct binding run_bindings[] = {
    {ACTION_PAUSE, .run = command_run, .hint = "pause", .applies = is_working},
    {ACTION_PAUSE, .run = command_run, .hint = "resume", .applies = is_held},
    {ACTION_PAUSE, .run = say_done, .applies = is_done},
    {ACTION_STEP, .run = command_run, .hint = "step", .applies = is_held},
    {ACTION_STEP, .run = command_run, .applies = is_alive},
    {ACTION_STOP, .run = command_run, .applies = can_stop},
    {ACTION_STOP, .run = say_done, .applies = is_done},
    {ACTION_EXTEND, .run = extend, .hint = "extend", .applies = is_done},
    {ACTION_EXTEND, .run = extend, .applies = is_alive},
    {ACTION_PACE, .run = change_pace, .hint = "pace", .applies = is_working},
    {ACTION_PACE, .run = change_pace, .applies = is_alive},
    {ACTION_TRAIN, .run = open_run_form, .hint = "train", .applies = has_corpus},
    {ACTION_SWEEP, .run = open_sweep, .applies = has_corpus},
    {ACTION_PREVIOUS_RUN, .run = change_run, .hint = "run", .applies = has_several_runs},
    {ACTION_NEXT_RUN, .run = change_run, .applies = has_several_runs},
    {ACTION_PREVIOUS_TOPIC, .run = change_topic, .applies = has_topics},
    {ACTION_NEXT_TOPIC, .run = change_topic, .applies = has_topics},
    {ACTION_RENAME, .run = rename_topic, .applies = has_topics},
    {0},
};
