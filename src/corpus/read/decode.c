#include "corpus/read/decode.h"

#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    BLOCK = 1 << 14,
    LONGEST_MARK = 4,
    REPLACEMENT = 0xfffd,
    DOS_END_OF_FILE = 0x1a,
};

static const char *or_utf8(const char *encoding)
{
    return encoding && *encoding ? encoding : "UTF-8";
}

/* To ICU, cp949 and some others are IBM's code pages; people mean those of Windows. */
static UConverter *open_converter(const char *encoding, UErrorCode *code)
{
    UConverter *converter = NULL;
    if (strncasecmp(encoding, "cp", strlen("cp")) == 0) {
        char name[UCNV_MAX_CONVERTER_NAME_LENGTH];
        snprintf(name, sizeof name, "windows-%s", encoding + strlen("cp"));
        converter = ucnv_open(name, &(UErrorCode){U_ZERO_ERROR});
    }
    return converter ? converter : ucnv_open(encoding, code);
}

static const char *standard_name(const char *encoding, const char *standard)
{
    const char *name =
        ucnv_getStandardName(or_utf8(encoding), standard, &(UErrorCode){U_ZERO_ERROR});
    return name ? name : "";
}

/* Without one, ICU would take these for big-endian, which files seldom are. */
static bool needs_mark(const char *encoding)
{
    return ts_name_among(standard_name(encoding, "IANA"), "UTF-16 UTF-32");
}

/* Only marks that no ordinary text begins with count: UTF-7's is "+/v8". */
static const char *choose_encoding(const struct ts_buffer *bytes, const char *encoding,
                                   int32_t *mark_size)
{
    UErrorCode code = U_ZERO_ERROR;
    const char *marked = ucnv_detectUnicodeSignature(
        ts_buffer_text(bytes), (int32_t)TS_MIN(bytes->size, LONGEST_MARK), mark_size, &code);
    if (marked && ts_name_among(marked, "UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE"))
        return marked;
    *mark_size = 0;
    return needs_mark(encoding) ? "UTF-8" : or_utf8(encoding);
}

enum ts_status ts_encoding_check(const char *encoding, struct ts_error *error)
{
    UErrorCode code = U_ZERO_ERROR;
    ucnv_close(open_converter(or_utf8(encoding), &code));
    if (U_SUCCESS(code))
        return TS_OK;
    return ts_fail(error, TS_MISUSE,
                   "unknown encoding \"%s\"; --encoding takes names such as gb18030, big5, "
                   "shift_jis, cp1252 and utf-16le",
                   or_utf8(encoding));
}

bool ts_encoding_is_wide(const struct ts_buffer *bytes, const char *encoding)
{
    int32_t mark_size;
    UErrorCode code = U_ZERO_ERROR;
    UConverter *converter = open_converter(choose_encoding(bytes, encoding, &mark_size), &code);
    bool wide = U_SUCCESS(code) && ucnv_getMinCharSize(converter) > 1;
    ucnv_close(converter);
    return wide;
}

static bool is_known_to_iconv(const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    return (intptr_t)converter != -1 && iconv_close(converter) == 0;
}

const char *ts_encoding_for_names(const char *encoding)
{
    if (!*encoding || needs_mark(encoding) || ts_encoding_is_wide(&(struct ts_buffer){0}, encoding))
        return "";
    const char *names[] = {encoding, standard_name(encoding, "MIME"),
                           standard_name(encoding, "IANA")};
    for (size_t i = 0; i < TS_COUNT(names); i++)
        if (*names[i] && is_known_to_iconv(names[i]))
            return names[i];
    return "";
}

struct conversion {
    struct ts_slice source;
    struct ts_strays *strays;
};

static void replace_stray(const void *context, UConverterToUnicodeArgs *state, const char *bytes,
                          int32_t size, UConverterCallbackReason reason, UErrorCode *code)
{
    (void)bytes;
    if (reason > UCNV_IRREGULAR)
        return;
    const struct conversion *conversion = context;
    if (conversion->strays->count == 0) {
        const char *start = conversion->source.start;
        size_t offset = (uintptr_t)state->source - (uintptr_t)start;
        conversion->strays->first_line =
            1 + ts_count_newlines(start, start + TS_MIN(offset, conversion->source.length));
    }
    conversion->strays->count += size;
    *code = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(state, &(UChar){REPLACEMENT}, 1, 0, code);
}

