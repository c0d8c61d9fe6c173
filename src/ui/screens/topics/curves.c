/* The two plots of training: likelihood, or a solver's residual; and perplexity. */
#include <math.h>

#include "store/scores.h"
#include "topicscope/quality.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/parts.h"
#include "ui/screens/topics/panes.h"
#include "ui/widgets/bars.h"
#include "ui/widgets/plot.h"

enum { CURSOR_STEPS = 50 };

static struct point trace_point(const struct series *series, size_t index)
{
    const struct ts_trace_row *row = &((const struct ts_snapshot *)series->data)->trace[index];
    return (struct point){row->iteration, ts_score_at(&row->scores, series->column)};
}

struct series trace_series(const struct ts_snapshot *snapshot, size_t score, const char *label,
                           unsigned style)
{
    return (struct series){
        label,          style, .count = snapshot->trace_count, .at = trace_point, .data = snapshot,
        .column = score};
}

static struct point unigram_point(const struct series *series, size_t index)
{
    (void)index;
    return (struct point){0, ((const struct ts_snapshot *)series->data)->unigram_perplexity};
}

/* The trace row under the cursor, or the last; NULL while there is none. */
static const struct ts_trace_row *row_in_view(const struct view *view)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    const struct curves_state *state = view->state;
    if (snapshot->trace_count == 0)
        return NULL;
    return &snapshot->trace[state->has_cursor ? TS_MIN(state->row, snapshot->trace_count - 1)
                                              : snapshot->trace_count - 1];
}

/* The axis spans the whole run, unless that may end early: then it doubles as the run grows. */
static double last_iteration(const struct session_run *run)
{
    enum { FIRST_SPAN = 10 };
    const struct ts_snapshot *snapshot = run->workbook->snapshot;
    unsigned planned = TS_MAX(run->status.iterations, snapshot->iteration), span = FIRST_SPAN;
    if (run->status.state == TS_RUN_DONE)
        return snapshot->iteration;
    while (span < snapshot->iteration)
        span *= 2;
    return snapshot->params.algo->samples ? planned : TS_MIN(span, planned);
}

/* The first iterations change so much that they flatten the rest; the dial leaves them out. */
static const double skipped_parts[] = {0, 0.05, 0.2, 0.5, 0.8};

double skipped_part(int skip)
{
    return skipped_parts[skip];
}

void turn_skip(int *skip, enum action action)
{
    *skip = clamp(*skip + action_direction(action), 0, TS_COUNT(skipped_parts) - 1);
}

static void turn_dial(struct view *view, enum action action)
{
    turn_skip(&((struct curves_state *)view->state)->skip, action);
}

static void draw_trace(struct view *view, struct rect area, const struct series *series,
                       size_t count, bool logarithmic)
{
    const struct ts_trace_row *row = row_in_view(view);
    if (!row) {
        draw_notice(area, "The curve starts after the first iteration.");
        return;
    }
    const struct curves_state *state = view->state;
    double first = floor(skipped_parts[state->skip] * session_snapshot(view->session)->iteration);
    draw_plot(area, &(struct plot){series, count, first, last_iteration(view->session->current),
                                   logarithmic, state->has_cursor, row->iteration,
                                   .steep_start = !logarithmic,
                                   .mark_x = session_snapshot(view->session)->warmup});
}

static void draw_fit(struct view *view, struct panel *panel)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    const struct ts_algo *algo = snapshot->params.algo;
    size_t score = !algo->probabilistic ? SCORE(residual)
                   : algo->samples      ? SCORE(joint_log_likelihood)
                                        : SCORE(log_likelihood);
    struct series curve = trace_series(snapshot, score, NULL, ROLE_CURVE);
    panel->title =
        phrase("%s", algo->probabilistic ? "Log-likelihood per token" : "Solver residual");
    panel->note = phrase("%s", algo->probabilistic ? "higher is better"
                                                   : "LSA has no likelihood: i says why");
    if (snapshot->warmup)
        panel->note = phrase("warm-up to %u · %s", snapshot->warmup, panel->note.text);
    draw_trace(view, panel->area, &curve, 1, !algo->probabilistic);
}

static void draw_perplexity(struct view *view, struct panel *panel)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    if (is_signed_model(snapshot)) {
        draw_spectrum(view, panel);
        return;
    }
    struct series curves[] = {
        {"unigram", ROLE_DIM, true, 1, unigram_point, .data = snapshot},
        trace_series(snapshot, SCORE(perplexity), "training", ROLE_CURVE),
        trace_series(snapshot, SCORE(heldout_perplexity), "held-out", ROLE_SECOND_CURVE),
    };
    if (snapshot->params.holdout > 0)
        phrase_add(&panel->title, ", %g%% held out", 100 * snapshot->params.holdout);
    panel->note =
        phrase("unigram %s · lower is better", format_figure(snapshot->unigram_perplexity).text);
    draw_trace(view, panel->area, curves, TS_COUNT(curves), false);
}

struct phrase trend_sentence(const struct ts_snapshot *snapshot)
{
    struct ts_trend trend = ts_trend_of(snapshot);
    if (snapshot->iteration < snapshot->warmup)
        return phrase("Warming up until iteration %u.", snapshot->warmup);
    if (snapshot->converged && trend.state != TS_TREND_PAST_BEST)
        return phrase("It converged after %u iterations.", snapshot->iteration);
    if (trend.state == TS_TREND_UNKNOWN)
        return phrase("%s", "");
    if (trend.state == TS_TREND_PAST_BEST)
        return phrase("The %s was lowest at iteration %u: it is overfitting.", trend.measure,
                      trend.best_iteration);
    if (trend.state == TS_TREND_LEVEL)
        return phrase("The %s has levelled off.", trend.measure);
    return phrase("The %s fell %s in %u iterations.", trend.measure,
                  format_share(fabs(trend.change)).text, trend.iterations);
}

