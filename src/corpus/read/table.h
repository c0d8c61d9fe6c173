/* Rows of text under named columns: what every format is read into. A zeroed struct is empty. */
#ifndef TS_CORPUS_READ_TABLE_H
#define TS_CORPUS_READ_TABLE_H

#include "base/text.h"
#include "topicscope/error.h"
#include "topicscope/strings.h"

enum { TS_MAX_COLUMNS = 16384 };

struct ts_table {
    size_t rows;
    struct ts_string_set names;
    struct ts_strings *columns; /* one may stop short of `rows`: read it with ts_table_cell */
    size_t capacity;
    size_t cells_checked;  /* memory is known to suffice for this many */
    struct ts_error error; /* the first failure; nothing more is stored after it */
};

static inline size_t ts_table_width(const struct ts_table *table)
{
    return table->names.list.count;
}

static inline const char *ts_table_name(const struct ts_table *table, size_t column)
{
    return ts_strings_at(&table->names.list, column);
}

static inline struct ts_slice ts_table_cell(const struct ts_table *table, size_t column, size_t row)
{
    const struct ts_strings *cells = &table->columns[column];
    return row < cells->count ? ts_strings_slice(cells, row) : (struct ts_slice){"", 0};
}

/* The column of exactly this name, made if need be. TS_NONE on failure. */
uint32_t ts_table_column(struct ts_table *table, const char *name);
/* A new column; a number is added to a name that is blank or taken. TS_NONE on failure. */
uint32_t ts_table_add_column(struct ts_table *table, const char *name);

/* Sets a cell of the row being built, unless it is set already. NULs become spaces. */
void ts_table_set(struct ts_table *table, uint32_t column, struct ts_slice value);
void ts_table_set_format(struct ts_table *table, uint32_t column, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void ts_table_end_row(struct ts_table *table);

/* Adds the rows of `other`, matching columns by name, and clears it. */
void ts_table_append(struct ts_table *table, struct ts_table *other);
/* Makes room for the table to grow `factor` times as large, which spares copies and page faults. */
void ts_table_expect(struct ts_table *table, double factor);
/* Takes a column out, with a string for every row, for the caller to clear. Its name stays. */
struct ts_strings ts_table_take(struct ts_table *table, uint32_t column);
/* Puts `cells` into an empty column, which then owns them. */
void ts_table_put(struct ts_table *table, uint32_t column, struct ts_strings cells);

/* TS_OK, or the table's failure, copied to `error`. */
enum ts_status ts_table_check(const struct ts_table *table, struct ts_error *error);
void ts_table_clear(struct ts_table *table);

#endif
