/* The Runs screen: every run in a table, their curves, and two of them topic by topic. */
#include <string.h>

#include "ui/app.h"
#include "ui/screens/runs/runs.h"

struct session_run *run_on_side(const struct view *view, enum side side)
{
    const struct session *session = view->session;
    const struct runs_state *state = view->state;
    struct session_run *marked = session_find_run(session, state->marks[side]);
    if (marked)
        return marked;
    const struct session_run *other = side == SIDE_A
                                          ? session_find_run(session, state->marks[SIDE_B])
                                          : run_on_side(view, SIDE_A);
    if ((side == SIDE_B || other) && session->current != other)
        return session->current;
    for (size_t index = 0; index < session->run_count; index++)
        if (session->runs[index] != other)
            return session->runs[index];
    return NULL;
}

struct phrase run_label(const struct session_run *run)
{
    if (run->workbook && *run->workbook->name)
        return phrase("%u %s", run->number, run->workbook->name);
    return phrase("%u %s K%u", run->number, run->params.algo->title, run->params.topics);
}

struct phrase differences(const struct ts_params *params, const struct ts_params *other,
                          enum difference_form form)
{
    struct ts_recipe recipe, other_recipe;
    ts_recipe_init(&recipe, TS_FOR_OPEN);
    other_recipe = recipe;
    ts_recipe_set_params(&recipe, params);
    ts_recipe_set_params(&other_recipe, other);
    struct phrase list = {""};
    for (const struct ts_option *option = ts_options; option->name; option++) {
        bool is_length = strcmp(option->name, "iterations") == 0;
        if (option->group != TS_GROUP_MODEL || !ts_option_fits(option, params->algo) ||
            !ts_option_fits(option, other->algo) || (is_length && params->algo != other->algo) ||
            (form == BY_VALUE && (is_length || ts_option_takes_list(option))))
            continue;
        char value[TS_VALUE_SIZE], other_value[TS_VALUE_SIZE];
        ts_option_format(option, &recipe, value);
        ts_option_format(option, &other_recipe, other_value);
        if (strcmp(value, other_value) == 0)
            continue;
        phrase_add(&list, "%s%s%s", *list.text ? ", " : "", form == BY_NAME ? "--" : "",
                   option->name);
        if (form == BY_VALUE)
            phrase_add(&list, " %s", *value ? value : "automatic");
    }
    return list;
}

void browse_run(struct view *view, struct session_run *run)
{
    session_show_run(view->session, run);
    app_go(view->app, &topics_screen);
}

static enum ts_status measure_run(struct answer *answer, struct ts_task *task)
{
    answer->result = ts_arena_alloc(&answer->arena, 1, sizeof(struct ts_quality));
    return answer->result
               ? ts_quality_measure(answer->question.snapshot, answer->result, NULL, task)
               : ts_fail_memory(&task->error);
}

/* A few at a time, and each run keeps its figures, since a sweep leaves many runs. */
static void measure_runs(struct view *view)
{
    enum { AT_ONCE = 4 };
    const struct session *session = view->session;
    for (size_t index = 0, asked = 0; index < session->run_count && asked < AT_ONCE; index++) {
        struct session_run *run = session->runs[index];
        if (!run->workbook || run->measured_edition == run->edition)
            continue;
        const struct answer *answer =
            view_ask(view, (struct question){measure_run, run, .snapshot = run_snapshot(run)});
        if (answer)
            run->quality = *(const struct ts_quality *)answer->result;
        if (answer && answer->question.snapshot == run_snapshot(run))
            run->measured_edition = run->edition;
        else
            asked++;
    }
}

/* The selected row is the session's current run, so the keys that act on a run act on it. */
static void update(struct view *view)
{
    struct runs_state *state = view->state;
    struct session *session = view->session;
    if (state->selected != state->shown && state->selected < session->run_count)
        session->current = session->runs[state->selected];
    for (size_t index = 0; index < session->run_count; index++)
        if (session->runs[index] == session->current)
            state->selected = state->shown = index;
    measure_runs(view);
}

static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    enum { AROUND_ROWS = 3, LEAST_PLOT = 11 };
    areas[RUNS_TABLE] =
        cut_top(&body, clamp((int)view->session->run_count, 2, body.height * 2 / 5 - AROUND_ROWS) +
                           AROUND_ROWS);
    if (!roomy) {
        areas[view->focus == RUNS_TABLE ? RUNS_PAIRS : view->focus] = body;
        return;
    }
    size_t pairs = 0;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        if (run_on_side(view, side))
            pairs = TS_MAX(pairs, run_on_side(view, side)->params.topics);
    int most = TS_MIN(body.height - LEAST_PLOT, body.height * 3 / 5);
    areas[RUNS_PAIRS] = cut_top(&body, clamp((int)pairs + AROUND_ROWS, 2 * AROUND_ROWS, most));
    areas[RUNS_CURVES] = cut_left(&body, body.width * 11 / 20);
    areas[RUNS_WORDS] = body;
}

static const struct binding bindings[] = {
    {ACTION_SWEEP, .run = open_sweep, .hint = "sweep"},
    {ACTION_AXES, .run = change_time_axis},
    {0},
};

const struct screen runs_screen = {
    .name = "Runs",
    .needs = NEEDS_CORPUS,
    .panes = {&run_table_pane, &pairs_pane, &run_curves_pane, &pair_words_pane},
    .layout = lay_out,
    .bindings = bindings,
    .state_size = sizeof(struct runs_state),
    .update = update,
};
