#include "corpus/read/load.h"

#include <stdlib.h>

#include "base/memory.h"
#include "corpus/read/file.h"
#include "corpus/read/foreign.h"
#include "corpus/read/gather.h"
#include "corpus/read/parallel.h"

struct candidate {
    const struct ts_file *file;
    const char *encoding;
};

static bool is_archive_to_open(const struct ts_file *file, const struct ts_buffer *bytes)
{
    return file->named && ts_is_archive(bytes);
}

static bool is_worth_reading(const struct ts_buffer *head, const void *context)
{
    const struct candidate *candidate = context;
    return ts_is_compressed(head) || is_archive_to_open(candidate->file, head) ||
           !ts_foreign_file(head, candidate->encoding);
}

static enum ts_status load_file(void *context, size_t item, unsigned worker, struct ts_error *error)
{
    (void)worker;
    struct ts_reading *reading = context;
    struct ts_file *file = &reading->files.items[item];
    const char *encoding = reading->options->encoding;
    if (file->loaded)
        return TS_OK;
    enum ts_status status = TS_OK;
    if (file->path) {
        status = ts_read_stored(&file->text, file->path, is_worth_reading,
                                &(struct candidate){file, encoding}, reading->task, error);
        reading->expansion.packed += file->text.size;
    }
    if (status == TS_OK)
        status = ts_decompress(&file->text, ts_file_label(file), &reading->expansion, error);
    ts_task_advance(reading->task, 1);
    if (status != TS_OK || is_archive_to_open(file, &file->text))
        return status;

    file->loaded = true;
    file->foreign = ts_foreign_file(&file->text, encoding);
    if (!file->foreign)
        return ts_decode(&file->text, encoding, &file->strays, error);
    ts_buffer_clear(&file->text);
    return TS_OK;
}

struct opening {
    struct ts_reading *reading;
    struct ts_files members;
    const char *foreign;
};

static enum ts_status add_member(void *context, struct ts_member *member)
{
    struct opening *opening = context;
    struct ts_reading *reading = opening->reading;
    const char *name = member->name;
    while (name[0] == '/' || strncmp(name, "./", 2) == 0 || strncmp(name, "../", 3) == 0)
        name = strchr(name, '/') + 1;
    if (!opening->foreign)
        opening->foreign = ts_foreign_container(name);

    struct ts_file *file = ts_files_add(reading, &opening->members, "", name, NULL);
    if (!file)
        return ts_fail_memory(reading->error);
    if (ts_is_hidden(name) || !member->regular) {
        ts_skip(reading, member->regular ? TS_SKIP_HIDDEN : TS_SKIP_SPECIAL, file->name);
        ts_file_clear(file);
        opening->members.count--;
    } else {
        file->text = member->bytes;
        member->bytes = (struct ts_buffer){0};
    }
    return TS_OK;
}

/* The folders that hold all the sorted members; without them, ids are as in the unpacked folder. */
static size_t common_folder_length(const struct ts_files *members)
{
    const char *first = members->items[0].name, *last = members->items[members->count - 1].name;
    size_t length = 0;
    for (size_t at = 0; first[at] && first[at] == last[at]; at++)
        if (first[at] == '/')
            length = at + 1;
    return length;
}

static enum ts_status move_members(struct ts_reading *reading, struct ts_files *list,
                                   struct ts_files *members, const char *prefix)
{
    ts_files_sort(members, 0);
    size_t common = members->count ? common_folder_length(members) : 0;
    for (size_t i = 0; i < members->count; i++) {
        struct ts_file *file =
            ts_files_add(reading, list, prefix, members->items[i].name + common, NULL);
        if (!file)
            return ts_fail_memory(reading->error);
        file->text = members->items[i].text;
        members->items[i].text = (struct ts_buffer){0};
    }
    return TS_OK;
}

/* Adds the archive's members to `list`, unless it turns out to be a workbook or the like. */
static enum ts_status open_archive(struct ts_reading *reading, struct ts_file *archive,
                                   struct ts_files *list)
{
    struct opening opening = {.reading = reading};
    const char *encoding = ts_encoding_for_names(reading->options->encoding);
    bool ends_oddly;
    enum ts_status status =
        ts_unpack_archive(&archive->text, ts_file_label(archive), encoding, &reading->expansion,
                          add_member, &opening, &ends_oddly);
    if (status == TS_OK && ends_oddly)
        ts_warn(reading,
                "%s does not end as a tar file should. Every file found in it is whole, but if it "
                "is damaged or cut short, others are missing.",
                ts_file_label(archive));
    ts_buffer_clear(&archive->text);
    archive->foreign = opening.foreign;
    archive->loaded = opening.foreign != NULL;
    if (status == TS_OK && !archive->foreign)
        status = move_members(reading, list, &opening.members,
                              reading->files.count > 1 ? archive->name : "");
    ts_files_clear(&opening.members);
    return status;
}

static enum ts_status open_archives(struct ts_reading *reading)
{
    struct ts_files list = {0};
    enum ts_status status = TS_OK;
    for (size_t i = 0; i < reading->files.count && status == TS_OK; i++) {
        struct ts_file *file = &reading->files.items[i];
        if (!file->loaded)
            status = open_archive(reading, file, &list);
        if (status != TS_OK || !file->loaded)
            continue;
        if (ts_reserve(&list.items, &list.capacity, list.count + 1, sizeof *list.items)) {
            list.items[list.count++] = *file;
            *file = (struct ts_file){0};
        } else {
            status = ts_fail_memory(reading->error);
        }
    }
    ts_files_clear(&reading->files);
    reading->files = list;
    return status;
}

static enum ts_status load_pending(struct ts_reading *reading)
{
    size_t pending = 0;
    for (size_t i = 0; i < reading->files.count; i++)
        pending += !reading->files.items[i].loaded;
    ts_task_begin(reading->task, "opening", pending > 1 ? pending : 0);
    return pending ? ts_task_try(reading->task, reading->files.count, load_file, reading) : TS_OK;
}

enum ts_status ts_load_files(struct ts_reading *reading)
{
    enum ts_status status = load_pending(reading);
    if (status == TS_OK)
        status = open_archives(reading);
    return status == TS_OK ? load_pending(reading) : status;
}

enum ts_status ts_load_side_file(struct ts_reading *reading, struct ts_files *files,
                                 const char *path)
{
    struct ts_file *file = ts_files_add(reading, files, "", ts_base_name(path), path);
    if (!file)
        return ts_fail_memory(reading->error);
    return ts_read_text(&file->text, path, reading->options->encoding, reading->error);
}
