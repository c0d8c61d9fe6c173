/* Comma-, semicolon- and tab-separated tables. */
#include "corpus/read/csv_layout.h"
#include "corpus/read/csv_rows.h"
#include "corpus/read/format.h"

/* Prose has commas, so the rarer separators win a tie. */
static const char all_separators[] = "\t;,|";

/* Joining files leaves their headers among the rows. */
static bool repeats_header(const struct ts_table *table, const struct ts_csv *row)
{
    for (size_t i = 0; i < row->filled; i++)
        if (strcmp(ts_strings_at(&row->fields, i), ts_table_name(table, i)) != 0)
            return false;
    return row->filled == ts_table_width(table);
}

static enum ts_status add_row(struct ts_input *input, const struct ts_csv *row, size_t width)
{
    struct ts_table *table = &input->table;
    if (row->filled > width)
        return ts_input_fail(input, row->line,
                             "this row has %zu fields and the table has %zu columns; put a field "
                             "that holds the separator in double quotes, and double its own quotes",
                             row->filled, width);
    /* A column with neither a name nor a value is only a separator at the end of each line. */
    for (size_t i = ts_table_width(table); i < row->filled; i++)
        ts_table_add_column(table, "");
    if (ts_table_check(table, input->reading->error) != TS_OK)
        return table->error.status;
    if (repeats_header(table, row))
        return TS_OK;
    for (size_t i = 0; i < row->filled; i++)
        ts_table_set(table, i, ts_strings_slice(&row->fields, i));
    ts_table_end_row(table);
    return ts_input_advance(input, row->start);
}

static enum ts_status read_rows(struct ts_input *input, struct ts_csv *csv,
                                const struct ts_csv_layout *layout)
{
    enum ts_csv_result result = ts_csv_next(csv);
    size_t least_fields = layout->has_header ? csv->filled : layout->width;
    size_t short_rows = 0, first_short = 0;
    if (result == TS_CSV_ROW && layout->has_header) {
        for (size_t i = 0; i < csv->filled; i++)
            ts_table_add_column(&input->table, ts_strings_at(&csv->fields, i));
        result = ts_csv_next(csv);
    }

    enum ts_status status = ts_table_check(&input->table, input->reading->error);
    for (; status == TS_OK && result == TS_CSV_ROW; result = ts_csv_next(csv)) {
        if (csv->fields.count < least_fields && short_rows++ == 0)
            first_short = csv->line;
        status = add_row(input, csv, layout->width);
    }
    if (status != TS_OK)
        return status;
    if (result == TS_CSV_NO_MEMORY)
        return ts_fail_memory(input->reading->error);
    if (result == TS_CSV_OPEN_QUOTE)
        return ts_input_fail(input, csv->line,
                             "a field opens a quote that is not properly closed; close it, and "
                             "double any quote inside the field");
    if (short_rows)
        ts_warn(input->reading, "%s has %zu row%s with too few fields, the first at line %zu.",
                input->file->name, short_rows, ts_plural(short_rows), first_short);
    return TS_OK;
}

static enum ts_status read_separated(struct ts_input *input, const char *separators)
{
    struct ts_reading *reading = input->reading;
    struct ts_csv_layout layout;
    if (!ts_csv_find_layout(&layout, input->file->text.bytes, separators, reading->options))
        return ts_fail_memory(reading->error);
    if (!layout.has_header && !layout.regular && layout.width > 1)
        return ts_fail(reading->error, TS_BAD_INPUT,
                       "%s has no header, and its rows differ in their number of fields; add a "
                       "header row, or give --format lines",
                       ts_file_label(input->file));
    if (!layout.has_header)
        ts_warn(reading, "%s has no header: its first row is data, and its columns are numbered.",
                input->file->name);
    if (layout.has_header && !layout.known_header && layout.width == 1)
        ts_warn(reading,
                "Took the first row of %s as its header; --format lines makes it a document.",
                input->file->name);
    if (layout.titles)
        ts_warn(reading, "Skipped %zu title row%s above the header at line %zu of %s.",
                layout.titles, ts_plural(layout.titles), layout.line, input->file->name);

    struct ts_csv csv;
    ts_csv_open(&csv, layout.start, layout.line, layout.separator);
    enum ts_status status = read_rows(input, &csv, &layout);
    ts_csv_close(&csv);
    return status;
}

static enum ts_status read_csv(struct ts_input *input)
{
    return read_separated(input, all_separators);
}

static enum ts_status read_tsv(struct ts_input *input)
{
    return read_separated(input, "\t");
}

static bool recognise_csv(const struct ts_buffer *text)
{
    static const struct ts_read_options defaults;
    struct ts_csv_layout layout;
    return ts_csv_find_layout(&layout, text->bytes, all_separators, &defaults) && layout.evident;
}

const struct ts_format ts_format_csv = {
    .name = "csv",
    .description = "a table, a document a row",
    .endings = ".csv .tsv .tab",
    .kind = TS_FORMAT_RECORDS,
    .recognise = recognise_csv,
    .read = read_csv,
};

const struct ts_format ts_format_tsv = {
    .name = "tsv",
    .description = "a tab-separated table, a document a row",
    .kind = TS_FORMAT_RECORDS,
    .read = read_tsv,
};
