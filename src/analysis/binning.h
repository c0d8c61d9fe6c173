/* Puts a column's values in few enough groups. */
#ifndef TS_ANALYSIS_BINNING_H
#define TS_ANALYSIS_BINNING_H

#include "topicscope/groups.h"

/*
 * Given how many documents have each value, fills the groups' count, labels and positions, and the
 * group of each value that has any. Returns false when memory runs out.
 */
bool ts_bin_values(struct ts_groups *groups, uint32_t *value_groups, const struct ts_column *column,
                   const size_t *value_docs, size_t max_groups);

#endif
