#include "store/utf8.h"

#include <stdio.h>
#include <string.h>

#include <unicode/uchar.h>
#include <unicode/utf8.h>

void ts_utf8_mend(char *bytes, size_t size)
{
    for (size_t at = 0; (at += ts_utf8_prefix(bytes + at, size - at)) < size;)
        bytes[at] = '?';
}

void ts_utf8_name(char *name, size_t size, const char *path)
{
    snprintf(name, size, "%s", ts_base_name(path));
    ts_utf8_mend(name, strlen(name));
}

/* Unicode and Java each count a few characters as space that the other does not. */
static bool is_space(UChar32 character)
{
    return u_isUWhiteSpace(character) || u_isWhitespace(character);
}

size_t ts_utf8_join_words(char *text)
{
    size_t length = 0;
    for (size_t start = 0, end = 0; text[start]; start = end) {
        UChar32 character;
        U8_NEXT_UNSAFE(text, end, character);
        if (is_space(character))
            text[length++] = '_';
        else
            while (start < end)
                text[length++] = text[start++];
    }
    text[length] = '\0';
    return length;
}
