#include "corpus/words/joins.h"

#include <stdlib.h>
#include <string.h>

#include "base/bisect.h"
#include "base/memory.h"
#include "base/thread.h"
#include "corpus/words/characters.h"
#include "corpus/words/forms.h"
#include "corpus/words/key_table.h"

enum { MOST_PARTS = 32, WIDEST_GAP = 8 };

/* The joins that start with some text, which sorting has put together. */
struct range {
    uint32_t first, end;
};

struct worker {
    _Alignas(64) struct ts_key_table spellings; /* from a run's spellings to its own, plus one */
    struct ts_buffer form;
};

struct joining {
    struct ts_stream *stream;
    struct ts_piece *pieces;
    const struct ts_strings *joins;
    struct ts_task *task;
    struct range *ranges; /* for each spelling */
    struct worker *workers;
    struct ts_monitor lexicon_lock;
    atomic_bool failed;
};

bool ts_tokens_adjacent(const char *text, struct ts_token first, struct ts_token second)
{
    const char *gap = text + first.offset + first.length, *end = text + second.offset;
    if (end - gap == 1 && (*gap == '-' || *gap == '&'))
        return true;
    size_t newlines = 0;
    for (const char *at = gap; at < end; at++) {
        newlines += *at == '\n';
        if (!ts_is_space(*at) || newlines > 1 || at - gap == WIDEST_GAP)
            return false;
    }
    return true;
}

/* The first join in the range whose start compares with `prefix` as at least `order`. */
static uint32_t bisect(const struct ts_strings *joins, struct range range, const char *prefix,
                       size_t length, int order)
{
    size_t join;
    TS_BISECT(join, range.first, range.end,
              strncmp(ts_strings_at(joins, join), prefix, length) < order);
    return join;
}

static struct range narrow(const struct ts_strings *joins, struct range range, const char *prefix,
                           size_t length)
{
    range.first = bisect(joins, range, prefix, length, 0);
    if (range.first < range.end && strncmp(ts_strings_at(joins, range.first), prefix, length) == 0)
        range.end = bisect(joins, range, prefix, length, 1);
    else
        range.end = range.first;
    return range;
}

static void append_token(struct ts_buffer *form, const struct ts_strings *forms,
                         struct ts_token token)
{
    ts_append_part(form, ts_strings_at(forms, token.spelling),
                   ts_strings_length(forms, token.spelling));
}

/* How many tokens make the longest join that starts with the first; 1 if there is none. */
static size_t longest_run(const struct joining *joining, struct ts_buffer *form, const char *text,
                          const struct ts_token *tokens, size_t count)
{
    struct range range = joining->ranges[tokens[0].spelling];
    if (range.first == range.end)
        return 1;
    size_t longest = 1;
    form->size = 0;
    append_token(form, &joining->stream->folded, tokens[0]);
    for (size_t part = 1; part < TS_MIN(count, (size_t)MOST_PARTS); part++) {
        if (!ts_tokens_adjacent(text, tokens[part - 1], tokens[part]) ||
            tokens[part].offset + tokens[part].length - tokens[0].offset > TS_TOKEN_BYTES)
            break;
        append_token(form, &joining->stream->folded, tokens[part]);
        range = narrow(joining->joins, range, ts_buffer_text(form), form->size);
        if (range.first == range.end)
            break;
        if (ts_strings_length(joining->joins, range.first) == form->size)
            longest = part + 1;
    }
    return longest;
}

/* TS_NONE when memory runs out. */
static uint32_t spell_run(struct joining *joining, struct worker *worker,
                          const struct ts_token *tokens, size_t count)
{
    uint32_t parts[MOST_PARTS];
    for (size_t part = 0; part < count; part++)
        parts[part] = tokens[part].spelling + 1;
    if (!ts_key_table_reserve(&worker->spellings, 1))
        return TS_NONE;
    struct ts_slot key = ts_slot_key(parts, count * sizeof *parts);
    struct ts_slot *slot = ts_key_table_find(&worker->spellings, key);
    if (slot->value)
        return slot->value - 1;

    struct ts_string_set *lexicon = &joining->stream->spellings;
    struct ts_buffer *form = &worker->form;
    form->size = 0;
    ts_monitor_lock(&joining->lexicon_lock);
    for (size_t part = 0; part < count; part++)
        append_token(form, &lexicon->list, tokens[part]);
    uint32_t spelling =
        form->failed ? TS_NONE : ts_string_set_add(lexicon, form->bytes, form->size);
    ts_monitor_unlock(&joining->lexicon_lock);
    if (spelling != TS_NONE)
        ts_key_table_fill(&worker->spellings, slot, key, spelling + 1);
    return spelling;
}

static bool join_piece(struct joining *joining, struct worker *worker, struct ts_piece *piece)
{
    const struct ts_token *from = piece->tokens;
    struct ts_token *to = piece->tokens;
    for (size_t i = 0; i < piece->passage_count; i++) {
        struct ts_passage *passage = &piece->passages[i];
        const char *text = ts_passage_text(joining->stream, passage);
        for (const struct ts_token *end = from + passage->token_count; from < end;) {
            size_t run = longest_run(joining, &worker->form, text, from, end - from);
            struct ts_token token = *from;
            if (run > 1) {
                token.spelling = spell_run(joining, worker, from, run);
                token.length = from[run - 1].offset + from[run - 1].length - token.offset;
                passage->token_count -= run - 1;
            }
            if (token.spelling == TS_NONE)
                return false;
            *to++ = token;
            from += run;
        }
    }
    piece->token_count = to - piece->tokens;
    return !worker->form.failed;
}

static void join_item(void *context, size_t item, unsigned worker)
{
    struct joining *joining = context;
    if (!joining->failed && ts_task_advance(joining->task, 1) &&
        !join_piece(joining, &joining->workers[worker], &joining->pieces[item]))
        joining->failed = true;
}

static void find_ranges(struct joining *joining)
{
    const struct ts_strings *folded = &joining->stream->folded;
    struct range all = {0, joining->joins->count};
    for (size_t spelling = 0; spelling < folded->count; spelling++)
        if (ts_strings_length(folded, spelling) > 0)
            joining->ranges[spelling] = narrow(joining->joins, all, ts_strings_at(folded, spelling),
                                               ts_strings_length(folded, spelling));
}

enum ts_status ts_joins_apply(struct ts_stream *stream, struct ts_piece *pieces, size_t piece_count,
                              const struct ts_strings *joins, struct ts_task *task)
{
    if (joins->count == 0)
        return TS_OK;
    struct ts_arena arena = {0};
    struct joining joining = {.stream = stream, .pieces = pieces, .joins = joins, .task = task};
    joining.ranges = ts_arena_alloc(&arena, stream->folded.count, sizeof *joining.ranges);
    joining.workers = ts_arena_alloc(&arena, task->threads, sizeof *joining.workers);
    joining.failed = arena.failed;
    if (!arena.failed) {
        find_ranges(&joining);
        ts_monitor_init(&joining.lexicon_lock);
        ts_task_begin(task, "joining words", piece_count);
        ts_task_for(task, piece_count, join_item, &joining);
        ts_monitor_destroy(&joining.lexicon_lock);
        for (unsigned worker = 0; worker < task->threads; worker++) {
            ts_key_table_clear(&joining.workers[worker].spellings);
            ts_buffer_clear(&joining.workers[worker].form);
        }
    }
    ts_arena_clear(&arena);
    if (joining.failed || !ts_stream_fold(stream))
        return ts_fail_memory(&task->error);
    return ts_task_check(task);
}
