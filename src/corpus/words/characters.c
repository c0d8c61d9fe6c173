#include "corpus/words/characters.h"

#include <stdlib.h>
#include <string.h>

#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include "base/memory.h"

enum {
    LONGEST_REFERENCE = 10,
    SOFT_HYPHEN = 0xAD,
    MODIFIER_APOSTROPHE = 0x2BC,
    NON_JOINER = 0x200C,
    JOINER = 0x200D,
    CURLY_APOSTROPHE = 0x2019,
    WORD_JOINER = 0x2060,
    LONG_VOWEL = 0x30FC,
    FIRST_COMMON_HAN = 0x4E00,
    LAST_COMMON_HAN = 0x9FFF,
    WIDE_APOSTROPHE = 0xFF07,
    NARROW_LONG_VOWEL = 0xFF70,
    NARROW_VOICING = 0xFF9E,
    NARROW_SEMI_VOICING = 0xFF9F,
    FIRST_UNSPACED = 0xE00,
};

bool ts_list_holds(const char *list, const char *word, size_t length)
{
    for (const char *at = list; length && (at = strchr(at, *word)); at++)
        if ((at == list || at[-1] == ' ') && strncmp(at, word, length) == 0 && at[length] == ' ')
            return true;
    return false;
}

int32_t ts_code_next(const char **at)
{
    UChar32 code;
    size_t size = 0;
    U8_NEXT_OR_FFFD((const uint8_t *)*at, size, U8_MAX_LENGTH, code);
    *at += size;
    return code;
}

const char *ts_code_start(const char *byte)
{
    while (U8_IS_TRAIL(*byte))
        byte--;
    return byte;
}

int32_t ts_code_before(const char *end)
{
    const char *start = ts_code_start(end - 1);
    return ts_code_next(&start);
}

size_t ts_code_count(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += !U8_IS_TRAIL(text[i]);
    return count;
}

struct name {
    const char *name;
    int32_t code;
};

static const struct name named_characters[] = {
    {"apos", '\''},   {"rsquo", '\''},  {"shy", SOFT_HYPHEN}, {"szlig", 0xDF},
    {"aelig", 0xE6},  {"AElig", 0xC6},  {"oelig", 0x153},     {"OElig", 0x152},
    {"oslash", 0xF8}, {"Oslash", 0xD8}, {"eth", 0xF0},        {"thorn", 0xFE},
};

static const struct name named_accents[] = {
    {"grave", 0x300}, {"acute", 0x301}, {"circ", 0x302},  {"tilde", 0x303},
    {"uml", 0x308},   {"ring", 0x30A},  {"caron", 0x30C}, {"cedil", 0x327},
};

static int32_t code_named(const struct name *names, size_t count, const char *name, size_t length)
{
    for (size_t i = 0; i < count; i++)
        if (strlen(names[i].name) == length && memcmp(names[i].name, name, length) == 0)
            return names[i].code;
    return 0;
}

static struct ts_character decode_name(const char *name, size_t length)
{
    if (*name == '#') {
        bool hexadecimal = name[1] == 'x' || name[1] == 'X';
        long code = strtol(name + 1 + hexadecimal, NULL, hexadecimal ? 16 : 10);
        return (struct ts_character){.code = code > 0 && code <= UCHAR_MAX_VALUE ? code : ' '};
    }
    int32_t accent = code_named(named_accents, TS_COUNT(named_accents), name + 1, length - 1);
    if (accent)
        return (struct ts_character){.code = (unsigned char)*name, .accent = accent};
    int32_t code = code_named(named_characters, TS_COUNT(named_characters), name, length);
    return (struct ts_character){.code = code ? code : ' '};
}

/* Scraped text is often escaped twice, as in &amp;nbsp;, or has lost the semicolon. */
static struct ts_character reference_at(const char *at, const char *end)
{
    const char *name = at + 1;
    while (ts_starts_with(name, end, "amp;"))
        name += strlen("amp;");
    const char *limit = name + TS_MIN(end - name, LONGEST_REFERENCE);
    const char *name_end = ts_skip_alnum(name, limit, "#");
    size_t length = name_end - name;

    struct ts_character character = {.code = '&', .size = name - at};
    if (length > 1 && name_end < end && *name_end == ';') {
        character = decode_name(name, length);
        character.size = name_end + 1 - at;
    } else if (ts_starts_with(name, end, "nbsp")) {
        character = (struct ts_character){.code = ' ', .size = character.size + strlen("nbsp")};
    } else if (ts_list_holds("amp quot lt gt ", name, length)) {
        character = (struct ts_character){.code = ' ', .size = character.size + length};
    }
    return character;
}

struct ts_character ts_character_at(const char *at, const char *end)
{
    if (*at == '&')
        return reference_at(at, end);
    const char *next = at;
    int32_t code = ts_code_next(&next);
    return (struct ts_character){.code = code, .size = next - at};
}

static UScriptCode script_of(int32_t code)
{
    if (code >= FIRST_COMMON_HAN && code <= LAST_COMMON_HAN)
        return USCRIPT_HAN;
    return code < FIRST_UNSPACED ? USCRIPT_COMMON : u_getIntPropertyValue(code, UCHAR_SCRIPT);
}

bool ts_is_han(int32_t code)
{
    return script_of(code) == USCRIPT_HAN;
}

bool ts_is_unspaced(int32_t code)
{
    UScriptCode script = script_of(code);
    return script == USCRIPT_HAN || script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA ||
           script == USCRIPT_THAI || script == USCRIPT_LAO || script == USCRIPT_KHMER ||
           script == USCRIPT_MYANMAR || code == LONG_VOWEL || code == NARROW_LONG_VOWEL;
}

enum ts_character_class ts_character_class(int32_t code)
{
    if (code == '\'' || code == CURLY_APOSTROPHE || code == MODIFIER_APOSTROPHE ||
        code == WIDE_APOSTROPHE)
        return TS_APOSTROPHE;
    uint32_t category = U_GET_GC_MASK(code);
    if (category & U_GC_M_MASK || code == SOFT_HYPHEN || code == NON_JOINER || code == JOINER ||
        code == WORD_JOINER || code == NARROW_VOICING || code == NARROW_SEMI_VOICING)
        return TS_MARK;
    if (category & (U_GC_L_MASK | U_GC_NL_MASK))
        return ts_is_unspaced(code) ? TS_UNSPACED : TS_LETTER;
    return category & U_GC_ND_MASK ? TS_LETTER : TS_SEPARATOR;
}
