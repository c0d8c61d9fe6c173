/*
 * Gibbs sampling for many topics. Either each document or each word keeps a short list of the
 * topics it uses, in place of its row of counts.
 */
#ifndef TS_MODEL_LDA_SPARSE_H
#define TS_MODEL_LDA_SPARSE_H

#include "base/lanes.h"
#include "model/lda/gibbs.h"

/*
 * An emptied entry keeps its topic until it is reused or the list is sorted. Past a list's end,
 * counts are zero and the topic is the padded number of topics.
 */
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

enum ts_listed { TS_LIST_NOTHING, TS_LIST_DOCS, TS_LIST_WORDS };

struct ts_topic_lists {
    enum ts_listed listed;
    int32_t *table; /* borrowed: n_dk or n_kw, which sampling leaves behind */
    size_t rows, stride;
    struct ts_topic_list *heads; /* for each row, and one more where the last one's chunks end */
    struct ts_topic_chunk *chunks;
};

/* Given the first four fields, lists the table's rows in arrays from `arena`. */
enum ts_status ts_topic_lists_build(struct ts_topic_lists *lists, struct ts_arena *arena,
                                    struct ts_task *task);
/* Brings the table up to date. */
void ts_topic_lists_expand(const struct ts_topic_lists *lists, struct ts_task *task);
/* A list's order decides the draws, so each sweep must leave it as it would be built. */
void ts_topic_lists_sort(const struct ts_topic_lists *lists, struct ts_task *task);

struct ts_sparse_kernel {
    /* Samples a block laid out in TS_LANES streams, and sorted by whichever is not listed. */
    void (*sweep)(const struct ts_gibbs_block *block, const struct ts_topic_lists *lists);
    /* As the dense kernel's, with the words listed. */
    void (*fold_in)(struct ts_gibbs_fold_in *work, size_t steps,
                    const struct ts_topic_lists *lists);
};

TS_DECLARE_KERNEL(const struct ts_sparse_kernel, ts_sparse_kernel);

#endif
