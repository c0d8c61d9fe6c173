#include "model/carry.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* A restored word starts equally likely in every topic. */
static void carry_words(struct ts_snapshot *to, const struct ts_snapshot *from, double *sums)
{
    const struct ts_corpus *corpus = to->corpus;
    const struct ts_strings *keys = &corpus->keys.list;
    size_t topics = from->n_topics;
    for (size_t word = 0; word < corpus->n_words; word++) {
        uint32_t old = ts_string_set_find(&from->corpus->keys, ts_strings_at(keys, word),
                                          ts_strings_length(keys, word));
        float frequency = (float)corpus->word_tokens[word] / (float)corpus->n_tokens;
        float *phi = to->word_topic + word * topics;
        for (size_t k = 0; k < topics; k++) {
            phi[k] = old == TS_NONE ? frequency : from->word_topic[old * topics + k];
            sums[k] += phi[k];
        }
    }
    for (size_t word = 0; word < corpus->n_words; word++)
        for (size_t k = 0; k < topics; k++)
            to->word_topic[word * topics + k] /= sums[k];
}

static void carry_mixture(struct ts_snapshot *to, const struct ts_snapshot *from, size_t doc)
{
    size_t topics = from->n_topics;
    for (size_t cell = doc * topics; cell < (doc + 1) * topics; cell++)
        to->doc_topic[cell] = from->doc_lengths[doc] ? from->doc_topic[cell] : 1.0f / topics;
}

/* A token is the same in both corpora if it starts at the same byte. */
static void carry_assignments(struct ts_snapshot *to, const struct ts_snapshot *from, size_t doc)
{
    const struct ts_corpus *old = from->corpus, *new = to->corpus;
    size_t old_token = old->doc_starts[doc], old_end = old->doc_starts[doc + 1];
    for (size_t token = new->doc_starts[doc]; token < new->doc_starts[doc + 1]; token++) {
        while (old_token < old_end && old->token_offsets[old_token] < new->token_offsets[token])
            old_token++;
        bool kept =
            old_token < old_end && old->token_offsets[old_token] == new->token_offsets[token];
        to->assignments[token] = kept ? from->assignments[old_token++] : TS_NO_TOPIC;
    }
}

enum ts_status ts_snapshot_carry(struct ts_snapshot **carried, const struct ts_snapshot *from,
                                 const struct ts_corpus *corpus, struct ts_error *error)
{
    *carried = NULL;
    if (corpus->n_docs != from->corpus->n_docs)
        return ts_fail(error, TS_MISUSE, "a model can only go on with the documents it began with");
    struct ts_snapshot *to = ts_snapshot_create(corpus, &from->params);
    double *sums = ts_alloc(from->n_topics, sizeof *sums);
    if (!to || !sums) {
        ts_snapshot_release(to);
        free(sums);
        return ts_fail_memory(error);
    }

    to->warmup = from->warmup;
    /* A decomposition of other words starts again. */
    if (from->params.algo->probabilistic) {
        to->iteration = from->iteration;
        carry_words(to, from, sums);
        for (size_t doc = 0; doc < corpus->n_docs; doc++)
            if (ts_corpus_doc_length(corpus, doc) > 0)
                carry_mixture(to, from, doc);
    }
    if (from->params.algo->samples) {
        to->beta = from->beta;
        memcpy(to->alpha, from->alpha, from->n_topics * sizeof *to->alpha);
        for (size_t doc = 0; doc < corpus->n_docs; doc++)
            carry_assignments(to, from, doc);
    }
    free(sums);
    *carried = to;
    return TS_OK;
}
