/* The two rows above every screen: the tabs and the corpus, then the run and its progress. */
#ifndef TS_UI_HEADER_H
#define TS_UI_HEADER_H

#include "ui/app.h"

void draw_header(struct app *app, struct rect area);
/* A chore's stage and progress bar, across the row. */
void draw_chore(struct rect row, const struct chore *chore);
/* "training", "paused", "converged" and so on. */
const char *run_state_name(const struct session_run *run);

#endif
