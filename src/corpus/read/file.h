/* Whole files in memory. The caller clears each buffer, whatever the result. */
#ifndef TS_CORPUS_READ_FILE_H
#define TS_CORPUS_READ_FILE_H

#include <sys/stat.h>

#include "base/buffer.h"
#include "topicscope/task.h"

static inline bool ts_same_file(const struct stat *first, const struct stat *second)
{
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

/*
 * A file's bytes as they are stored; "-" is standard input. If `wanted` is given and rejects the
 * start of the file, the rest is not read. Workers may call it.
 */
enum ts_status ts_read_stored(struct ts_buffer *bytes, const char *path,
                              bool (*wanted)(const struct ts_buffer *head, const void *context),
                              const void *context, const struct ts_task *task,
                              struct ts_error *error);

/* A file's bytes, decompressed if it is gzip, xz, zstd or bzip2; "-" is standard input. */
enum ts_status ts_read_bytes(struct ts_buffer *bytes, const char *path, struct ts_task *task);

/*
 * A side file, such as a stop list, as UTF-8 without a byte-order mark or NULs, its
 * lines ending in "\n". It is decoded by its mark, else as `encoding`, else as UTF-8. Give
 * NULL for a file that --encoding does not apply to.
 */
enum ts_status ts_read_text(struct ts_buffer *text, const char *path, const char *encoding,
                            struct ts_error *error);
/* The same, but undecodable bytes become U+FFFD, as they do no harm in a comment. */
enum ts_status ts_read_settings(struct ts_buffer *text, const char *path, struct ts_error *error);

#endif
