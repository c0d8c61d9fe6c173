#include "corpus/words/sift.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* All that the loop over tokens needs of a spelling, in one cache line. */
struct sieve {
    uint32_t scope, word;
    uint32_t passed, stopped; /* tokens outside and inside its scope */
};

/* Every token is written, and the next overwrites it unless it is kept: there is no branch. */
static size_t sift_passage(struct sieve *sieves, const struct ts_token *tokens,
                           const struct ts_passage *passage, uint32_t scope,
                           uint32_t *restrict words, uint32_t *restrict offsets)
{
    size_t kept = 0;
    uint32_t start = passage->offset;
    for (size_t i = 0, count = passage->token_count; i < count; i++) {
        struct sieve *sieve = &sieves[tokens[i].spelling];
        bool stopped = sieve->scope & scope;
        sieve->stopped += stopped;
        sieve->passed += !stopped;
        words[kept] = sieve->word;
        offsets[kept] = start + tokens[i].offset;
        kept += !stopped & (sieve->word != TS_NONE);
    }
    return kept;
}

/* Frees the piece's slab, so that memory never holds all the tokens twice. */
static void sift_piece(struct ts_corpus *corpus, struct ts_piece *piece,
                       const struct ts_judge *judge, struct sieve *sieves)
{
    const struct ts_token *tokens = piece->tokens;
    for (size_t i = 0; i < piece->passage_count; i++) {
        const struct ts_passage *passage = &piece->passages[i];
        corpus->n_tokens += sift_passage(
            sieves, tokens, passage, ts_judge_scope(judge, tokens, passage->token_count),
            corpus->token_words + corpus->n_tokens, corpus->token_offsets + corpus->n_tokens);
        corpus->doc_starts[passage->doc + 1] = corpus->n_tokens;
        tokens += passage->token_count;
    }
    free(piece->slab);
    piece->slab = piece->tokens = NULL;
}

static bool choose_labels(struct ts_corpus *corpus, const struct ts_strings *spellings,
                          const struct sieve *sieves)
{
    uint32_t *commonest = ts_alloc(corpus->n_words, sizeof *commonest);
    if (!commonest)
        return false;
    memset(commonest, UINT8_MAX, corpus->n_words * sizeof *commonest);
    for (uint32_t spelling = 0; spelling < spellings->count; spelling++) {
        if (sieves[spelling].word == TS_NONE)
            continue;
        uint32_t *best = &commonest[sieves[spelling].word];
        if (*best == TS_NONE || sieves[spelling].passed > sieves[*best].passed ||
            (sieves[spelling].passed == sieves[*best].passed &&
             strcmp(ts_strings_at(spellings, spelling), ts_strings_at(spellings, *best)) < 0))
            *best = spelling;
    }
    bool ok = true;
    for (size_t word = 0; ok && word < corpus->n_words; word++) {
        /* A key from a model file may be one that the text does not hold. */
        const char *label = commonest[word] == TS_NONE ? ts_strings_at(&corpus->keys.list, word)
                                                       : ts_strings_at(spellings, commonest[word]);
        ok = ts_strings_add(&corpus->labels, label, strlen(label));
    }
    free(commonest);
    return ok;
}

static enum ts_status sift(struct ts_corpus *corpus, struct ts_stream *stream,
                           const struct ts_judge *judge, struct sieve *sieves, struct ts_task *task)
{
    size_t most = ts_stream_length(stream);
    if (most > TS_MAX_TOKENS)
        return ts_fail(&task->error, TS_OVER_LIMIT,
                       "the documents hold %zu tokens, and the limit is %u; use a sample of them",
                       most, TS_MAX_TOKENS);
    corpus->doc_starts = ts_alloc(corpus->n_docs + 1, sizeof *corpus->doc_starts);
    corpus->token_words = ts_alloc(most, sizeof *corpus->token_words);
    corpus->token_offsets = ts_alloc(most, sizeof *corpus->token_offsets);
    if (!corpus->doc_starts || !corpus->token_words || !corpus->token_offsets)
        return ts_fail_memory(&task->error);

    ts_task_begin(task, "counting words", stream->piece_count);
    for (size_t piece = 0; piece < stream->piece_count && ts_task_advance(task, 1); piece++)
        sift_piece(corpus, &stream->pieces[piece], judge, sieves);
    /* A document without text has no passage. */
    for (size_t doc = 0; doc < corpus->n_docs; doc++)
        corpus->doc_starts[doc + 1] = TS_MAX(corpus->doc_starts[doc], corpus->doc_starts[doc + 1]);
    return ts_task_check(task);
}

enum ts_status ts_corpus_sift(struct ts_corpus *corpus, struct ts_stream *stream,
                              const struct ts_judge *judge, struct ts_tally *tally,
                              struct ts_task *task)
{
    const struct ts_strings *spellings = &stream->spellings.list;
    struct sieve *sieves = ts_alloc(spellings->count, sizeof *sieves);
    if (!sieves)
        return ts_fail_memory(&task->error);
    for (size_t i = 0; i < spellings->count; i++)
        sieves[i] = (struct sieve){judge->verdicts[i].scope, judge->verdicts[i].word, 0, 0};

    corpus->n_words = corpus->keys.list.count;
    enum ts_status status = sift(corpus, stream, judge, sieves, task);
    for (size_t i = 0; status == TS_OK && i < spellings->count; i++) {
        ts_tally_add(tally, TS_RULE_STOPWORD, ts_strings_at(spellings, i), sieves[i].stopped);
        if (sieves[i].word == TS_NONE)
            ts_tally_add(tally, judge->verdicts[i].rule, ts_strings_at(spellings, i),
                         sieves[i].passed);
    }
    if (status == TS_OK && corpus->labels.count == 0 && !choose_labels(corpus, spellings, sieves))
        status = ts_fail_memory(&task->error);
    free(sieves);
    return status;
}
