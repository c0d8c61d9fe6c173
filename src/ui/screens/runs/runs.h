/* What the panes of the Runs screen share. */
#ifndef TS_UI_SCREENS_RUNS_RUNS_H
#define TS_UI_SCREENS_RUNS_RUNS_H

#include "topicscope/matching.h"
#include "ui/view.h"

enum { RUNS_TABLE, RUNS_PAIRS, RUNS_CURVES, RUNS_WORDS };
enum side { SIDE_A, SIDE_B, SIDE_COUNT };

struct runs_state {
    unsigned marks[SIDE_COUNT]; /* the runs' numbers, or 0 */
    size_t selected, shown;     /* places among the session's runs: the list's, and last frame's */

    bool by_time;
    bool training; /* plot the training tokens' perplexity, even if there are held-out ones */
    int skip;
};

extern const struct pane run_table_pane, pairs_pane, run_curves_pane, pair_words_pane;

static inline unsigned style_run(const struct session_run *run)
{
    return style_topic(run->number - 1);
}

/* The marked run. Unmarked, A is the first and B the selected or the next one. May be NULL. */
struct session_run *run_on_side(const struct view *view, enum side side);
/* "2 LDA K8", or its number and name. */
struct phrase run_label(const struct session_run *run);

enum difference_form { BY_NAME, BY_VALUE };
/*
 * The model options in which `params` differs from `other`, with commas between them. BY_VALUE
 * gives the values too, and leaves out the options that have columns in the table.
 */
struct phrase differences(const struct ts_params *params, const struct ts_params *other,
                          enum difference_form form);

/* Shows the run on the Topics screen. */
void browse_run(struct view *view, struct session_run *run);

/* table.c */
void explain_run_figures(struct page *page);

/* curves.c */
void change_time_axis(struct view *view, enum action action);

/* pairs.c: NULL while there is none. */
const struct ts_pair *selected_pair(struct view *view);
/* "Only the seed differs between A and B. 5 of 8 topics come back...", or "". */
struct phrase pairing_sentence(struct view *view);
struct phrase pair_sentence(struct view *view);
void explain_pairs(struct view *view, struct page *page);

#endif
