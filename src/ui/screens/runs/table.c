/* The table of runs. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "ui/files/sheet.h"
#include "ui/header.h"
#include "ui/overlays/confirm.h"
#include "ui/overlays/page.h"
#include "ui/overlays/prompt.h"
#include "ui/screens/runs/runs.h"
#include "ui/widgets/bars.h"

enum { TOPICS, SEED, ITERATIONS, PERPLEXITY, COHERENCE, DIVERSITY, SECONDS, FIGURE_COUNT };
enum { NUMBER_WIDTH = 3, MODEL_WIDTH = 5, MAX_NAME = 16, WIDE = 100 };

/* A list's `sort` is 0 for run number, else 1 + the figure. */
static const struct {
    const char *heading, *name;
    int width;
    bool highest_first, needs_width;
} figures[FIGURE_COUNT] = {
    {"K", "topics", .width = 4},
    {"seed", "seed", 5, .needs_width = true},
    {"iterations", "iterations", .width = 10},
    {"perplexity ↓", "heldout_perplexity", .width = 13},
    {"coherence ↑", "coherence", 12, .highest_first = true},
    {"diversity ↑", "diversity", 12, .highest_first = true, .needs_width = true},
    {"time", "seconds", 7, .needs_width = true},
};

static double figure_of(const struct session_run *run, int figure)
{
    const struct ts_snapshot *snapshot = run_snapshot(run);
    const double values[FIGURE_COUNT] = {
        snapshot ? (double)snapshot->n_topics : run->params.topics,
        ts_algo_uses(run->params.algo, "seed") ? (double)run->params.seed : NAN,
        snapshot ? (double)snapshot->iteration : NAN,
        snapshot ? snapshot->scores.heldout_perplexity : NAN,
        run->quality.mean.coherence,
        run->quality.diversity,
        snapshot && !run->reopened ? run->status.setup_seconds + run->status.train_seconds : NAN,
    };
    return values[figure];
}

/* Why the run's perplexity does not compare with the selected run's, or else the first one's. */
static const char *obstacle_for(const struct session *session, const struct session_run *run)
{
    const struct session_run *standard = session->current;
    if (isnan(figure_of(run, PERPLEXITY)))
        return NULL;
    for (size_t index = 0; isnan(figure_of(standard, PERPLEXITY)); index++)
        standard = session->runs[index];
    return ts_perplexity_obstacle(run_snapshot(standard), run_snapshot(run));
}

static struct phrase figure_text(const struct session_run *run, int figure)
{
    double value = figure_of(run, figure);
    if (isnan(value))
        return phrase("%s", run->workbook ? "n/a" : "");
    if (figure == SEED)
        return phrase("%llu", (unsigned long long)run->params.seed);
    if (figure == ITERATIONS && run->params.algo->probabilistic && run->status.state != TS_RUN_DONE)
        return phrase("%.0f/%u", value, run->status.iterations);
    if (figure == PERPLEXITY)
        return phrase("%s", format_figure(value).text);
    if (figure == SECONDS)
        return phrase("%s", text_duration(value).text);
    return phrase("%.*f", figure == COHERENCE ? 3 : figure == DIVERSITY ? 2 : 0, value);
}

static const char *name_of(const struct session_run *run)
{
    return run->workbook ? run->workbook->name : "";
}

/* Its state, and the settings that tell it from the first run of its algorithm. */
static struct phrase remarks_on(const struct session *session, const struct session_run *run)
{
    struct phrase remarks = phrase("%s", run_state_name(run));
    if (*run->path && !run->unsaved_names && run->saved_seconds == run->status.train_seconds)
        phrase_add(&remarks, ", saved");
    if (run->workbook && ts_trend_of(run_snapshot(run)).state == TS_TREND_PAST_BEST)
        phrase_add(&remarks, ", past its best");
    struct session_run *const *first = session->runs;
    while ((*first)->params.algo != run->params.algo)
        first++;
    struct phrase settings = differences(&run->params, &(*first)->params, BY_VALUE);
    if (*settings.text)
        phrase_add(&remarks, " · %s", settings.text);
    return remarks;
}

struct cells {
    struct rect mark, number, name, model, figures[FIGURE_COUNT], remarks;
};

static struct cells cells_of(struct rect row, int name_width, int sort)
{
    struct cells cells = {0};
    bool wide = row.width >= WIDE;
    cells.mark = column_left(&row, 1);
    cells.number = column_left(&row, NUMBER_WIDTH);
    if (name_width)
        cells.name = column_left(&row, name_width);
    cells.model = column_left(&row, MODEL_WIDTH);
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        if (wide || !figures[figure].needs_width || sort == figure + 1)
            cells.figures[figure] = column_left(&row, figures[figure].width);
    cut_left(&row, 1);
    cells.remarks = row;
    return cells;
}

