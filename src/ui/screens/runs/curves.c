/* The training curves of the runs that compare with the selected one, overlaid. */
#include <math.h>

#include "base/text.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/parts.h"
#include "ui/screens/runs/runs.h"
#include "ui/screens/topics/panes.h"

enum { MAX_CURVES = 6 };

enum measure { HELD_OUT, TRAINING, CAPTURED };

static const struct {
    const char *title, *name;
    size_t score;
} measures[] = {
    {"Held-out perplexity", "heldout_perplexity", SCORE(heldout_perplexity)},
    {"Training perplexity", "perplexity", SCORE(perplexity)},
    {"Share of ‖X‖² captured", "captured", SCORE(captured)},
};

struct curves {
    enum measure measure;
    const struct session_run *runs[MAX_CURVES]; /* the most wanted first */
    size_t count, more;                         /* `more` would compare, but there is no room */
    size_t left_out;
    const struct session_run *example; /* the first that is left out, and why */
    const char *obstacle;
};

static const char *obstacle_between(const struct ts_snapshot *standard,
                                    const struct ts_snapshot *other)
{
    if (!is_signed_model(standard))
        return ts_perplexity_obstacle(standard, other);
    if (!is_signed_model(other))
        return "only LSA has this measure";
    if (standard->corpus != other->corpus)
        return "the vocabularies differ";
    return standard->params.weighting == other->params.weighting ? NULL : "the weightings differ";
}

static void offer(const struct view *view, struct curves *curves, const struct session_run *run)
{
    if (!run || !run->workbook)
        return;
    const char *obstacle = obstacle_between(session_snapshot(view->session), run_snapshot(run));
    if (!obstacle && run->reopened && ((const struct runs_state *)view->state)->by_time)
        obstacle = "a model file keeps no times";
    if (obstacle) {
        if (curves->left_out++ == 0) {
            curves->example = run;
            curves->obstacle = obstacle;
        }
    } else if (curves->count < MAX_CURVES) {
        curves->runs[curves->count++] = run;
    } else {
        curves->more++;
    }
}

static struct curves choose_curves(const struct view *view)
{
    const struct session *session = view->session;
    const struct ts_snapshot *standard = session_snapshot(session);
    struct curves curves = {0};
    if (!standard)
        return curves;
    bool training = ((const struct runs_state *)view->state)->training;
    curves.measure = is_signed_model(standard)                   ? CAPTURED
                     : training || standard->params.holdout == 0 ? TRAINING
                                                                 : HELD_OUT;
    const struct session_run *first = run_on_side(view, SIDE_A),
                             *second = run_on_side(view, SIDE_B);
    offer(view, &curves, session->current);
    offer(view, &curves, first == session->current ? NULL : first);
    offer(view, &curves, second == session->current ? NULL : second);
    for (size_t index = 0; index < session->run_count; index++) {
        const struct session_run *run = session->runs[index];
        if (run != session->current && run != first && run != second)
            offer(view, &curves, run);
    }
    return curves;
}

static struct point timed_point(const struct series *series, size_t index)
{
    const struct session_run *run = series->data;
    struct series trace = trace_series(run_snapshot(run), series->column, NULL, 0);
    struct point point = trace.at(&trace, index);
    point.x = run->status.setup_seconds + timeline_seconds(&run->timeline, (unsigned)point.x);
    return point;
}

static struct series series_of(const struct session_run *run, enum measure measure, bool by_time)
{
    struct series series =
        trace_series(run_snapshot(run), measures[measure].score, NULL, style_run(run));
    if (by_time) {
        series.at = timed_point;
        series.data = run;
    }
    return series;
}

static struct phrase omissions(const struct curves *curves)
{
    if (curves->left_out > 1)
        return phrase("not run %u and %zu more: %s", curves->example->number, curves->left_out - 1,
                      curves->obstacle);
    if (curves->left_out)
        return phrase("not run %u: %s", curves->example->number, curves->obstacle);
    if (curves->more)
        return phrase("%zu of %zu runs", curves->count, curves->count + curves->more);
    return phrase("%s is better", curves->measure == CAPTURED ? "higher" : "lower");
}

