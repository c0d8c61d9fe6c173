/* Topics against a metadata column. Empty documents, and those without a value, are left out. */
#ifndef TOPICSCOPE_GROUPS_H
#define TOPICSCOPE_GROUPS_H

#include "topicscope/metadata.h"
#include "topicscope/model.h"

/* Immutable. Groups are in the column's order, and none is empty. */
struct ts_groups {
    size_t count, n_topics;
    struct ts_strings labels; /* "Whig", "1900-1909", "2021-03" */
    double *positions;        /* for each group, its place on an axis; NULL for a text column */
    size_t *docs;             /* for each group */
    double *shares;           /* count by n_topics: the mean of its documents' rows of doc_topic */
    uint32_t *doc_groups;     /* for each document, its group; TS_NONE when it is left out */
    size_t missing_docs;      /* left out for want of a value */
};

/*
 * With more than `max_groups` values (0 is no limit), numbers and dates are put in round ranges,
 * and the smallest categories are merged into a last group.
 */
enum ts_status ts_groups_create(struct ts_groups **groups, const struct ts_snapshot *snapshot,
                                const struct ts_column *column, const bool *keep, size_t max_groups,
                                struct ts_task *task);
void ts_groups_destroy(struct ts_groups *groups);

/* Normalised mutual information of documents' largest topics and values; NaN with no documents. */
enum ts_status ts_label_agreement(const struct ts_snapshot *snapshot,
                                  const struct ts_column *column, const bool *keep,
                                  double *agreement, struct ts_error *error);

#endif
