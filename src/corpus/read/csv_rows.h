/* Splitting delimited text into rows of fields. */
#ifndef TS_CORPUS_READ_CSV_ROWS_H
#define TS_CORPUS_READ_CSV_ROWS_H

#include <csv.h>

#include "base/text.h"

enum ts_csv_result { TS_CSV_ROW, TS_CSV_END, TS_CSV_OPEN_QUOTE, TS_CSV_NO_MEMORY };

/* The separator of a file with one column. */
enum { TS_CSV_UNSEPARATED = '\n' };

struct ts_csv {
    const char *next;
    size_t next_line;
    char stops[3]; /* the separator and a line end */
    struct csv_parser parser;
    bool field_ended, failed;
    bool unspaced; /* some separator so far had no space after it */

    /* The row last read. */
    struct ts_strings fields; /* trimmed */
    size_t filled;            /* how many of them reach to the last that is not empty */
    const char *start;
    size_t line; /* where it starts, or where the open quote is */
};

/* `text` starts on line `line`. Close every reader. */
void ts_csv_open(struct ts_csv *csv, const char *text, size_t line, char separator);
/* Reads the next row that has anything in it. */
enum ts_csv_result ts_csv_next(struct ts_csv *csv);
void ts_csv_close(struct ts_csv *csv);

#endif
