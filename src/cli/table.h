/* Aligned columns for people. Cells may hold untrusted text in any script. */
#ifndef TS_CLI_TABLE_H
#define TS_CLI_TABLE_H

#include "cli/console.h"
#include "topicscope/strings.h"

enum { TABLE_MAX_COLUMNS = 12 };

enum table_layout {
    TABLE_LEFT,
    TABLE_RIGHT,
    TABLE_CUT,  /* on a terminal, shares the remaining width and is cut to fit */
    TABLE_WRAP, /* the last column only: on a terminal, runs on to more lines */
};

struct table_column {
    const char *title;
    enum table_layout layout;
    enum style style;
};

/* Set `columns`, which a NULL title ends, and zero the rest. Empty columns are not shown. */
struct table {
    const struct table_column *columns;
    struct ts_strings cells;
    bool failed;
};

/* Each adds the next cell, row by row. */
void table_text(struct table *table, const char *text);
void table_printf(struct table *table, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* With thousands separators. */
void table_count(struct table *table, uint64_t count);
/* For these two, NaN is an empty cell. */
void table_figure(struct table *table, double value, int decimals);
void table_share(struct table *table, double share);

/* Prints the table and frees its cells. */
enum ts_status table_finish(struct table *table, struct ts_error *error);

#endif
