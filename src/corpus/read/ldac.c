/* LDA-C: a document a line, as the number of distinct words and then "word:count", from word 0. */
#include "corpus/read/bag.h"

enum { LINES_TO_RECOGNISE = 2 };

static bool take_pair(struct ts_slice *line, double *word, double *count)
{
    if (!ts_take_number(line, word) || line->length == 0 || *line->start != ':')
        return false;
    *line = (struct ts_slice){line->start + 1, line->length - 1};
    return ts_take_number(line, count);
}

static bool is_document(struct ts_slice line)
{
    double claimed;
    if (!ts_take_number(&line, &claimed))
        return false;
    for (double word, count; line.length;)
        if (!take_pair(&line, &word, &count))
            return false;
    return true;
}

static enum ts_status parse_document(struct ts_bag *bag, struct ts_slice line)
{
    size_t before = bag->count;
    double claimed, word, count;
    bool sound = ts_take_number(&line, &claimed);
    while (sound && line.length && (sound = take_pair(&line, &word, &count))) {
        enum ts_status status = ts_bag_add(bag, bag->documents, word, count);
        if (status != TS_OK)
            return status;
    }
    if (!sound)
        return ts_input_fail(bag->input, bag->lines.number,
                             "expected the number of words and then word:count pairs, as in "
                             "\"2 0:1 7:3\"");
    if (claimed != (double)(bag->count - before))
        return ts_input_fail(bag->input, bag->lines.number,
                             "the line says %.15g words and has %zu; correct its first number",
                             claimed, bag->count - before);
    bag->documents++;
    return ts_input_advance(bag->input, line.start);
}

static enum ts_status parse_ldac(struct ts_bag *bag)
{
    enum ts_status status = TS_OK;
    for (struct ts_slice line; status == TS_OK && ts_lines_next(&bag->lines, &line);)
        status = parse_document(bag, line);
    return status;
}

static enum ts_status read_ldac(struct ts_input *input)
{
    return ts_bag_read(input, 0, parse_ldac);
}

static bool recognise_ldac(const struct ts_buffer *text)
{
    struct ts_lines lines = {.next = text->bytes};
    struct ts_slice line;
    size_t with_pairs = 0;
    while (with_pairs < LINES_TO_RECOGNISE && ts_lines_next(&lines, &line)) {
        if (!is_document(line))
            return false;
        with_pairs += memchr(line.start, ':', line.length) != NULL;
    }
    return with_pairs > 0;
}

const struct ts_format ts_format_ldac = {
    .name = "ldac",
    .description = "LDA-C counts",
    .endings = ".ldac .lda-c .blei",
    .kind = TS_FORMAT_COUNTS,
    .recognise = recognise_ldac,
    .read = read_ldac,
};
