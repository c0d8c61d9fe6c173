/* Every token of some documents, before any is filtered, in pieces that threads share out. */
#ifndef TS_CORPUS_WORDS_STREAM_H
#define TS_CORPUS_WORDS_STREAM_H

#include "corpus/words/markup.h"
#include "corpus/words/scanner.h"
#include "topicscope/strings.h"
#include "topicscope/task.h"

/* A document, or a part of one that is too long to scan at once. */
struct ts_passage {
    uint32_t doc;
    uint32_t offset, length; /* within the document's text */
    uint32_t token_count;
};

struct ts_piece {
    struct ts_passage *passages;
    size_t passage_count;
    struct ts_token *tokens; /* those of each passage in turn */
    size_t token_count;
    void *slab; /* memory with the tokens of several pieces, held by the last of them; else NULL */
};

struct ts_stream {
    const struct ts_strings *texts;
    bool tokenized;
    struct ts_passage *passages;
    struct ts_piece *pieces;
    size_t passage_count, piece_count;

    /*
     * The lexicon. Unless the text is tokenized, it starts with the name of each enum ts_markup.
     * The other numbers depend on how threads were scheduled, so no result may depend on them.
     */
    struct ts_string_set spellings;
    struct ts_strings folded; /* for each spelling */
};

/* Scans `count` texts from `first`, which it borrows. Clear the stream whatever the result. */
enum ts_status ts_stream_scan(struct ts_stream *stream, const struct ts_strings *texts,
                              size_t first, size_t count, bool tokenized, struct ts_task *task);
void ts_stream_clear(struct ts_stream *stream);

/* Folds the spellings added since the last call. Returns false when memory runs out. */
bool ts_stream_fold(struct ts_stream *stream);
size_t ts_stream_length(const struct ts_stream *stream);
/* How often each spelling occurs in some of its pieces, for the caller to free; NULL on failure. */
uint32_t *ts_stream_count(const struct ts_stream *stream, const struct ts_piece *pieces,
                          size_t piece_count);

static inline bool ts_stream_is_markup(const struct ts_stream *stream, uint32_t spelling)
{
    return !stream->tokenized && spelling < TS_MARKUP_COUNT;
}

static inline const char *ts_passage_text(const struct ts_stream *stream,
                                          const struct ts_passage *passage)
{
    return ts_strings_at(stream->texts, passage->doc) + passage->offset;
}

#endif
