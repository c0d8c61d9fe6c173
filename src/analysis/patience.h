/* For searches that can afford more than ts_pattern_find allows by itself. */
#ifndef TS_ANALYSIS_PATIENCE_H
#define TS_ANALYSIS_PATIENCE_H

#include "topicscope/pattern.h"
#include "topicscope/task.h"

/* From now on the pattern tries much harder, but reports TS_TOO_COSTLY once `task` is cancelled. */
void ts_pattern_be_patient(struct ts_pattern *pattern, const struct ts_task *task);

#endif
