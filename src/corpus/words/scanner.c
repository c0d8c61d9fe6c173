#include "corpus/words/scanner.h"

#include <stdlib.h>
#include <string.h>

#include <unicode/uchar.h>

#include "base/memory.h"
#include "corpus/words/breaker.h"
#include "corpus/words/characters.h"
#include "corpus/words/markup.h"
#include "topicscope/strings.h"

enum {
    SEGMENTED_MEAN_LENGTH = 4, /* characters between spaces, where someone has put them in */
    LONGEST_SEGMENTED_WORD = 8,
    LONGEST_INITIALS = 2, /* on either side of the & in AT&T */
};

/* What the scanner knows of the text in hand. */
struct context {
    struct ts_mail mail;
    const char *no_address_before;
    enum { UNEXAMINED, RAW, SEGMENTED } unspaced;
};

static inline void add_token(struct ts_scanner *scanner, const char *start, const char *end,
                             uint32_t spelling)
{
    if (scanner->count == scanner->capacity &&
        !ts_reserve(&scanner->tokens, &scanner->capacity, scanner->count + 1,
                    sizeof *scanner->tokens)) {
        scanner->failed = true;
        return;
    }
    if (end - start > TS_TOKEN_BYTES)
        end = ts_code_start(start + TS_TOKEN_BYTES);
    scanner->tokens[scanner->count++] = (struct ts_token){
        .spelling = spelling, .offset = start - scanner->text, .length = end - start};
}

/* Adds the markup from `start` to `end`, if that is any, and returns `end`. */
static const char *add_markup(struct ts_scanner *scanner, const char *start, const char *end,
                              enum ts_markup markup)
{
    if (end > start)
        add_token(scanner, start, end, markup);
    return end;
}

typedef int8_t byte_vector __attribute__((vector_size(8)));

