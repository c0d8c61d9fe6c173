#include "model/panels.h"

#include <stdlib.h>

#include "base/memory.h"

/* A panel has at least this many columns, and this many cells for each row. */
enum { PANEL_COLUMNS = 1 << 15, PANEL_CELLS_PER_ROW = 8 };

static enum ts_status transpose_panel(struct ts_panel *panel, struct ts_sparse matrix,
                                      size_t first_doc, size_t end_doc, struct ts_task *task)
{
    matrix.starts += first_doc;
    matrix.n_rows = end_doc - first_doc;
    panel->first_column = first_doc;
    panel->targets = ts_alloc(matrix.n_columns, sizeof *panel->targets);
    if (!panel->targets)
        return ts_fail_memory(&task->error);
    enum ts_status status = ts_sparse_transpose(&panel->matrix, &matrix, panel->targets, task);
    if (status == TS_OK)
        ts_ranges_divide(&panel->ranges, panel->matrix.starts, panel->matrix.n_rows);
    return status;
}

enum ts_status ts_sides_init(struct ts_side *by_doc, struct ts_side *by_word,
                             const struct ts_sparse *matrix, struct ts_task *task)
{
    size_t docs = matrix->n_rows, words = matrix->n_columns, cells = matrix->starts[docs];
    size_t count = TS_MAX(1, TS_MIN(docs / PANEL_COLUMNS, cells / (PANEL_CELLS_PER_ROW * words)));
    *by_doc = (struct ts_side){docs, words, cells, 1, ts_alloc(1, sizeof(struct ts_panel))};
    *by_word =
        (struct ts_side){words, docs, cells, count, ts_alloc(count, sizeof(struct ts_panel))};
    if (!by_doc->panels || !by_word->panels)
        return ts_fail_memory(&task->error);
    by_doc->panels->matrix = *matrix;
    ts_ranges_divide(&by_doc->panels->ranges, matrix->starts, docs);

    enum ts_status status = TS_OK;
    for (size_t i = 0; i < count && status == TS_OK; i++)
        status = transpose_panel(&by_word->panels[i], *matrix, docs * i / count,
                                 docs * (i + 1) / count, task);
    return status;
}

void ts_sides_clear(struct ts_side *by_doc, struct ts_side *by_word)
{
    for (size_t i = 0; by_word->panels && i < by_word->n_panels; i++) {
        ts_sparse_clear(&by_word->panels[i].matrix);
        free(by_word->panels[i].targets);
    }
    free(by_word->panels);
    free(by_doc->panels);
}
