#include "corpus/words/stream.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/thread.h"
#include "corpus/words/characters.h"
#include "corpus/words/forms.h"
#include "corpus/words/key_table.h"

enum {
    PIECE_BYTES = 128 << 10,
    BATCH = 32, /* tokens whose slots are fetched together */
    LARGEST_LEXICON = 1 << 30,
    /* Large enough for huge pages, and for malloc to hand it straight back to the system. */
    SLAB_TOKENS = (32 << 20) / sizeof(struct ts_token),
};

_Static_assert(PIECE_BYTES + TS_PASSAGE_BYTES <= SLAB_TOKENS, "any piece fits a slab");

/* A thread numbers the tokens it meets by itself, and consults the lexicon once a piece. */
struct worker {
    _Alignas(64) struct ts_scanner scanner;
    struct ts_key_table numbers; /* from a token's bytes to its number plus one */
    uint32_t *spellings;         /* for each number, its spelling in the lexicon */
    size_t spelling_count, spelling_capacity;
    struct ts_strings news; /* the spellings of the numbers given out since */
    struct ts_buffer form;
};

struct scanning {
    struct ts_stream *stream;
    struct ts_task *task;
    struct worker *workers;
    atomic_bool failed;

    struct ts_monitor lock; /* guards the lexicon, and the slab being filled */
    struct ts_piece *slab_holder;
    struct ts_token *room;
    size_t room_size;
};

/* Ends a passage where that is least likely to cut a tag, a phrase or a word. */
static size_t passage_length(const char *text, size_t length)
{
    static const char *const breaks[] = {"\n", ". ", "。", " ", "\t", ","};
    enum { SEARCHED = TS_PASSAGE_BYTES / 8 };
    if (length <= TS_PASSAGE_BYTES)
        return length;
    for (size_t i = 0; i < TS_COUNT(breaks); i++) {
        size_t size = strlen(breaks[i]);
        const char *found = memmem(text + TS_PASSAGE_BYTES - SEARCHED, SEARCHED, breaks[i], size);
        if (found)
            return found + size - text;
    }
    return ts_code_start(text + TS_PASSAGE_BYTES) - text;
}

static bool plan_passages(struct ts_stream *stream, size_t first, size_t count)
{
    size_t capacity = 0;
    for (size_t doc = first; doc < first + count; doc++) {
        const char *text = ts_strings_at(stream->texts, doc);
        size_t length = ts_strings_length(stream->texts, doc);
        for (size_t offset = 0, taken; offset < length; offset += taken) {
            if (!ts_reserve(&stream->passages, &capacity, stream->passage_count + 1,
                            sizeof *stream->passages))
                return false;
            taken = passage_length(text + offset, length - offset);
            stream->passages[stream->passage_count++] =
                (struct ts_passage){.doc = doc, .offset = offset, .length = taken};
        }
    }
    return true;
}

static bool plan_pieces(struct ts_stream *stream)
{
    size_t capacity = 0;
    for (size_t next = 0; next < stream->passage_count;) {
        if (!ts_reserve(&stream->pieces, &capacity, stream->piece_count + 1,
                        sizeof *stream->pieces))
            return false;
        struct ts_piece piece = {.passages = &stream->passages[next]};
        for (size_t bytes = 0; bytes < PIECE_BYTES && next < stream->passage_count; next++)
            bytes += piece.passages[piece.passage_count++].length;
        stream->pieces[stream->piece_count++] = piece;
    }
    return true;
}

/* ts_slot_key, with no branch on the length of the usual token. */
static inline struct ts_slot token_key(const char *token, size_t length, const char *end)
{
    static const unsigned char ones_then_zeros[2 * TS_KEY_BYTES] = {255, 255, 255, 255, 255, 255,
                                                                    255, 255, 255, 255, 255, 255};
    if (length > TS_KEY_BYTES || end - token < TS_KEY_BYTES)
        return ts_slot_key(token, length);
    struct ts_slot key = {0}, mask = {0};
    memcpy(&key, token, TS_KEY_BYTES);
    memcpy(&mask, ones_then_zeros + TS_KEY_BYTES - length, TS_KEY_BYTES);
    return (struct ts_slot){.head = key.head & mask.head, .tail = key.tail & mask.tail};
}

