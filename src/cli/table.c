#include "cli/table.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "base/memory.h"
#include "ui/drawing/text.h"

enum { GAP = 2, NARROWEST_FLEXIBLE = 12 };

struct layout {
    size_t columns;
    int widths[TABLE_MAX_COLUMNS]; /* 0 for a column with nothing in it */
    int owed;                      /* spaces to write if more text follows on this line */
    struct ts_buffer safe;
};

void table_text(struct table *table, const char *text)
{
    table->failed |= !ts_strings_add(&table->cells, text, strlen(text));
}

void table_printf(struct table *table, const char *format, ...)
{
    struct ts_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    ts_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    table->failed |= text.failed;
    table_text(table, ts_buffer_text(&text));
    ts_buffer_clear(&text);
}

void table_count(struct table *table, uint64_t count)
{
    table_text(table, text_thousands(count).text);
}

void table_figure(struct table *table, double value, int decimals)
{
    if (isnan(value))
        table_text(table, "");
    else
        table_printf(table, "%.*f", decimals, value);
}

void table_share(struct table *table, double share)
{
    if (isnan(share))
        table_text(table, "");
    else
        table_printf(table, "%.1f%%", 100 * share);
}

static bool is_flexible(const struct table_column *column)
{
    return column->layout == TABLE_CUT || column->layout == TABLE_WRAP;
}

/* Takes cells from the widest flexible column until the table fits. */
static void shrink(const struct table *table, struct layout *layout, int room)
{
    int excess = -GAP - room;
    for (size_t i = 0; i < layout->columns; i++)
        excess += layout->widths[i] ? layout->widths[i] + GAP : 0;
    for (; excess > 0; excess--) {
        int *widest = NULL;
        for (size_t i = 0; i < layout->columns; i++)
            if (is_flexible(&table->columns[i]) && (!widest || layout->widths[i] > *widest))
                widest = &layout->widths[i];
        if (!widest || *widest <= NARROWEST_FLEXIBLE)
            return;
        --*widest;
    }
}

static void measure(const struct table *table, struct layout *layout)
{
    for (size_t cell = 0; cell < table->cells.count; cell++) {
        int *width = &layout->widths[cell % layout->columns];
        int needed = text_width(ts_strings_at(&table->cells, cell));
        *width = TS_MAX(*width, needed);
    }
    for (size_t i = 0; i < layout->columns; i++)
        if (layout->widths[i])
            layout->widths[i] = TS_MAX(layout->widths[i], text_width(table->columns[i].title));
    if (console_width())
        shrink(table, layout, console_width());
}

static void put(struct layout *layout, const char *text, size_t size, enum style style)
{
    if (!size)
        return;
    static const char spaces[] = "                ";
    for (int count; layout->owed > 0; layout->owed -= count) {
        count = TS_MIN(layout->owed, (int)strlen(spaces));
        console_write(spaces, count);
    }
    console_style(style);
    console_write(text, size);
    console_style(STYLE_PLAIN);
}

static void put_wrapped(struct layout *layout, int indent, int width, enum style style)
{
    const char *text = layout->safe.bytes;
    for (size_t left = layout->safe.size; left;) {
        size_t size = text_wrap(text, left, width);
        put(layout, text, size - (text[size - 1] == ' '), style);
        text += size;
        left -= size;
        if (left) {
            console_text("\n");
            layout->owed = indent;
        }
    }
}

static void print_row(const struct table *table, struct layout *layout, const char *const *cells,
                      bool is_header)
{
    int indent = layout->owed = 0;
    for (size_t i = 0; i < layout->columns; i++) {
        const struct table_column *column = &table->columns[i];
        enum style style = is_header ? STYLE_STRONG : column->style;
        int width = layout->widths[i];
        if (!width)
            continue;
        layout->safe.size = 0;
        if (column->layout == TABLE_WRAP) {
            text_append(&layout->safe, cells[i]);
            put_wrapped(layout, indent, width, style);
            break;
        }
        int padding = width - text_append_cut(&layout->safe, cells[i], width);
        layout->owed += column->layout == TABLE_RIGHT ? padding : 0;
        put(layout, layout->safe.bytes, layout->safe.size, style);
        layout->owed += GAP + (column->layout == TABLE_RIGHT ? 0 : padding);
        indent += width + GAP;
    }
    console_text("\n");
}

static bool print_table(const struct table *table)
{
    struct layout layout = {0};
    const char *row[TABLE_MAX_COLUMNS] = {0};
    do
        row[layout.columns] = table->columns[layout.columns].title;
    while (table->columns[++layout.columns].title);
    measure(table, &layout);

    print_row(table, &layout, row, true);
    for (size_t first = 0; first < table->cells.count && console_is_open();
         first += layout.columns) {
        for (size_t i = 0; i < layout.columns; i++)
            row[i] = ts_strings_at(&table->cells, first + i);
        print_row(table, &layout, row, false);
    }
    bool printed = !layout.safe.failed;
    ts_buffer_clear(&layout.safe);
    return printed;
}

enum ts_status table_finish(struct table *table, struct ts_error *error)
{
    bool printed = !table->failed && (!table->cells.count || print_table(table));
    ts_strings_clear(&table->cells);
    return printed ? TS_OK : ts_fail_memory(error);
}
