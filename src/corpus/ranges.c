#include "corpus/ranges.h"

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
        size_t low = ranges->starts[range - 1], high = rows;
        while (low < high) {
            size_t middle = low + (high - low) / 2;
            if (work_before(starts, middle) < work * range / ranges->count)
                low = middle + 1;
            else
                high = middle;
        }
        ranges->starts[range] = low;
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
