#include "corpus/counts.h"

#include <stdlib.h>

#include "base/memory.h"

static bool allocate(struct ts_sparse *matrix, size_t rows, size_t columns, size_t cells)
{
    *matrix = (struct ts_sparse){
        .n_rows = rows,
        .n_columns = columns,
        .starts = ts_alloc(rows + 2, sizeof *matrix->starts),
        .columns = ts_alloc(cells, sizeof *matrix->columns),
        .values = ts_alloc(cells, sizeof *matrix->values),
    };
    return matrix->starts && matrix->columns && matrix->values;
}

enum ts_status ts_counts_build(struct ts_sparse *counts, const struct ts_corpus *corpus,
                               const bool *hidden, struct ts_task *task)
{
    uint32_t *tally = ts_alloc(corpus->n_words, sizeof *tally);
    if (!allocate(counts, corpus->n_docs, corpus->n_words, corpus->n_tokens) || !tally) {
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

enum ts_status ts_sparse_transpose(struct ts_sparse *transposed, const struct ts_sparse *matrix,
                                   struct ts_task *task)
{
    size_t cells = matrix->starts[matrix->n_rows];
    if (!allocate(transposed, matrix->n_columns, matrix->n_rows, cells)) {
        ts_sparse_clear(transposed);
        return ts_fail_memory(&task->error);
    }
    /* Each row's cursor moves from its start to its end, which is the start of the next. */
    uint64_t *cursors = transposed->starts + 1;
    for (size_t cell = 0; cell < cells; cell++)
        cursors[matrix->columns[cell] + 1]++;
    for (size_t column = 1; column < matrix->n_columns; column++)
        cursors[column] += cursors[column - 1];
    for (size_t row = 0; row < matrix->n_rows; row++)
        for (size_t cell = matrix->starts[row]; cell < matrix->starts[row + 1]; cell++) {
            size_t slot = cursors[matrix->columns[cell]]++;
            transposed->columns[slot] = row;
            transposed->values[slot] = matrix->values[cell];
        }
    return TS_OK;
}

void ts_sparse_clear(struct ts_sparse *matrix)
{
    free(matrix->starts);
    free(matrix->columns);
    free(matrix->values);
    *matrix = (struct ts_sparse){0};
}
