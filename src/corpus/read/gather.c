#include "corpus/read/gather.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "corpus/read/file.h"

enum { MAX_LABEL_DEPTH = 8 };

/* Writing stray bytes as %XX keeps different names different. Returns whether there were any. */
static bool append_name(struct ts_buffer *text, const char *name)
{
    for (const char *next = name;; next++) {
        size_t valid = ts_utf8_prefix(next, strlen(next));
        ts_buffer_append(text, next, valid);
        if (!next[valid])
            return next > name;
        next += valid;
        ts_buffer_printf(text, "%%%02X", (unsigned char)*next);
    }
}

struct ts_file *ts_files_add(struct ts_reading *reading, struct ts_files *files, const char *prefix,
                             const char *name, const char *path)
{
    if (!ts_reserve(&files->items, &files->capacity, files->count + 1, sizeof *files->items))
        return NULL;
    struct ts_buffer whole = {0};
    append_name(&whole, prefix);
    ts_buffer_append(&whole, "/", *prefix && *name);
    if (append_name(&whole, name))
        ts_warn(reading, "Bytes of file names that are not UTF-8 are shown as %%XX; rename the "
                         "files or, for a zip file, give --encoding.");
    struct ts_file *file = &files->items[files->count++];
    *file = (struct ts_file){.name = whole.bytes, .path = path ? strdup(path) : NULL};
    return whole.failed || (path && !file->path) ? NULL : file;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct ts_file *)left)->name, ((const struct ts_file *)right)->name);
}

void ts_files_sort(struct ts_files *files, size_t first)
{
    if (files->count > first)
        qsort(files->items + first, files->count - first, sizeof *files->items, compare_names);
}

bool ts_is_hidden(const char *path)
{
    /* An editor's backup would double a document, and "~$a.docx" is Word's lock on "a.docx". */
    const char *base = ts_base_name(path);
    return path[0] == '.' || strstr(path, "/.") || strstr(path, "__MACOSX") ||
           ts_name_among(base, "Thumbs.db desktop.ini Icon\r") || strncmp(base, "~$", 2) == 0 ||
           (*base && base[strlen(base) - 1] == '~');
}

/* Appends the last `depth` parts of a path, which say nothing of where the user keeps things. */
static void append_label(struct ts_buffer *label, const char *path, size_t depth)
{
    size_t end = strlen(path);
    while (end && path[end - 1] == '/')
        end--;
    size_t start = end;
    for (size_t parts = 0, at = end; parts < depth && at; parts++) {
        size_t part_end = at;
        while (at && path[at - 1] != '/')
            at--;
        if (strspn(path + at, ".") >= part_end - at)
            break;
        start = at;
        at -= at > 0;
    }
    char *resolved = start == end ? realpath(path, NULL) : NULL;
    struct ts_slice part = {path + start, end - start};
    if (resolved)
        part = ts_slice_of(ts_base_name(resolved));
    else if (strcmp(path, "-") == 0)
        part = ts_slice_of("standard input");
    ts_buffer_append(label, part.start, part.length);
    free(resolved);
}

bool ts_title_of_path(char *name, const char *path)
{
    struct ts_buffer label = {0}, decoded = {0};
    append_label(&label, path, 1);
    append_name(&decoded, ts_buffer_text(&label));
    const char *title = ts_buffer_text(&decoded);
    snprintf(name, TS_NAME_SIZE, "%.*s", ts_clip(title, TS_NAME_SIZE - 1), title);
    bool succeeded = !label.failed && !decoded.failed;
    ts_buffer_clear(&label);
    ts_buffer_clear(&decoded);
    return succeeded;
}

static bool share_folder(const struct ts_strings *paths)
{
    for (size_t i = 1; i < paths->count; i++) {
        const char *first = ts_strings_at(paths, 0), *path = ts_strings_at(paths, i);
        size_t length = ts_base_name(first) - first;
        if (strncmp(path, first, length) != 0 || ts_base_name(path) != path + length)
            return false;
    }
    return true;
}

/* Labels each path by as few of its last parts as tell all of them apart. */
static bool label_paths(struct ts_strings *labels, const struct ts_strings *paths)
{
    bool failed = false, distinct = false;
    for (size_t depth = share_folder(paths) ? 1 : 2;
         !failed && !distinct && depth <= MAX_LABEL_DEPTH; depth++) {
        struct ts_string_set seen = {0};
        ts_strings_clear(labels);
        for (size_t i = 0; i < paths->count && !failed; i++) {
            struct ts_buffer label = {0};
            append_label(&label, ts_strings_at(paths, i), depth);
            failed = label.failed || !ts_strings_add(labels, label.bytes, label.size) ||
                     ts_string_set_add(&seen, label.bytes, label.size) == TS_NONE;
            ts_buffer_clear(&label);
        }
        distinct = seen.list.count == paths->count;
        ts_string_set_clear(&seen);
    }
    return !failed;
}

