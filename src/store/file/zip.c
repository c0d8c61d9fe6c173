#include "store/file/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

/* Small enough to stay in the cache between the copy and the checksum. */
enum { READ_BLOCK = 256 << 10, PIECE = 2 << 20 };
/* A file that someone has zipped again may be deflated, but not absurdly. */
enum { MAX_EXPANSION = 100, ENTRY_MODE = 0644 };

static const char *error_text(struct archive *archive)
{
    const char *text = archive_error_string(archive);
    return text ? text : "unknown error";
}

static la_ssize_t pass_to_output(struct archive *archive, void *output, const void *bytes,
                                 size_t size)
{
    (void)archive;
    ts_output_write(output, bytes, size);
    return (la_ssize_t)size;
}

static bool write_bytes(struct archive *archive, const char *bytes, size_t size,
                        struct ts_task *task)
{
    for (size_t done = 0; done < size; done += PIECE) {
        size_t piece = TS_MIN(size - done, PIECE);
        if (archive_write_data(archive, bytes + done, piece) != (la_ssize_t)piece ||
            !ts_task_advance(task, piece))
            return false;
    }
    return true;
}

static bool write_entry(struct archive *archive, struct archive_entry *header,
                        const struct ts_zip_entry *entry, struct ts_task *task)
{
    archive_entry_set_pathname(header, entry->name);
    archive_entry_set_mode(header, AE_IFREG | ENTRY_MODE);
    archive_entry_set_size(header, (la_int64_t)(entry->header_size + entry->size));
    return archive_write_header(archive, header) == ARCHIVE_OK &&
           write_bytes(archive, entry->header, entry->header_size, task) &&
           write_bytes(archive, entry->bytes, entry->size, task);
}

static bool write_entries(struct archive *archive, struct archive_entry *header,
                          const struct ts_zip *zip, struct ts_output *output, struct ts_task *task)
{
    bool going = archive_write_set_format_zip(archive) == ARCHIVE_OK &&
                 archive_write_zip_set_compression_store(archive) == ARCHIVE_OK &&
                 archive_write_set_bytes_per_block(archive, 0) == ARCHIVE_OK &&
                 archive_write_open(archive, output, NULL, pass_to_output, NULL) == ARCHIVE_OK;
    for (size_t index = 0; going && index < zip->count; index++)
        going = write_entry(archive, header, &zip->entries[index], task);
    return going && archive_write_close(archive) == ARCHIVE_OK;
}

enum ts_status ts_zip_write(const struct ts_zip *zip, struct ts_output *output,
                            struct ts_task *task)
{
    size_t total = 0;
    for (size_t index = 0; index < zip->count; index++)
        total += zip->entries[index].header_size + zip->entries[index].size;
    ts_task_begin(task, "saving", total);

    enum ts_status status = TS_OK;
    struct archive *archive = archive_write_new();
    struct archive_entry *header = archive_entry_new();
    if (!archive || !header)
        status = ts_fail_memory(&task->error);
    else if (!write_entries(archive, header, zip, output, task) &&
             (status = ts_task_check(task)) == TS_OK)
        status = ts_fail(&task->error, TS_INTERNAL, "cannot write a zip: %s", error_text(archive));
    archive_entry_free(header);
    archive_write_free(archive);
    return status;
}

static enum ts_status read_bytes(struct archive *archive, struct ts_zip_entry *entry,
                                 struct ts_task *task)
{
    /* libarchive compares the checksum only on a read past the last byte. */
    size_t done = 0, room = entry->size + 1;
    if (!(entry->bytes = ts_alloc(room, 1)))
        return ts_fail_memory(&task->error);
    la_ssize_t piece = 1;
    while (piece > 0 && done < room) {
        piece = archive_read_data(archive, entry->bytes + done, TS_MIN(room - done, PIECE));
        done += TS_MAX(piece, 0);
        if (!ts_task_advance(task, TS_MAX(piece, 0)))
            return ts_task_check(task);
    }
    if (piece != 0 || done != entry->size)
        return ts_fail(&task->error, TS_BAD_INPUT, "%s fails its checksum", entry->name);
    return TS_OK;
}

/* `allowance` is how many more bytes the entries may claim. */
static enum ts_status read_entry(struct archive *archive, struct archive_entry *header,
                                 struct ts_zip *zip, double *allowance, struct ts_task *task)
{
    const char *name = archive_entry_pathname(header);
    la_int64_t size = archive_entry_size(header);
    *allowance -= (double)size;
    if (!name || strlen(name) >= TS_ZIP_NAME_SIZE || ts_zip_find(zip, name) || size < 0 ||
        *allowance < 0 || zip->count == TS_ZIP_MAX_ENTRIES)
        return ts_fail(&task->error, TS_BAD_INPUT, "its list of entries makes no sense");
    enum ts_status status =
        ts_memory_check((double)size, "this model", "free some memory", &task->error);
    if (status != TS_OK)
        return status;
    struct ts_zip_entry *entry = &zip->entries[zip->count++];
    *entry = (struct ts_zip_entry){.size = size};
    snprintf(entry->name, sizeof entry->name, "%s", name);
    return read_bytes(archive, entry, task);
}

static enum ts_status read_entries(struct archive *archive, int descriptor, size_t file_size,
                                   struct ts_zip *zip, struct ts_task *task)
{
    if (archive_read_support_format_zip_seekable(archive) != ARCHIVE_OK)
        return ts_fail_memory(&task->error);
    if (archive_read_open_fd(archive, descriptor, READ_BLOCK) != ARCHIVE_OK)
        return ts_fail(&task->error, TS_BAD_INPUT, "it is cut short, or its end is spoilt");
    ts_task_begin(task, "opening", file_size);
    double allowance = (double)file_size * MAX_EXPANSION;
    for (;;) {
        struct archive_entry *header;
        int result = archive_read_next_header(archive, &header);
        if (result == ARCHIVE_EOF)
            return TS_OK;
        if (result != ARCHIVE_OK)
            return ts_fail(&task->error, TS_BAD_INPUT, "%s", error_text(archive));
        enum ts_status status = read_entry(archive, header, zip, &allowance, task);
        if (status != TS_OK)
            return status;
    }
}

enum ts_status ts_zip_read(struct ts_zip *zip, const char *path, struct ts_task *task)
{
    zip->count = 0;
    struct archive *archive = archive_read_new();
    if (!archive)
        return ts_fail_memory(&task->error);
    enum ts_status status;
    struct stat file;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 || fstat(descriptor, &file) != 0)
        status = ts_fail(&task->error, TS_IO_FAILED, "cannot read %s: %s", path, strerror(errno));
    else
        status = read_entries(archive, descriptor, file.st_size, zip, task);
    archive_read_free(archive);
    if (descriptor >= 0)
        close(descriptor);
    return status;
}

void ts_zip_clear(struct ts_zip *zip)
{
    while (zip->count > 0)
        free(zip->entries[--zip->count].bytes);
}

struct ts_zip_entry *ts_zip_find(struct ts_zip *zip, const char *name)
{
    for (size_t index = 0; index < zip->count; index++)
        if (strcmp(zip->entries[index].name, name) == 0)
            return &zip->entries[index];
    return NULL;
}