static void draw_curves(struct view *view, struct panel *panel)
{
    const struct runs_state *state = view->state;
    struct curves curves = choose_curves(view);
    if (!session_snapshot(view->session)) {
        draw_notice(panel->area, "Select a run that has begun training.");
        return;
    }
    struct series series[MAX_CURVES];
    struct phrase labels[MAX_CURVES];
    struct plot plot = {series, .count = curves.count, .steep_start = true,
                        .readings = READINGS_IN_MARGIN};
    for (size_t index = 0; index < curves.count; index++) {
        struct series *curve = &series[curves.count - 1 - index];
        *curve = series_of(curves.runs[index], curves.measure, state->by_time);
        labels[index] = phrase("#%s", run_label(curves.runs[index]).text);
        curve->label = labels[index].text;
        if (curve->count)
            plot.x_most = fmax(plot.x_most, curve->at(curve, curve->count - 1).x);
    }
    plot.x_least = skipped_part(state->skip) * plot.x_most;
    plot.mark_x = state->by_time ? 0 : session_snapshot(view->session)->warmup;
    draw_plot(panel->area, &plot);
    panel->title = phrase("%s, by %s", phrase_of(measures[curves.measure].title).text,
                          state->by_time ? "seconds" : "iteration");
    panel->note = omissions(&curves);
}

static struct phrase curves_sentence(struct view *view)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    if (!snapshot)
        return phrase("%s", "");
    struct curves curves = choose_curves(view);
    return phrase("The plot holds %zu run%s that can be compared with run %u. %s", curves.count,
                  ts_plural(curves.count), view->session->current->number,
                  trend_sentence(snapshot).text);
}

static void explain_curves(struct view *view, struct page *page)
{
    (void)view;
    page_heading(page, "Which runs are drawn");
    page_text(page,
              "The selected run, on top, and up to %d that measure the same thing on the same "
              "tokens: A, B and then the earliest. The pane's note says why one is left out.",
              MAX_CURVES - 1);
    page_heading(page, "Perplexity");
    page_text(page,
              "The model is as unsure of each token as if it chose among this many words. "
              "Training perplexity favours the model with more freedom, so choose by the "
              "held-out one. It may rise during LDA's warm-up, which ends at the dotted line.");
    page_formula(page, "exp(−mean over tokens of  log Σ P(k|d) P(w|k))");
    page_heading(page, "For LSA");
    page_text(page, "The part of the weighted counts X that the components rebuild.");
    page_formula(page, "Σ σ² / ‖X‖²");
    page_heading(page, "Iterations or seconds");
    page_text(page, "Algorithms do different amounts of work in an iteration, so v plots by time. "
                    "It includes setting up, and leaves out pauses and pacing. The clock is read "
                    "at each frame, and the iterations between are spaced evenly.");
}

static void tabulate_curves(struct view *view, struct sheet *sheet)
{
    struct curves curves = choose_curves(view);
    sheet_columns(sheet, phrase("run,iteration,seconds,%s", measures[curves.measure].name).text);
    for (size_t curve = 0; curve < curves.count; curve++) {
        const struct session_run *run = curves.runs[curve];
        struct series series = series_of(run, curves.measure, true);
        for (size_t index = 0; index < series.count; index++) {
            struct point point = series.at(&series, index);
            sheet_number(sheet, run->number);
            sheet_number(sheet, run_snapshot(run)->trace[index].iteration);
            sheet_number(sheet, run->reopened ? NAN : point.x);
            sheet_number(sheet, point.y);
        }
    }
}

void change_time_axis(struct view *view, enum action action)
{
    (void)action;
    struct runs_state *state = view->state;
    state->by_time = !state->by_time;
    if (rect_is_empty(view->areas[RUNS_CURVES]))
        view->focus = RUNS_CURVES;
}

static void change_measure(struct view *view, enum action action)
{
    (void)action;
    struct runs_state *state = view->state;
    state->training = !state->training;
}

static bool has_both_measures(struct view *view)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    return snapshot && !isnan(snapshot->scores.heldout_perplexity);
}

static void turn_dial(struct view *view, enum action action)
{
    turn_skip(&((struct runs_state *)view->state)->skip, action);
}

static const struct binding bindings[] = {
    {ACTION_AXES, .run = change_time_axis, .hint = "iteration/time"},
    {ACTION_SORT, .run = change_measure, .hint = "held-out/training", .applies = has_both_measures},
    {ACTION_DIAL_DOWN, .run = turn_dial, .hint = "skip the start"},
    {ACTION_DIAL_UP, .run = turn_dial},
    {0},
};

const struct pane run_curves_pane = {
    .name = "Curves",
    .draw = draw_curves,
    .bindings = bindings,
    .sentence = curves_sentence,
    .explain = explain_curves,
    .tabulate = tabulate_curves,
};
