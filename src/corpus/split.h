/* The tokens that training does not see. */
#ifndef TS_CORPUS_SPLIT_H
#define TS_CORPUS_SPLIT_H

#include "topicscope/corpus.h"

struct ts_split {
    bool *hidden;          /* for each token; NULL when none is */
    uint32_t *doc_lengths; /* training tokens in each document */
    uint32_t *word_tokens; /* training tokens of each word */
    uint64_t train_tokens;
};

/*
 * Hides about `share` of the tokens, but never a word's or a document's last. The choice is a hash
 * of the document and the byte offset, so that runs compare and dropping a word moves no other.
 */
enum ts_status ts_split_create(struct ts_split *split, const struct ts_corpus *corpus, double share,
                               struct ts_error *error);
void ts_split_clear(struct ts_split *split);

static inline bool ts_split_hides(const struct ts_split *split, size_t token)
{
    return split->hidden && split->hidden[token];
}

#endif
