/* One cell of metadata, read as a number or a date. */
#ifndef TS_ANALYSIS_CELLS_H
#define TS_ANALYSIS_CELLS_H

#include "base/text.h"
#include "topicscope/metadata.h"

/* A date counts in years whose months all have 31 days, so its month and day are easy to recover.
 */
enum { TS_MONTHS_A_YEAR = 12, TS_DAYS_A_MONTH = 31, TS_DAYS_A_YEAR = 12 * 31 };

/* What a cell stands for: a number alone, or every moment of a year, a month or a day. */
struct ts_interval {
    double first, last;
};

enum ts_column_kind ts_notation_kind(enum ts_notation notation);

/* Whether it is one of the ways to write "no value" among numbers, such as NA. */
bool ts_cell_is_placeholder(struct ts_slice cell);
bool ts_cell_parse(struct ts_slice cell, enum ts_notation notation, struct ts_interval *interval);
/* Ignores case, and takes runs of digits as numbers. Returns a sign, as strcmp does. */
int ts_cell_compare(struct ts_slice first, struct ts_slice second);

#endif
