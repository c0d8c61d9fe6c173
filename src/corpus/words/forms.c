#include "corpus/words/forms.h"

#include <string.h>

#include <libstemmer.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include "corpus/words/characters.h"
#include "corpus/words/scanner.h"

enum {
    UNIT_CAPACITY = 4 * TS_TOKEN_BYTES,
    CAPITAL_DOTTED_I = 0x130,
    FIRST_HIRAGANA = 0x3041,
    LAST_HIRAGANA = 0x309F,
};

/* A token in UTF-16, which is what ICU transforms. */
struct units {
    UChar at[UNIT_CAPACITY];
    int32_t count;
};

static bool all_ascii(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!ts_is_ascii(text[i]) || text[i] == '&')
            return false;
    return true;
}

static void set_lower_ascii(struct ts_buffer *form, const char *text, size_t length)
{
    ts_buffer_append(form, text, length);
    for (size_t i = 0; i < form->size; i++)
        if (ts_is_upper(form->bytes[i]))
            form->bytes[i] += 'a' - 'A';
}

static void add_code(struct units *units, int32_t code)
{
    U16_APPEND_UNSAFE(units->at, units->count, code);
}

static void decode_token(struct units *units, const char *at, const char *end)
{
    units->count = 0;
    while (at < end) {
        struct ts_character character = ts_character_at(at, end);
        at += character.size;
        if (ts_character_class(character.code) == TS_APOSTROPHE)
            add_code(units, '\'');
        else if (!u_hasBinaryProperty(character.code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT))
            add_code(units, character.code);
        if (character.accent)
            add_code(units, character.accent);
    }
}

/* A few ligatures expand to several words, and many of those to more than a token may hold. */
static void normalise(struct units *to, const struct units *from, const UNormalizer2 *normaliser,
                      UErrorCode *status)
{
    if (U_FAILURE(*status))
        return;
    to->count = unorm2_normalize(normaliser, from->at, from->count, to->at, UNIT_CAPACITY, status);
    if (*status == U_BUFFER_OVERFLOW_ERROR) {
        *status = U_ZERO_ERROR;
        *to = *from;
    }
}

static void set_units(struct ts_buffer *form, const struct units *units, UErrorCode status)
{
    form->failed |= U_FAILURE(status);
    for (int32_t next = 0; !form->failed && next < units->count;) {
        UChar32 code;
        U16_NEXT_UNSAFE(units->at, next, code);
        ts_buffer_append_code(form, code == ' ' ? '_' : code);
    }
}

static void restart(struct ts_buffer *form)
{
    form->size = 0;
    ts_buffer_append(form, "", 0);
}

/* English "king's", French "l'état", Italian "dell'arte". */
static void remove_clitics(struct ts_buffer *spelling)
{
    static const char elided[] = "c d j l m n s t qu jusqu lorsqu puisqu quoiqu "
                                 "all dall dell nell sull quest quell un ";
    char *text = spelling->bytes;
    if (spelling->size > 2 && strcmp(text + spelling->size - 2, "'s") == 0)
        text[spelling->size -= 2] = '\0';
    const char *apostrophe = strchr(text, '\'');
    if (apostrophe && ts_list_holds(elided, text, apostrophe - text)) {
        spelling->size -= apostrophe + 1 - text;
        memmove(text, apostrophe + 1, spelling->size + 1);
    }
}

void ts_spell(struct ts_buffer *spelling, const char *token, size_t length)
{
    restart(spelling);
    if (all_ascii(token, length)) {
        set_lower_ascii(spelling, token, length);
    } else {
        UErrorCode status = U_ZERO_ERROR;
        struct units text, normal;
        normal.count = 0;
        decode_token(&text, token, token + length);
        normalise(&normal, &text, unorm2_getNFKCInstance(&status), &status);
        for (int32_t i = 0; i < normal.count; i++)
            if (normal.at[i] == CAPITAL_DOTTED_I) /* or it would keep its dot as an accent */
                normal.at[i] = 'i';
        text.count = u_strToLower(text.at, UNIT_CAPACITY, normal.at, normal.count, "", &status);
        set_units(spelling, &text, status);
    }
    if (!spelling->failed)
        remove_clitics(spelling);
    /* The text's token lacks the last stop of "U.S.", and a word list may have it or not. */
    bool initials = spelling->size > 2 && spelling->bytes[spelling->size - 2] == '.';
    if (initials && ts_is_lower(spelling->bytes[spelling->size - 1]))
        ts_buffer_append(spelling, ".", 1);
}

