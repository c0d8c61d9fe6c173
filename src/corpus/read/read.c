/* The steps from paths to documents: gather, load, plan, read each file, join, chunk. */
#include <stdlib.h>

#include "base/memory.h"
#include "corpus/read/chunk.h"
#include "corpus/read/columns.h"
#include "corpus/read/gather.h"
#include "corpus/read/join.h"
#include "corpus/read/load.h"
#include "corpus/read/plan.h"
#include "corpus/read/strays.h"

struct totals {
    size_t files, bytes;
    const struct ts_file *first;
};

static struct totals sum_files(const struct ts_files *files)
{
    struct totals totals = {0};
    for (size_t i = 0; i < files->count; i++) {
        const struct ts_file *file = &files->items[i];
        if (!file->format)
            continue;
        if (totals.files++ == 0)
            totals.first = file;
        totals.bytes += file->text.size;
    }
    return totals;
}

/* Rows without an id get their number. Among several files, numbers follow the file's name. */
static void complete_ids(struct ts_input *input, bool one_of_several)
{
    struct ts_table *table = &input->table;
    const char *name = input->file->name;
    bool numbered = input->file->format->kind != TS_FORMAT_RECORDS;
    struct ts_strings ids = ts_table_take(table, TS_ID_COLUMN);
    uint32_t file_column = one_of_several ? ts_table_add_column(table, "file") : TS_NONE;
    for (table->rows = 0; table->rows < ids.count; table->rows++) {
        struct ts_slice id = ts_strings_slice(&ids, table->rows);
        if (id.length && one_of_several && numbered)
            ts_table_set_format(table, TS_ID_COLUMN, "%s:%s", name, id.start);
        else if (id.length)
            ts_table_set(table, TS_ID_COLUMN, id);
        else if (one_of_several)
            ts_table_set_format(table, TS_ID_COLUMN, "%s:%zu", name, table->rows + 1);
        else
            ts_table_set_format(table, TS_ID_COLUMN, "%zu", table->rows + 1);
        if (one_of_several)
            ts_table_set(table, file_column, ts_slice_of(name));
    }
    ts_strings_clear(&ids);
}

static enum ts_status read_file(struct ts_reading *reading, struct ts_file *file,
                                bool one_of_several)
{
    struct ts_input input = {.reading = reading, .file = file};
    enum ts_status status = ts_input_read(&input, file->format);
    if (status == TS_OK && file->format->kind == TS_FORMAT_RECORDS)
        status = ts_choose_columns(&input);
    if (status == TS_BAD_INPUT && !reading->format && !ts_has_format_ending(file))
        ts_error_set(reading->error, status, "%s (for plain text, give --format lines)",
                     reading->error->message);
    if (status == TS_OK && input.table.rows && file->format != &ts_format_files)
        complete_ids(&input, one_of_several);
    if (status == TS_OK)
        ts_table_append(&reading->documents, &input.table);
    ts_table_clear(&input.table);
    return status == TS_OK ? ts_table_check(&reading->documents, reading->error) : status;
}

/* An option that this input has no use for is a sign that it was not read as the user expects. */
static enum ts_status check_options(const struct ts_reading *reading, const struct ts_file *file)
{
    const struct ts_read_options *options = reading->options;
    enum ts_format_kind kind = file->format->kind;
    const char *unused = NULL;
    if (*options->vocab && kind != TS_FORMAT_COUNTS)
        unused = "--vocab";
    else if (*options->text_column && kind != TS_FORMAT_RECORDS)
        unused = "--text-column";
    else if (*options->id_column && !*options->metadata && kind != TS_FORMAT_RECORDS)
        unused = "--id-column";
    if (!unused)
        return TS_OK;
    return ts_fail(reading->error, TS_MISUSE,
                   "%s does not apply to %s, which is read as %s; leave it out, or give --format",
                   unused, ts_file_label(file), file->format->description);
}

static enum ts_status read_files(struct ts_reading *reading, const struct totals *totals)
{
    enum ts_status status = check_options(reading, totals->first);
    if (status == TS_OK)
        status = ts_judge_strays(reading);
    reading->prepared = totals->first->format->kind == TS_FORMAT_COUNTS;
    ts_task_begin(reading->task, "reading", totals->bytes);
    for (size_t i = 0; i < reading->files.count && status == TS_OK; i++)
        if (reading->files.items[i].format)
            status = read_file(reading, &reading->files.items[i], totals->files > 1);
    return status;
}

static enum ts_status note_repeated_ids(struct ts_reading *reading)
{
    const struct ts_table *table = &reading->documents;
    struct ts_string_set ids = {0};
    const char *example = NULL;
    bool failed = false;
    for (size_t row = 0; row < table->rows && !failed; row++) {
        struct ts_slice id = ts_table_cell(table, TS_ID_COLUMN, row);
        failed = ts_string_set_add(&ids, id.start, id.length) == TS_NONE;
        if (!example && ids.list.count <= row)
            example = id.start;
    }
    size_t repeats = table->rows - ids.list.count;
    if (example)
        ts_warn(reading, "Found %zu repeated id%s, such as \"%s\"; every document is kept.",
                repeats, ts_plural(repeats), example);
    ts_string_set_clear(&ids);
    return failed ? ts_fail_memory(reading->error) : TS_OK;
}

