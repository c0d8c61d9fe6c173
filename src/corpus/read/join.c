#include "corpus/read/join.h"

#include <stdlib.h>

#include "base/memory.h"
#include "corpus/read/columns.h"
#include "corpus/read/load.h"

/* How a key may name the document "news/a.txt". */
enum key_form { WHOLE_ID = 0, WITHOUT_ENDING = 1, WITHOUT_FOLDER = 2, KEY_FORMS = 4 };

struct join {
    struct ts_reading *reading;
    const struct ts_file *file;
    const struct ts_table *table;
    uint32_t key_column;
    struct ts_string_set keys;
    uint32_t *key_rows; /* for each key, its row */
    uint32_t *users;    /* for each key, the first document that has it, plus one */
    enum key_form form;
};

static enum ts_status index_keys(struct join *join)
{
    struct ts_error *error = join->reading->error;
    for (size_t row = 0; row < join->table->rows; row++) {
        struct ts_slice key = ts_table_cell(join->table, join->key_column, row);
        if (strncmp(key.start, "./", 2) == 0)
            key = ts_slice_of(key.start + 2);
        if (key.length == 0)
            continue;
        size_t known = join->keys.list.count;
        uint32_t number = ts_string_set_add(&join->keys, key.start, key.length);
        if (number == TS_NONE)
            return ts_fail_memory(error);
        if (number < known)
            return ts_fail(error, TS_BAD_INPUT,
                           "%s has two rows for \"%s\" in its column \"%s\"; keep one, or call "
                           "the column of document ids \"id\"",
                           ts_file_label(join->file), key.start,
                           ts_table_name(join->table, join->key_column));
        join->key_rows[number] = row;
    }
    return TS_OK;
}

static uint32_t find_key(const struct join *join, size_t document, enum key_form form)
{
    const char *id = ts_table_cell(&join->reading->documents, TS_ID_COLUMN, document).start;
    const char *start = form & WITHOUT_FOLDER ? ts_base_name(id) : id;
    const char *end = form & WITHOUT_ENDING ? ts_name_ending(id) : id + strlen(id);
    return ts_string_set_find(&join->keys, start, end - start);
}

static size_t choose_form(struct join *join)
{
    size_t documents = join->reading->documents.rows, most = 0;
    for (enum key_form form = WHOLE_ID; form < KEY_FORMS; form++) {
        size_t matches = 0;
        for (size_t document = 0; document < documents; document++)
            matches += find_key(join, document, form) != TS_NONE;
        if (matches > most) {
            most = matches;
            join->form = form;
        }
        /* Shortened ids are for files' names, not for rescuing a few rows of an exact match. */
        if (most && form == WHOLE_ID)
            break;
    }
    return most;
}

static enum ts_status copy_rows(struct join *join, struct ts_table *joined, const char **missing)
{
    const struct ts_table *documents = &join->reading->documents;
    for (size_t document = 0; document < documents->rows; document++) {
        const char *id = ts_table_cell(documents, TS_ID_COLUMN, document).start;
        uint32_t key = find_key(join, document, join->form);
        if (key == TS_NONE) {
            *missing = *missing ? *missing : id;
            ts_table_end_row(joined);
            continue;
        }
        if (join->users[key] && join->form != WHOLE_ID)
            return ts_fail(join->reading->error, TS_BAD_INPUT,
                           "\"%s\" in %s could mean %s or %s; write whole ids there",
                           ts_strings_at(&join->keys.list, key), ts_file_label(join->file),
                           ts_table_cell(documents, TS_ID_COLUMN, join->users[key] - 1).start, id);
        join->users[key] = document + 1;
        for (uint32_t column = 0; column < ts_table_width(join->table); column++)
            if (column != join->key_column)
                ts_table_set(joined, column,
                             ts_table_cell(join->table, column, join->key_rows[key]));
        ts_table_end_row(joined);
    }
    return TS_OK;
}

