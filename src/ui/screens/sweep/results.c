/* The sweep's figures for each number of topics, as a table and as plots. */
#include <math.h>

#include "ui/files/sheet.h"
#include "ui/screens/sweep/sweep.h"
#include "ui/widgets/bars.h"
#include "ui/widgets/plot.h"

enum { PERPLEXITY, COHERENCE, DIVERSITY, STABILITY, FIGURE_COUNT };
enum { MODEL_WIDTH = 5, COUNT_WIDTH = 4, FIGURE_WIDTH = 9, PLOT_GAP = 2 };

static const struct {
    const char *heading, *title, *name;
} figures[FIGURE_COUNT] = {
    {"perplex.", "perplexity ↓", "heldout_perplexity"},
    {"coherence", "coherence ↑", "coherence"},
    {"diversity", "diversity ↑", "diversity"},
    {"stability", "stability ↑", "stability"},
};

static size_t setting_count(const struct view *view)
{
    const struct ts_sweeps *results = &view->session->sweep->results;
    return results->count * ts_sweep_groups(results->items[0]);
}

static struct setting setting_at(const struct view *view, size_t index)
{
    const struct ts_sweeps *results = &view->session->sweep->results;
    size_t groups = ts_sweep_groups(results->items[0]);
    index = TS_MIN(index, setting_count(view) - 1);
    return (struct setting){results->items[index / groups], index / groups, index % groups};
}

struct setting selected_setting(const struct view *view)
{
    return setting_at(view, ((const struct sweep_state *)view->state)->selected);
}

static double figure_of(const struct ts_sweep *sweep, size_t group, size_t figure)
{
    struct ts_sweep_point point = ts_sweep_point(sweep, group);
    const double values[] = {point.heldout_perplexity, point.coherence, point.diversity,
                             point.stability};
    return values[figure];
}

/* SIZE_MAX while no group has the figure. */
static size_t best_group(const struct ts_sweep *sweep, size_t figure)
{
    size_t best = SIZE_MAX;
    double highest = -INFINITY;
    for (size_t group = 0; group < ts_sweep_groups(sweep); group++) {
        double score = figure_of(sweep, group, figure) * (figure == PERPLEXITY ? -1 : 1);
        if (score > highest) {
            highest = score;
            best = group;
        }
    }
    return best;
}

static struct phrase figure_text(struct setting setting, size_t figure)
{
    double value = figure_of(setting.sweep, setting.group, figure);
    if (isnan(value))
        return phrase("-");
    return figure == PERPLEXITY ? phrase("%s", format_figure(value).text) : phrase("%.3f", value);
}

static void draw_setting(const struct list_row *row, struct setting setting)
{
    struct ts_sweep_point point = ts_sweep_point(setting.sweep, setting.group);
    struct rect area = row->area;
    draw_text(cut_left(&area, MODEL_WIDTH), style_topic(setting.algo) | STYLE_BOLD,
              setting.sweep->rows->params.algo->title);
    draw_right(column_left(&area, COUNT_WIDTH), row->style, phrase("%u", point.topics).text);
    draw_right(column_left(&area, COUNT_WIDTH + 1), ROLE_DIM,
               phrase("%zu/%zu", point.runs, setting.sweep->seeds).text);
    for (size_t figure = 0; figure < FIGURE_COUNT; figure++)
        draw_right(column_left(&area, FIGURE_WIDTH),
                   best_group(setting.sweep, figure) == setting.group ? ROLE_GOOD | STYLE_UNDERLINE
                                                                      : ROLE_TEXT,
                   figure_text(setting, figure).text);
}

static void draw_table(struct view *view, struct panel *panel)
{
    const struct ts_sweeps *results = &view->session->sweep->results;
    size_t *selected = &((struct sweep_state *)view->state)->selected;
    list_update_scored(panel, setting_count(view), NULL, selected);
    struct rect area = panel->area, headings = cut_top(&area, 1);
    draw_next(&headings, ROLE_DIM, "%*s%-*s%*s %*s", LIST_MARKER_WIDTH, "", MODEL_WIDTH, "model",
              COUNT_WIDTH, "K", COUNT_WIDTH + 1, "seeds");
    for (size_t figure = 0; figure < FIGURE_COUNT; figure++)
        draw_next(&headings, ROLE_DIM, " %*s", FIGURE_WIDTH, figures[figure].heading);
    for (struct list_row row = list_first(panel, area, 1); row.shown; list_next(panel, &row))
        draw_setting(&row, setting_at(view, row.item));
    if (search_is_on(&view->session->filter))
        phrase_add(&panel->title, ", on all documents");
    size_t total = results->count * results->rows, waiting = sweep_runs_waiting(view->session);
    panel->note =
        waiting ? phrase("%zu of %zu runs done", total - waiting, total) : phrase("finished");
}

static void setting_line(struct view *view, size_t index, struct ts_buffer *text)
{
    struct setting setting = setting_at(view, index);
    text_append(text, phrase("%s %u", setting.sweep->rows->params.algo->title,
                             ts_sweep_point(setting.sweep, setting.group).topics)
                          .text);
}

