#include "store/utf8.h"

#include <stdio.h>
#include <string.h>

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/memory.h"
#include "corpus/read/text.h"

static bool starts_with_ascii_word(const char *bytes, size_t size)
{
    uint64_t word;
    if (size < sizeof word)
        return false;
    memcpy(&word, bytes, sizeof word);
    return (word & 0x8080808080808080) == 0;
}

size_t ts_utf8_prefix(const char *bytes, size_t size)
{
    size_t valid = 0;
    while (valid < size) {
        if (starts_with_ascii_word(bytes + valid, size - valid)) {
            valid += sizeof(uint64_t);
            continue;
        }
        int32_t length = 0, available = TS_MIN(size - valid, U8_MAX_LENGTH);
        UChar32 character;
        U8_NEXT((const uint8_t *)bytes + valid, length, available, character);
        if (character < 0)
            break;
        valid += length;
    }
    return valid;
}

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
