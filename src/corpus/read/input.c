#include "corpus/read/format.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>

/* A multiple of every page size, huge pages included. */
enum { RELEASE_UNIT = 2 << 20, PROGRESS_STEP = 1 << 18 };

/* The table's share of the file may be higher later on, and untouched memory costs nothing. */
static const double growth_margin = 1.25;

/* Hands pages back as the table fills, so that the text is never in memory twice. */
static void release_pages(char *text, size_t released, size_t position)
{
    size_t first = -(uintptr_t)text % RELEASE_UNIT;
    size_t from = released > first ? (released - first) / RELEASE_UNIT : 0;
    size_t to = position > first ? (position - first) / RELEASE_UNIT : 0;
    if (to > from)
        madvise(text + first + from * RELEASE_UNIT, (to - from) * RELEASE_UNIT, MADV_DONTNEED);
}

enum ts_status ts_input_advance(struct ts_input *input, const char *position)
{
    struct ts_buffer *text = &input->file->text;
    size_t offset = position - text->bytes;
    if (offset - input->consumed >= PROGRESS_STEP) {
        if (input->consumed == 0)
            ts_table_expect(&input->table, growth_margin * (double)text->size / (double)offset);
        release_pages(text->bytes, input->consumed, offset);
        ts_task_advance(input->reading->task, offset - input->consumed);
        input->consumed = offset;
    }
    enum ts_status status = ts_table_check(&input->table, input->reading->error);
    return status == TS_OK ? ts_task_check(input->reading->task) : status;
}

/* Data pasted from a web page or a chat may still be inside a Markdown code fence. */
static void blank_code_fence(struct ts_buffer *text)
{
    static const char fence[] = "```";
    size_t length = strlen(fence);
    struct ts_slice all = ts_slice_trim((struct ts_slice){text->bytes, text->size});
    char *first = text->bytes + (all.start - text->bytes), *end = first + all.length;
    if (all.length < 2 * length || memcmp(first, fence, length) != 0 ||
        memcmp(end - length, fence, length) != 0)
        return;
    memset(first, ' ', strcspn(first, "\n"));
    memset(end - length, ' ', length);
}

enum ts_status ts_input_read(struct ts_input *input, const struct ts_format *format)
{
    if (format->kind != TS_FORMAT_RECORDS)
        ts_start_documents(&input->table);
    else
        blank_code_fence(&input->file->text);
    if (format != &ts_format_files && !*ts_skip_space(input->file->text.bytes))
        return TS_OK;
    enum ts_status status = format->read(input);
    ts_task_advance(input->reading->task, input->file->text.size - input->consumed);
    ts_buffer_clear(&input->file->text);
    return status == TS_OK ? ts_table_check(&input->table, input->reading->error) : status;
}

void ts_input_error(const struct ts_input *input, struct ts_error *error, size_t line,
                    const char *format, ...)
{
    char cause[TS_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    ts_error_set(error, TS_BAD_INPUT, "%s, line %zu: %s", ts_file_label(input->file), line, cause);
}
