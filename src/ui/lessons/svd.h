/* What the SVD lesson's words and its boxes share. */
#ifndef TS_UI_LESSONS_SVD_H
#define TS_UI_LESSONS_SVD_H

#include "ui/lessons/board.h"

enum svd_step { COUNT, FIND_LAYERS, KEEP, REBUILD, LOST, SVD_STEPS };

void draw_svd(const struct board *board, struct rect area, bool wide);

static inline size_t kept_rank(const struct board *board)
{
    return board->example.rank + board->dials[0];
}

static inline bool has_plain_counts(const struct board *board)
{
    return board->example.snapshot->params.weighting == TS_WEIGHT_COUNT;
}

/* For a rebuilt cell. Weighted cells are far smaller than counts. */
static inline int sum_decimals(const struct board *board)
{
    return has_plain_counts(board) ? 2 : 4;
}

/* Where the selection lies among the window's words or documents. */
static inline size_t place_among(const uint32_t *items, size_t count, size_t item)
{
    size_t place = 0;
    while (place + 1 < count && items[place] != item)
        place++;
    return place;
}

#endif
