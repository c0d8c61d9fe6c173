#include "store/output/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

enum { WRITE_SIZE = 1 << 20, LARGEST_WRITE = 8 << 20 };

static void write_to_file(struct ts_output *output, const char *bytes, size_t size)
{
    while (size > 0 && !output->failure) {
        ssize_t written = write(output->descriptor, bytes, TS_MIN(size, LARGEST_WRITE));
        if (written < 0) {
            output->failure = errno == EINTR ? 0 : errno;
            continue;
        }
        bytes += written;
        size -= written;
        /* Only a hint: the disk starts now, so that the commit has less to wait for. */
        sync_file_range(output->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    }
}

void ts_output_flush(struct ts_output *output)
{
    if (output->pending.failed && !output->failure)
        output->failure = ENOMEM;
    write_to_file(output, output->pending.bytes, output->pending.size);
    output->pending.size = 0;
}

void ts_output_write(struct ts_output *output, const void *bytes, size_t size)
{
    if (output->descriptor < 0 || output->pending.size + size < WRITE_SIZE) {
        ts_buffer_append(&output->pending, bytes, size);
        return;
    }
    ts_output_flush(output);
    write_to_file(output, bytes, size);
}

void ts_output_text(struct ts_output *output, const char *text)
{
    ts_output_write(output, text, strlen(text));
}

void ts_output_printf(struct ts_output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ts_buffer_vprintf(&output->pending, format, arguments);
    va_end(arguments);
    if (output->descriptor >= 0 && output->pending.size >= WRITE_SIZE)
        ts_output_flush(output);
}
