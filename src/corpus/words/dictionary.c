/* The user's own words of several tokens. */
#include <string.h>

#include "base/text.h"
#include "corpus/read/file.h"
#include "corpus/words/characters.h"
#include "corpus/words/forms.h"
#include "corpus/words/joins.h"
#include "corpus/words/report.h"

/* Chinese dictionaries follow a word with its frequency and part of speech: "云计算 5 n". */
static size_t entry_length(const char *line, size_t length)
{
    const char *end = line + length, *tab = memchr(line, '\t', length);
    if (tab)
        return tab - line;
    const char *space = memchr(line, ' ', length);
    bool unspaced = false;
    for (const char *at = line; space && at < space; ts_code_next(&at))
        unspaced |= ts_form_is_unspaced(at);
    return unspaced && ts_skip_alnum(space, end, " .") == end ? (size_t)(space - line) : length;
}

static bool split_entries(struct ts_strings *entries, const char *text)
{
    struct ts_lines lines = {.next = text};
    bool ok = true;
    for (struct ts_slice line; ok && ts_lines_next(&lines, &line);)
        if (*line.start != '#')
            ok = ts_strings_add(entries, line.start, entry_length(line.start, line.length));
    return ok;
}

/* Each entry is a passage, tokenised as the documents are. */
static bool add_joins(struct ts_string_set *joins, const struct ts_stream *entries)
{
    struct ts_buffer join = {0};
    bool ok = true;
    for (const struct ts_piece *piece = entries->pieces;
         ok && piece < entries->pieces + entries->piece_count; piece++) {
        const struct ts_token *token = piece->tokens;
        for (size_t entry = 0; ok && entry < piece->passage_count; entry++) {
            join.size = 0;
            for (size_t part = 0; part < piece->passages[entry].token_count; part++, token++)
                if (!ts_stream_is_markup(entries, token->spelling))
                    ts_append_part(&join, ts_strings_at(&entries->folded, token->spelling),
                                   ts_strings_length(&entries->folded, token->spelling));
            ok = !join.failed &&
                 (join.size == 0 || ts_string_set_add(joins, join.bytes, join.size) != TS_NONE);
        }
    }
    ts_buffer_clear(&join);
    return ok;
}

enum ts_status ts_joins_read(struct ts_corpus *corpus, const char *path, struct ts_task *task)
{
    struct ts_buffer text = {0};
    struct ts_strings entries = {0};
    struct ts_stream stream = {0};
    enum ts_status status = ts_read_text(&text, path, NULL, &task->error);
    if (status == TS_OK && !split_entries(&entries, ts_buffer_text(&text)))
        status = ts_fail_memory(&task->error);
    if (status == TS_OK)
        status =
            ts_stream_scan(&stream, &entries, 0, entries.count, corpus->options.tokenized, task);
    if (status == TS_OK &&
        !(add_joins(&corpus->joins, &stream) &&
          ts_corpus_note(corpus, "Dictionary: %s, with %zu %s.", ts_base_name(path), entries.count,
                         entries.count == 1 ? "entry" : "entries")))
        status = ts_fail_memory(&task->error);
    ts_stream_clear(&stream);
    ts_strings_clear(&entries);
    ts_buffer_clear(&text);
    return status;
}
