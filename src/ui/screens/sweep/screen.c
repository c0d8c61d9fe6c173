/* The Sweep screen, and the form that starts a sweep. */
#include "ui/app.h"
#include "ui/overlays/form.h"
#include "ui/overlays/page.h"
#include "ui/screens/runs/runs.h"
#include "ui/screens/sweep/sweep.h"

enum { TABLE, STABILITY, PLOTS };

size_t selected_sweep_row(const struct view *view)
{
    struct setting setting = selected_setting(view);
    return setting.group * setting.sweep->seeds +
           ((const struct sweep_state *)view->state)->seed % setting.sweep->seeds;
}

static void browse_sweep_run(struct view *view, enum action action)
{
    (void)action;
    struct session_run *run =
        sweep_run(view->session, selected_setting(view).algo, selected_sweep_row(view));
    if (!run) {
        session_say(view->session, "That run has been removed.");
        return;
    }
    if (view->focus == STABILITY && run->workbook &&
        list_item(view_list(view)) < run_snapshot(run)->n_topics)
        run->topic = list_item(view_list(view));
    browse_run(view, run);
}

void explain_sweep(struct view *view, struct page *page)
{
    (void)view;
    page_heading(page, "Stability: higher is better");
    page_text(page, "Whether a topic comes back under other seeds at the same K. One that does not "
                    "may be an accident of the start.");
    page_formula(page, "mean over the other seeds of  cosine(topic, its partner there)");
    page_text(page, "The default SVD start makes seeds agree more than --init random does, so for "
                    "a stricter test set init to random in the form. LSA does not depend on the "
                    "seed.");
    page_heading(page, "Choosing K");
    page_text(page, "Held-out perplexity tends to go on falling as K grows, so look for where its "
                    "fall slows and the other figures turn down, and then read the topics. Each "
                    "figure is a mean over the finished seeds, and the best is highlighted.");
    explain_run_figures(page);
}

static void show_sweep(struct view *view)
{
    struct app *app = view->app;
    if (view->screen != &sweep_screen && app_go(app, &runs_screen))
        app_open(app, &sweep_screen, 0);
}

static enum ts_status start_sweep(struct view *view, const struct ts_recipe *recipe,
                                  struct ts_error *error)
{
    enum ts_status status = session_start_sweep(view->session, recipe, error);
    if (status == TS_OK)
        show_sweep(view);
    return status;
}

/* Numbers of topics on both sides of the current one, and three seeds. */
static enum ts_status suggest_sweep(struct ts_recipe *recipe, struct ts_error *error)
{
    unsigned topics = TS_MIN(TS_MAX(recipe->params.topics, 4), TS_MAX_TOPICS / 2);
    enum ts_status status = ts_recipe_set(
        recipe, "topics",
        phrase("%u,%u,%u,%u", topics / 2, topics, topics * 3 / 2, topics * 2).text, error);
    if (status == TS_OK && recipe->params.holdout == 0)
        status = ts_recipe_set(recipe, "holdout", "", error);
    if (status == TS_OK && ts_algo_uses(recipe->params.algo, "seed"))
        status = ts_recipe_set(recipe, "seed", "1,2,3", error);
    return status;
}

void open_sweep(struct view *view, enum action action)
{
    (void)action;
    static const struct form form = {.title = "Sweep: a run for each algo, topics and seed",
                                     .groups = 1 << TS_GROUP_MODEL,
                                     .submit = start_sweep};
    struct session *session = view->session;
    if (session->sweep && view->screen != &sweep_screen) {
        show_sweep(view);
        return;
    }
    struct ts_recipe recipe = session->sweep ? session->sweep->recipe : session_recipe(session);
    struct ts_error error;
    if (session->sweep || suggest_sweep(&recipe, &error) == TS_OK)
        form_open(view, &form, &recipe);
    else
        session_complain(session, &error);
}

static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    enum { TABLE_WIDTH = 62, AROUND_ROWS = 3 };
    const struct ts_sweeps *results = &view->session->sweep->results;
    int rows = (int)(results->count * ts_sweep_groups(results->items[0])) + AROUND_ROWS;
    if (roomy) {
        areas[STABILITY] = cut_left(&body, TABLE_WIDTH);
        areas[TABLE] = cut_top(&areas[STABILITY], TS_MIN(rows, body.height / 2));
        areas[PLOTS] = body;
    } else {
        areas[TABLE] = cut_top(&body, TS_MIN(rows, body.height * 2 / 5));
        areas[view->focus == STABILITY ? STABILITY : PLOTS] = body;
    }
}

static void change_seed(struct view *view, enum action action)
{
    struct sweep_state *state = view->state;
    state->seed =
        step_round(state->seed, action_direction(action), selected_setting(view).sweep->seeds);
}

static bool is_unfinished(struct view *view)
{
    return sweep_runs_waiting(view->session) > 0;
}

static void stop_sweep(struct view *view, enum action action)
{
    (void)action;
    session_stop_sweep(view->session);
}

static const struct binding bindings[] = {
    {ACTION_OPEN, .run = browse_sweep_run, .hint = "browse"},
    {ACTION_LEFT, .run = change_seed, .hint = "seed"},
    {ACTION_RIGHT, .run = change_seed},
    {ACTION_STOP, .run = stop_sweep, .hint = "stop the sweep", .applies = is_unfinished},
    {ACTION_SWEEP, .run = open_sweep, .hint = "new sweep"},
    {0},
};

const struct screen sweep_screen = {
    .name = "Sweep",
    .needs = NEEDS_CORPUS,
    .panes = {&sweep_table_pane, &stability_pane, &sweep_plots_pane},
    .layout = lay_out,
    .bindings = bindings,
    .state_size = sizeof(struct sweep_state),
};
