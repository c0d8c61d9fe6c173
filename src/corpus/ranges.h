/* Rows of uneven length, divided for the threads. */
#ifndef TS_CORPUS_RANGES_H
#define TS_CORPUS_RANGES_H

#include <stddef.h>
#include <stdint.h>

/* Work is shared out in this many ranges of rows at most, whatever the number of threads. */
enum { TS_MAX_RANGES = 128 };

/* Range r holds the rows from starts[r] up to starts[r + 1]. */
struct ts_ranges {
    size_t count;
    size_t starts[TS_MAX_RANGES + 1];
};

/* Divides rows, whose cells begin at `starts`, into ranges of about equal work. */
void ts_ranges_divide(struct ts_ranges *ranges, const uint64_t *starts, size_t rows);
/*
 * The same, but into one range for each of a few threads: for work that needs a table for each
 * range, and whose result does not depend on the division.
 */
void ts_ranges_share(struct ts_ranges *ranges, const uint64_t *starts, size_t rows,
                     unsigned threads);

#endif
