/* Ctrl-C, a hang-up or a request to end, at moments when dying at once would lose something. */
#ifndef TS_CLI_INTERRUPT_H
#define TS_CLI_INTERRUPT_H

#include "topicscope/task.h"

/* From now on such a signal is only noted, and cancels `task` unless that is NULL. */
void interrupt_defer(struct ts_task *task);
bool interrupt_is_pending(void);
/* Stops deferring. A noted signal stays pending. */
void interrupt_allow(void);
/* Dies of the noted signal, if any, so that a calling script stops too. */
void interrupt_deliver(void);

#endif
