#include "corpus/split.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

static void hide_in_document(struct ts_split *split, const struct ts_corpus *corpus, size_t doc,
                             double share)
{
    uint64_t doc_state = ts_random_seed(0, doc).state;
    for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++) {
        struct ts_random hash = {doc_state + corpus->token_offsets[token]};
        uint32_t word = corpus->token_words[token];
        if (ts_random_unit(&hash) >= share || split->word_tokens[word] == 1 ||
            split->doc_lengths[doc] == 1)
            continue;
        split->hidden[token] = true;
        split->word_tokens[word]--;
        split->doc_lengths[doc]--;
        split->train_tokens--;
    }
}

enum ts_status ts_split_create(struct ts_split *split, const struct ts_corpus *corpus, double share,
                               struct ts_error *error)
{
    *split = (struct ts_split){
        .hidden = share > 0 ? ts_alloc(corpus->n_tokens, sizeof *split->hidden) : NULL,
        .doc_lengths = ts_alloc(corpus->n_docs, sizeof *split->doc_lengths),
        .word_tokens = ts_alloc(corpus->n_words, sizeof *split->word_tokens),
        .train_tokens = corpus->n_tokens,
    };
    if ((share > 0 && !split->hidden) || !split->doc_lengths || !split->word_tokens) {
        ts_split_clear(split);
        return ts_fail_memory(error);
    }
    memcpy(split->word_tokens, corpus->word_tokens, corpus->n_words * sizeof *split->word_tokens);
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        split->doc_lengths[doc] = ts_corpus_doc_length(corpus, doc);
        if (split->hidden)
            hide_in_document(split, corpus, doc, share);
    }
    return TS_OK;
}

void ts_split_clear(struct ts_split *split)
{
    free(split->hidden);
    free(split->doc_lengths);
    free(split->word_tokens);
    *split = (struct ts_split){0};
}
