#include "ui/terminal/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include <ini.h>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/text.h"
#include "topicscope/documents.h"

struct parser {
    const char *rest;
    struct ts_buffer line;
    size_t line_number;
    bool undecodable; /* in places; so even what decodes is trusted only if it is ASCII */
    settings_handler *handler;
    void *context;
    enum ts_status status;
    struct ts_error *error;
};

static char *skip_spaces(char *text)
{
    while (ts_space_length(text))
        text += ts_space_length(text);
    return text;
}

/* A colour such as #5fafff is not one. */
static bool starts_comment(const char *text)
{
    return *text == ';' ||
           (*text == '#' && strspn(text + 1, "0123456789abcdefABCDEF") != strlen("rrggbb"));
}

/* Ends the text before its trailing spaces, or before a comment that follows a space. */
static char *trim(char *text)
{
    char *start = skip_spaces(text), *end = start;
    for (char *next; *(next = skip_spaces(end)); end = next + 1)
        if (next != end && starts_comment(next))
            break;
    *end = '\0';
    return start;
}

static char *unquote(char *text)
{
    text = skip_spaces(text);
    char *closing = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    if (!closing || !strchr("#;", *skip_spaces(closing + 1)))
        return trim(text);
    *closing = '\0';
    return text + 1;
}

/*
 * Gives inih each line without its indent, which it would take for a continuation, and cut to its
 * short buffer. The whole line is kept for the value.
 */
static char *next_line(char *buffer, int size, void *context)
{
    struct parser *parser = context;
    if (!*parser->rest || parser->status)
        return NULL;
    size_t length = strcspn(parser->rest, "\n");
    parser->line.size = 0;
    ts_buffer_append(&parser->line, parser->rest, length);
    parser->rest += length + (parser->rest[length] == '\n');
    parser->line_number++;
    if (parser->line.failed) {
        parser->status = ts_fail_memory(parser->error);
        return NULL;
    }
    snprintf(buffer, size, "%.*s\n", size - 2, skip_spaces(parser->line.bytes));
    return buffer;
}

static bool is_ascii(const char *text)
{
    while (*text && ts_is_ascii(*text))
        text++;
    return !*text;
}

static int take_setting(void *context, const char *section, const char *key, const char *cut_value)
{
    (void)cut_value;
    struct parser *parser = context;
    char name[TS_NAME_SIZE];
    snprintf(name, sizeof name, "%s", key + strspn(key, "-"));
    for (char *at = name; *at; at++)
        *at = *at == '_' ? '-' : tolower((unsigned char)*at);
    char *value = unquote(strpbrk(parser->line.bytes, "=:") + 1);
    if (parser->undecodable && !(is_ascii(trim(name)) && is_ascii(value)))
        parser->status =
            ts_fail(parser->error, TS_BAD_INPUT, "the text is not UTF-8; save it as UTF-8");
    else
        parser->status =
            parser->handler(parser->context, section, trim(name), value, parser->error);
    return !parser->status;
}

enum ts_status settings_parse(const char *text, settings_handler *handler, void *context,
                              size_t *line, struct ts_error *error)
{
    struct parser parser = {.rest = text, .handler = handler, .context = context, .error = error};
    parser.undecodable = strstr(text, "\ufffd");
    int first_bad_line = ini_parse_stream(next_line, &parser, take_setting, &parser);
    ts_buffer_clear(&parser.line);
    *line = first_bad_line > 0 ? (size_t)first_bad_line : parser.line_number;
    if (first_bad_line < 0)
        return ts_fail_memory(error);
    if (first_bad_line && !(parser.status && *line == parser.line_number))
        return ts_fail(error, TS_MISUSE, "expected 'name = value', a [section] or a # comment%s",
                       parser.undecodable ? ", in UTF-8" : "");
    return parser.status;
}
