/* The characters of valid UTF-8 text, with HTML's character references decoded. */
#ifndef TS_CORPUS_WORDS_CHARACTERS_H
#define TS_CORPUS_WORDS_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/ascii.h"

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
