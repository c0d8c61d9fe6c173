#include "corpus/read/reading.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_NOTES = 60 };

void ts_note(struct ts_reading *reading, const char *format, ...)
{
    char note[TS_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);

    if (reading->notes.list.count >= MAX_NOTES)
        snprintf(note, sizeof note, "Further notes are left out.");
    size_t length = ts_clip(note, sizeof note - 2);
    reading->notes_failed |= ts_string_set_add(&reading->notes, note, length) == TS_NONE;
}

void ts_skip(struct ts_reading *reading, enum ts_skip reason, const char *name)
{
    char *first = reading->skipped[reason].first;
    if (reading->skipped[reason].count++ == 0 || strcmp(name, first) < 0)
        snprintf(first, TS_NAME_SIZE, "%.*s", ts_clip(name, TS_NAME_SIZE - 1), name);
}

void ts_note_skipped(struct ts_reading *reading)
{
    static const char *const reasons[TS_SKIP_COUNT] = {
        [TS_SKIP_HIDDEN] = "hidden",
        [TS_SKIP_SPECIAL] = "a link or device",
        [TS_SKIP_BINARY] = "binary, not text",
        [TS_SKIP_README] = "describing the collection",
        [TS_SKIP_TABLE] = "a table among texts (see --metadata)",
        [TS_SKIP_BESIDE_DATA] = "lying beside the data",
        [TS_SKIP_OTHER_COUNTS] = "counts in another format",
    };
    for (size_t reason = 0; reason < TS_SKIP_COUNT; reason++) {
        size_t count = reading->skipped[reason].count;
        if (count)
            ts_warn(reading, "Skipped %zu file%s as %s: %s%s.", count, ts_plural(count),
                    reasons[reason], reading->skipped[reason].first, count > 1 ? " and more" : "");
    }
}

/* The names have a control character, which keeps them apart from a user's own "id" and "text". */
void ts_start_documents(struct ts_table *table)
{
    ts_table_column(table, "\1id");
    ts_table_column(table, "\1text");
}

const char *ts_file_label(const struct ts_file *file)
{
    return file->path && strcmp(file->path, "-") != 0 ? file->path : file->name;
}

void ts_file_clear(struct ts_file *file)
{
    free(file->name);
    free(file->path);
    ts_buffer_clear(&file->text);
    *file = (struct ts_file){0};
}

void ts_files_clear(struct ts_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        ts_file_clear(&files->items[i]);
    free(files->items);
    *files = (struct ts_files){0};
}
