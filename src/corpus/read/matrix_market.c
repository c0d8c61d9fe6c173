/* Matrix Market coordinates. Rows are documents, unless only they match the vocabulary. */
#include <stdio.h>
#include <strings.h>

#include "corpus/read/bag.h"

static const char banner[] = "%%MatrixMarket";

static bool recognise_matrix(const struct ts_buffer *text)
{
    return strncasecmp(ts_skip_space(text->bytes), banner, strlen(banner)) == 0;
}

static enum ts_status parse_matrix(struct ts_bag *bag)
{
    struct ts_slice line = {"", 0};
    char header[TS_NAME_SIZE];
    ts_lines_next(&bag->lines, &line);
    snprintf(header, sizeof header, "%.*s", ts_clip(line.start, line.length), line.start);
    if (!recognise_matrix(&bag->input->file->text) || !strcasestr(header, "coordinate") ||
        !strcasestr(header, "general"))
        return ts_input_fail(bag->input, bag->lines.number,
                             "expected \"%s matrix coordinate integer general\"; write the counts "
                             "as a sparse, general matrix",
                             banner);

    while (ts_lines_next(&bag->lines, &line) && *line.start == '%')
        continue;
    double sizes[3];
    if (!ts_line_of_numbers(line, sizes, 3))
        return ts_input_fail(bag->input, bag->lines.number,
                             "expected the numbers of rows, columns and entries");
    double words = (double)bag->words.count;
    struct ts_bag_shape shape = {
        .rows = sizes[0],
        .columns = sizes[1],
        .entries = sizes[2],
        .transposed = words > 0 && sizes[0] == words && sizes[1] != words,
        .without_counts = strcasestr(header, "pattern") != NULL,
    };
    ts_note(bag->input->reading, "The matrix has a %s for each document.",
            shape.transposed ? "column" : "row");
    return ts_bag_read_entries(bag, shape);
}

static enum ts_status read_matrix(struct ts_input *input)
{
    return ts_bag_read(input, 1, parse_matrix);
}

const struct ts_format ts_format_matrix_market = {
    .name = "mm",
    .description = "Matrix Market counts",
    .endings = ".mtx",
    .kind = TS_FORMAT_COUNTS,
    .recognise = recognise_matrix,
    .read = read_matrix,
};
