#include "topicscope/error.h"

#include <stdarg.h>
#include <stdio.h>

void ts_error_set(struct ts_error *error, enum ts_status status, const char *format, ...)
{
    /* A copy first, so that the new message may quote the old one. */
    struct ts_error fresh = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}