/* Most of all scanning: tests eight bytes at once, so that a word's end is no surprise branch. */
static inline const char *skip_ascii_word(const char *at, const char *end)
{
    for (; end - at >= (ptrdiff_t)sizeof(byte_vector); at += sizeof(byte_vector)) {
        byte_vector bytes;
        memcpy(&bytes, at, sizeof bytes);
        byte_vector lower = bytes | ('a' - 'A');
        uint64_t others =
            ~(uint64_t)(((lower >= 'a') & (lower <= 'z')) | ((bytes >= '0') & (bytes <= '9')));
        if (others && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
            return at + __builtin_ctzll(others) / 8;
        if (others)
            break;
    }
    return ts_skip_alnum(at, end, "");
}

/* The class of the character at `at`; *next is where the following one starts. */
static enum ts_character_class class_at(const char *at, const char *end, const char **next)
{
    *next = at;
    if (at >= end)
        return TS_SEPARATOR;
    struct ts_character character = ts_character_at(at, end);
    *next += character.size;
    return ts_character_class(character.code);
}

/* An apostrophe or underscore belongs to a word only between letters. */
static const char *skip_word(const char *at, const char *end)
{
    for (const char *next;; at = next) {
        enum ts_character_class class = class_at(at, end, &next);
        if (class == TS_APOSTROPHE || (at < end && *at == '_')) {
            if (class_at(next, end, &next) != TS_LETTER)
                return at;
        } else if (class != TS_LETTER && class != TS_MARK) {
            return at;
        }
    }
}

static bool word_goes_on(const char *at, const char *end)
{
    const char *next;
    return class_at(at, end, &next) == TS_LETTER;
}

/* The end of a name such as U.S., R&D or C++ whose first capitals end at `last`; else `last`. */
static const char *skip_abbreviation(const char *start, const char *last, const char *end)
{
    if (last - start > LONGEST_INITIALS || !ts_is_upper(*start) || !ts_is_upper(last[-1]))
        return last;
    if (*last == '&') {
        struct ts_character sign = ts_character_at(last, end);
        const char *second = last + sign.size, *at = second;
        while (at < end && at - second < LONGEST_INITIALS && ts_is_upper(*at))
            at++;
        return sign.code == '&' && at > second && !word_goes_on(at, end) ? at : last;
    }
    if (last - start > 1)
        return last;
    if (*start == 'C' && ts_starts_with(last, end, "++"))
        return last + strlen("++");
    const char *at = last;
    while (end - at > 1 && *at == '.' && ts_is_upper(at[1]) && !word_goes_on(at + 2, end))
        at += 2;
    return at;
}

static const char *scan_ascii_word(struct ts_scanner *scanner, struct context *context,
                                   const char *start)
{
    const char *end = scanner->end, *last = skip_ascii_word(start, end);
    if (last < end && !ts_is_space(*last) && !ts_is_space(last[1])) {
        const char *address_end = *last == ':' ? ts_skip_link(start, end) : start;
        if (address_end == start && start >= context->no_address_before)
            address_end = ts_skip_address(start, end, &context->no_address_before);
        if (address_end > start)
            return add_markup(scanner, start, address_end, TS_MARKUP_ADDRESS);
        const char *name_end = skip_abbreviation(start, last, end);
        last = name_end > last ? name_end : skip_word(last, end);
    }
    add_token(scanner, start, last, TS_NONE);
    return last;
}

/* The end of the unspaced letters at `at`, with their marks; adds the letters to *letters. */
static const char *skip_unspaced(const char *at, const char *end, size_t *letters)
{
    for (const char *next = at; at < end; at = next) {
        enum ts_character_class class = ts_character_class(ts_code_next(&next));
        if (class != TS_UNSPACED && class != TS_MARK)
            break;
        *letters += class == TS_UNSPACED;
    }
    return at;
}

/* Whether spaces already separate the words, judging by the first few runs from `at`. */
static bool is_segmented(const char *at, const char *end)
{
    enum { RUNS_EXAMINED = 50 };
    size_t runs = 0, spaced_runs = 0, letters = 0;
    while (at < end && runs < RUNS_EXAMINED) {
        const char *run_end = ts_is_ascii(*at) ? at : skip_unspaced(at, end, &letters);
        if (run_end == at) {
            ts_code_next(&at);
            continue;
        }
        runs++;
        spaced_runs += *ts_skip_word_class(run_end, end) == ' ';
        at = run_end;
    }
    return spaced_runs > 1 && 2 * spaced_runs >= runs && letters <= SEGMENTED_MEAN_LENGTH * runs;
}

static void break_run(struct ts_scanner *scanner, const char *start, const char *end)
{
    if (!ts_breaker_start(&scanner->breaker, (struct ts_slice){start, end - start})) {
        scanner->failed = true;
        return;
    }
    for (int32_t from = 0, to; (to = ubrk_next(scanner->breaker)) != UBRK_DONE; from = to)
        add_token(scanner, start + from, start + to, TS_NONE);
}

static const char *scan_unspaced(struct ts_scanner *scanner, struct context *context,
                                 const char *start)
{
    if (context->unspaced == UNEXAMINED)
        context->unspaced = is_segmented(start, scanner->end) ? SEGMENTED : RAW;
    size_t letters = 0;
    const char *last = skip_unspaced(start, scanner->end, &letters);
    if (letters == 1 || (context->unspaced == SEGMENTED && letters <= LONGEST_SEGMENTED_WORD))
        add_token(scanner, start, last, TS_NONE);
    else
        break_run(scanner, start, last);
    return add_markup(scanner, last, ts_skip_word_class(last, scanner->end), TS_MARKUP_TAG);
}

/* Scans from a character that is not ASCII, or from an ampersand. */
static const char *scan_character(struct ts_scanner *scanner, struct context *context,
                                  const char *start)
{
    const char *next;
    enum ts_character_class class = class_at(start, scanner->end, &next);
    if (class == TS_LETTER) {
        next = skip_word(next, scanner->end);
        add_token(scanner, start, next, TS_NONE);
    } else if (*start != '&') {
        return class == TS_UNSPACED ? scan_unspaced(scanner, context, start) : next;
    } else if (next > start + 1) {
        add_markup(scanner, start, next, TS_MARKUP_ENTITY);
    }
    return next;
}

static const char *scan_line_start(struct ts_scanner *scanner, struct context *context,
                                   const char *line)
{
    const char *next = line;
    if (context->mail.is_message)
        next = add_markup(scanner, line, ts_skip_mail(&context->mail, line, scanner->end),
                          TS_MARKUP_MAIL);
    if (next == line)
        next = add_markup(scanner, line, ts_skip_data(line, scanner->end), TS_MARKUP_DATA);
    return next;
}

/* A user's name on a social network, with the "RT" of a retweet. */
static const char *scan_mention(struct ts_scanner *scanner, const char *start)
{
    static const char retweet[] = "RT ";
    const char *last = ts_skip_mention(start, scanner->end);
    if (last == start)
        return start + 1;
    size_t length = strlen(retweet);
    if (start - scanner->text >= (ptrdiff_t)length &&
        memcmp(start - length, retweet, length) == 0 && scanner->count &&
        scanner->tokens[scanner->count - 1].length == length - 1)
        scanner->tokens[scanner->count - 1].spelling = TS_MARKUP_ADDRESS;
    return add_markup(scanner, start, last, TS_MARKUP_ADDRESS);
}

static const char *scan_backslash(struct ts_scanner *scanner, const char *start)
{
    const char *last = ts_skip_command(scanner->text, start, scanner->end);
    return last > start ? add_markup(scanner, start, last, TS_MARKUP_COMMAND) : start + 1;
}

static const char *scan_sign(struct ts_scanner *scanner, struct context *context, const char *at)
{
    if (*at == '\n')
        return scan_line_start(scanner, context, at + 1);
    if (*at == '\\')
        return scan_backslash(scanner, at);
    if (*at == '@')
        return scan_mention(scanner, at);
    if (*at == '<' || *at == '&') {
        const char *tag_end = ts_skip_tag(at, scanner->end);
        if (tag_end > at)
            return add_markup(scanner, at, tag_end, TS_MARKUP_TAG);
    }
    return *at == '&' || !ts_is_ascii(*at) ? scan_character(scanner, context, at) : at + 1;
}

static void scan_prose(struct ts_scanner *scanner)
{
    const char *at = scanner->text, *end = scanner->end;
    struct context context = {.mail = ts_mail_begin(at, end), .no_address_before = at};
    at = scan_line_start(scanner, &context, at);
    while (at < end) {
        if (ts_is_alnum(*at))
            at = scan_ascii_word(scanner, &context, at);
        else
            at = scan_sign(scanner, &context, at);
        while (at < end && *at == ' ')
            at++;
    }
}

/* Whether the character at *at, which moves past it, is white space. */
static inline bool pass_space(const char **at)
{
    return ts_is_ascii(**at) ? ts_is_space(*(*at)++) : u_isUWhiteSpace(ts_code_next(at));
}

static void scan_tokenized(struct ts_scanner *scanner)
{
    const char *start = scanner->text, *end = scanner->end;
    for (const char *next = start; start < end;) {
        const char *last = next = skip_ascii_word(next, end);
        if (last < end && !pass_space(&next))
            continue;
        if (last > start)
            add_token(scanner, start, last, TS_NONE);
        start = next;
    }
}

void ts_scan(struct ts_scanner *scanner, const char *text, size_t length, bool tokenized)
{
    scanner->text = text;
    scanner->end = text + length;
    if (tokenized)
        scan_tokenized(scanner);
    else
        scan_prose(scanner);
}

void ts_scanner_clear(struct ts_scanner *scanner)
{
    free(scanner->tokens);
    ubrk_close(scanner->breaker);
    *scanner = (struct ts_scanner){0};
}
