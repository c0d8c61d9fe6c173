#include "model/lda/sparse.h"

#include <string.h>

#include "topicscope/model.h"

enum { SLICE_ROWS = 512 };

struct list_work {
    const struct ts_topic_lists *lists;
    void (*on_row)(const struct ts_topic_lists *lists, size_t row);
};

static struct ts_topic_chunk *chunks_of(const struct ts_topic_lists *lists, size_t row)
{
    return lists->chunks + lists->heads[row].first_chunk;
}

/* Room for a topic for each token, and for fill_list to write one more. */
static void measure_list(const struct ts_topic_lists *lists, size_t row)
{
    size_t tokens = 0;
    for (size_t k = 0; k < lists->stride; k++)
        tokens += lists->table[row * lists->stride + k];
    lists->heads[row + 1].first_chunk = TS_MIN(tokens, lists->stride) / TS_LANES + 1;
}

static void fill_list(const struct ts_topic_lists *lists, size_t row)
{
    struct ts_topic_list *list = &lists->heads[row];
    struct ts_topic_chunk *chunks = chunks_of(lists, row);
    const int32_t *counts = lists->table + row * lists->stride;
    size_t size = 0, capacity = (size_t)(list[1].first_chunk - list->first_chunk) * TS_LANES;
    for (size_t k = 0; k < lists->stride; k++) {
        *ts_entry_count(chunks, size) = counts[k];
        *ts_entry_topic(chunks, size) = k;
        size += counts[k] > 0;
    }
    for (list->size = size; size < capacity; size++)
        *ts_entry_topic(chunks, size) = lists->stride;
}

static void expand_list(const struct ts_topic_lists *lists, size_t row)
{
    struct ts_topic_chunk *chunks = chunks_of(lists, row);
    int32_t *counts = lists->table + row * lists->stride;
    memset(counts, 0, lists->stride * sizeof *counts);
    for (size_t entry = 0; entry < lists->heads[row].size; entry++)
        counts[*ts_entry_topic(chunks, entry)] = *ts_entry_count(chunks, entry);
}

static void sort_list(const struct ts_topic_lists *lists, size_t row)
{
    enum { MARK_BITS = 64 };
    int32_t counts[TS_MAX_TOPICS];
    uint64_t marks[TS_MAX_TOPICS / MARK_BITS + 1];
    memset(marks, 0, (lists->stride / MARK_BITS + 1) * sizeof *marks);
    struct ts_topic_chunk *chunks = chunks_of(lists, row);
    size_t size = 0;
    for (size_t entry = 0; entry < lists->heads[row].size; entry++) {
        size_t topic = *ts_entry_topic(chunks, entry);
        counts[topic] = *ts_entry_count(chunks, entry);
        marks[topic / MARK_BITS] |= (uint64_t)(counts[topic] > 0) << topic % MARK_BITS;
        size += counts[topic] > 0;
        *ts_entry_topic(chunks, entry) = lists->stride;
        *ts_entry_count(chunks, entry) = 0;
    }
    lists->heads[row].size = size;
    for (size_t entry = 0, word = 0; entry < size; word++)
        for (uint64_t left = marks[word]; left; left &= left - 1, entry++) {
            size_t topic = word * MARK_BITS + __builtin_ctzll(left);
            *ts_entry_topic(chunks, entry) = topic;
            *ts_entry_count(chunks, entry) = counts[topic];
        }
}

static void work_on_slice(void *context, size_t slice, unsigned worker)
{
    (void)worker;
    const struct list_work *work = context;
    size_t end = TS_MIN((slice + 1) * SLICE_ROWS, work->lists->rows);
    for (size_t row = slice * SLICE_ROWS; row < end; row++)
        work->on_row(work->lists, row);
}

static void work_on_lists(struct list_work work, struct ts_task *task)
{
    ts_task_for(task, ts_divide_up(work.lists->rows, SLICE_ROWS), work_on_slice, &work);
}

enum ts_status ts_topic_lists_build(struct ts_topic_lists *lists, struct ts_arena *arena,
                                    struct ts_task *task)
{
    struct ts_topic_list *heads = ts_arena_alloc(arena, lists->rows + 1, sizeof *heads);
    if (!(lists->heads = heads))
        return ts_fail_memory(&task->error);
    work_on_lists((struct list_work){lists, measure_list}, task);
    for (size_t row = 0; row < lists->rows; row++)
        heads[row + 1].first_chunk += heads[row].first_chunk;
    lists->chunks =
        ts_arena_alloc(arena, heads[lists->rows].first_chunk + TS_LANES, sizeof *lists->chunks);
    if (!lists->chunks)
        return ts_fail_memory(&task->error);
    work_on_lists((struct list_work){lists, fill_list}, task);
    return TS_OK;
}

void ts_topic_lists_expand(const struct ts_topic_lists *lists, struct ts_task *task)
{
    work_on_lists((struct list_work){lists, expand_list}, task);
}

void ts_topic_lists_sort(const struct ts_topic_lists *lists, struct ts_task *task)
{
    work_on_lists((struct list_work){lists, sort_list}, task);
}
