/* A pane's rows as plain data, which any thread can then write out. A zeroed struct is empty. */
#ifndef TS_UI_FILES_SHEET_H
#define TS_UI_FILES_SHEET_H

#include "topicscope/strings.h"

struct sheet_cell {
    uint32_t text; /* its index in `texts`, or TS_NONE for a number */
    double number;
};

struct sheet {
    size_t columns;
    struct sheet_cell *cells; /* row by row; the first row holds the headings */
    size_t count, capacity;
    struct ts_strings texts;
    bool failed; /* memory ran out; check it once, after filling */
};

/* Add every column, and then the cells in order. `names` is one or more, separated by commas. */
void sheet_columns(struct sheet *sheet, const char *names);
/* For a name that may hold a comma, such as a metadata column's. */
void sheet_column(struct sheet *sheet, const char *name);
void sheet_text(struct sheet *sheet, const char *text);
void sheet_number(struct sheet *sheet, double number);
void sheet_clear(struct sheet *sheet);

#endif
