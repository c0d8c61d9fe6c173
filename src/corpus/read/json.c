/* A JSON array, or objects one after another. Elements are parsed one at a time, to save memory. */
#include "corpus/read/format.h"
#include "corpus/read/json_record.h"
#include "corpus/read/json_whole.h"

struct cursor {
    struct ts_input *input;
    struct json_tokener *tokener;
    struct ts_slice rest;
    size_t line;
};

static void move_to(struct cursor *cursor, const char *position)
{
    cursor->line += ts_count_newlines(cursor->rest.start, position);
    cursor->rest.length -= position - cursor->rest.start;
    cursor->rest.start = position;
}

/* Moves past white space, and past `mark` if that comes next. */
static bool accept(struct cursor *cursor, char mark)
{
    const char *next = ts_skip_space(cursor->rest.start);
    bool found = *next == mark;
    move_to(cursor, next + (found && mark));
    return found;
}

static enum ts_status fail_at(const struct cursor *cursor, const char *fault)
{
    return ts_input_fail(cursor->input, cursor->line, "broken JSON (%s); mend it there", fault);
}

static enum ts_status read_value(struct cursor *cursor, bool is_first_at_top)
{
    struct ts_slice rest = cursor->rest;
    struct json_object *value;
    struct ts_input *input = cursor->input;
    const char *fault = ts_json_parse(cursor->tokener, &rest, &value, &input->table);
    move_to(cursor, rest.start);
    if (!fault && is_first_at_top && accept(cursor, '\0'))
        fault = ts_json_add_whole(input, value);
    else if (!fault)
        fault = ts_json_add_record(&input->table, value, input->reading->options->text_column);
    json_object_put(value);
    enum ts_status status = ts_input_advance(input, rest.start);
    return status == TS_OK && fault ? fail_at(cursor, fault) : status;
}

static enum ts_status read_elements(struct cursor *cursor)
{
    while (!accept(cursor, ']')) {
        enum ts_status status = read_value(cursor, false);
        if (status != TS_OK)
            return status;
        if (!accept(cursor, ',') && *cursor->rest.start != ']')
            return fail_at(cursor, "a comma or ] must follow each element");
    }
    return TS_OK;
}

static enum ts_status read_json(struct ts_input *input)
{
    const struct ts_buffer *text = &input->file->text;
    struct cursor cursor = {input, ts_json_tokener_create(), {text->bytes, text->size}, 1};
    if (!cursor.tokener)
        return ts_fail_memory(input->reading->error);
    enum ts_status status = TS_OK;
    for (bool first = true; status == TS_OK && !accept(&cursor, '\0'); first = false)
        status = accept(&cursor, '[') ? read_elements(&cursor) : read_value(&cursor, first);
    json_tokener_free(cursor.tokener);
    return status;
}

/* An array, a lone object, or objects that are laid out over several lines. */
static bool recognise_json(const struct ts_buffer *text)
{
    struct ts_slice all = ts_slice_trim((struct ts_slice){text->bytes, text->size});
    const char *second_line = ts_skip_space(strchrnul(all.start, '\n'));
    if (*all.start == '[') {
        const char *element = ts_skip_space(all.start + 1);
        bool list_a_line = *second_line == '[';
        return ts_json_starts_object(element) ||
               (*element == '"' && all.start[all.length - 1] == ']' && !list_a_line);
    }
    return ts_json_starts_object(all.start) && (!*second_line || *second_line == '"');
}

const struct ts_format ts_format_json = {
    .name = "json",
    .description = "JSON, a document an object",
    .endings = ".json .jsonl",
    .kind = TS_FORMAT_RECORDS,
    .recognise = recognise_json,
    .read = read_json,
};
