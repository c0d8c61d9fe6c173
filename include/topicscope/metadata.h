/* Metadata columns as text, numbers or dates: sorting by them, and filtering on them. */
#ifndef TOPICSCOPE_METADATA_H
#define TOPICSCOPE_METADATA_H

#include "topicscope/documents.h"

enum ts_column_kind { TS_COLUMN_TEXT, TS_COLUMN_NUMBER, TS_COLUMN_DATE };

/* How a column's cells are written; the last two tell what 3/4/2021 means among its dates. */
enum ts_notation {
    TS_NOTATION_TEXT,
    TS_NOTATION_NUMBER,
    TS_NOTATION_DECIMAL_COMMA,
    TS_NOTATION_DATE,
    TS_NOTATION_DAY_FIRST,
    TS_NOTATION_MONTH_FIRST,
};

/* Immutable. To sort documents by the column, sort by `ranks`. */
struct ts_column {
    enum ts_column_kind kind;
    enum ts_notation notation;
    const char *caveat;       /* NULL, or why a column of dates had to stay text */
    struct ts_strings values; /* the distinct ones, in order; "part 2" comes before "part 10" */
    double *numbers;          /* for each value; a date is in years, as 2021.17; NULL for text */
    uint32_t *ranks;          /* for each document, its index in `values`; TS_NONE when missing */
};

/* The column of that name in any case, or the ids for "id". The error lists the names. */
enum ts_status ts_column_find(const struct ts_strings **cells, const struct ts_documents *documents,
                              const char *name, struct ts_error *error);
/* `cells` is one of documents->columns, or documents->ids. */
enum ts_status ts_column_create(struct ts_column **column, const struct ts_strings *cells,
                                struct ts_task *task);
void ts_column_destroy(struct ts_column *column);

/*
 * Fills a flag for each document: whether it meets every condition of a filter such as
 * `year>=1900 party=Whig|Federalist title~^The`. The operators are = != < <= > >= ~ !~.
 * A filter that makes no sense is TS_MISUSE.
 */
enum ts_status ts_filter_documents(const struct ts_documents *documents, const char *filter,
                                   bool *keep, struct ts_task *task);
/* Whether typed text starts with a column's name and an operator, and so is meant as a filter. */
bool ts_filter_recognise(const struct ts_documents *documents, const char *text);

#endif
