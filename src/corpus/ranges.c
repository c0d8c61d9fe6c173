#include "corpus/ranges.h"

#include "base/bisect.h"
#include "base/memory.h"

enum { ROW_COST = 8, LEAST_WORK = 8192 }; /* in cells */
enum { MOST_SHARES = 8 };

static uint64_t work_before(const uint64_t *starts, size_t row)
{
    return starts[row] - starts[0] + row * ROW_COST;
}

static void divide(struct ts_ranges *ranges, const uint64_t *starts, size_t rows, size_t most)
{
    uint64_t work = work_before(starts, rows);
    ranges->count = TS_MIN(work / LEAST_WORK + 1, most);
    ranges->starts[0] = 0;
    for (size_t range = 1; range <= ranges->count; range++) {
        size_t row;
        TS_BISECT(row, ranges->starts[range - 1], rows,
                  work_before(starts, row) < work * range / ranges->count);
        ranges->starts[range] = row;
    }
}

void ts_ranges_divide(struct ts_ranges *ranges, const uint64_t *starts, size_t rows)
{
    divide(ranges, starts, rows, TS_MAX_RANGES);
}

void ts_ranges_share(struct ts_ranges *ranges, const uint64_t *starts, size_t rows,
                     unsigned threads)
{
    divide(ranges, starts, rows, TS_MIN(threads, MOST_SHARES));
}
