/* One-off work in the background, such as loading or saving. The header shows its progress. */
#ifndef TS_UI_SESSION_CHORE_H
#define TS_UI_SESSION_CHORE_H

#include "topicscope/job.h"

struct session;

struct chore_type {
    const char *label; /* "saving"; NULL for work that is not shown */
    ts_job_work *work;
    /*
     * Called exactly once, on the drawing thread, to take the result and free the context: when the
     * work has ended, was cancelled or could not start. `outcome->status` says which.
     */
    void (*done)(struct session *session, void *context, const struct ts_error *outcome);
    bool must_finish; /* quitting waits for it, and does not cancel it */
};

struct chore {
    struct chore *next;
    const struct chore_type *type;
    void *context;
    struct ts_job *job;
    bool cancelled;
};

void chore_start(struct session *session, const struct chore_type *type, void *context);
/* The newest chore of the type, or with NULL the newest that has a label; NULL for none. */
const struct chore *chore_find(const struct session *session, const struct chore_type *type);
/* Their `done` gets TS_CANCELLED, even if the work had already ended. */
void chores_cancel(struct session *session, const struct chore_type *type);

void chores_collect(struct session *session);
/* Before the session ends. */
void chores_finish(struct session *session);

#endif
