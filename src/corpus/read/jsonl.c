/* JSON Lines. Threads parse a few pieces of the file at a time, which are then joined in order. */
#include <stdlib.h>

#include "base/memory.h"
#include "corpus/read/format.h"
#include "corpus/read/json_record.h"
#include "corpus/read/parallel.h"

enum { PIECE_BYTES = 1 << 17, PIECES_PER_THREAD = 8 };

struct piece {
    struct ts_slice text; /* whole lines */
    struct ts_table table;
    size_t lines; /* that were parsed */
    const char *fault;
};

struct batch {
    const char *text_column;
    struct piece *pieces;
    size_t count, capacity;
};

static const char *parse_line(struct json_tokener *tokener, struct ts_slice line,
                              struct ts_table *table, const char *text_column)
{
    struct json_object *record;
    const char *fault = ts_json_parse(tokener, &line, &record, table);
    if (!fault && line.length > (*line.start == ','))
        fault = "something follows the object";
    if (!fault)
        fault = ts_json_add_record(table, record, text_column);
    json_object_put(record);
    return fault;
}

static enum ts_status parse_piece(void *context, size_t item, unsigned worker,
                                  struct ts_error *error)
{
    (void)worker;
    const struct batch *batch = context;
    struct piece *piece = &batch->pieces[item];
    struct json_tokener *tokener = ts_json_tokener_create();
    if (!tokener)
        return ts_fail_memory(error);
    const char *end = piece->text.start + piece->text.length;
    for (const char *next = piece->text.start; next < end && !piece->fault; piece->lines++) {
        const char *stop = strchrnul(next, '\n');
        struct ts_slice line = ts_slice_trim((struct ts_slice){next, stop - next});
        if (line.length)
            piece->fault = parse_line(tokener, line, &piece->table, batch->text_column);
        next = stop + 1;
    }
    json_tokener_free(tokener);
    return TS_OK;
}

/* Returns where the next batch starts. */
static const char *cut_pieces(struct batch *batch, const char *next, const char *end)
{
    for (batch->count = 0; batch->count < batch->capacity && next < end; batch->count++) {
        const char *stop = strchrnul(next + TS_MIN(end - next, PIECE_BYTES), '\n');
        stop += stop < end;
        batch->pieces[batch->count] = (struct piece){.text = {next, stop - next}};
        next = stop;
    }
    return next;
}

static enum ts_status read_batch(struct ts_input *input, struct batch *batch, size_t *line)
{
    enum ts_status status = ts_task_try(input->reading->task, batch->count, parse_piece, batch);
    for (size_t i = 0; i < batch->count; i++) {
        struct piece *piece = &batch->pieces[i];
        *line += piece->lines;
        ts_table_append(&input->table, &piece->table);
        if (status == TS_OK)
            status = ts_input_advance(input, piece->text.start + piece->text.length);
        if (status == TS_OK && piece->fault)
            status = ts_input_fail(input, *line, "broken JSON (%s); mend or remove this line",
                                   piece->fault);
    }
    return status;
}

static enum ts_status read_jsonl(struct ts_input *input)
{
    const struct ts_buffer *text = &input->file->text;
    struct batch batch = {
        .text_column = input->reading->options->text_column,
        .capacity = TS_MIN((size_t)input->reading->task->threads * PIECES_PER_THREAD,
                           1 + text->size / PIECE_BYTES),
    };
    batch.pieces = ts_alloc(batch.capacity, sizeof *batch.pieces);
    if (!batch.pieces)
        return ts_fail_memory(input->reading->error);
    enum ts_status status = TS_OK;
    size_t line = 0;
    for (const char *next = text->bytes, *end = next + text->size; next < end && status == TS_OK;) {
        next = cut_pieces(&batch, next, end);
        status = read_batch(input, &batch, &line);
    }
    free(batch.pieces);
    return status;
}

static bool recognise_jsonl(const struct ts_buffer *text)
{
    const char *start = ts_skip_space(text->bytes), *line_end = strchrnul(start, '\n');
    return ts_json_starts_object(start) || (strncmp(start, "[\"", 2) == 0 && line_end[-1] == ']');
}

const struct ts_format ts_format_jsonl = {
    .name = "jsonl",
    .description = "JSON Lines, a document an object",
    .endings = ".jsonl .ndjson .json",
    .kind = TS_FORMAT_RECORDS,
    .recognise = recognise_jsonl,
    .read = read_jsonl,
};
