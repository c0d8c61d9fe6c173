/* A task's progress on the last line of the terminal, drawn by a thread of its own. */
#ifndef TS_CLI_PROGRESS_H
#define TS_CLI_PROGRESS_H

#include "topicscope/task.h"

/* Does nothing unless standard error is a terminal. `unicode` allows line-drawing characters. */
void progress_start(const struct ts_task *task, bool unicode);
/* Erases the line for good. Cheap when there is none. */
void progress_stop(void);
/* Erases the line until its next frame. The caller holds the lock of stderr. */
void progress_erase(void);

#endif