static void draw_headings(struct cells cells, int sort)
{
    draw_right(cells.number, ROLE_DIM, "run");
    draw_text(cells.model, ROLE_DIM, "model");
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        draw_right(cells.figures[figure],
                   sort == figure + 1 ? ROLE_TEXT | STYLE_UNDERLINE : ROLE_DIM,
                   phrase_of(figures[figure].heading).text);
    draw_text(cells.remarks, ROLE_DIM, "state");
}

static void draw_run(struct view *view, struct panel *panel, const struct list_row *row,
                     struct cells cells)
{
    const struct runs_state *state = view->state;
    const struct session_run *run = view->session->runs[row->item];
    for (enum side side = 0; side < SIDE_COUNT && view->session->run_count > 1; side++)
        if (run == run_on_side(view, side))
            draw_next(&cells.mark, state->marks[side] == run->number ? ROLE_KEY : ROLE_DIM, "%c",
                      (state->marks[side] == run->number ? 'A' : 'a') + side);
    draw_right(cells.number, style_run(run) | STYLE_BOLD, phrase("%u", run->number).text);
    draw_text(cells.name, style_run(run) | STYLE_BOLD, name_of(run));
    draw_text(cells.model, row->style, run->params.algo->title);
    const char *obstacle = obstacle_for(view->session, run);
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        if (figure == PERPLEXITY && obstacle)
            draw_right(cells.figures[figure], ROLE_DIM,
                       phrase("(%s)", figure_text(run, figure).text).text);
        else
            draw_right(cells.figures[figure], row->style, figure_text(run, figure).text);
    if (obstacle)
        panel->note = phrase("( ) does not compare: %s", obstacle);
    draw_text(cells.remarks,
              run->status.state == TS_RUN_FAILED ? ROLE_ERROR
              : run_is_working(run)              ? ROLE_GOOD
                                                 : ROLE_DIM,
              remarks_on(view->session, run).text);
}

static double sort_score(struct view *view, size_t index)
{
    int figure = view->lists[RUNS_TABLE].sort - 1;
    double value = figure_of(view->session->runs[index], figure);
    return figures[figure].highest_first ? value : -value;
}

static void draw_table(struct view *view, struct panel *panel)
{
    const struct session *session = view->session;
    int sort = panel->list->sort, name_width = 0;
    list_update_scored(panel, session->run_count, sort ? sort_score : NULL,
                       &((struct runs_state *)view->state)->selected);
    if (session->run_count == 0) {
        draw_notice(panel->area, "There is no run. Press t to start one, or K for a sweep.");
        return;
    }
    for (size_t index = 0; index < session->run_count; index++)
        name_width = clamp(text_width(name_of(session->runs[index])), name_width, MAX_NAME);
    if (search_is_on(&session->filter))
        panel->title = phrase("Runs, measured on all documents");
    struct rect area = panel->area, headings = cut_top(&area, 1);
    cut_left(&headings, LIST_MARKER_WIDTH);
    draw_headings(cells_of(headings, name_width, sort), sort);
    for (struct list_row row = list_first(panel, area, 1); row.shown; list_next(panel, &row))
        draw_run(view, panel, &row, cells_of(row.area, name_width, sort));
}

static void run_line(struct view *view, size_t index, struct ts_buffer *text)
{
    if (index >= view->session->run_count)
        return;
    const struct session_run *run = view->session->runs[index];
    text_append(text, phrase("%u %s %s K%u %s", run->number, name_of(run), run->params.algo->title,
                             run->params.topics, remarks_on(view->session, run).text)
                          .text);
}

static struct phrase run_sentence(struct view *view)
{
    const struct session_run *run = view->session->current;
    if (run && run->status.state == TS_RUN_FAILED)
        return phrase("Run %u failed: %s", run->number, run->status.error.message);
    return pairing_sentence(view);
}

void explain_run_figures(struct page *page)
{
    page_heading(page, "Perplexity: lower is better");
    page_text(page, "How unsure the model is of the held-out tokens. It is n/a for LSA and for a "
                    "run with none held out, and in brackets if the vocabulary or the held-out "
                    "tokens differ from the selected run's.");
    page_formula(page, "exp(−mean over held-out tokens of  log Σ P(k|d) P(w|k))");
    page_heading(page, "Coherence: higher is better");
    page_text(page, "Whether each topic's top %d words turn up in the same documents.",
              TS_COHERENCE_WORDS);
    page_formula(page, "mean over topics and pairs of  log(P(a,b) / (P(a) P(b))) / −log P(a,b)");
    page_heading(page, "Diversity: higher is better");
    page_text(page, "It falls when topics repeat each other's words.");
    page_formula(page, "distinct words among every topic's top %d / words listed",
                 TS_DIVERSITY_WORDS);
}

