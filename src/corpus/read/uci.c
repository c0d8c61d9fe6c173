/* UCI bag-of-words: the numbers of documents, words and entries, then "document word count". */
#include "corpus/read/bag.h"

static bool read_header(struct ts_lines *lines, struct ts_bag_shape *shape)
{
    struct ts_slice line;
    return ts_lines_next(lines, &line) && ts_line_of_numbers(line, &shape->rows, 1) &&
           ts_lines_next(lines, &line) && ts_line_of_numbers(line, &shape->columns, 1) &&
           ts_lines_next(lines, &line) && ts_line_of_numbers(line, &shape->entries, 1);
}

static enum ts_status parse_uci(struct ts_bag *bag)
{
    struct ts_bag_shape shape = {0};
    if (!read_header(&bag->lines, &shape))
        return ts_input_fail(bag->input, bag->lines.number,
                             "a UCI file starts with three lines: the numbers of documents, words "
                             "and entries");
    return ts_bag_read_entries(bag, shape);
}

static enum ts_status read_uci(struct ts_input *input)
{
    return ts_bag_read(input, 1, parse_uci);
}

static bool recognise_uci(const struct ts_buffer *text)
{
    struct ts_lines lines = {.next = text->bytes};
    struct ts_slice line;
    double entry[3];
    return read_header(&lines, &(struct ts_bag_shape){0}) && ts_lines_next(&lines, &line) &&
           ts_line_of_numbers(line, entry, 3);
}

const struct ts_format ts_format_uci = {
    .name = "uci",
    .description = "UCI bag-of-words counts",
    .endings = ".uci",
    .kind = TS_FORMAT_COUNTS,
    .recognise = recognise_uci,
    .read = read_uci,
};