static bool add_summary(struct ts_documents *documents, const struct totals *totals, size_t count)
{
    struct ts_buffer summary = {0};
    ts_buffer_printf(&summary, "Read %zu document%s from ", count, ts_plural(count));
    if (totals->files > 1)
        ts_buffer_printf(&summary, "%zu files", totals->files);
    else
        ts_buffer_printf(&summary, "%s", totals->first->name);
    ts_buffer_printf(&summary, " as %s.", totals->first->format->description);
    bool added = !summary.failed && ts_strings_add(&documents->notes, summary.bytes, summary.size);
    ts_buffer_clear(&summary);
    return added;
}

/* Moves the table and the notes into `documents`. */
static enum ts_status hand_over(struct ts_reading *reading, struct ts_documents *documents)
{
    struct ts_table *table = &reading->documents;
    size_t columns = ts_table_width(table) - TS_METADATA_COLUMNS;
    documents->count = table->rows;
    documents->prepared = reading->prepared;
    documents->needs_attention = reading->needs_attention;
    documents->ids = ts_table_take(table, TS_ID_COLUMN);
    documents->texts = ts_table_take(table, TS_TEXT_COLUMN);
    documents->columns = ts_alloc(columns, sizeof *documents->columns);
    bool failed = !documents->columns || reading->notes_failed;
    for (size_t i = 0; i < columns && !failed; i++) {
        const char *name = ts_table_name(table, TS_METADATA_COLUMNS + i);
        failed = !ts_strings_add(&documents->column_names, name, strlen(name));
        if (!failed)
            documents->columns[i] = ts_table_take(table, TS_METADATA_COLUMNS + i);
    }
    for (size_t i = 0; i < reading->notes.list.count && !failed; i++) {
        struct ts_slice note = ts_strings_slice(&reading->notes.list, i);
        failed = !ts_strings_add(&documents->notes, note.start, note.length);
    }
    return failed ? ts_fail_memory(reading->error) : ts_table_check(table, reading->error);
}

static enum ts_status read_gathered(struct ts_reading *reading, struct ts_documents *documents)
{
    const struct ts_read_options *options = reading->options;
    enum ts_status status = ts_load_files(reading);
    if (status == TS_OK)
        status = ts_plan_files(reading);
    struct totals totals = sum_files(&reading->files);
    ts_note_skipped(reading);
    if (status == TS_OK && totals.files)
        status = read_files(reading, &totals);
    if (status != TS_OK)
        return status;
    if (!totals.files || reading->documents.rows == 0)
        return ts_fail(reading->error, TS_BAD_INPUT,
                       "%s holds no documents; name a file or folder with text in it",
                       documents->name);

    if (!add_summary(documents, &totals, reading->documents.rows))
        return ts_fail_memory(reading->error);
    if (totals.files == 1 && totals.first->format == &ts_format_files && !reading->format &&
        !options->chunk)
        ts_note(reading, "The one file is one document; --format lines or --chunk divides it.");
    if (totals.first->format->kind == TS_FORMAT_RECORDS)
        status = note_repeated_ids(reading);
    if (status == TS_OK && *options->metadata)
        status = ts_join_metadata(reading);
    if (status == TS_OK && options->chunk)
        status = ts_chunk_documents(reading);
    return status == TS_OK ? hand_over(reading, documents) : status;
}

static enum ts_status start(struct ts_reading *reading, const struct ts_read_options *options,
                            struct ts_task *task)
{
    *reading = (struct ts_reading){options, task, &task->error, .expansion = {.task = task}};
    ts_task_begin(task, "opening", 0);
    if (*options->format && ts_format_named(&reading->format, options->format, &task->error))
        return TS_MISUSE;
    return ts_encoding_check(options->encoding, &task->error);
}

/* Reads the files gathered so far unless `status` is a failure, and clears the reading. */
static enum ts_status finish(struct ts_reading *reading, enum ts_status status, const char *path,
                             struct ts_documents **documents)
{
    *documents = status == TS_OK ? ts_documents_create("") : NULL;
    if (status == TS_OK && !(*documents && ts_title_of_path((*documents)->name, path)))
        status = ts_fail_memory(reading->error);
    if (status == TS_OK)
        status = read_gathered(reading, *documents);
    if (status != TS_OK) {
        ts_documents_release(*documents);
        *documents = NULL;
    }
    ts_files_clear(&reading->files);
    ts_table_clear(&reading->documents);
    ts_string_set_clear(&reading->notes);
    return status;
}

enum ts_status ts_documents_read(struct ts_documents **documents, const char *const *paths,
                                 size_t path_count, const struct ts_read_options *options,
                                 struct ts_task *task)
{
    *documents = NULL;
    if (path_count == 0)
        return ts_fail(&task->error, TS_MISUSE, "name a file or folder to read");
    struct ts_reading reading;
    enum ts_status status = start(&reading, options, task);
    if (status == TS_OK)
        status = ts_gather_paths(&reading, paths, path_count);
    return finish(&reading, status, paths[0], documents);
}

static enum ts_status gather_bytes(struct ts_reading *reading, const char *name, const char *bytes,
                                   size_t size)
{
    struct ts_file *file = ts_files_add(reading, &reading->files, "", ts_base_name(name), NULL);
    if (!file)
        return ts_fail_memory(reading->error);
    file->named = true;
    reading->expansion.packed = size;
    ts_buffer_append(&file->text, bytes, size);
    return file->text.failed ? ts_fail_memory(reading->error) : TS_OK;
}

enum ts_status ts_documents_parse(struct ts_documents **documents, const char *name,
                                  const char *bytes, size_t size,
                                  const struct ts_read_options *options, struct ts_task *task)
{
    struct ts_reading reading;
    enum ts_status status = start(&reading, options, task);
    if (status == TS_OK)
        status = gather_bytes(&reading, name, bytes, size);
    return finish(&reading, status, name, documents);
}
