#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "model/algo.h"

const struct ts_scores ts_no_scores = {NAN, NAN, NAN, NAN, NAN, NAN};

static void *alloc_if(bool wanted, size_t count, size_t size, bool *failed)
{
    void *array = wanted ? ts_alloc(count, size) : NULL;
    *failed |= wanted && !array;
    return array;
}

struct ts_snapshot *ts_snapshot_create(const struct ts_corpus *corpus,
                                       const struct ts_params *params)
{
    struct ts_snapshot *snapshot = ts_alloc(1, sizeof *snapshot);
    if (!snapshot)
        return NULL;
    size_t topics = params->topics;
    bool samples = params->algo->samples, spectral = !params->algo->probabilistic;
    bool failed = false;
    *snapshot = (struct ts_snapshot){
        .references = 1,
        .corpus = ts_corpus_retain(corpus),
        .params = *params,
        .beta = samples ? params->beta : NAN,
        .n_topics = topics,
        .scores = ts_no_scores,
        .unigram_perplexity = NAN,
    };
    snapshot->word_topic = alloc_if(true, corpus->n_words, topics * sizeof(float), &failed);
    snapshot->doc_topic = alloc_if(true, corpus->n_docs, topics * sizeof(float), &failed);
    snapshot->shares = alloc_if(true, topics, sizeof(double), &failed);
    snapshot->doc_lengths = alloc_if(true, corpus->n_docs, sizeof(uint32_t), &failed);
    snapshot->alpha = alloc_if(samples, topics, sizeof(double), &failed);
    snapshot->assignments = alloc_if(samples, corpus->n_tokens, sizeof(uint16_t), &failed);
    snapshot->singular_values = alloc_if(spectral, topics, sizeof(double), &failed);
    snapshot->word_weights = alloc_if(spectral, corpus->n_words, sizeof(float), &failed);
    if (!failed)
        return snapshot;
    ts_snapshot_release(snapshot);
    return NULL;
}

const struct ts_snapshot *ts_snapshot_retain(const struct ts_snapshot *snapshot)
{
    if (snapshot)
        ts_reference_add(&snapshot->references);
    return snapshot;
}

void ts_snapshot_release(const struct ts_snapshot *snapshot)
{
    if (!snapshot || !ts_reference_remove(&snapshot->references))
        return;
    ts_corpus_release(snapshot->corpus);
    free(snapshot->word_topic);
    free(snapshot->doc_topic);
    free(snapshot->shares);
    free(snapshot->doc_lengths);
    free(snapshot->alpha);
    free(snapshot->assignments);
    free(snapshot->singular_values);
    free(snapshot->word_weights);
    free(snapshot->trace);
    free((void *)snapshot);
}

bool ts_snapshot_finished(const struct ts_snapshot *snapshot)
{
    return snapshot->converged || snapshot->iteration >= snapshot->params.iterations;
}

/* Inverts theta = (n_dk + alpha_k) / (n_d + A). */
double ts_snapshot_doc_count(const struct ts_snapshot *snapshot, size_t doc, size_t topic)
{
    double theta = snapshot->doc_topic[doc * snapshot->n_topics + topic];
    double length = snapshot->doc_lengths[doc];
    if (!snapshot->alpha)
        return theta * length;
    return fmax(0, rint(theta * (length + snapshot->alpha_sum) - snapshot->alpha[topic]));
}

/* Inverts phi = (n_kw + beta) / (n_k + V beta). */
double ts_snapshot_word_count(const struct ts_snapshot *snapshot, size_t word, size_t topic)
{
    double phi = snapshot->word_topic[word * snapshot->n_topics + topic];
    double total = snapshot->shares[topic] * (double)snapshot->train_tokens;
    if (!snapshot->alpha)
        return phi * total;
    double beta = snapshot->beta;
    return fmax(0, rint(phi * (total + (double)snapshot->corpus->n_words * beta) - beta));
}

/* Few blocks hold a new largest, and the compiler turns the test for one into vector code. */
static size_t first_largest_product(const float *theta, const float *phi, size_t topics)
{
    enum { BLOCK = 16 };
    size_t best = 0;
    float largest = theta[0] * phi[0];
    for (size_t first = 0; first < topics; first += BLOCK) {
        int larger = first + BLOCK > topics;
        if (!larger)
            for (size_t lane = 0; lane < BLOCK; lane++)
                larger += theta[first + lane] * phi[first + lane] > largest;
        for (size_t k = first; larger && k < TS_MIN(first + BLOCK, topics); k++)
            if (theta[k] * phi[k] > largest) {
                largest = theta[k] * phi[k];
                best = k;
            }
    }
    return best;
}

size_t ts_snapshot_token_topic(const struct ts_snapshot *snapshot, size_t doc, size_t token)
{
    if (snapshot->assignments && snapshot->assignments[token] != TS_NO_TOPIC)
        return snapshot->assignments[token];
    size_t topics = snapshot->n_topics;
    const float *theta = snapshot->doc_topic + doc * topics;
    const float *phi = snapshot->word_topic + snapshot->corpus->token_words[token] * topics;
    return first_largest_product(theta, phi, topics);
}
