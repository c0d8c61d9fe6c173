/* A corpus as a sparse matrix of counts. */
#ifndef TS_CORPUS_COUNTS_H
#define TS_CORPUS_COUNTS_H

#include "corpus/ranges.h"
#include "topicscope/corpus.h"

/* Compressed rows: row r holds the cells from starts[r] up to starts[r + 1], in any order. */
struct ts_sparse {
    size_t n_rows, n_columns;
    uint64_t *starts;
    uint32_t *columns;
    float *values;
};

/* n(d,w), a row for each document, without the tokens marked in `hidden`, which may be NULL. */
enum ts_status ts_counts_build(struct ts_sparse *counts, const struct ts_corpus *corpus,
                               const bool *hidden, struct ts_task *task);
/*
 * Each row of the result has its cells in order of column. Nearby rows are stored sorted by length,
 * so that the processor foresees where each ends, and order[r] receives the column that became row
 * r.
 */
enum ts_status ts_sparse_transpose(struct ts_sparse *transposed, const struct ts_sparse *matrix,
                                   uint32_t *order, struct ts_task *task);
/* Zeroed arrays. On failure the matrix must still be cleared. */
bool ts_sparse_allocate(struct ts_sparse *matrix, size_t rows, size_t columns, size_t cells);
void ts_sparse_clear(struct ts_sparse *matrix);

#endif
