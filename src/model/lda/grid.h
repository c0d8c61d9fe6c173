/*
 * The training tokens in a side-by-side grid of document parts and word parts. The blocks of one
 * diagonal share no document and no word, so threads can sample them at once.
 */
#ifndef TS_MODEL_LDA_GRID_H
#define TS_MODEL_LDA_GRID_H

#include "base/memory.h"
#include "corpus/split.h"

enum { TS_MAX_GRID_SIDE = 64 };

struct ts_grid_token {
    uint32_t doc, word_row;
};

struct ts_grid {
    size_t side;
    /* Block (doc part, word part) is number doc_part * side + word_part. */
    uint64_t *block_starts;
    struct ts_grid_token *tokens; /* within a block, in order of word */
    uint32_t *positions;          /* for each of them, its index in the corpus */
    uint32_t *word_rows;          /* for each word; a part's rows are adjacent */
};

/* From the corpus alone, never the thread count. A side of 1 is the exact textbook sampler. */
size_t ts_grid_side(size_t tokens, size_t topics);

/* The arrays come from `arena`. */
enum ts_status ts_grid_build(struct ts_grid *grid, size_t side, const struct ts_corpus *corpus,
                             const struct ts_split *split, struct ts_arena *arena,
                             struct ts_task *task);

#endif