struct walk {
    struct ts_reading *reading;
    struct stat metadata, vocabulary; /* files that options name are not documents */
};

static bool is_side_file(const struct walk *walk, const struct stat *info)
{
    return ts_same_file(info, &walk->metadata) || ts_same_file(info, &walk->vocabulary);
}

static enum ts_status add_entry(struct walk *walk, FTS *tree, FTSENT *entry, const char *prefix,
                                const char *name)
{
    struct ts_reading *reading = walk->reading;
    bool hidden = entry->fts_level > FTS_ROOTLEVEL && ts_is_hidden(entry->fts_name);
    int kind = entry->fts_info;
    if (kind == FTS_DP || (kind == FTS_D && !hidden) ||
        (kind == FTS_F && is_side_file(walk, entry->fts_statp)))
        return TS_OK;
    if (!hidden && (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS))
        return ts_fail(reading->error, TS_IO_FAILED, "cannot read %s: %s", entry->fts_path,
                       strerror(entry->fts_errno));

    struct ts_file *file = ts_files_add(reading, &reading->files, prefix, name, entry->fts_path);
    if (!file)
        return ts_fail_memory(reading->error);
    if (hidden || kind != FTS_F) {
        fts_set(tree, entry, FTS_SKIP);
        ts_skip(reading, hidden ? TS_SKIP_HIDDEN : TS_SKIP_SPECIAL, file->name);
        ts_file_clear(file);
        reading->files.count--;
    }
    return ts_task_check(reading->task);
}

static enum ts_status add_folder(struct walk *walk, const char *path, const char *prefix)
{
    struct ts_reading *reading = walk->reading;
    size_t first = reading->files.count, root_length = strlen(path);
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    enum ts_status status = TS_OK;
    for (FTSENT *entry; tree && status == TS_OK && (errno = 0, entry = fts_read(tree));) {
        const char *name = entry->fts_path + TS_MIN(root_length, entry->fts_pathlen);
        status = add_entry(walk, tree, entry, prefix, name + strspn(name, "/"));
    }
    if (status == TS_OK && errno)
        status = ts_fail(reading->error, TS_IO_FAILED, "cannot read %s: %s", path, strerror(errno));
    if (tree)
        fts_close(tree);
    if (status == TS_OK)
        ts_files_sort(&reading->files, first);
    reading->from_folder = true;
    return status;
}

static enum ts_status add_path(struct walk *walk, const char *path, const char *label, bool alone)
{
    struct ts_reading *reading = walk->reading;
    struct stat info;
    if (strcmp(path, "-") != 0 && stat(path, &info) == 0) {
        if (S_ISDIR(info.st_mode))
            return add_folder(walk, path, alone ? "" : label);
        if (!alone && is_side_file(walk, &info))
            return TS_OK;
    }
    struct ts_file *file = ts_files_add(reading, &reading->files, "", label, path);
    if (!file)
        return ts_fail_memory(reading->error);
    file->named = true;
    return TS_OK;
}

static struct stat identify(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? info : (struct stat){0};
}

enum ts_status ts_gather_paths(struct ts_reading *reading, const char *const *paths, size_t count)
{
    struct walk walk = {reading, identify(reading->options->metadata),
                        identify(reading->options->vocab)};
    struct ts_string_set distinct = {0};
    struct ts_strings labels = {0};
    enum ts_status status = TS_OK;
    for (size_t i = 0; i < count && status == TS_OK; i++) {
        size_t length = strlen(paths[i]);
        while (length > 1 && paths[i][length - 1] == '/')
            length--;
        if (ts_string_set_add(&distinct, paths[i], length) == TS_NONE)
            status = ts_fail_memory(reading->error);
    }
    if (status == TS_OK && !label_paths(&labels, &distinct.list))
        status = ts_fail_memory(reading->error);
    if (status == TS_OK && labels.count < count)
        ts_note(reading, "A path named more than once was read once.");
    for (size_t i = 0; i < distinct.list.count && status == TS_OK; i++)
        status = add_path(&walk, ts_strings_at(&distinct.list, i), ts_strings_at(&labels, i),
                          labels.count == 1);
    ts_string_set_clear(&distinct);
    ts_strings_clear(&labels);
    return status;
}
