/* A decomposition's components change places as it is computed, and their names go with them. */
#ifndef TS_UI_SESSION_NAMES_H
#define TS_UI_SESSION_NAMES_H

#include "ui/session/session.h"

/* Whether the run's next snapshot has to go through names_follow. */
bool names_may_move(const struct session_run *run);
/*
 * Call it on every frame; it pairs the old topics with the new in the background, and returns NULL
 * meanwhile. Then it moves the names and the selection, and returns the snapshot that they are now
 * for, which the run must take at once: `latest` or one shortly before it.
 */
const struct ts_snapshot *names_follow(struct session *session, struct session_run *run,
                                       const struct ts_snapshot *latest);

#endif
