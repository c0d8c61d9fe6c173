/* Classes of ASCII characters. Unlike those of <ctype.h>, they ignore the locale. */
#ifndef TS_BASE_ASCII_H
#define TS_BASE_ASCII_H

#include <stdbool.h>
#include <string.h>

enum { TS_ASCII_END = 0x80 };

static inline bool ts_is_ascii(char byte)
{
    return (unsigned char)byte < TS_ASCII_END;
}

static inline bool ts_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool ts_is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static inline bool ts_is_upper(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static inline bool ts_is_letter(char byte)
{
    return ts_is_lower(byte) || ts_is_upper(byte);
}

static inline bool ts_is_alnum(char byte)
{
    return ts_is_letter(byte) || ts_is_digit(byte);
}

static inline bool ts_is_space(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* The end of the ASCII letters, digits and `others` that start at `at`. */
static inline const char *ts_skip_alnum(const char *at, const char *end, const char *others)
{
    while (at < end && (ts_is_alnum(*at) || (*others && strchr(others, *at))))
        at++;
    return at;
}

/* Ignores the case of the text; `prefix` is in lower case. */
static inline bool ts_starts_with(const char *at, const char *end, const char *prefix)
{
    for (; *prefix; at++, prefix++)
        if (at >= end || (ts_is_upper(*at) ? *at - 'A' + 'a' : *at) != *prefix)
            return false;
    return true;
}

#endif
