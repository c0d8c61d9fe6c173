/* The rules that look at one token at a time, for building, for new documents and for previews. */
#ifndef TS_CORPUS_WORDS_JUDGE_H
#define TS_CORPUS_WORDS_JUDGE_H

#include "corpus/words/forms.h"
#include "corpus/words/stream.h"
#include "topicscope/corpus.h"

/* What becomes of a spelling's tokens. */
struct ts_verdict {
    uint32_t scope;    /* where it is a stop word */
    enum ts_rule rule; /* elsewhere */
    uint32_t word;     /* if that is TS_KEPT */
};

struct ts_judge {
    struct sb_stemmer *stemmer;  /* NULL without stemming */
    struct ts_verdict *verdicts; /* for each spelling */
    uint8_t *signs;              /* from ts_language_signs, if a stop word has a narrow scope */
};

/* Destroy the judge whatever the result. */
enum ts_status ts_judge_init(struct ts_judge *judge, const struct ts_word_options *options,
                             struct ts_error *error);
void ts_judge_destroy(struct ts_judge *judge);

/*
 * Gives every spelling a verdict by the rules of `corpus`. Its words are looked up in the corpus,
 * or added to `new_keys` unless that is NULL.
 */
enum ts_status ts_judge_stream(struct ts_judge *judge, const struct ts_stream *stream,
                               const struct ts_corpus *corpus, struct ts_string_set *new_keys,
                               struct ts_task *task);
/* The scope of a passage, to compare with its tokens' verdicts. */
uint32_t ts_judge_scope(const struct ts_judge *judge, const struct ts_token *tokens, size_t count);

#endif
