#include "store/export/html/markup.h"

#include <string.h>

#include <unicode/uchar.h>
#include <unicode/utf8.h>

static const char *entity_for(UChar32 character)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    if (character < 0 || u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL))
        return "\uFFFD";
    if (u_charType(character) == U_CONTROL_CHAR)
        return " ";
    const char *found = character <= INT8_MAX ? strchr(special, character) : NULL;
    return found ? entities[found - special] : NULL;
}

static bool is_letter(char byte)
{
    return U8_IS_SINGLE(byte) && u_isalpha(byte);
}

void ts_html_excerpt(struct ts_output *output, const char *text, size_t columns)
{
    enum { LONGEST_WORD = 16 };
    size_t used = 0;
    /* A word in Latin letters is finished, within reason. */
    while (*text && (used < columns || (used - columns < LONGEST_WORD && is_letter(*text)))) {
        int32_t length = 0;
        UChar32 character;
        U8_NEXT((const uint8_t *)text, length, -1, character);
        const char *entity = entity_for(character);
        ts_output_write(output, entity ? entity : text, entity ? strlen(entity) : (size_t)length);
        text += length;
        used += u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH) == U_EA_WIDE ? 2 : 1;
    }
    if (*text)
        ts_output_text(output, "…");
}

void ts_html_text(struct ts_output *output, const char *text)
{
    ts_html_excerpt(output, text, SIZE_MAX);
}