void ts_fold(struct ts_buffer *folded, const char *spelling, size_t length)
{
    restart(folded);
    if (length > UNIT_CAPACITY || all_ascii(spelling, length)) {
        set_lower_ascii(folded, spelling, length);
        return;
    }
    UErrorCode status = U_ZERO_ERROR;
    struct units text, normal;
    text.count = normal.count = 0;
    for (const char *at = spelling; at < spelling + length;) {
        int32_t code = ts_code_next(&at);
        add_code(&text, ts_character_class(code) == TS_APOSTROPHE ? '\'' : code);
    }
    normalise(&normal, &text, unorm2_getNFKCCasefoldInstance(&status), &status);
    set_units(folded, &normal, status);
}

void ts_stem(struct ts_buffer *key, struct sb_stemmer *stemmer, const char *folded, size_t length)
{
    restart(key);
    for (const char *part = folded, *end = folded + length; part < end;) {
        const char *joint = memchr(part, '_', end - part);
        const char *part_end = joint ? joint : end;
        const sb_symbol *stem =
            sb_stemmer_stem(stemmer, (const sb_symbol *)part, (int)(part_end - part));
        if (!stem) {
            key->failed = true;
            return;
        }
        ts_buffer_append(key, stem, sb_stemmer_length(stemmer));
        ts_buffer_append(key, "_", joint != NULL);
        part = part_end + 1;
    }
}

bool ts_form_is_unspaced(const char *form)
{
    return !ts_is_ascii(*form) && ts_character_class(ts_code_next(&form)) == TS_UNSPACED;
}

bool ts_form_is_dense(const char *form)
{
    return u_getIntPropertyValue(ts_code_next(&form), UCHAR_EAST_ASIAN_WIDTH) == U_EA_WIDE;
}

void ts_append_part(struct ts_buffer *joined, const char *part, size_t length)
{
    if (joined->size && !ts_form_is_unspaced(part) &&
        !ts_form_is_unspaced(ts_code_start(joined->bytes + joined->size - 1)))
        ts_buffer_append(joined, "_", 1);
    ts_buffer_append(joined, part, length);
}

static bool is_han_numeral(const char *character, size_t size)
{
    static const char numerals[] = "〇零一二两兩三四五六七八九十百千万萬亿億几幾第";
    return memmem(numerals, sizeof numerals - 1, character, size);
}

bool ts_form_is_number(const char *folded, size_t length)
{
    static const char endings[] = "s st nd rd th e er re ère ème o a am pm h k m bn mn x p "
                                  "mm cm km kg ft lb lbs mph l ml mg kb mb gb tb mhz ghz ";
    const char *at = folded, *end = folded + length;
    for (const char *next = at; at < end; at = next) {
        if (ts_is_letter(*at))
            break;
        int32_t code = ts_code_next(&next);
        if (!u_isdigit(code) && !(ts_is_han(code) && is_han_numeral(at, next - at)) &&
            !(at > folded && (code == '_' || code == '\'')))
            break;
    }
    return at > folded && (at == end || ts_list_holds(endings, at, end - at));
}

unsigned ts_form_default_length(const char *folded, size_t length)
{
    enum { HAN = 1, ALPHABET = 2, HIRAGANA = 3 }; /* short runs of hiragana are inflections */
    const char *at = folded;
    int32_t code = ts_code_next(&at);
    if (ts_is_han(code))
        return HAN;
    int32_t last = length ? ts_code_before(folded + length) : 0;
    bool hiragana = code >= FIRST_HIRAGANA && code <= LAST_HIRAGANA && !ts_is_han(last);
    return hiragana ? HIRAGANA : ALPHABET;
}
