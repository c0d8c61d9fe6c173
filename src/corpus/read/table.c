#include "corpus/read/table.h"

#include <stdarg.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "topicscope/documents.h"

enum { EMPTY_CELL_BYTES = sizeof(uint64_t) + 1, WORTH_RESERVING = 1 << 22 };

static bool has_failed(const struct ts_table *table)
{
    return table->error.status != TS_OK;
}

static void fail_memory(struct ts_table *table)
{
    if (!has_failed(table))
        (void)ts_fail_memory(&table->error);
}

/* Empty cells take memory that the file's size does not foretell. */
static void check_size(struct ts_table *table)
{
    if (has_failed(table))
        return;
    size_t cells = table->rows * ts_table_width(table);
    if (table->rows > TS_MAX_DOCUMENTS) {
        ts_error_set(&table->error, TS_OVER_LIMIT,
                     "the input is past the limit of %u documents; use a part of it",
                     TS_MAX_DOCUMENTS);
    } else if (cells > table->cells_checked) {
        table->cells_checked = cells + cells / 2;
        ts_memory_check((double)cells * EMPTY_CELL_BYTES, "the table of documents",
                        "use fewer rows or columns", &table->error);
    }
}

uint32_t ts_table_column(struct ts_table *table, const char *name)
{
    size_t width = ts_table_width(table);
    if (has_failed(table))
        return TS_NONE;
    uint32_t column = TS_NONE;
    if (ts_reserve(&table->columns, &table->capacity, width + 1, sizeof *table->columns)) {
        table->columns[width] = (struct ts_strings){0};
        column = ts_string_set_add(&table->names, name, strlen(name));
    }
    if (column == TS_NONE)
        fail_memory(table);
    else if (column >= TS_MAX_COLUMNS)
        ts_error_set(&table->error, TS_OVER_LIMIT,
                     "the input is past the limit of %d columns; remove some", TS_MAX_COLUMNS);
    return has_failed(table) ? TS_NONE : column;
}

uint32_t ts_table_add_column(struct ts_table *table, const char *name)
{
    struct ts_buffer unique = {0};
    size_t position = ts_table_width(table) + 1;
    if (*name)
        ts_buffer_printf(&unique, "%s", name);
    else
        ts_buffer_printf(&unique, "column%zu", position);
    while (!unique.failed &&
           ts_string_set_find(&table->names, unique.bytes, unique.size) != TS_NONE)
        ts_buffer_printf(&unique, "_%zu", position);
    if (unique.failed)
        fail_memory(table);
    uint32_t column = ts_table_column(table, ts_buffer_text(&unique));
    ts_buffer_clear(&unique);
    return column;
}

static bool pad(struct ts_strings *cells, size_t rows)
{
    while (cells->count < rows)
        if (!ts_strings_add(cells, "", 0))
            return false;
    return true;
}

void ts_table_set(struct ts_table *table, uint32_t column, struct ts_slice value)
{
    if (has_failed(table) || table->columns[column].count > table->rows)
        return;
    struct ts_strings *cells = &table->columns[column];
    if (value.length > TS_MAX_DOCUMENT_BYTES)
        ts_error_set(&table->error, TS_OVER_LIMIT,
                     "document %zu is past the limit of %u bytes; split it", table->rows + 1,
                     TS_MAX_DOCUMENT_BYTES);
    else if (pad(cells, table->rows) && ts_strings_add(cells, value.start, value.length))
        ts_blank_nuls(cells->bytes + cells->starts[table->rows], value.length);
    else
        fail_memory(table);
}

void ts_table_set_format(struct ts_table *table, uint32_t column, const char *format, ...)
{
    struct ts_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    ts_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    if (text.failed)
        fail_memory(table);
    ts_table_set(table, column, (struct ts_slice){text.bytes, text.size});
    ts_buffer_clear(&text);
}

void ts_table_end_row(struct ts_table *table)
{
    table->rows++;
    check_size(table);
}

static size_t bytes_used(const struct ts_strings *cells)
{
    return cells->count ? cells->starts[cells->count] : 0;
}

static bool extend(struct ts_strings *cells, const struct ts_strings *more)
{
    size_t used = bytes_used(cells), added = bytes_used(more);
    if (!ts_reserve(&cells->bytes, &cells->bytes_capacity, used + added, 1) ||
        !ts_reserve(&cells->starts, &cells->starts_capacity, cells->count + more->count + 1,
                    sizeof *cells->starts))
        return false;
    memcpy(cells->bytes + used, more->bytes, added);
    for (size_t i = 0; i <= more->count; i++)
        cells->starts[cells->count + i] = used + more->starts[i];
    cells->count += more->count;
    return true;
}

void ts_table_append(struct ts_table *table, struct ts_table *other)
{
    if (!has_failed(table) && has_failed(other))
        table->error = other->error;
    size_t old_rows = table->rows;
    table->rows += other->rows;
    for (uint32_t from = 0; from < ts_table_width(other); from++) {
        uint32_t column = ts_table_column(table, ts_table_name(other, from));
        check_size(table);
        if (has_failed(table) || other->columns[from].count == 0)
            continue;
        if (old_rows == 0)
            ts_table_put(table, column, ts_table_take(other, from));
        else if (!pad(&table->columns[column], old_rows) ||
                 !extend(&table->columns[column], &other->columns[from]))
            fail_memory(table);
    }
    if (has_failed(other))
        fail_memory(table);
    ts_table_clear(other);
}

void ts_table_expect(struct ts_table *table, double factor)
{
    for (size_t column = 0; column < ts_table_width(table); column++) {
        struct ts_strings *cells = &table->columns[column];
        size_t used = bytes_used(cells), expected = (size_t)((double)used * factor);
        char *bytes = expected > TS_MAX(cells->bytes_capacity, WORTH_RESERVING)
                          ? ts_alloc(expected, 1)
                          : NULL;
        if (!bytes)
            continue;
        memcpy(bytes, cells->bytes, used);
        free(cells->bytes);
        cells->bytes = bytes;
        cells->bytes_capacity = expected;
    }
}

struct ts_strings ts_table_take(struct ts_table *table, uint32_t column)
{
    if (has_failed(table))
        return (struct ts_strings){0};
    if (!pad(&table->columns[column], table->rows))
        fail_memory(table);
    struct ts_strings cells = table->columns[column];
    table->columns[column] = (struct ts_strings){0};
    return cells;
}

void ts_table_put(struct ts_table *table, uint32_t column, struct ts_strings cells)
{
    if (has_failed(table))
        ts_strings_clear(&cells);
    else
        table->columns[column] = cells;
}

enum ts_status ts_table_check(const struct ts_table *table, struct ts_error *error)
{
    if (has_failed(table))
        *error = table->error;
    return table->error.status;
}

void ts_table_clear(struct ts_table *table)
{
    for (size_t column = 0; column < ts_table_width(table); column++)
        ts_strings_clear(&table->columns[column]);
    free(table->columns);
    ts_string_set_clear(&table->names);
    *table = (struct ts_table){0};
}