static void note_join(const struct join *join, size_t matches, const char *missing)
{
    struct ts_reading *reading = join->reading;
    const char *name = join->file->name, *unused = "";
    size_t lacking = reading->documents.rows - matches, spare = join->table->rows;
    for (size_t key = join->keys.list.count; key-- > 0;) {
        spare -= join->users[key] != 0;
        if (!join->users[key])
            unused = ts_strings_at(&join->keys.list, key);
    }
    ts_note(reading, "Joined %s to %zu document%s by its column \"%s\".", name, matches,
            ts_plural(matches), ts_table_name(join->table, join->key_column));
    if (lacking)
        ts_warn(reading, "%s has no row for %zu document%s, such as \"%s\".", name, lacking,
                ts_plural(lacking), missing);
    if (spare)
        ts_warn(reading, "%s has %zu row%s for no document, such as \"%s\".", name, spare,
                ts_plural(spare), unused);
}

static enum ts_status join_rows(struct join *join)
{
    struct ts_table *documents = &join->reading->documents, joined = {0};
    struct ts_error *error = join->reading->error;
    size_t matches = choose_form(join);
    if (matches == 0)
        return ts_fail(error, TS_BAD_INPUT,
                       "no row of %s matches a document; it needs a column \"id\" with ids such "
                       "as \"%s\"",
                       ts_file_label(join->file), ts_table_cell(documents, TS_ID_COLUMN, 0).start);

    for (size_t column = 0; column < ts_table_width(join->table); column++)
        ts_table_column(&joined, ts_table_name(join->table, column));
    const char *missing = NULL;
    enum ts_status status = copy_rows(join, &joined, &missing);
    if (status == TS_OK)
        note_join(join, matches, missing);
    for (uint32_t column = 0; column < ts_table_width(&joined); column++)
        if (column != join->key_column)
            ts_table_put(documents, ts_table_add_column(documents, ts_table_name(&joined, column)),
                         ts_table_take(&joined, column));
    if (status == TS_OK)
        status = ts_table_check(&joined, error);
    ts_table_clear(&joined);
    return status;
}

static enum ts_status join_table(const struct ts_input *input)
{
    struct ts_reading *reading = input->reading;
    const struct ts_table *table = &input->table;
    if (table->rows == 0 || ts_table_width(table) < 2)
        return ts_fail(reading->error, TS_BAD_INPUT,
                       "%s holds no metadata; it needs a header, a column \"id\" and another",
                       ts_file_label(input->file));
    uint32_t key =
        *reading->options->id_column ? ts_find_column(table, reading->options->id_column) : TS_NONE;
    if (key == TS_NONE)
        key = ts_find_usual_column(table, TS_KEY_NAMES);
    struct join join = {
        .reading = reading,
        .file = input->file,
        .table = table,
        .key_column = key == TS_NONE ? 0 : key,
        .key_rows = ts_alloc(table->rows, sizeof *join.key_rows),
        .users = ts_alloc(table->rows, sizeof *join.users),
    };
    enum ts_status status =
        join.key_rows && join.users ? index_keys(&join) : ts_fail_memory(reading->error);
    if (status == TS_OK)
        status = join_rows(&join);
    ts_string_set_clear(&join.keys);
    free(join.key_rows);
    free(join.users);
    return status;
}

enum ts_status ts_join_metadata(struct ts_reading *reading)
{
    struct ts_files files = {0};
    enum ts_status status = ts_load_side_file(reading, &files, reading->options->metadata);
    struct ts_input input = {.reading = reading, .file = files.items};
    if (status == TS_OK) {
        const struct ts_format *format = ts_format_of_file(input.file);
        ts_task_begin(reading->task, "reading metadata", input.file->text.size);
        status = ts_input_read(
            &input, format && format->kind == TS_FORMAT_RECORDS ? format : &ts_format_csv);
    }
    if (status == TS_OK)
        status = join_table(&input);
    ts_table_clear(&input.table);
    ts_files_clear(&files);
    return status == TS_OK ? ts_table_check(&reading->documents, reading->error) : status;
}
