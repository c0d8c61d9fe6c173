/* One cell of metadata, read as a number or a date. */
#ifndef TS_ANALYSIS_CELLS_H
#define TS_ANALYSIS_CELLS_H

#include "topicscope/metadata.h"

/* A date counts in years whose months all have 31 days, so its month and day are easy to recover.
 */
enum { TS_MONTHS_A_YEAR = 12, TS_DAYS_A_MONTH = 31, TS_DAYS_A_YEAR = 12 * 31 };

struct ts_cell {
    const char *text;
    size_t length;
};

/* What a cell stands for: a number alone, or every moment of a year, a month or a day. */
struct ts_interval {
    double first, last;
};

struct ts_cell ts_cell_trim(const char *text, size_t length);
/* Whether it is one of the ways to write "no value" among numbers, such as NA. */
bool ts_cell_is_placeholder(struct ts_cell cell);
bool ts_cell_parse(struct ts_cell cell, enum ts_notation notation, struct ts_interval *interval);
/* Ignores case, and takes runs of digits as numbers. Returns a sign, as strcmp does. */
int ts_cell_compare(struct ts_cell first, struct ts_cell second);

#endif
