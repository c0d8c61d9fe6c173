/* For searches that can afford more than ts_pattern_find allows by itself. */
#ifndef TS_ANALYSIS_PATIENCE_H
#define TS_ANALYSIS_PATIENCE_H

#include "topicscope/pattern.h"
#include "topicscope/task.h"

/* From now on the pattern tries much harder, but reports TS_TOO_COSTLY once `task` is cancelled. */
void ts_pattern_be_patient(struct ts_pattern *pattern, const struct ts_task *task);
/* Fills `error` with advice on a pattern that was too costly, and returns TS_OVER_LIMIT. */
enum ts_status ts_pattern_refuse(struct ts_error *error);

#endif