static void explain_runs(struct view *view, struct page *page)
{
    (void)view;
    explain_run_figures(page);
    page_heading(page, "Time");
    page_text(page, "Setting up and training, without pauses and pacing. Runs that train side by "
                    "side slow each other. A model file keeps no time.");
    page_heading(page, "A and B");
    page_text(page, "The two runs whose topics are paired. m fixes them; until then, a and b show "
                    "which are used.");
}

static void tabulate_runs(struct view *view, struct sheet *sheet)
{
    const struct list *list = view_list(view);
    sheet_columns(sheet, "run,name,algo");
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        sheet_columns(sheet, figures[figure].name);
    sheet_columns(sheet, "state");
    for (size_t place = 0; place < list->count; place++) {
        const struct session_run *run = view->session->runs[list->items[place]];
        sheet_number(sheet, run->number);
        sheet_text(sheet, name_of(run));
        sheet_text(sheet, run->params.algo->name);
        for (int figure = 0; figure < FIGURE_COUNT; figure++)
            sheet_number(sheet, figure_of(run, figure));
        sheet_text(sheet, remarks_on(view->session, run).text);
    }
}

/* Takes the run's mark off; else gives it A if that is free, or else B. */
static void mark(struct view *view, enum action action)
{
    (void)action;
    unsigned *marks = ((struct runs_state *)view->state)->marks;
    unsigned number = view->session->current->number;
    if (marks[SIDE_A] == number || marks[SIDE_B] == number)
        marks[marks[SIDE_A] == number ? SIDE_A : SIDE_B] = 0;
    else
        marks[session_find_run(view->session, marks[SIDE_A]) ? SIDE_B : SIDE_A] = number;
}

static enum ts_status accept_name(struct view *view, const char *text, struct ts_error *error)
{
    struct session_run *run = view->session->current;
    struct ts_slice name = ts_slice_trim((struct ts_slice){text, strlen(text)});
    if (name.length >= sizeof run->workbook->name)
        return ts_fail(error, TS_MISUSE, "a name can have at most %zu bytes",
                       sizeof run->workbook->name - 1);
    struct phrase trimmed = phrase("%.*s", (int)name.length, name.start);
    run->unsaved_names |= strcmp(trimmed.text, run->workbook->name) != 0;
    memcpy(run->workbook->name, trimmed.text, name.length + 1);
    return TS_OK;
}

static void rename_run(struct view *view, enum action action)
{
    (void)action;
    const struct session_run *run = view->session->current;
    struct phrase label = phrase("Name for run %u: ", run->number);
    prompt_open(view, &(struct prompt){.label = label.text, .accept = accept_name}, name_of(run));
}

static void remove_run(struct view *view)
{
    struct session *session = view->session;
    size_t place = ((struct runs_state *)view->state)->selected;
    session_remove_run(session, session->current);
    if (place < session->run_count)
        session->current = session->runs[place];
}

static void ask_to_remove(struct view *view, enum action action)
{
    (void)action;
    const struct session_run *run = view->session->current;
    confirm_open(view,
                 phrase("Remove run %s%s?", run_label(run).text,
                        run_is_at_risk(run) ? ", which is not saved" : "")
                     .text,
                 remove_run);
}

static void browse(struct view *view, enum action action)
{
    (void)action;
    browse_run(view, view->session->current);
}

/* Unlike showing a run elsewhere, this leaves one that is waiting in the queue. */
static void select_run(struct view *view, enum action action)
{
    struct list *list = view_list(view);
    list_select(list, step_round(list->cursor, action_direction(action), list->count));
}

static bool has_model(struct view *view)
{
    return list_has_rows(view) && session_snapshot(view->session);
}

static const struct binding bindings[] = {
    {ACTION_OPEN, .run = browse, .hint = "browse", .applies = list_has_rows},
    {ACTION_SWEEP, .run = open_sweep, .hint = "sweep"},
    {ACTION_MARK_RUN, .run = mark, .hint = "mark", .applies = list_has_rows},
    {ACTION_SORT, .run = list_sort, .hint = "sort"},
    {ACTION_REVERSE, .run = list_reverse},
    {ACTION_RENAME, .run = rename_run, .hint = "name", .applies = has_model},
    {ACTION_DISCARD, .run = ask_to_remove, .hint = "remove", .applies = list_has_rows},
    {ACTION_PREVIOUS_RUN, .run = select_run, .applies = list_has_rows},
    {ACTION_NEXT_RUN, .run = select_run, .applies = list_has_rows},
    {0},
};

const struct pane run_table_pane = {
    .name = "Runs",
    .draw = draw_table,
    .list = SEARCH_LINES,
    .line = run_line,
    .orders = FIGURE_COUNT + 1,
    .bindings = bindings,
    .sentence = run_sentence,
    .explain = explain_runs,
    .tabulate = tabulate_runs,
};
