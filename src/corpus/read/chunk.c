#include "corpus/read/chunk.h"

#include <stdlib.h>

#include <unicode/uchar.h>

#include "base/memory.h"
#include "corpus/read/parallel.h"
#include "corpus/words/breaker.h"
#include "corpus/words/characters.h"
#include "corpus/words/markup.h"

/* Where a document's second and later pieces start. */
struct cuts {
    uint32_t *offsets;
    size_t count, capacity, words;
    bool failed;
};

struct chunking {
    struct ts_reading *reading;
    struct cuts *cuts;
    UBreakIterator *breakers[TS_MAX_THREADS];
};

static void count_word(struct cuts *cuts, size_t offset, unsigned words_each)
{
    size_t before = cuts->words++;
    if (before == 0 || before % words_each != 0)
        return;
    if (ts_reserve(&cuts->offsets, &cuts->capacity, cuts->count + 1, sizeof *cuts->offsets))
        cuts->offsets[cuts->count++] = offset;
    else
        cuts->failed = true;
}

static void count_segmented(struct cuts *cuts, UBreakIterator **breaker, const char *text,
                            size_t start, size_t end, unsigned words_each)
{
    cuts->failed |= !ts_breaker_start(breaker, (struct ts_slice){text + start, end - start});
    for (int32_t from = 0, to; !cuts->failed && (to = ubrk_next(*breaker)) != UBRK_DONE; from = to)
        if (ubrk_getRuleStatus(*breaker) >= UBRK_WORD_NONE_LIMIT)
            count_word(cuts, start + from, words_each);
}

/* A cut inside markup would leave its halves to be read as words. */
static bool pass_tag(struct ts_slice text, size_t *at)
{
    const char *start = text.start + *at;
    if (*start == '<' || *start == '&')
        *at += ts_skip_tag(start, text.start + text.length) - start;
    return text.start + *at > start;
}

/* A word lies between spaces or tags, or is what ICU finds in a run of an unspaced script. */
static enum ts_status find_cuts(void *context, size_t document, unsigned worker,
                                struct ts_error *error)
{
    struct chunking *chunking = context;
    struct cuts *cuts = &chunking->cuts[document];
    unsigned words_each = chunking->reading->options->chunk;
    struct ts_slice text = ts_table_cell(&chunking->reading->documents, TS_TEXT_COLUMN, document);
    for (size_t at = 0; at < text.length && !chunking->reading->task->cancelled;) {
        size_t start = at, end = at;
        bool unspaced = false;
        while (at < text.length && !pass_tag(text, &at)) {
            UChar32 character = ts_next_character(text, &at);
            if (u_isUWhiteSpace(character))
                break;
            unspaced = unspaced || ts_is_unspaced(character);
            end = at;
        }
        if (unspaced)
            count_segmented(cuts, &chunking->breakers[worker], text.start, start, end, words_each);
        else if (end > start)
            count_word(cuts, start, words_each);
    }
    ts_task_advance(chunking->reading->task, 1);
    return cuts->failed ? ts_fail_memory(error) : TS_OK;
}

static void add_pieces(struct ts_table *pieces, const struct ts_table *documents, size_t document,
                       const struct cuts *cuts)
{
    struct ts_slice parent = ts_table_cell(documents, TS_ID_COLUMN, document);
    struct ts_slice text = ts_table_cell(documents, TS_TEXT_COLUMN, document);
    size_t width = ts_table_width(documents);
    for (size_t piece = 0; piece <= cuts->count; piece++) {
        size_t start = piece ? cuts->offsets[piece - 1] : 0;
        size_t end = piece < cuts->count ? cuts->offsets[piece] : text.length;
        ts_table_set_format(pieces, TS_ID_COLUMN, "%s#%zu", parent.start, piece + 1);
        ts_table_set(pieces, TS_TEXT_COLUMN,
                     ts_slice_trim((struct ts_slice){text.start + start, end - start}));
        for (size_t column = TS_METADATA_COLUMNS; column < width; column++)
            ts_table_set(pieces, column, ts_table_cell(documents, column, document));
        ts_table_set(pieces, width, parent);
        ts_table_end_row(pieces);
    }
}

/* Every piece repeats its parent's id and metadata, which may far outweigh its text. */
static enum ts_status check_memory(const struct ts_reading *reading, const struct cuts *cuts)
{
    const struct ts_table *documents = &reading->documents;
    double bytes = 0;
    for (size_t document = 0; document < documents->rows; document++)
        for (size_t column = 0; column < ts_table_width(documents); column++)
            bytes += (double)ts_table_cell(documents, column, document).length *
                     (column == TS_TEXT_COLUMN ? 1 : (double)cuts[document].count + 1);
    return ts_memory_check(bytes, "cutting the texts", "raise --chunk", reading->error);
}

static enum ts_status replace_by_pieces(struct ts_reading *reading, const struct cuts *cuts)
{
    struct ts_table *documents = &reading->documents, pieces = {0};
    for (size_t column = 0; column < ts_table_width(documents); column++)
        ts_table_column(&pieces, ts_table_name(documents, column));
    ts_table_add_column(&pieces, "parent");
    for (size_t document = 0; document < documents->rows; document++)
        add_pieces(&pieces, documents, document, &cuts[document]);
    ts_note(reading, "Cut %zu text%s into %zu piece%s of up to %u words.", documents->rows,
            ts_plural(documents->rows), pieces.rows, ts_plural(pieces.rows),
            reading->options->chunk);
    ts_table_clear(documents);
    *documents = pieces;
    return ts_table_check(documents, reading->error);
}

enum ts_status ts_chunk_documents(struct ts_reading *reading)
{
    if (reading->prepared)
        return ts_fail(reading->error, TS_MISUSE,
                       "counts keep no word order, so they cannot be cut; leave out --chunk");
    size_t count = reading->documents.rows;
    struct chunking chunking = {reading, .cuts = ts_alloc(count, sizeof *chunking.cuts)};
    if (!chunking.cuts)
        return ts_fail_memory(reading->error);
    ts_task_begin(reading->task, "cutting", count);
    enum ts_status status = ts_task_try(reading->task, count, find_cuts, &chunking);
    if (status == TS_OK)
        status = check_memory(reading, chunking.cuts);
    if (status == TS_OK)
        status = replace_by_pieces(reading, chunking.cuts);

    for (size_t worker = 0; worker < TS_MAX_THREADS; worker++)
        if (chunking.breakers[worker])
            ubrk_close(chunking.breakers[worker]);
    for (size_t document = 0; document < count; document++)
        free(chunking.cuts[document].offsets);
    free(chunking.cuts);
    return status;
}