static struct phrase curves_sentence(struct view *view)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    const struct ts_trace_row *row = row_in_view(view);
    if (!row)
        return phrase("%s", "");
    const struct ts_scores *scores = &row->scores;
    struct phrase sentence = phrase("Iteration %u: ", row->iteration);
    if (is_signed_model(snapshot))
        phrase_add(&sentence, "residual %s, %s captured. LSA fits squares, not probabilities",
                   format_figure(scores->residual).text, format_share(scores->captured).text);
    else
        phrase_add(&sentence, "log-likelihood %s, perplexity %s",
                   format_figure(snapshot->params.algo->samples ? scores->joint_log_likelihood
                                                                : scores->log_likelihood)
                       .text,
                   format_figure(scores->perplexity).text);
    if (!isnan(scores->heldout_perplexity))
        phrase_add(&sentence, ", held-out %s", format_figure(scores->heldout_perplexity).text);
    phrase_add(&sentence, ". %s", trend_sentence(snapshot).text);
    return sentence;
}

static void explain_curves(struct view *view, struct page *page)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    if (is_signed_model(snapshot)) {
        explain_svd(page);
        return;
    }
    page_heading(page, "Log-likelihood per token");
    if (snapshot->params.algo->samples) {
        page_text(page,
                  "How probable the N training tokens and their present topics z are together. "
                  "A sampler never stops moving, so the curve levels off and then wobbles.");
        page_formula(page, "log P(w, z) / N");
    } else {
        page_text(page, "How probable the training tokens are.%s",
                  ts_algo_uses(snapshot->params.algo, "temper") ? " Untempered EM never lowers it."
                                                                : "");
        page_formula(page, "mean over tokens of  log Σ P(k|d) P(w|k)");
    }
    page_text(page, "A start that would flatten the rest lies off the axis, and \"from\" gives its "
                    "value. g shows it.");
    if (snapshot->warmup) {
        page_heading(page, "Warm-up, until iteration %u", snapshot->warmup);
        page_text(page, "The priors start high and fall to their real values by the dotted line. "
                        "Held-out perplexity may rise meanwhile; that is not overfitting.");
    }
    page_heading(page, "Perplexity");
    page_text(page, "The model is as unsure of each token as if it chose among this many equally "
                    "likely words.");
    page_formula(page, "exp(−mean over tokens of  log Σ P(k|d) P(w|k))");
    page_heading(page, "Held-out and unigram");
    page_text(page,
              "Held-out tokens are hidden from training, so their perplexity rises when a model "
              "overfits.%s "
              "Word frequencies alone, the unigram baseline, score %s.",
              snapshot->params.holdout > 0 ? "" : " This run has none; set holdout in the t form.",
              format_figure(snapshot->unigram_perplexity).text);
}

static void tabulate_trace(struct view *view, struct sheet *sheet)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    sheet_column(sheet, "iteration");
    for (size_t score = 0; score < TS_SCORE_COUNT; score++)
        sheet_column(sheet, ts_score_fields[score].name);
    for (size_t index = 0; index < snapshot->trace_count; index++) {
        const struct ts_trace_row *row = &snapshot->trace[index];
        sheet_number(sheet, row->iteration);
        for (size_t score = 0; score < TS_SCORE_COUNT; score++)
            sheet_number(sheet, ts_score_at(&row->scores, ts_score_fields[score].offset));
    }
}

static void tabulate_second(struct view *view, struct sheet *sheet)
{
    (has_poles(view) ? tabulate_spectrum : tabulate_trace)(view, sheet);
}

static bool has_trace(struct view *view)
{
    return row_in_view(view);
}

static bool has_cursor(struct view *view)
{
    return has_trace(view) && ((const struct curves_state *)view->state)->has_cursor;
}

/* Past the last row, the cursor goes away and the figures follow the run again. */
static void move_cursor(struct view *view, enum action action)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    struct curves_state *state = view->state;
    size_t count = snapshot->trace_count, stride = ts_divide_up(count, CURSOR_STEPS);
    enum action move = action == ACTION_LEFT    ? ACTION_PAGE_UP
                       : action == ACTION_RIGHT ? ACTION_PAGE_DOWN
                       : action == ACTION_BACK  ? ACTION_LAST
                                                : action;
    state->row = action_move(move, row_in_view(view) - snapshot->trace, count, stride);
    state->has_cursor = state->row + 1 < count;
}

static const struct binding bindings[] = {
    {ACTION_LEFT, .run = move_cursor, .hint = "read the curve", .applies = has_trace},
    {ACTION_RIGHT, .run = move_cursor, .applies = has_trace},
    {ACTION_FIRST, .run = move_cursor, .applies = has_trace},
    {ACTION_LAST, .run = move_cursor, .applies = has_trace},
    {ACTION_DIAL_DOWN, .run = turn_dial, .hint = "skip the start"},
    {ACTION_DIAL_UP, .run = turn_dial},
    {ACTION_BACK, .run = move_cursor, .applies = has_cursor},
    {0},
};

const struct pane fit_pane = {
    .name = "Training",
    .draw = draw_fit,
    .bindings = bindings,
    .sentence = curves_sentence,
    .explain = explain_curves,
    .tabulate = tabulate_trace,
};

const struct pane perplexity_pane = {
    .name = "Perplexity",
    .draw = draw_perplexity,
    .bindings = bindings,
    .sentence = curves_sentence,
    .explain = explain_curves,
    .tabulate = tabulate_second,
};
