/*
 * libcsv reads each quoted field, strictly: its lenient mode swallows the rows after a stray
 * quote. A field that is not properly quoted, such as 5" disk or "Hello" she said, is literal.
 */
#include "corpus/read/csv_rows.h"

enum { OPTIONS = CSV_STRICT | CSV_STRICT_FINI };

void ts_csv_open(struct ts_csv *csv, const char *text, size_t line, char separator)
{
    *csv = (struct ts_csv){.next = text, .next_line = line, .stops = {separator, '\n'}};
    csv->failed = csv_init(&csv->parser, OPTIONS) != 0;
    csv_set_delim(&csv->parser, separator == TS_CSV_UNSEPARATED ? '\0' : separator);
}

void ts_csv_close(struct ts_csv *csv)
{
    csv_free(&csv->parser);
    ts_strings_clear(&csv->fields);
}

static void add_field(void *bytes, size_t length, void *context)
{
    struct ts_csv *csv = context;
    struct ts_slice field = ts_slice_trim((struct ts_slice){bytes, length});
    csv->failed |= !ts_strings_add(&csv->fields, field.start, field.length);
    csv->field_ended = true;
    if (field.length)
        csv->filled = csv->fields.count;
}

/* Returns what ends the field, or NULL, with *reached where its quoting went wrong. */
static const char *read_quoted(struct ts_csv *csv, const char *next, const char **reached)
{
    for (csv->field_ended = false;;) {
        const char *quote = strchrnul(next, '"'), *stop = quote + strcspn(quote, csv->stops);
        size_t size = stop - next + (*stop != '\0');
        /* libcsv grows its buffer by a fixed step, which is quadratic for a huge field. */
        csv_set_blk_size(&csv->parser, csv_get_buffer_size(&csv->parser) + size + 1);
        size_t parsed = csv_parse(&csv->parser, next, size, add_field, NULL, csv);
        next += parsed;
        if (parsed < size || (!*stop && csv_fini(&csv->parser, add_field, NULL, csv) != 0))
            break;
        if (csv->field_ended)
            return stop;
    }
    *reached = next;
    csv->failed |= csv_error(&csv->parser) != CSV_EPARSE;
    csv_set_opts(&csv->parser, 0);
    csv_fini(&csv->parser, NULL, NULL, NULL);
    csv_set_opts(&csv->parser, OPTIONS);
    return NULL;
}

/* Returns what ends the field, or NULL if it opens a quote that its line does not close. */
static const char *read_field(struct ts_csv *csv)
{
    const char *start = csv->next + strspn(csv->next, " "), *reached;
    if (*start == '"') {
        const char *stop = read_quoted(csv, start, &reached);
        if (stop) {
            csv->next_line += ts_count_newlines(start, stop);
            return stop;
        }
        if (!*reached || memchr(start, '\n', reached - start))
            return NULL;
    }
    const char *stop = start + strcspn(start, csv->stops);
    add_field((void *)start, stop - start, csv);
    return stop;
}

enum ts_csv_result ts_csv_next(struct ts_csv *csv)
{
    for (csv->filled = 0; csv->filled == 0;) {
        if (!*csv->next)
            return TS_CSV_END;
        csv->fields.count = 0;
        csv->start = csv->next;
        csv->line = csv->next_line;
        const char *stop;
        do {
            stop = read_field(csv);
            if (csv->failed)
                return TS_CSV_NO_MEMORY;
            if (!stop) {
                csv->line = csv->next_line;
                return TS_CSV_OPEN_QUOTE;
            }
            csv->next = stop + (*stop != '\0');
            csv->unspaced |= *stop && *stop != '\n' && *csv->next != ' ';
        } while (*stop && *stop != '\n');
        csv->next_line++;
    }
    return TS_CSV_ROW;
}
