#include "corpus/counts.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bool ts_sparse_allocate(struct ts_sparse *matrix, size_t rows, size_t columns, size_t cells)
{
    *matrix = (struct ts_sparse){
        .n_rows = rows,
        .n_columns = columns,
        .starts = ts_alloc(rows + 1, sizeof *matrix->starts),
        .columns = ts_alloc(cells, sizeof *matrix->columns),
        .values = ts_alloc(cells, sizeof *matrix->values),
    };
    return matrix->starts && matrix->columns && matrix->values;
}

struct counting {
    struct ts_sparse *counts;
    const struct ts_corpus *corpus;
    const bool *hidden;
    struct ts_ranges ranges;
    uint32_t *tallies; /* for each range and word */
};

/* A range writes its cells from where its tokens start, which leaves a gap before the next. */
static void count_range(void *context, size_t range, unsigned worker)
{
    (void)worker;
    const struct counting *work = context;
    const struct ts_corpus *corpus = work->corpus;
    const struct ts_sparse counts = *work->counts;
    uint32_t *tally = work->tallies + range * corpus->n_words;
    size_t cell = corpus->doc_starts[work->ranges.starts[range]];
    for (size_t doc = work->ranges.starts[range]; doc < work->ranges.starts[range + 1]; doc++) {
        size_t end = cell;
        for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++) {
            if (work->hidden && work->hidden[token])
                continue;
            uint32_t word = corpus->token_words[token];
            counts.columns[end] = word;
            end += tally[word]++ == 0;
        }
        for (; cell < end; cell++) {
            counts.values[cell] = (float)tally[counts.columns[cell]];
            tally[counts.columns[cell]] = 0;
        }
        counts.starts[doc + 1] = end;
    }
}

static void close_gaps(const struct counting *work)
{
    struct ts_sparse *counts = work->counts;
    for (size_t range = 1; range < work->ranges.count; range++) {
        size_t first = work->ranges.starts[range], end = work->ranges.starts[range + 1];
        size_t from = work->corpus->doc_starts[first], to = counts->starts[first];
        for (size_t doc = first; doc < end; doc++)
            counts->starts[doc + 1] -= from - to;
        size_t cells = counts->starts[end] - to;
        memmove(counts->columns + to, counts->columns + from, cells * sizeof *counts->columns);
        memmove(counts->values + to, counts->values + from, cells * sizeof *counts->values);
    }
}

enum ts_status ts_counts_build(struct ts_sparse *counts, const struct ts_corpus *corpus,
                               const bool *hidden, struct ts_task *task)
{
    struct counting work = {counts, corpus, .hidden = hidden};
    ts_ranges_share(&work.ranges, corpus->doc_starts, corpus->n_docs, task->threads);
    work.tallies = ts_alloc(work.ranges.count * corpus->n_words, sizeof *work.tallies);
    bool allocated =
        ts_sparse_allocate(counts, corpus->n_docs, corpus->n_words, corpus->n_tokens) &&
        work.tallies;
    if (allocated) {
        ts_task_for(task, work.ranges.count, count_range, &work);
        close_gaps(&work);
    } else {
        ts_sparse_clear(counts);
    }
    free(work.tallies);
    return allocated ? TS_OK : ts_fail_memory(&task->error);
}

void ts_sparse_clear(struct ts_sparse *matrix)
{
    free(matrix->starts);
    free(matrix->columns);
    free(matrix->values);
    *matrix = (struct ts_sparse){0};
}
