#include "ui/session/chore.h"

#include <math.h>
#include <stdlib.h>

#include "ui/session/session.h"

/* Work that ignores cancelling for this long is blocked, as on a silent pipe, and is left behind.
 */
#define PATIENCE_SECONDS 1.0

void chore_start(struct session *session, const struct chore_type *type, void *context)
{
    struct ts_error error;
    struct chore *chore = ts_alloc(1, sizeof *chore);
    enum ts_status status = chore ? ts_job_start(&chore->job, type->work, context, session->threads,
                                                 session->queries.wake_fd, &error)
                                  : ts_fail_memory(&error);
    if (status != TS_OK) {
        free(chore);
        type->done(session, context, &error);
        return;
    }
    chore->type = type;
    chore->context = context;
    chore->next = session->chores;
    session->chores = chore;
}

const struct chore *chore_find(const struct session *session, const struct chore_type *type)
{
    for (const struct chore *chore = session->chores; chore; chore = chore->next)
        if (!chore->cancelled && (type ? chore->type == type : chore->type->label != NULL))
            return chore;
    return NULL;
}

void chores_cancel(struct session *session, const struct chore_type *type)
{
    for (struct chore *chore = session->chores; chore; chore = chore->next)
        if (chore->type == type) {
            chore->cancelled = true;
            ts_job_cancel(chore->job);
        }
}

/* Unlinks it first, because `done` may start other chores. */
static void conclude(struct session *session, struct chore **link)
{
    struct chore *chore = *link;
    *link = chore->next;
    struct ts_error outcome = ts_job_task(chore->job)->error;
    if (chore->cancelled)
        ts_error_set(&outcome, TS_CANCELLED, "cancelled");
    ts_job_destroy(chore->job);
    chore->type->done(session, chore->context, &outcome);
    free(chore);
}

static void conclude_ended(struct session *session, bool leaving)
{
    for (struct chore **link = &session->chores; *link;) {
        const struct chore_type *type = (*link)->type;
        if (leaving && !type->must_finish)
            chores_cancel(session, type);
        double patience = !leaving ? 0 : type->must_finish ? INFINITY : PATIENCE_SECONDS;
        if (ts_job_wait((*link)->job, patience)) {
            conclude(session, link);
            link = &session->chores;
        } else {
            link = &(*link)->next;
        }
    }
}

void chores_collect(struct session *session)
{
    conclude_ended(session, false);
}

void chores_finish(struct session *session)
{
    conclude_ended(session, true);
}
