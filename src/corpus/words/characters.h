/* The characters of valid UTF-8 text, with HTML's character references decoded. */
#ifndef TS_CORPUS_WORDS_CHARACTERS_H
#define TS_CORPUS_WORDS_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { TS_ASCII_END = 0x80 };

static inline bool ts_is_ascii(char byte)
{
    return (unsigned char)byte < TS_ASCII_END;
}

/* Unlike those of <ctype.h>, these ignore the locale. */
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

/* Whether a list of words, each followed by a space, holds this one. */
bool ts_list_holds(const char *list, const char *word, size_t length);

/* The character at *at, which moves past it. */
int32_t ts_code_next(const char **at);
/* The character that ends at `end`. */
int32_t ts_code_before(const char *end);
/* The start of the character that holds this byte. */
const char *ts_code_start(const char *byte);
size_t ts_code_count(const char *text, size_t length);

struct ts_character {
    int32_t code;   /* a space for a named reference that is no part of a word */
    int32_t accent; /* the combining mark of a reference such as &eacute;, else 0 */
    unsigned size;  /* in bytes */
};

struct ts_character ts_character_at(const char *at, const char *end);

enum ts_character_class {
    TS_SEPARATOR,
    TS_LETTER,   /* or digit, of a script that puts spaces between words */
    TS_UNSPACED, /* a letter of Chinese, Japanese, Thai, Lao, Khmer or Burmese */
    TS_MARK,     /* continues any word: an accent, a soft hyphen, a joiner */
    TS_APOSTROPHE,
};

enum ts_character_class ts_character_class(int32_t code);
bool ts_is_han(int32_t code);
/* Whether its script puts no spaces between words. */
bool ts_is_unspaced(int32_t code);

#endif