static void convert(struct ts_buffer *text, struct ts_slice source, const char *encoding,
                    struct ts_strays *strays)
{
    struct conversion conversion = {source, strays};
    UErrorCode code = U_ZERO_ERROR;
    UConverter *from = open_converter(encoding, &code), *to = ucnv_open("UTF-8", &code);
    ucnv_setToUCallBack(from, replace_stray, &conversion, NULL, NULL, &code);

    UChar pivot[BLOCK], *pivot_read = pivot, *pivot_written = pivot;
    const char *next = source.start, *end = next + source.length;
    for (bool done = false; U_SUCCESS(code) && !done && !text->failed;) {
        char block[BLOCK], *written = block;
        const char *stop = next + TS_MIN(end - next, BLOCK);
        ucnv_convertEx(to, from, &written, block + BLOCK, &next, stop, pivot, &pivot_read,
                       &pivot_written, pivot + BLOCK, false, stop == end, &code);
        ts_buffer_append(text, block, written - block);
        if (code == U_BUFFER_OVERFLOW_ERROR)
            code = U_ZERO_ERROR;
        else
            done = stop == end;
    }
    text->failed |= U_FAILURE(code);
    ucnv_close(from);
    ucnv_close(to);
}

/* A lone CR ends lines only if it ends the first; elsewhere it must not split a document. */
static void unify_line_ends(struct ts_buffer *text)
{
    char *written = strchr(text->bytes, '\r');
    if (!written)
        return;
    bool ends_lines =
        !memchr(text->bytes, '\n', written - text->bytes) && written[strspn(written, "\r")] != '\n';
    for (const char *next = written; *next;) {
        size_t returns = strspn(next, "\r");
        next += returns;
        if (*next != '\n') {
            memset(written, ends_lines ? '\n' : ' ', returns);
            written += returns;
        }
        size_t length = strchrnul(next, '\r') - next;
        memmove(written, next, length);
        written += length;
        next += length;
    }
    *written = '\0';
    text->size = written - text->bytes;
}

enum ts_status ts_decode(struct ts_buffer *text, const char *encoding, struct ts_strays *strays,
                         struct ts_error *error)
{
    *strays = (struct ts_strays){0};
    ts_buffer_append(text, "", 0);
    if (text->failed)
        return ts_fail_memory(error);
    int32_t mark_size;
    encoding = choose_encoding(text, encoding, &mark_size);
    struct ts_slice source = {text->bytes + mark_size, text->size - mark_size};

    /* Checking UTF-8 is many times faster than converting it to itself. */
    if (ucnv_compareNames(encoding, "UTF-8") != 0 ||
        ts_utf8_prefix(source.start, source.length) < source.length) {
        struct ts_buffer converted = {0};
        convert(&converted, source, encoding, strays);
        ts_buffer_clear(text);
        *text = converted;
        if (text->failed || !text->bytes)
            return ts_fail_memory(error);
    } else if (mark_size) {
        memmove(text->bytes, source.start, source.length + 1);
        text->size = source.length;
    }

    if (text->size && text->bytes[text->size - 1] == DOS_END_OF_FILE)
        text->bytes[--text->size] = '\0';
    ts_blank_nuls(text->bytes, text->size);
    unify_line_ends(text);
    return TS_OK;
}

enum ts_status ts_strays_refuse(const char *path, struct ts_strays strays, const char *encoding,
                                struct ts_error *error)
{
    const char *remedy = "save it as UTF-8";
    if (encoding && *encoding)
        remedy =
            "change or leave out --encoding, or save this file as UTF-8 with a byte-order mark";
    else if (encoding)
        remedy = "name its encoding, as in --encoding gb18030 or --encoding cp1252, or save it as "
                 "UTF-8";
    return ts_fail(error, TS_BAD_INPUT, "%s, line %zu: the text is not %s; %s", path,
                   strays.first_line, or_utf8(encoding), remedy);
}
