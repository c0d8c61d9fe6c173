#include "corpus/counts.h"

#include <stdlib.h>

#include "base/memory.h"

enum ts_status ts_counts_build(struct ts_sparse *counts, const struct ts_corpus *corpus,
                               const bool *hidden, struct ts_task *task)
{
    *counts = (struct ts_sparse){
        .n_rows = corpus->n_docs,
        .n_columns = corpus->n_words,
        .starts = ts_alloc(corpus->n_docs + 1, sizeof *counts->starts),
        .columns = ts_alloc(corpus->n_tokens, sizeof *counts->columns),
        .values = ts_alloc(corpus->n_tokens, sizeof *counts->values),
    };
    uint32_t *tally = ts_alloc(corpus->n_words, sizeof *tally);
    if (!counts->starts || !counts->columns || !counts->values || !tally) {
        free(tally);
        ts_sparse_clear(counts);
        return ts_fail_memory(&task->error);
    }

    size_t cells = 0;
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++) {
            if (hidden && hidden[token])
                continue;
            uint32_t word = corpus->token_words[token];
            counts->columns[cells] = word;
            cells += tally[word]++ == 0;
        }
        for (size_t cell = counts->starts[doc]; cell < cells; cell++) {
            counts->values[cell] = (float)tally[counts->columns[cell]];
            tally[counts->columns[cell]] = 0;
        }
        counts->starts[doc + 1] = cells;
    }
    free(tally);
    return TS_OK;
}

void ts_sparse_clear(struct ts_sparse *matrix)
{
    free(matrix->starts);
    free(matrix->columns);
    free(matrix->values);
    *matrix = (struct ts_sparse){0};
}
