/* What the panes of the Sweep screen share. It is open only while the session has a sweep. */
#ifndef TS_UI_SCREENS_SWEEP_SWEEP_H
#define TS_UI_SCREENS_SWEEP_SWEEP_H

#include "ui/session/sweep.h"
#include "ui/view.h"

struct sweep_state {
    size_t selected; /* counting the numbers of topics through each algorithm in turn */
    size_t seed;     /* whose topics are listed */
};

extern const struct pane sweep_table_pane, stability_pane, sweep_plots_pane;

/* One algorithm at one number of topics: a run for each seed. */
struct setting {
    const struct ts_sweep *sweep;
    size_t algo, group;
};

struct setting selected_setting(const struct view *view);
/* The row of the selected setting and seed. */
size_t selected_sweep_row(const struct view *view);
void explain_sweep(struct view *view, struct page *page);

#endif
