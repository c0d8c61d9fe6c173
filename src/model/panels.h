/* A documents-by-words matrix X, stored both ways so that X and X' are each read row by row. */
#ifndef TS_MODEL_PANELS_H
#define TS_MODEL_PANELS_H

#include "corpus/counts.h"

/* Some columns of a side. */
struct ts_panel {
    size_t first_column; /* the matrix counts its columns from here */
    struct ts_sparse matrix;
    uint32_t *targets; /* for each stored row, which row it is; NULL if they are in order */
    struct ts_ranges ranges;
};

/* X or X'. With very many documents X' is cut into panels, so that what each reads fits a cache. */
struct ts_side {
    size_t n_rows, n_columns, n_cells;
    size_t n_panels;
    struct ts_panel *panels;
};

/* X borrows the arrays of `matrix`. Both begin zeroed, and need clearing after a failure. */
enum ts_status ts_sides_init(struct ts_side *by_doc, struct ts_side *by_word,
                             const struct ts_sparse *matrix, struct ts_task *task);
void ts_sides_clear(struct ts_side *by_doc, struct ts_side *by_word);

#endif
