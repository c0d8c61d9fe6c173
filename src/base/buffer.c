#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <unicode/utf8.h>

#include "base/memory.h"

/* Lengthens the buffer and returns where the new bytes go, or NULL. */
static inline char *extend(struct ts_buffer *buffer, size_t size)
{
    size_t needed = buffer->size + size + 1;
    if (buffer->failed ||
        (needed > buffer->capacity && !ts_reserve(&buffer->bytes, &buffer->capacity, needed, 1))) {
        buffer->failed = true;
        return NULL;
    }
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes + buffer->size - size;
}

void ts_buffer_append(struct ts_buffer *buffer, const void *bytes, size_t size)
{
    char *end = extend(buffer, size);
    if (end && size)
        memcpy(end, bytes, size);
}

void ts_buffer_vprintf(struct ts_buffer *buffer, const char *format, va_list arguments)
{
    char short_text[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    if (length < 0)
        buffer->failed = true;
    else if ((size_t)length < sizeof short_text)
        ts_buffer_append(buffer, short_text, length);
    else if (extend(buffer, length))
        vsnprintf(buffer->bytes + buffer->size - length, (size_t)length + 1, format, again);
    va_end(again);
}

void ts_buffer_append_code(struct ts_buffer *buffer, int32_t code)
{
    uint8_t bytes[U8_MAX_LENGTH];
    size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, code);
    ts_buffer_append(buffer, bytes, size);
}

void ts_buffer_printf(struct ts_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ts_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void ts_buffer_clear(struct ts_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct ts_buffer){0};
}
