/* Growing text or bytes. A zeroed struct is empty; check `failed` once, after appending. */
#ifndef TS_BASE_BUFFER_H
#define TS_BASE_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct ts_buffer {
    char *bytes; /* followed by a NUL; NULL until something is appended */
    size_t size, capacity;
    bool failed;
};

void ts_buffer_append(struct ts_buffer *buffer, const void *bytes, size_t size);
/* A code point, in UTF-8. */
void ts_buffer_append_code(struct ts_buffer *buffer, int32_t code);
void ts_buffer_printf(struct ts_buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void ts_buffer_vprintf(struct ts_buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void ts_buffer_clear(struct ts_buffer *buffer);

static inline const char *ts_buffer_text(const struct ts_buffer *buffer)
{
    return buffer->size ? buffer->bytes : "";
}

#endif
