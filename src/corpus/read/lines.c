/* Plain text, divided at line ends or at blank lines. The id is the first line's number. */
#include "corpus/read/format.h"

enum { LONGEST_PARAGRAPH = 100 }; /* lines, on average */

static enum ts_status add_document(struct ts_input *input, size_t line, struct ts_slice text)
{
    ts_table_set_format(&input->table, TS_ID_COLUMN, "%zu", line);
    ts_table_set(&input->table, TS_TEXT_COLUMN, text);
    ts_table_end_row(&input->table);
    return ts_input_advance(input, text.start);
}

static enum ts_status read_lines(struct ts_input *input)
{
    struct ts_lines lines = {.next = input->file->text.bytes};
    enum ts_status status = TS_OK;
    size_t previous = 0, gaps = 0;
    for (struct ts_slice line; status == TS_OK && ts_lines_next(&lines, &line);
         previous = lines.number) {
        gaps += previous && lines.number > previous + 1;
        status = add_document(input, lines.number, line);
    }
    size_t blocks = gaps + 1, count = input->table.rows;
    if (!input->reading->format && gaps > 1 && count >= 2 * blocks &&
        count <= LONGEST_PARAGRAPH * blocks)
        ts_note(input->reading,
                "Blank lines divide the text into %zu paragraphs; --format paragraphs makes each a "
                "document.",
                blocks);
    return status;
}

static enum ts_status read_paragraphs(struct ts_input *input)
{
    struct ts_lines lines = {.next = input->file->text.bytes};
    struct ts_slice line;
    enum ts_status status = TS_OK;
    for (bool more = ts_lines_next(&lines, &line); more && status == TS_OK;) {
        struct ts_slice paragraph = line;
        size_t first = lines.number, last = first;
        while ((more = ts_lines_next(&lines, &line)) && lines.number == ++last)
            paragraph.length = line.start + line.length - paragraph.start;
        status = add_document(input, first, paragraph);
    }
    return status;
}

const struct ts_format ts_format_lines = {
    .name = "lines",
    .description = "text, a document a line",
    .kind = TS_FORMAT_TEXT,
    .read = read_lines,
};

const struct ts_format ts_format_paragraphs = {
    .name = "paragraphs",
    .description = "text, a document a paragraph",
    .kind = TS_FORMAT_TEXT,
    .read = read_paragraphs,
};
