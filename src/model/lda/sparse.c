#include "model/lda/sparse.h"

#include <string.h>

#include "topicscope/model.h"

enum { SLICE_DOCS = 512 };

void ts_topic_lists_alloc(struct ts_topic_lists *lists, const uint32_t *doc_lengths, size_t docs,
                          size_t topics, struct ts_arena *arena)
{
    lists->n_docs = docs;
    lists->docs = ts_arena_alloc(arena, docs + 1, sizeof *lists->docs);
    if (!lists->docs)
        return;
    /* A token joins its new topic before it leaves the old one, and a list ends in an unused entry.
     */
    for (size_t doc = 0; doc < docs; doc++)
        lists->docs[doc + 1].first_chunk =
            lists->docs[doc].first_chunk + (TS_MIN(doc_lengths[doc], topics) + 1) / TS_LANES + 1;
    lists->chunks =
        ts_arena_alloc(arena, lists->docs[docs].first_chunk + TS_LANES, sizeof *lists->chunks);
}

struct list_work {
    const struct ts_topic_lists *lists;
    int32_t *doc_counts;
    size_t stride;
    void (*on_slice)(const struct list_work *work, size_t first_doc, size_t end_doc);
};

static struct ts_topic_chunk *chunks_of(const struct list_work *work, size_t doc)
{
    return work->lists->chunks + work->lists->docs[doc].first_chunk;
}

static void fill_lists(const struct list_work *work, size_t first_doc, size_t end_doc)
{
    for (size_t doc = first_doc; doc < end_doc; doc++) {
        struct ts_topic_list *list = &work->lists->docs[doc];
        struct ts_topic_chunk *chunks = chunks_of(work, doc);
        const int32_t *counts = work->doc_counts + doc * work->stride;
        size_t size = 0, capacity = (size_t)(list[1].first_chunk - list->first_chunk) * TS_LANES;
        for (size_t k = 0; k < work->stride; k++) {
            *ts_entry_count(chunks, size) = counts[k];
            *ts_entry_topic(chunks, size) = k;
            size += counts[k] > 0;
        }
        for (list->size = size; size < capacity; size++)
            *ts_entry_topic(chunks, size) = work->stride;
    }
}

static void expand_lists(const struct list_work *work, size_t first_doc, size_t end_doc)
{
    for (size_t doc = first_doc; doc < end_doc; doc++) {
        struct ts_topic_chunk *chunks = chunks_of(work, doc);
        int32_t *counts = work->doc_counts + doc * work->stride;
        memset(counts, 0, work->stride * sizeof *counts);
        for (size_t entry = 0; entry < work->lists->docs[doc].size; entry++)
            counts[*ts_entry_topic(chunks, entry)] = *ts_entry_count(chunks, entry);
    }
}

static void sort_lists(const struct list_work *work, size_t first_doc, size_t end_doc)
{
    enum { MARK_BITS = 64 };
    int32_t counts[TS_MAX_TOPICS];
    uint64_t marks[TS_MAX_TOPICS / MARK_BITS + 1] = {0};
    for (size_t doc = first_doc; doc < end_doc; doc++) {
        struct ts_topic_chunk *chunks = chunks_of(work, doc);
        size_t size = work->lists->docs[doc].size;
        for (size_t entry = 0; entry < size; entry++) {
            size_t topic = *ts_entry_topic(chunks, entry);
            counts[topic] = *ts_entry_count(chunks, entry);
            marks[topic / MARK_BITS] |= (uint64_t)1 << topic % MARK_BITS;
        }
        for (size_t entry = 0, word = 0; entry < size; word++)
            for (; marks[word]; marks[word] &= marks[word] - 1, entry++) {
                size_t topic = word * MARK_BITS + __builtin_ctzll(marks[word]);
                *ts_entry_topic(chunks, entry) = topic;
                *ts_entry_count(chunks, entry) = counts[topic];
            }
    }
}

static void work_on_slice(void *context, size_t slice, unsigned worker)
{
    (void)worker;
    const struct list_work *work = context;
    work->on_slice(work, slice * SLICE_DOCS, TS_MIN((slice + 1) * SLICE_DOCS, work->lists->n_docs));
}

static void work_on_lists(struct list_work work, struct ts_task *task)
{
    ts_task_for(task, ts_divide_up(work.lists->n_docs, SLICE_DOCS), work_on_slice, &work);
}

void ts_topic_lists_fill(const struct ts_topic_lists *lists, int32_t *doc_counts, size_t stride,
                         struct ts_task *task)
{
    work_on_lists((struct list_work){lists, doc_counts, stride, fill_lists}, task);
}

void ts_topic_lists_expand(const struct ts_topic_lists *lists, int32_t *doc_counts, size_t stride,
                           struct ts_task *task)
{
    work_on_lists((struct list_work){lists, doc_counts, stride, expand_lists}, task);
}

void ts_topic_lists_sort(const struct ts_topic_lists *lists, struct ts_task *task)
{
    work_on_lists((struct list_work){lists, .on_slice = sort_lists}, task);
}
