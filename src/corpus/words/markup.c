#include "corpus/words/markup.h"

#include <string.h>

#include "base/memory.h"
#include "corpus/words/characters.h"

enum {
    LONGEST_TAG = 4000,
    LONGEST_USER_NAME = 48, /* bytes */
    LONGEST_WORD_CLASS = 4,
    SHORTEST_DATA_LINE = 56,
    UUENCODED_LINE = 61,
    UUENCODED_SYMBOLS = 12, /* a full line has more digits and signs; one in capitals has fewer */
};

const char *ts_markup_name(enum ts_markup markup)
{
    static const char *const names[TS_MARKUP_COUNT] = {
        [TS_MARKUP_TAG] = "<tags>",         [TS_MARKUP_ENTITY] = "&entities;",
        [TS_MARKUP_COMMAND] = "\\commands", [TS_MARKUP_ADDRESS] = "web-and-mail-addresses",
        [TS_MARKUP_MAIL] = "mail-headers",  [TS_MARKUP_DATA] = "encoded-data",
    };
    return names[markup];
}

enum ts_markup ts_markup_remnant(const char *word, size_t length)
{
    if (ts_list_holds("http https www ｈｔｔｐ ｗｗｗ ", word, length))
        return TS_MARKUP_ADDRESS;
    return ts_list_holds("nbsp ", word, length) ? TS_MARKUP_ENTITY : TS_MARKUP_COUNT;
}

/* Just past the first `closer`. Another `opener` ends the search, to keep it linear. */
static const char *skip_past(const char *at, const char *end, const char *opener,
                             const char *closer)
{
    for (const char *next = at + 1; next < end && !ts_starts_with(next, end, opener); next++)
        if (ts_starts_with(next, end, closer))
            return next + strlen(closer);
    return at;
}

/* Elements whose contents are not prose either. */
static const char *skip_element(const char *at, const char *end)
{
    static const char *const elements[][2] = {
        {"<!--", "-->"},    {"<script", "</script>"}, {"<style", "</style>"},
        {"<!doctype", ">"}, {"<?xml", ">"},
    };
    for (size_t i = 0; i < TS_COUNT(elements); i++)
        if (ts_starts_with(at, end, elements[i][0]))
            return skip_past(at, end, elements[i][0], elements[i][1]);
    return at;
}

const char *ts_skip_tag(const char *at, const char *end)
{
    const char *element_end = skip_element(at, end);
    if (element_end > at)
        return element_end;
    if (ts_starts_with(at, end, "<![cdata["))
        return at + strlen("<![cdata[");

    bool escaped = ts_starts_with(at, end, "&lt;");
    const char *opener = escaped ? "&lt;" : "<", *closer = escaped ? "&gt;" : ">";
    if (!escaped && *at != '<')
        return at;
    const char *name = at + strlen(opener);
    name += name < end && *name == '/';
    if (name == end || !ts_is_letter(*name))
        return at;
    const char *rest = ts_skip_alnum(name, end, ":_-");
    const char *tag_end = skip_past(at, at + TS_MIN(end - at, LONGEST_TAG), opener, closer);
    if (tag_end == at)
        return at;

    /* Attributes have values, which tells a tag from "a<b and c>d". */
    size_t length = tag_end - strlen(closer) - rest;
    bool bare = strspn(rest, " \t\r\n/") >= length;
    return bare || (ts_is_space(*rest) && memchr(rest, '=', length)) ? tag_end : at;
}

static const char *skip_path(const char *at, const char *end)
{
    return ts_skip_alnum(at, end, "-._~:/?#@!$&*+,;=%()|");
}

const char *ts_skip_link(const char *at, const char *end)
{
    const char *scheme_end = ts_skip_alnum(at, end, "");
    bool is_link = ts_starts_with(scheme_end, end, "://") || ts_starts_with(at, end, "mailto:");
    return is_link ? skip_path(scheme_end, end) : at;
}

/* Whether a dotted name ends as a host's or a web file's does, and not as "the end.Then". */
static bool has_address_ending(const char *name, const char *dot, const char *end)
{
    static const char endings[] = "com org net edu gov mil info io co uk cn ru fr jp ly "
                                  "COM ORG NET EDU GOV MIL "
                                  "htm html shtml php asp aspx jsp jpg jpeg gif png pdf ";
    const char *ending = dot + 1;
    bool is_country = end - ending == 2 && ts_is_lower(ending[0]) && ts_is_lower(ending[1]) &&
                      memchr(name, '.', dot - name);
    return is_country || ts_list_holds(endings, ending, end - ending);
}

