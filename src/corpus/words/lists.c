#include "corpus/words/lists.h"

#include <stdio.h>
#include <string.h>

#include <unicode/uchar.h>

#include "base/assets.h"
#include "base/memory.h"
#include "base/text.h"
#include "corpus/words/characters.h"
#include "corpus/words/forms.h"
#include "corpus/words/scanner.h"

struct parser {
    struct ts_string_set *words;
    bool tokenized;
    struct ts_buffer spelling, folded;
};

static bool add_word(struct parser *parser, const char *word, size_t length)
{
    if (length == 0 || length > TS_TOKEN_BYTES)
        return true;
    if (!parser->tokenized) {
        /* A list may be pasted from a program, with its quotes. */
        size_t quote = length > 2 && *word == '\'' && word[length - 1] == '\'';
        word += quote;
        length -= 2 * quote;
        ts_spell(&parser->spelling, word, length);
        word = ts_buffer_text(&parser->spelling);
        length = parser->spelling.size;
    }
    struct ts_buffer *folded = &parser->folded;
    ts_fold(folded, word, length);
    return !parser->spelling.failed && !folded->failed &&
           ts_string_set_add(parser->words, folded->bytes, folded->size) != TS_NONE;
}

/* Whether the character at *at, which moves past it, lies between words. */
static bool pass_separator(const struct parser *parser, const char **at)
{
    const char *start = *at;
    return u_isUWhiteSpace(ts_code_next(at)) ||
           (!parser->tokenized && ts_list_holds(", ; \" [ ] { } ， 、 ； ", start, *at - start));
}

/* A line of one word has no comment, so that a list can hold "#" or a hashtag. */
static const char *end_before_comment(struct ts_slice line)
{
    const char *end = line.start + line.length;
    if (strcspn(line.start, " \t\n") >= line.length)
        return end;
    if (*line.start == '#' || *line.start == '|')
        return line.start;
    for (const char *at = line.start + 1; at + 1 < end; at++)
        if ((*at == '#' || *at == '|') && ts_is_space(at[-1]) && ts_is_space(at[1]))
            return at;
    return end;
}

static bool parse_line(struct parser *parser, const char *word, const char *end)
{
    for (const char *at = word, *next = at; at < end; at = next) {
        if (!pass_separator(parser, &next))
            continue;
        if (!add_word(parser, word, at - word))
            return false;
        word = next;
    }
    return add_word(parser, word, end - word);
}

bool ts_list_parse(struct ts_string_set *words, const char *text, bool tokenized)
{
    struct parser parser = {.words = words, .tokenized = tokenized};
    struct ts_lines lines = {.next = text};
    bool ok = true;
    for (struct ts_slice line; ok && ts_lines_next(&lines, &line);)
        ok = parse_line(&parser, line.start, end_before_comment(line));
    ts_buffer_clear(&parser.spelling);
    ts_buffer_clear(&parser.folded);
    return ok;
}

bool ts_list_load(struct ts_string_set *words, const char *folder, const char *name)
{
    char path[TS_NAME_SIZE];
    snprintf(path, sizeof path, "src/corpus/%s/%s.txt", folder, name);
    const struct ts_asset *list = ts_asset_find(path);
    return list && ts_list_parse(words, list->bytes, true);
}
