/* The session's sweep: ordinary queued runs, whose results are recorded as they finish. */
#ifndef TS_UI_SESSION_SWEEP_H
#define TS_UI_SESSION_SWEEP_H

#include "topicscope/sweep.h"
#include "ui/session/session.h"

struct session_sweep {
    struct ts_recipe recipe;
    struct ts_sweeps results;
    unsigned first_run; /* the number of the first row's run; the others follow it */

    /* While a result is being recorded. */
    struct ts_sweep *recording;
    size_t row;
    const struct ts_snapshot *snapshot;
};

/* Queues the recipe's runs. The sweep before is forgotten, and its runs stay. */
enum ts_status session_start_sweep(struct session *session, const struct ts_recipe *recipe,
                                   struct ts_error *error);
void session_update_sweep(struct session *session);
/* Stops the runs that have begun, and removes the others. */
void session_stop_sweep(struct session *session);
void session_forget_sweep(struct session *session);

/* The run of a row in the results of one algorithm; NULL if it was removed. */
struct session_run *sweep_run(const struct session *session, size_t algo, size_t row);
/* Those whose results are still to come. */
size_t sweep_runs_waiting(const struct session *session);

#endif
