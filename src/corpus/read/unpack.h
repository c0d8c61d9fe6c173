/* Compressed files and archives, in memory. */
#ifndef TS_CORPUS_READ_UNPACK_H
#define TS_CORPUS_READ_UNPACK_H

#include "base/buffer.h"
#include "topicscope/task.h"

#define TS_COMPRESSED_ENDINGS ".gz .xz .zst .bz2"

/* What bounds the expansion of everything in one reading. Threads may share it. */
struct ts_expansion {
    struct ts_task *task;
    atomic_size_t packed, unpacked;
};

bool ts_is_compressed(const struct ts_buffer *bytes);
bool ts_is_archive(const struct ts_buffer *bytes);

/* Replaces gzip, xz, zstd or bzip2 data by what it holds, and leaves other bytes alone. */
enum ts_status ts_decompress(struct ts_buffer *bytes, const char *path,
                             struct ts_expansion *expansion, struct ts_error *error);

struct ts_member {
    const char *name;
    bool regular;           /* not a link or a device */
    struct ts_buffer bytes; /* the visitor may take these, leaving the struct zeroed */
};

/*
 * Calls `visit` for each member of a zip or tar archive, except folders. Names that a zip file does
 * not mark as UTF-8 are in `encoding`, unless that is "". *ends_oddly is set if a tar's members
 * are whole but its end marker is missing, or is followed by something that is no tar.
 */
enum ts_status ts_unpack_archive(const struct ts_buffer *bytes, const char *path,
                                 const char *encoding, struct ts_expansion *expansion,
                                 enum ts_status (*visit)(void *context, struct ts_member *member),
                                 void *context, bool *ends_oddly);

/* Makes room for `extra` more bytes and a NUL, unless that needs more memory than there is. */
enum ts_status ts_make_room(struct ts_buffer *bytes, size_t extra, const char *path,
                            struct ts_error *error);

#endif
