/* Finds a column's kind, and puts its values in order. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/cells.h"
#include "base/buffer.h"
#include "base/memory.h"

struct value {
    struct ts_slice cell;
    double number; /* NaN for a placeholder among numbers or dates; 0 in a text column */
    uint32_t index;
};

static bool is_named(const char *name, const char *wanted)
{
    return ts_cell_compare(ts_slice_trim(ts_slice_of(name)), ts_slice_trim(ts_slice_of(wanted))) ==
           0;
}

enum ts_status ts_column_find(const struct ts_strings **cells, const struct ts_documents *documents,
                              const char *name, struct ts_error *error)
{
    const struct ts_strings *names = &documents->column_names;
    *cells = is_named("id", name) ? &documents->ids : NULL;
    for (size_t i = 0; i < names->count; i++) {
        const char *candidate = ts_strings_at(names, i);
        if (strcmp(candidate, name) == 0 || (!*cells && is_named(candidate, name)))
            *cells = &documents->columns[i];
    }
    if (*cells)
        return TS_OK;
    struct ts_buffer list = {0};
    for (size_t i = 0; i < names->count; i++)
        ts_buffer_printf(&list, ", %s", ts_strings_at(names, i));
    ts_error_set(error, TS_MISUSE, "there is no column \"%s\"; the columns are id%s", name,
                 ts_buffer_text(&list));
    ts_buffer_clear(&list);
    return TS_MISUSE;
}

/* Numbers the distinct cells as they appear, leaving each document's number in `ranks`. */
static enum ts_status collect_values(struct ts_string_set *distinct, uint32_t *ranks,
                                     const struct ts_strings *cells, struct ts_task *task)
{
    for (size_t doc = 0; doc < cells->count && !task->cancelled; doc++) {
        struct ts_slice cell = ts_slice_trim(ts_strings_slice(cells, doc));
        ranks[doc] = cell.length ? ts_string_set_add(distinct, cell.start, cell.length) : TS_NONE;
        if (cell.length && ranks[doc] == TS_NONE)
            return ts_fail_memory(&task->error);
    }
    return ts_task_check(task);
}

/* Whether every value but the placeholders can be read so, and at least one is. */
static bool read_as(enum ts_notation notation, struct value *values, size_t count)
{
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        struct ts_interval interval;
        bool parsed = ts_cell_parse(values[i].cell, notation, &interval);
        if (!parsed && !ts_cell_is_placeholder(values[i].cell))
            return false;
        values[i].number = parsed ? interval.first : NAN;
        any |= parsed;
    }
    return any;
}

/* Dates that fit both day first and month first could be put in the wrong order, so stay text. */
static enum ts_notation read_values(struct value *values, size_t count, const char **caveat)
{
    for (enum ts_notation notation = TS_NOTATION_NUMBER; notation <= TS_NOTATION_DATE; notation++)
        if (read_as(notation, values, count))
            return notation;
    bool day_first = read_as(TS_NOTATION_DAY_FIRST, values, count);
    bool month_first = read_as(TS_NOTATION_MONTH_FIRST, values, count);
    if (month_first && !day_first)
        return TS_NOTATION_MONTH_FIRST;
    if (!month_first && read_as(TS_NOTATION_DAY_FIRST, values, count))
        return TS_NOTATION_DAY_FIRST;
    if (day_first)
        *caveat = "its dates could be day first or month first; write them as 2021-03-04";
    for (size_t i = 0; i < count; i++)
        values[i].number = 0;
    return TS_NOTATION_TEXT;
}

static int compare_values(const void *first, const void *second)
{
    const struct value *one = first, *other = second;
    if (one->number != other->number)
        return one->number < other->number ? -1 : 1;
    int order = ts_cell_compare(one->cell, other->cell);
    return order != 0 ? order : strcmp(one->cell.start, other->cell.start);
}

/* 1900 and 1900.0 are one value, but long whole numbers that a double cannot tell apart are not. */
static bool repeats(const struct ts_column *column, const struct value *value)
{
    size_t count = column->values.count;
    return column->numbers && count > 0 && column->numbers[count - 1] == value->number &&
           fabs(value->number) < 0x1p53;
}

/* Fills the column's values and numbers, and the rank of each distinct cell. */
static bool rank_values(struct ts_column *column, struct value *values, size_t count,
                        uint32_t *value_ranks)
{
    size_t present = 0;
    for (size_t i = 0; i < count; i++) {
        value_ranks[i] = TS_NONE;
        if (!isnan(values[i].number))
            values[present++] = values[i];
    }
    qsort(values, present, sizeof *values, compare_values);
    if (column->kind != TS_COLUMN_TEXT && !(column->numbers = ts_alloc(present, sizeof(double))))
        return false;
    for (const struct value *value = values; value < values + present; value++) {
        if (!repeats(column, value) &&
            !ts_strings_add(&column->values, value->cell.start, value->cell.length))
            return false;
        value_ranks[value->index] = column->values.count - 1;
        if (column->numbers)
            column->numbers[column->values.count - 1] = value->number;
    }
    return true;
}

static bool order_column(struct ts_column *column, const struct ts_strings *distinct, size_t n_docs)
{
    struct value *values = ts_alloc(distinct->count, sizeof *values);
    uint32_t *value_ranks = ts_alloc(distinct->count, sizeof *value_ranks);
    bool ok = values && value_ranks;
    if (ok) {
        for (size_t i = 0; i < distinct->count; i++)
            values[i] = (struct value){.cell = ts_strings_slice(distinct, i), .index = i};
        column->notation = read_values(values, distinct->count, &column->caveat);
        column->kind = ts_notation_kind(column->notation);
        ok = rank_values(column, values, distinct->count, value_ranks);
    }
    for (size_t doc = 0; ok && doc < n_docs; doc++)
        if (column->ranks[doc] != TS_NONE)
            column->ranks[doc] = value_ranks[column->ranks[doc]];
    free(values);
    free(value_ranks);
    return ok;
}

enum ts_status ts_column_create(struct ts_column **column, const struct ts_strings *cells,
                                struct ts_task *task)
{
    struct ts_string_set distinct = {0};
    struct ts_column *created = ts_alloc(1, sizeof *created);
    if (created)
        created->ranks = ts_alloc(cells->count, sizeof *created->ranks);
    enum ts_status status = created && created->ranks
                                ? collect_values(&distinct, created->ranks, cells, task)
                                : ts_fail_memory(&task->error);
    if (status == TS_OK && !order_column(created, &distinct.list, cells->count))
        status = ts_fail_memory(&task->error);
    ts_string_set_clear(&distinct);
    *column = status == TS_OK ? created : NULL;
    if (status != TS_OK)
        ts_column_destroy(created);
    return status;
}

void ts_column_destroy(struct ts_column *column)
{
    if (!column)
        return;
    ts_strings_clear(&column->values);
    free(column->numbers);
    free(column->ranks);
    free(column);
}
