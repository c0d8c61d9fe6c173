/* Gibbs sampling for many topics: each document keeps a short list of the topics it uses. */
#ifndef TS_MODEL_LDA_SPARSE_H
#define TS_MODEL_LDA_SPARSE_H

#include "base/lanes.h"
#include "model/lda/gibbs.h"

/* Unused entries have a count of zero, and the padded number of topics as their topic. */
struct ts_topic_chunk {
    int32_t counts[TS_LANES];
    uint16_t topics[TS_LANES];
};

static inline uint16_t *ts_entry_topic(struct ts_topic_chunk *chunks, size_t entry)
{
    return &chunks[entry / TS_LANES].topics[entry % TS_LANES];
}

static inline int32_t *ts_entry_count(struct ts_topic_chunk *chunks, size_t entry)
{
    return &chunks[entry / TS_LANES].counts[entry % TS_LANES];
}

struct ts_topic_list {
    uint32_t first_chunk, size;
};

struct ts_topic_lists {
    size_t n_docs;
    struct ts_topic_list *docs; /* and one more, where the last one's chunks end */
    struct ts_topic_chunk *chunks;
};

/* Check the arena afterwards. */
void ts_topic_lists_alloc(struct ts_topic_lists *lists, const uint32_t *doc_lengths, size_t docs,
                          size_t topics, struct ts_arena *arena);
/* From a dense table of n_dk, and back. */
void ts_topic_lists_fill(const struct ts_topic_lists *lists, int32_t *doc_counts, size_t stride,
                         struct ts_task *task);
void ts_topic_lists_expand(const struct ts_topic_lists *lists, int32_t *doc_counts, size_t stride,
                           struct ts_task *task);
/* A list's order decides the draws, so each sweep must leave it as ts_topic_lists_fill would. */
void ts_topic_lists_sort(const struct ts_topic_lists *lists, struct ts_task *task);

/* Samples a block laid out in TS_LANES streams, with `lists` in place of its doc_counts. */
typedef void ts_sparse_sweeper(const struct ts_gibbs_block *block,
                               const struct ts_topic_lists *lists);
TS_DECLARE_KERNEL(ts_sparse_sweeper, ts_sparse_sweep);

#endif
