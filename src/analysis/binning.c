#include "analysis/binning.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "analysis/cells.h"
#include "analysis/leaders.h"
#include "base/figures.h"
#include "base/memory.h"

enum { LABEL_SIZE = 96, FEWEST_GROUPS = 2 };

/* Keeps a value that rounding left just under a boundary in the range above it. */
static const double ROUNDING_SLACK = 1e-7;
/* Times a round step, it lies between that one and the next. */
static const double PAST_THIS_STEP = 1.5;

struct binning {
    struct ts_groups *groups;
    uint32_t *value_groups;
    const struct ts_column *column;
    const size_t *value_docs;
    size_t n_values, max_groups;
};

/* Range number r holds the values from r * width up to (r + 1) * width. */
struct ranges {
    enum { DAYS, MONTHS, WHOLE_NUMBERS, FRACTIONS } unit;
    double width;
};

static bool add_group(struct ts_groups *groups, const char *label, size_t length, double position)
{
    if (groups->positions)
        groups->positions[groups->count] = position;
    groups->count++;
    return ts_strings_add(&groups->labels, label, length);
}

/* Values marked TS_NONE are passed over; each of the others becomes a group. */
static bool add_single_values(const struct binning *binning)
{
    const struct ts_column *column = binning->column;
    for (size_t rank = 0; rank < binning->n_values; rank++) {
        if (binning->value_docs[rank] == 0 || binning->value_groups[rank] == TS_NONE)
            continue;
        binning->value_groups[rank] = binning->groups->count;
        if (!add_group(binning->groups, ts_strings_at(&column->values, rank),
                       ts_strings_length(&column->values, rank),
                       column->numbers ? column->numbers[rank] : 0))
            return false;
    }
    return true;
}

static bool merge_smallest(const struct binning *binning, size_t used_values)
{
    struct ts_leaders largest = {.limit = binning->max_groups - 1};
    largest.items = ts_alloc(largest.limit, sizeof *largest.items);
    if (!largest.items)
        return false;
    for (size_t rank = 0; rank < binning->n_values; rank++) {
        ts_leaders_offer(&largest, rank, (double)binning->value_docs[rank]);
        binning->value_groups[rank] = TS_NONE;
    }
    for (size_t i = 0; i < largest.count; i++)
        binning->value_groups[largest.items[i].index] = 0;
    free(largest.items);
    if (!add_single_values(binning))
        return false;
    for (size_t rank = 0; rank < binning->n_values; rank++)
        binning->value_groups[rank] = TS_MIN(binning->value_groups[rank], largest.count);
    char label[LABEL_SIZE];
    int length = snprintf(label, sizeof label, "(%zu others)", used_values - largest.count);
    return add_group(binning->groups, label, length, 0);
}

static double range_of(const struct binning *binning, struct ranges ranges, size_t rank)
{
    double slack = ranges.unit == WHOLE_NUMBERS ? 0 : ROUNDING_SLACK;
    return floor(binning->column->numbers[rank] / ranges.width + slack);
}

static bool are_few_enough(const struct binning *binning, struct ranges ranges)
{
    size_t count = 0;
    double latest = NAN;
    for (size_t rank = 0; rank < binning->n_values; rank++)
        if (binning->value_docs[rank] > 0 && range_of(binning, ranges, rank) != latest) {
            latest = range_of(binning, ranges, rank);
            count++;
        }
    return count <= binning->max_groups;
}

/* The narrowest of days, months, and 1, 2 or 5 times a power of ten that makes few enough. */
static struct ranges choose_ranges(const struct binning *binning)
{
    static const struct ranges calendar[] = {{DAYS, 1.0 / TS_DAYS_A_YEAR},
                                             {MONTHS, 1.0 / TS_MONTHS_A_YEAR}};
    bool dates = binning->column->kind == TS_COLUMN_DATE, whole = true;
    for (size_t i = 0; dates && i < TS_COUNT(calendar); i++)
        if (are_few_enough(binning, calendar[i]))
            return calendar[i];

    double lowest = INFINITY, highest = -INFINITY;
    for (size_t rank = 0; rank < binning->n_values; rank++) {
        double number = binning->column->numbers[rank];
        if (binning->value_docs[rank] == 0)
            continue;
        lowest = fmin(lowest, number);
        highest = fmax(highest, number);
        whole &= dates || number == floor(number);
    }
    double even_width = highest / binning->max_groups - lowest / binning->max_groups;
    struct ranges ranges = {whole ? WHOLE_NUMBERS : FRACTIONS,
                            whole ? 1 : pow(10, (int)log10(fmax(even_width, DBL_MIN)) - 1)};
    while (!are_few_enough(binning, ranges))
        ranges.width = ts_round_step(ranges.width * PAST_THIS_STEP);
    return ranges;
}

static int describe_range(char *label, struct ranges ranges, double range)
{
    double start = range * ranges.width + 0.0, end = start + ranges.width; /* never -0 */
    const char *to = start < 0 ? " to " : "-";
    if (ranges.unit == FRACTIONS)
        return snprintf(label, LABEL_SIZE, "%.12g%s%.12g", start, to, end);
    if (ranges.unit == WHOLE_NUMBERS)
        return ranges.width == 1 ? snprintf(label, LABEL_SIZE, "%.17g", start)
                                 : snprintf(label, LABEL_SIZE, "%.17g%s%.17g", start, to, end - 1);
    long day = (long)range * (ranges.unit == MONTHS ? TS_DAYS_A_MONTH : 1);
    long year = day / TS_DAYS_A_YEAR, month = day % TS_DAYS_A_YEAR / TS_DAYS_A_MONTH + 1;
    return ranges.unit == MONTHS ? snprintf(label, LABEL_SIZE, "%ld-%02ld", year, month)
                                 : snprintf(label, LABEL_SIZE, "%ld-%02ld-%02ld", year, month,
                                            day % TS_DAYS_A_MONTH + 1);
}

static bool add_ranges(const struct binning *binning)
{
    struct ranges ranges = choose_ranges(binning);
    double latest = NAN;
    for (size_t rank = 0; rank < binning->n_values; rank++) {
        if (binning->value_docs[rank] == 0)
            continue;
        if (range_of(binning, ranges, rank) != latest) {
            char label[LABEL_SIZE];
            latest = range_of(binning, ranges, rank);
            int length = describe_range(label, ranges, latest);
            if (!add_group(binning->groups, label, length, latest * ranges.width))
                return false;
        }
        binning->value_groups[rank] = binning->groups->count - 1;
    }
    return true;
}

bool ts_bin_values(struct ts_groups *groups, uint32_t *value_groups, const struct ts_column *column,
                   const size_t *value_docs, size_t max_groups)
{
    struct binning binning = {groups,     value_groups,         column,
                              value_docs, column->values.count, TS_MAX(max_groups, FEWEST_GROUPS)};
    size_t used_values = 0;
    for (size_t rank = 0; rank < binning.n_values; rank++) {
        used_values += value_docs[rank] > 0;
        value_groups[rank] = 0;
    }
    if (column->numbers && !(groups->positions = ts_alloc(used_values, sizeof(double))))
        return false;
    if (max_groups == 0 || used_values <= binning.max_groups)
        return add_single_values(&binning);
    return column->numbers ? add_ranges(&binning) : merge_smallest(&binning, used_values);
}
