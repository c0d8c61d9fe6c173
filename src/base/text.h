/* Looking at decoded text without copying it. */
#ifndef TS_BASE_TEXT_H
#define TS_BASE_TEXT_H

#include <string.h>

#include <unicode/utf8.h>

#include "topicscope/strings.h"

struct ts_slice {
    const char *start;
    size_t length;
};

static inline struct ts_slice ts_slice_of(const char *text)
{
    return (struct ts_slice){text, strlen(text)};
}

static inline struct ts_slice ts_strings_slice(const struct ts_strings *strings, size_t index)
{
    return (struct ts_slice){ts_strings_at(strings, index), ts_strings_length(strings, index)};
}

/* The character at *offset, which moves past it; negative where the text is not UTF-8. */
static inline UChar32 ts_next_character(struct ts_slice text, size_t *offset)
{
    UChar32 character;
    U8_NEXT((const uint8_t *)text.start, *offset, text.length, character);
    return character;
}

/* Walks a NUL-terminated text. Start with {text}. */
struct ts_lines {
    const char *next;
    size_t number; /* of the line last returned, from 1 */
};

/* The next line that is not blank, trimmed; false at the end. */
bool ts_lines_next(struct ts_lines *lines, struct ts_slice *line);
size_t ts_count_newlines(const char *start, const char *end);
void ts_blank_nuls(char *bytes, size_t size);

/* Past any ASCII white space. */
const char *ts_skip_space(const char *text);
/* The bytes of the one space, line break or no-break space that `text` starts with, or 0. */
size_t ts_space_length(const char *text);
/* Without the white space around it, no-break spaces included. */
struct ts_slice ts_slice_trim(struct ts_slice slice);
/* How many bytes hold whole characters and fit in `limit`. */
int ts_clip(const char *text, size_t limit);
/* How many bytes come before the first that is not UTF-8; `size` if there is none. */
size_t ts_utf8_prefix(const char *bytes, size_t size);
/* Whether `name` is among the space-separated `names`, in any ASCII case. */
bool ts_name_among(const char *name, const char *names);

/* What follows the last slash. */
const char *ts_base_name(const char *path);
/* The last dot of the base name and what follows it; the empty end if there is none. */
const char *ts_name_ending(const char *path);

static inline const char *ts_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
