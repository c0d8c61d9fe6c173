#include "support/reading.h"

#include <stdio.h>

#include <archive.h>
#include <archive_entry.h>

enum { MAX_PATHS = 8, THREADS = 3 };

static struct ts_task task;
static struct ts_buffer listing, notes;

static void list_documents(const struct ts_documents *documents)
{
    for (size_t doc = 0; doc < documents->count; doc++) {
        ts_buffer_printf(&listing, "%s|%s", ts_strings_at(&documents->ids, doc),
                         ts_strings_at(&documents->texts, doc));
        for (size_t column = 0; column < documents->column_names.count; column++)
            ts_buffer_printf(&listing, "|%s=%s", ts_strings_at(&documents->column_names, column),
                             ts_strings_at(&documents->columns[column], doc));
        ts_buffer_append(&listing, "\n", 1);
    }
    for (size_t i = 0; i < documents->notes.count; i++)
        ts_buffer_printf(&notes, "%s\n", ts_strings_at(&documents->notes, i));
}

static struct read_result describe(enum ts_status status, struct ts_documents *documents)
{
    ts_task_destroy(&task);
    ts_buffer_clear(&listing);
    ts_buffer_clear(&notes);
    if (status == TS_OK)
        list_documents(documents);
    struct read_result result = {status,
                                 task.error.message,
                                 ts_buffer_text(&listing),
                                 ts_buffer_text(&notes),
                                 documents && documents->prepared,
                                 documents && documents->needs_attention};
    require(!strstr(result.notes, scratch_path("")), "a note holds a path:\n%s", result.notes);
    ts_documents_release(documents);
    return result;
}

struct read_result parse_bytes(const char *name, const void *bytes, size_t size,
                               const struct ts_read_options *options)
{
    struct ts_documents *documents;
    ts_task_init(&task, THREADS);
    enum ts_status status = ts_documents_parse(&documents, name, bytes, size, options, &task);
    return describe(status, documents);
}

struct read_result parse_text(const char *name, const char *text,
                              const struct ts_read_options *options)
{
    return parse_bytes(name, text, strlen(text), options);
}

struct read_result read_scratch(const char *names, const struct ts_read_options *options)
{
    const char *paths[MAX_PATHS];
    size_t count = 0;
    char list[TS_PATH_SIZE], *rest = list;
    snprintf(list, sizeof list, "%s", names);
    for (char *name; count < MAX_PATHS && (name = strsep(&rest, " "));)
        paths[count++] = scratch_path(name);

    struct ts_documents *documents;
    ts_task_init(&task, THREADS);
    enum ts_status status = ts_documents_read(&documents, paths, count, options, &task);
    return describe(status, documents);
}

void check_documents(struct read_result result, const char *expected, const char *file, int line)
{
    if (result.status != TS_OK)
        fail_test(file, line, "refused: %s", result.message);
    if (strcmp(result.documents, expected) != 0)
        fail_test(file, line, "expected:\n%.2000s\nread:\n%.2000s", expected, result.documents);
}

void check_failure(struct read_result result, enum ts_status status, const char *part,
                   const char *file, int line)
{
    if (result.status != status)
        fail_test(file, line, "status %d, not %d: %s\n%.2000s", result.status, status,
                  result.message, result.documents);
    check_contains(result.message, part, file, line);
}

static void add_member(struct archive *archive, const char *name, const char *text)
{
    struct archive_entry *entry = archive_entry_new();
    require(entry, "out of memory");
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | S_IRUSR);
    archive_entry_set_size(entry, (la_int64_t)strlen(text));
    require(archive_write_header(archive, entry) >= ARCHIVE_WARN &&
                archive_write_data(archive, text, strlen(text)) == (la_ssize_t)strlen(text),
            "%s", archive_error_string(archive));
    archive_entry_free(entry);
}

const char *scratch_archive(const char *name, const char *format, const char *filter, ...)
{
    const char *path = scratch_text(name, "");
    struct archive *archive = archive_write_new();
    require(archive && archive_write_set_format_by_name(archive, format) == ARCHIVE_OK &&
                (!filter || archive_write_add_filter_by_name(archive, filter) == ARCHIVE_OK) &&
                archive_write_open_filename(archive, path) == ARCHIVE_OK,
            "cannot write %s", path);
    va_list members;
    va_start(members, filter);
    for (const char *member; (member = va_arg(members, const char *));)
        add_member(archive, member, va_arg(members, const char *));
    va_end(members);
    require(archive_write_free(archive) == ARCHIVE_OK, "cannot finish %s", path);
    return path;
}
