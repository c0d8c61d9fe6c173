/* Mail and news messages: of the header only the subject is prose. */
#include <string.h>

#include "base/memory.h"
#include "corpus/words/characters.h"
#include "corpus/words/markup.h"

static const char *end_of_line(const char *at, const char *end)
{
    const char *newline = memchr(at, '\n', end - at);
    return newline ? newline : end;
}

/* Just past the colon of a header field's name; NULL on any other line. */
static const char *field_value(const char *line, const char *end)
{
    const char *colon = ts_skip_alnum(line, end, "-_.");
    return colon > line && colon < end && *colon == ':' ? colon + 1 : NULL;
}

static bool continues_field(const char *line, const char *end)
{
    return line < end && (*line == ' ' || *line == '\t');
}

static bool starts_with_any(const char *at, const char *end, const char *const *prefixes)
{
    while (*prefixes && !ts_starts_with(at, end, *prefixes))
        prefixes++;
    return *prefixes;
}

/* A transcript also starts its lines with names and colons, but not with two of these. */
static bool is_routing_field(const char *line, const char *end)
{
    static const char *const fields[] = {
        "from:",       "to:",       "cc:",   "sent:", "message-id:", "reply-to:",
        "newsgroups:", "received:", "nntp-", "mime-", "content-t",   NULL};
    return starts_with_any(line, end, fields);
}

static bool is_prose_field(const char *line, const char *end)
{
    static const char *const fields[] = {"subject:", "summary:", "keywords:", NULL};
    return starts_with_any(line, end, fields);
}

struct ts_mail ts_mail_begin(const char *text, const char *end)
{
    size_t routing = 0, subjects = 0;
    const char *line = text;
    if (ts_starts_with(line, end, "from "))
        line = end_of_line(line, end) + 1;
    for (; line < end && (field_value(line, end) || continues_field(line, end));
         line = end_of_line(line, end) + 1) {
        routing += is_routing_field(line, end);
        subjects += ts_starts_with(line, end, "subject:");
    }
    bool is_message = routing > 0 && routing + subjects > 1;
    return (struct ts_mail){.is_message = is_message, .in_header = is_message};
}

static bool introduces_quotation(const char *line, const char *line_end)
{
    static const char *const openings[] = {"in article <", "in message <", "in <",
                                           "-----original message", NULL};
    static const char *const endings[] = {"writes:", "wrote:"};
    while (line_end > line && ts_is_space(line_end[-1]))
        line_end--;
    for (size_t i = 0; i < TS_COUNT(endings); i++) {
        size_t length = strlen(endings[i]);
        if ((size_t)(line_end - line) >= length &&
            ts_starts_with(line_end - length, line_end, endings[i]))
            return true;
    }
    return starts_with_any(line, line_end, openings);
}

static const char *skip_in_body(const char *at, const char *line_end)
{
    const char *line = at + strspn(at, ">|: \t");
    if (line >= line_end)
        return at;
    if (introduces_quotation(line, line_end))
        return line_end;
    const char *value = field_value(line, line_end);
    if (value && is_prose_field(line, line_end))
        return value;
    return value && is_routing_field(line, line_end) ? line_end : at;
}

const char *ts_skip_mail(struct ts_mail *mail, const char *at, const char *end)
{
    const char *line_end = end_of_line(at, end);
    if (!mail->in_header)
        return skip_in_body(at, line_end);
    if (continues_field(at, line_end))
        return mail->in_prose_field ? at : line_end;
    const char *value = field_value(at, line_end);
    mail->in_header = value || strncmp(at, "From ", strlen("From ")) == 0;
    mail->in_prose_field = is_prose_field(at, line_end);
    if (!mail->in_header)
        return at;
    return mail->in_prose_field ? value : line_end;
}
