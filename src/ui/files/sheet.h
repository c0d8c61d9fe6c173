/* A pane's rows as plain data, which any thread can then write out. A zeroed struct is empty. */
#ifndef TS_UI_FILES_SHEET_H
#define TS_UI_FILES_SHEET_H

#include "topicscope/strings.h"
#include "ui/widgets/list.h"

struct sheet_cell {
    uint32_t text; /* its index in `texts`, or TS_NONE for a number */
    double number;
};

/* What rows are made from on another thread. All are optional; the sheet retains or copies them. */
struct sheet_source {
    const struct ts_snapshot *snapshot;
    const struct answer *answer, *filter;
    const struct ts_strings *labels; /* in the answer's corpus */
    size_t subject;                  /* the document or topic that the rows are about */
    uint32_t *items;                 /* the list's rows */
    size_t count;
};

struct sheet;
typedef void sheet_filler(struct sheet *sheet, const struct sheet_source *source);

struct sheet {
    size_t columns;
    struct sheet_cell *cells; /* row by row; the first row holds the headings */
    size_t count, capacity;
    struct ts_strings texts;
    bool failed;        /* memory ran out; check it once, after filling */
    sheet_filler *fill; /* for the writing thread to call, unless it is NULL */
    struct sheet_source source;
};

/* Add every column, and then the cells in order. `names` is one or more, separated by commas. */
void sheet_columns(struct sheet *sheet, const char *names);
/* For a name that may hold a comma, such as a metadata column's. */
void sheet_column(struct sheet *sheet, const char *name);
void sheet_text(struct sheet *sheet, const char *text);
void sheet_number(struct sheet *sheet, double number);
/* For rows too many to add on the drawing thread. `list` gives the source's items, or is NULL. */
void sheet_defer(struct sheet *sheet, sheet_filler *fill, const struct list *list,
                 struct sheet_source source);
/* On the drawing thread. */
void sheet_clear(struct sheet *sheet);

#endif