static struct phrase sweep_sentence(struct view *view)
{
    const struct ts_sweep *sweep = selected_setting(view).sweep;
    size_t clearest = best_group(sweep, COHERENCE), fittest = best_group(sweep, PERPLEXITY);
    const struct session_run *current = view->session->current;
    if (sweep_runs_waiting(view->session) && current && current->status.state == TS_RUN_PAUSED)
        return phrase("The sweep waits while run %u is paused. Space resumes it.", current->number);
    if (clearest == SIZE_MAX)
        return phrase("The runs take turns, after any that are already training.");
    struct phrase sentence =
        phrase("%s%s has its best coherence at K = %u",
               sweep_runs_waiting(view->session) ? "So far, " : "", sweep->rows->params.algo->title,
               ts_sweep_point(sweep, clearest).topics);
    if (fittest != SIZE_MAX)
        phrase_add(&sentence, ", and its best perplexity at %u",
                   ts_sweep_point(sweep, fittest).topics);
    phrase_add(&sentence, ".");
    return sentence;
}

static void tabulate_sweep(struct view *view, struct sheet *sheet)
{
    sheet_columns(sheet, "algo,topics,seeds");
    for (size_t figure = 0; figure < FIGURE_COUNT; figure++)
        sheet_columns(sheet, figures[figure].name);
    for (size_t index = 0; index < setting_count(view); index++) {
        struct setting setting = setting_at(view, index);
        struct ts_sweep_point point = ts_sweep_point(setting.sweep, setting.group);
        sheet_text(sheet, setting.sweep->rows->params.algo->name);
        sheet_number(sheet, point.topics);
        sheet_number(sheet, (double)point.runs);
        for (size_t figure = 0; figure < FIGURE_COUNT; figure++)
            sheet_number(sheet, figure_of(setting.sweep, setting.group, figure));
    }
}

const struct pane sweep_table_pane = {
    .name = "Means over the seeds",
    .draw = draw_table,
    .list = SEARCH_LINES,
    .line = setting_line,
    .sentence = sweep_sentence,
    .explain = explain_sweep,
    .tabulate = tabulate_sweep,
};

static struct point figure_point(const struct series *series, size_t group)
{
    return (struct point){ts_sweep_point(series->data, group).topics,
                          figure_of(series->data, group, series->column)};
}

static void draw_figure(struct view *view, struct rect area, size_t figure)
{
    const struct ts_sweeps *results = &view->session->sweep->results;
    struct setting selected = selected_setting(view);
    size_t groups = ts_sweep_groups(selected.sweep);
    struct series series[TS_MAX_LIST];
    bool known = false;
    for (size_t algo = 0; algo < results->count; algo++) {
        series[algo] = (struct series){NULL,
                                       style_topic(algo),
                                       .count = groups,
                                       .at = figure_point,
                                       .data = results->items[algo],
                                       .column = figure};
        known |= best_group(results->items[algo], figure) != SIZE_MAX;
    }
    draw_centred(cut_top(&area, 1), ROLE_TEXT, phrase_of(figures[figure].title).text);
    if (!known && !sweep_runs_waiting(view->session))
        draw_notice(area, figure == STABILITY    ? "It needs two seeds."
                          : figure == PERPLEXITY ? "No run has held-out tokens."
                                                 : "No run finished.");
    draw_plot(area,
              &(struct plot){series, results->count, ts_sweep_point(selected.sweep, 0).topics,
                             ts_sweep_point(selected.sweep, groups - 1).topics, .has_cursor = true,
                             .cursor_x = ts_sweep_point(selected.sweep, selected.group).topics,
                             .readings = READINGS_NOWHERE, .ticks_at_points = true});
}

static void draw_plots(struct view *view, struct panel *panel)
{
    enum { TWO_ROWS_FROM = 16 };
    struct rect area = panel->area, row = {0};
    int rows = area.height >= TWO_ROWS_FROM ? 2 : 1, across = FIGURE_COUNT / rows;
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        if (figure % across == 0)
            row = cut_top(&area, panel->area.height / rows);
        draw_figure(view, cut_left(&row, (panel->area.width + PLOT_GAP) / across - PLOT_GAP),
                    figure);
        cut_left(&row, PLOT_GAP);
    }
}

static void change_setting(struct view *view, enum action action)
{
    struct sweep_state *state = view->state;
    state->selected = action_move(action, state->selected, setting_count(view), 1);
}

static const struct binding plot_bindings[] = {
    {ACTION_LEFT, .run = change_setting, .hint = "K"},
    {ACTION_RIGHT, .run = change_setting},
    {0},
};

const struct pane sweep_plots_pane = {
    .name = "Against the number of topics",
    .draw = draw_plots,
    .bindings = plot_bindings,
    .sentence = sweep_sentence,
    .explain = explain_sweep,
    .tabulate = tabulate_sweep,
};