const char *ts_skip_address(const char *at, const char *end, const char **name_end)
{
    const char *last = *name_end = ts_skip_alnum(at, end, ".-_+%@");
    while (last > at && !ts_is_alnum(last[-1]))
        last--;
    const char *dot = last > at ? memrchr(at, '.', last - at) : NULL;
    if (!dot)
        return at;
    if (memchr(at, '@', last - at))
        return last;
    if (!ts_starts_with(at, last, "www.") && !has_address_ending(at, dot, last))
        return at;
    return last < end && *last == '/' ? skip_path(last, end) : last;
}

/* Nothing shows where a Chinese name ends, unless a colon or a space does. */
const char *ts_skip_mention(const char *at, const char *end)
{
    const char *name = at + 1, *limit = name + TS_MIN(end - name, LONGEST_USER_NAME);
    const char *ascii_end = ts_skip_alnum(name, end, "_"), *last = ascii_end;
    for (const char *next = last; last < limit; last = next) {
        enum ts_character_class class = ts_character_class(ts_code_next(&next));
        if (class != TS_UNSPACED && class != TS_LETTER && *last != '_')
            break;
    }
    bool ended =
        last >= end || *last == ':' || ts_is_space(*last) || ts_starts_with(last, end, "：");
    last = ended ? last : ascii_end;
    return last > name ? last : at;
}

static bool is_any_of(char byte, const char *signs)
{
    return byte && strchr(signs, byte);
}

static const char *skip_escape(const char *at, const char *end)
{
    size_t digits = at[1] == 'x' ? 2 : at[1] == 'u' ? 4 : 0;
    const char *code = at + 2;
    if (digits == 0)
        return is_any_of(at[1], "nrt") ? code : at;
    for (const char *digit = code; digit < code + digits; digit++)
        if (digit >= end || !is_any_of(*digit, "0123456789abcdefABCDEF"))
            return at;
    return code + digits;
}

/* Without a sign of LaTeX around it, as in "end\nnext" or "either\or", the word is kept. */
const char *ts_skip_command(const char *text, const char *at, const char *end)
{
    const char *last = at + 1;
    while (last < end && ts_is_lower(*last))
        last++;
    if (last == at + 1)
        return at;
    char before = at > text ? at[-1] : ' ';
    bool is_command = is_any_of(*last, "{}[_^$") || is_any_of(before, "{}_^$=") ||
                      (at[1] != 'n' && (ts_is_space(before) || before == '('));
    const char *escape_end = skip_escape(at, end);
    bool has_digits = escape_end > at + 2;
    return is_command && !has_digits ? last : escape_end;
}

const char *ts_skip_word_class(const char *at, const char *end)
{
    if (at >= end || *at != '/')
        return at;
    const char *name = at + 1, *last = name;
    while (last < end && last - name < LONGEST_WORD_CLASS && ts_is_lower(*last))
        last++;
    return last > name && (last == end || ts_is_space(*last) || *last == ']') ? last : at;
}

static bool ends_line(const char *at, const char *end)
{
    return at == end || *at == '\n' || *at == '\r';
}

/* Uuencoding writes the characters from space to backquote, after "M" for a full line. */
static const char *skip_uuencoded(const char *at, const char *end)
{
    size_t symbols = 0;
    const char *last = at;
    for (; last < end && *last >= ' ' && *last <= '`'; last++)
        symbols += *last != ' ' && !ts_is_upper(*last);
    bool is_data = *at == 'M' && last - at >= UUENCODED_LINE - 1 && symbols >= UUENCODED_SYMBOLS;
    return is_data && ends_line(last, end) ? last : at;
}

const char *ts_skip_data(const char *at, const char *end)
{
    if (end - at < SHORTEST_DATA_LINE)
        return at;
    if (*at == 'M' && !ts_is_lower(at[1])) {
        const char *line_end = skip_uuencoded(at, end);
        if (line_end > at)
            return line_end;
    }
    if (memchr(at, ' ', SHORTEST_DATA_LINE))
        return at;
    const char *last = ts_skip_alnum(at, end, "+/=");
    return last - at >= SHORTEST_DATA_LINE && ends_line(last, end) ? last : at;
}