static bool add_markup_name(struct worker *worker, enum ts_markup markup)
{
    return ts_strings_add(&worker->news, ts_markup_name(markup), strlen(ts_markup_name(markup)));
}

static bool add_news(struct worker *worker, const char *token, size_t length, bool tokenized)
{
    if (tokenized)
        return ts_strings_add(&worker->news, token, length);
    enum ts_markup markup = ts_markup_remnant(token, length);
    if (markup != TS_MARKUP_COUNT)
        return add_markup_name(worker, markup);
    ts_spell(&worker->form, token, length);
    return !worker->form.failed &&
           ts_strings_add(&worker->news, worker->form.bytes, worker->form.size);
}

static bool number_batch(struct worker *worker, struct ts_token *tokens, size_t count,
                         bool tokenized)
{
    if (!ts_key_table_reserve(&worker->numbers, count))
        return false;
    const char *text = worker->scanner.text;
    struct ts_slot keys[BATCH];
    for (size_t i = 0; i < count; i++) {
        keys[i] = token_key(text + tokens[i].offset, tokens[i].length, worker->scanner.end);
        __builtin_prefetch(ts_key_table_home(&worker->numbers, keys[i]));
    }
    for (size_t i = 0; i < count; i++) {
        if (tokens[i].spelling != TS_NONE)
            continue;
        struct ts_slot *slot = ts_key_table_find(&worker->numbers, keys[i]);
        if (!slot->value) {
            if (!add_news(worker, text + tokens[i].offset, tokens[i].length, tokenized))
                return false;
            ts_key_table_fill(&worker->numbers, slot, keys[i],
                              worker->spelling_count + worker->news.count);
        }
        tokens[i].spelling = slot->value - 1;
    }
    return true;
}

static bool scan_passage(struct worker *worker, const struct ts_stream *stream,
                         struct ts_passage *passage)
{
    struct ts_scanner *scanner = &worker->scanner;
    size_t first = scanner->count;
    ts_scan(scanner, ts_passage_text(stream, passage), passage->length, stream->tokenized);
    passage->token_count = scanner->count - first;
    bool ok = !scanner->failed;
    for (size_t next = first; ok && next < scanner->count; next += BATCH)
        ok = number_batch(worker, scanner->tokens + next, TS_MIN(scanner->count - next, BATCH),
                          stream->tokenized);
    return ok;
}

static bool publish_news(struct worker *worker, struct scanning *scanning)
{
    const struct ts_strings *news = &worker->news;
    bool ok = ts_reserve(&worker->spellings, &worker->spelling_capacity,
                         worker->spelling_count + news->count, sizeof *worker->spellings);
    ts_monitor_lock(&scanning->lock);
    for (size_t i = 0; ok && i < news->count; i++) {
        uint32_t spelling = ts_string_set_add(&scanning->stream->spellings, ts_strings_at(news, i),
                                              ts_strings_length(news, i));
        worker->spellings[worker->spelling_count++] = spelling;
        ok = spelling < LARGEST_LEXICON;
    }
    ts_monitor_unlock(&scanning->lock);
    worker->news.count = 0;
    return ok;
}

static bool name_markup(struct worker *worker)
{
    bool ok = true;
    for (enum ts_markup markup = 0; ok && markup < TS_MARKUP_COUNT; markup++)
        ok = add_markup_name(worker, markup);
    return ok;
}

/* Finds room for the piece's tokens. A new slab expects the remaining pieces to be like it. */
static bool place_piece(struct scanning *scanning, struct ts_piece *piece)
{
    const struct ts_stream *stream = scanning->stream;
    ts_monitor_lock(&scanning->lock);
    if (!scanning->room || scanning->room_size < piece->token_count) {
        size_t remaining = stream->pieces + stream->piece_count - piece;
        scanning->room_size = TS_MIN(remaining * piece->token_count, SLAB_TOKENS);
        scanning->room = piece->slab = ts_alloc(scanning->room_size, sizeof *scanning->room);
        scanning->slab_holder = piece;
    } else if (piece > scanning->slab_holder) {
        piece->slab = scanning->slab_holder->slab;
        scanning->slab_holder->slab = NULL;
        scanning->slab_holder = piece;
    }
    piece->tokens = scanning->room;
    if (piece->tokens) {
        scanning->room += piece->token_count;
        scanning->room_size -= piece->token_count;
    }
    ts_monitor_unlock(&scanning->lock);
    return piece->tokens != NULL;
}

