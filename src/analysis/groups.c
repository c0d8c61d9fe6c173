/* Topic shares by a column, and how well topics agree with it. */
#include "topicscope/groups.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/binning.h"
#include "analysis/leaders.h"
#include "base/memory.h"

struct selection {
    const struct ts_snapshot *snapshot;
    const struct ts_column *column;
    const bool *keep;
};

/* The rank of the document's value; TS_NONE when the document is left out. */
static uint32_t rank_of(const struct selection *selection, size_t doc)
{
    return ts_document_counts(selection->snapshot->corpus, selection->keep, doc)
               ? selection->column->ranks[doc]
               : TS_NONE;
}

/* For each value, its documents, and then those with none; NULL when memory runs out. */
static size_t *count_values(const struct selection *selection)
{
    const struct ts_corpus *corpus = selection->snapshot->corpus;
    size_t missing = selection->column->values.count;
    size_t *value_docs = ts_alloc(missing + 1, sizeof *value_docs);
    for (size_t doc = 0; value_docs && doc < corpus->n_docs; doc++)
        if (ts_document_counts(corpus, selection->keep, doc))
            value_docs[TS_MIN(selection->column->ranks[doc], missing)]++;
    return value_docs;
}

static enum ts_status average_groups(struct ts_groups *groups, const struct selection *selection,
                                     const uint32_t *value_groups, struct ts_task *task)
{
    const struct ts_snapshot *snapshot = selection->snapshot;
    size_t n_topics = groups->n_topics = snapshot->n_topics;
    groups->docs = ts_alloc(groups->count, sizeof *groups->docs);
    groups->shares = ts_alloc(groups->count, n_topics * sizeof *groups->shares);
    groups->doc_groups = ts_alloc(snapshot->corpus->n_docs, sizeof *groups->doc_groups);
    if (!groups->docs || !groups->shares || !groups->doc_groups)
        return ts_fail_memory(&task->error);
    for (size_t doc = 0; doc < snapshot->corpus->n_docs && !task->cancelled; doc++) {
        uint32_t rank = rank_of(selection, doc);
        size_t group = groups->doc_groups[doc] = rank == TS_NONE ? TS_NONE : value_groups[rank];
        if (group == TS_NONE)
            continue;
        groups->docs[group]++;
        for (size_t topic = 0; topic < n_topics; topic++)
            groups->shares[group * n_topics + topic] += snapshot->doc_topic[doc * n_topics + topic];
    }
    for (size_t group = 0; group < groups->count; group++)
        for (size_t topic = 0; topic < n_topics; topic++)
            groups->shares[group * n_topics + topic] /= (double)groups->docs[group];
    return ts_task_check(task);
}

enum ts_status ts_groups_create(struct ts_groups **groups, const struct ts_snapshot *snapshot,
                                const struct ts_column *column, const bool *keep, size_t max_groups,
                                struct ts_task *task)
{
    struct selection selection = {snapshot, column, keep};
    struct ts_groups *created = ts_alloc(1, sizeof *created);
    size_t *value_docs = count_values(&selection);
    uint32_t *value_groups = ts_alloc(column->values.count, sizeof *value_groups);
    enum ts_status status;
    if (created && value_docs && value_groups &&
        ts_bin_values(created, value_groups, column, value_docs, max_groups)) {
        created->missing_docs = value_docs[column->values.count];
        status = average_groups(created, &selection, value_groups, task);
    } else {
        status = ts_fail_memory(&task->error);
    }
    free(value_docs);
    free(value_groups);
    *groups = status == TS_OK ? created : NULL;
    if (status != TS_OK)
        ts_groups_destroy(created);
    return status;
}

void ts_groups_destroy(struct ts_groups *groups)
{
    if (!groups)
        return;
    ts_strings_clear(&groups->labels);
    free(groups->positions);
    free(groups->docs);
    free(groups->shares);
    free(groups->doc_groups);
    free(groups);
}

static int compare_keys(const void *first, const void *second)
{
    uint64_t one = *(const uint64_t *)first, other = *(const uint64_t *)second;
    return (one > other) - (one < other);
}

/* Sorts the keys, to find the entropy of their frequencies. */
static double entropy_of(uint64_t *keys, size_t count)
{
    qsort(keys, count, sizeof *keys, compare_keys);
    double entropy = 0;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && keys[end] == keys[start])
            end++;
        double share = (double)(end - start) / (double)count;
        entropy -= share * log(share);
    }
    return entropy;
}

enum ts_status ts_label_agreement(const struct ts_snapshot *snapshot,
                                  const struct ts_column *column, const bool *keep,
                                  double *agreement, struct ts_error *error)
{
    struct selection selection = {snapshot, column, keep};
    size_t n_docs = snapshot->corpus->n_docs, count = 0;
    uint64_t *labels = ts_alloc(n_docs, 3 * sizeof *labels);
    if (!labels)
        return ts_fail_memory(error);
    uint64_t *topics = labels + n_docs, *pairs = topics + n_docs;
    for (size_t doc = 0; doc < n_docs; doc++) {
        if (rank_of(&selection, doc) == TS_NONE)
            continue;
        labels[count] = column->ranks[doc];
        topics[count] = ts_document_topic(snapshot, doc);
        pairs[count] = labels[count] << 32 | topics[count];
        count++;
    }
    /* I = H(label) + H(topic) - H(both), over the mean of the first two. */
    double apart = entropy_of(labels, count) + entropy_of(topics, count);
    double shared = fmax(apart - entropy_of(pairs, count), 0);
    *agreement = count == 0 ? NAN : apart > 0 ? 2 * shared / apart : 1;
    free(labels);
    return TS_OK;
}
