#include "corpus/read/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "corpus/read/decode.h"
#include "corpus/read/foreign.h"
#include "corpus/read/unpack.h"

enum { FIRST_READ = 1 << 16, LARGEST_READ = 1 << 24, CANCEL_CHECK_MS = 100 };

struct stream {
    int descriptor;
    const char *path;
    size_t size; /* 0 when unknown, as for a pipe */
    bool ended;
    const struct ts_task *task;
    struct ts_error *error;
};

static enum ts_status fail_reading(const char *path, struct ts_error *error)
{
    return ts_fail(error, TS_IO_FAILED, "cannot read %s: %s", path, strerror(errno));
}

/* Reads to the end, or until the buffer holds `enough`. */
static enum ts_status fill(struct ts_buffer *bytes, struct stream *stream, size_t enough)
{
    while (!stream->ended && bytes->size < enough) {
        if (stream->task->cancelled)
            return ts_fail(stream->error, TS_CANCELLED, "cancelled");
        struct pollfd waiting = {.fd = stream->descriptor, .events = POLLIN};
        if (!stream->size && poll(&waiting, 1, CANCEL_CHECK_MS) <= 0)
            continue;
        /* One byte more than a file has, so that its end is seen without growing the buffer. */
        size_t expected = stream->size && bytes->size <= stream->size
                              ? stream->size - bytes->size + 1
                              : FIRST_READ;
        enum ts_status status = ts_make_room(bytes, expected, stream->path, stream->error);
        if (status != TS_OK)
            return status;
        ssize_t count =
            read(stream->descriptor, bytes->bytes + bytes->size, TS_MIN(expected, LARGEST_READ));
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return fail_reading(stream->path, stream->error);
        stream->ended = count == 0;
        bytes->size += TS_MAX(count, 0);
        bytes->bytes[bytes->size] = '\0';
    }
    return TS_OK;
}

/* The start of a large file, without room for the rest and without moving on in it. */
static enum ts_status peek(struct ts_buffer *bytes, const struct stream *stream)
{
    char head[TS_HEAD_SIZE];
    ssize_t count = pread(stream->descriptor, head, sizeof head, 0);
    if (count < 0)
        return fail_reading(stream->path, stream->error);
    ts_buffer_append(bytes, head, count);
    return bytes->failed ? ts_fail_memory(stream->error) : TS_OK;
}

static enum ts_status read_stream(struct ts_buffer *bytes, struct stream *stream,
                                  bool (*wanted)(const struct ts_buffer *, const void *),
                                  const void *context)
{
    struct stat info;
    if (fstat(stream->descriptor, &info) != 0)
        return fail_reading(stream->path, stream->error);
    stream->size = S_ISREG(info.st_mode) ? info.st_size : 0;

    if (wanted && (stream->size == 0 || stream->size > FIRST_READ)) {
        enum ts_status status =
            stream->size ? peek(bytes, stream) : fill(bytes, stream, TS_HEAD_SIZE);
        if (status != TS_OK || !wanted(bytes, context))
            return status;
        if (stream->size)
            ts_buffer_clear(bytes);
    }
    return fill(bytes, stream, SIZE_MAX);
}

enum ts_status ts_read_stored(struct ts_buffer *bytes, const char *path,
                              bool (*wanted)(const struct ts_buffer *head, const void *context),
                              const void *context, const struct ts_task *task,
                              struct ts_error *error)
{
    bool standard = strcmp(path, "-") == 0;
    struct stream stream = {
        /* Opening a named pipe must not wait for a writer, where nothing could cancel it. */
        .descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK),
        .path = standard ? "standard input" : path,
        .task = task,
        .error = error,
    };
    if (stream.descriptor < 0)
        return fail_reading(path, error);
    enum ts_status status = read_stream(bytes, &stream, wanted, context);
    if (!standard)
        close(stream.descriptor);
    return status;
}

enum ts_status ts_read_bytes(struct ts_buffer *bytes, const char *path, struct ts_task *task)
{
    enum ts_status status = ts_read_stored(bytes, path, NULL, NULL, task, &task->error);
    if (status != TS_OK)
        return status;
    struct ts_expansion expansion = {.task = task, .packed = bytes->size};
    return ts_decompress(bytes, path, &expansion, &task->error);
}

static bool may_hold_text(const struct ts_buffer *head, const void *encoding)
{
    return ts_is_compressed(head) || !ts_foreign_file(head, encoding);
}

static enum ts_status read_decoded(struct ts_buffer *text, const char *path, const char *encoding,
                                   struct ts_strays *strays, struct ts_error *error)
{
    struct ts_task task = {.threads = 1};
    enum ts_status status = ts_encoding_check(encoding, error);
    if (status == TS_OK)
        status = ts_read_stored(text, path, may_hold_text, encoding, &task, error);
    struct ts_expansion expansion = {.task = &task, .packed = text->size};
    if (status == TS_OK)
        status = ts_decompress(text, path, &expansion, error);
    if (status != TS_OK)
        return status;
    const char *foreign = ts_foreign_file(text, encoding);
    if (foreign)
        return ts_fail(error, TS_BAD_INPUT, "%s is %s", path, foreign);
    return ts_decode(text, encoding, strays, error);
}

enum ts_status ts_read_settings(struct ts_buffer *text, const char *path, struct ts_error *error)
{
    return read_decoded(text, path, NULL, &(struct ts_strays){0}, error);
}

enum ts_status ts_read_text(struct ts_buffer *text, const char *path, const char *encoding,
                            struct ts_error *error)
{
    struct ts_strays strays = {0};
    enum ts_status status = read_decoded(text, path, encoding, &strays, error);
    if (status == TS_OK && strays.count)
        return ts_strays_refuse(path, strays, encoding, error);
    return status;
}