static bool scan_piece(struct worker *worker, struct scanning *scanning, struct ts_piece *piece)
{
    struct ts_scanner *scanner = &worker->scanner;
    scanner->count = 0;
    bool ok = worker->spelling_count > 0 || scanning->stream->tokenized || name_markup(worker);
    for (size_t i = 0; ok && i < piece->passage_count; i++)
        ok = scan_passage(worker, scanning->stream, &piece->passages[i]);
    piece->token_count = scanner->count;
    if (!ok || !publish_news(worker, scanning) || !place_piece(scanning, piece))
        return false;
    for (size_t i = 0; i < scanner->count; i++) {
        piece->tokens[i] = scanner->tokens[i];
        piece->tokens[i].spelling = worker->spellings[scanner->tokens[i].spelling];
    }
    return true;
}

static void scan_item(void *context, size_t item, unsigned worker)
{
    struct scanning *scanning = context;
    if (!scanning->failed && ts_task_advance(scanning->task, 1) &&
        !scan_piece(&scanning->workers[worker], scanning, &scanning->stream->pieces[item]))
        scanning->failed = true;
}

static void clear_worker(struct worker *worker)
{
    ts_scanner_clear(&worker->scanner);
    ts_key_table_clear(&worker->numbers);
    free(worker->spellings);
    ts_strings_clear(&worker->news);
    ts_buffer_clear(&worker->form);
}

enum ts_status ts_stream_scan(struct ts_stream *stream, const struct ts_strings *texts,
                              size_t first, size_t count, bool tokenized, struct ts_task *task)
{
    *stream = (struct ts_stream){.texts = texts, .tokenized = tokenized};
    if (!plan_passages(stream, first, count) || !plan_pieces(stream))
        return ts_fail_memory(&task->error);
    struct ts_arena arena = {0};
    struct scanning scanning = {.stream = stream, .task = task};
    scanning.workers = ts_arena_alloc(&arena, task->threads, sizeof *scanning.workers);
    if (!scanning.workers)
        return ts_fail_memory(&task->error);

    ts_monitor_init(&scanning.lock);
    ts_task_begin(task, "finding words", stream->piece_count);
    ts_task_for(task, stream->piece_count, scan_item, &scanning);
    ts_monitor_destroy(&scanning.lock);
    for (unsigned worker = 0; worker < task->threads; worker++)
        clear_worker(&scanning.workers[worker]);
    ts_arena_clear(&arena);
    if (scanning.failed || !ts_stream_fold(stream))
        return ts_fail_memory(&task->error);
    return ts_task_check(task);
}

void ts_stream_clear(struct ts_stream *stream)
{
    for (size_t piece = 0; piece < stream->piece_count; piece++)
        free(stream->pieces[piece].slab);
    free(stream->pieces);
    free(stream->passages);
    ts_string_set_clear(&stream->spellings);
    ts_strings_clear(&stream->folded);
    *stream = (struct ts_stream){0};
}

bool ts_stream_fold(struct ts_stream *stream)
{
    const struct ts_strings *spellings = &stream->spellings.list;
    struct ts_buffer folded = {0};
    bool ok = true;
    for (size_t i = stream->folded.count; ok && i < spellings->count; i++) {
        ts_fold(&folded, ts_strings_at(spellings, i), ts_strings_length(spellings, i));
        ok = !folded.failed && ts_strings_add(&stream->folded, folded.bytes, folded.size);
    }
    ts_buffer_clear(&folded);
    return ok;
}

size_t ts_stream_length(const struct ts_stream *stream)
{
    size_t length = 0;
    for (size_t piece = 0; piece < stream->piece_count; piece++)
        length += stream->pieces[piece].token_count;
    return length;
}

uint32_t *ts_stream_count(const struct ts_stream *stream, const struct ts_piece *pieces,
                          size_t piece_count)
{
    uint32_t *counts = ts_alloc(stream->spellings.list.count, sizeof *counts);
    for (size_t piece = 0; counts && piece < piece_count; piece++)
        for (size_t i = 0; i < pieces[piece].token_count; i++)
            counts[pieces[piece].tokens[i].spelling]++;
    return counts;
}
