/* How a word, or one token of it, divides among the topics. */
#include <math.h>

#include "analysis/leaders.h"
#include "base/memory.h"

/* Stop words are sought among the commonest tenth of the vocabulary, within these bounds. */
enum { COMMON_PART = 10, FEWEST_COMMON = 10, MOST_COMMON = 500 };
static const double MOST_SPECIFIC_STOPWORD = 0.6;

static void normalise(float *weights, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += weights[i];
    for (size_t i = 0; sum > 0 && i < count; i++)
        weights[i] = (float)(weights[i] / sum);
}

void ts_word_split(const struct ts_snapshot *snapshot, size_t word, float *split)
{
    bool probabilistic = snapshot->params.algo->probabilistic;
    const double *sizes = probabilistic ? snapshot->shares : snapshot->singular_values;
    const float *row = snapshot->word_topic + word * snapshot->n_topics;
    for (size_t topic = 0; topic < snapshot->n_topics; topic++)
        split[topic] = (float)(row[topic] * sizes[topic]);
    if (probabilistic)
        normalise(split, snapshot->n_topics);
}

/* theta * phi for the token's own topic, as the sampler sees it: with the token taken out. */
static float weight_without_token(const struct ts_snapshot *snapshot, size_t doc, size_t word,
                                  size_t topic)
{
    double alpha = snapshot->alpha[topic], beta = snapshot->beta;
    double n_dk = fmax(ts_snapshot_doc_count(snapshot, doc, topic), 1);
    double n_kw = fmax(ts_snapshot_word_count(snapshot, word, topic), 1);
    double n_k = fmax(snapshot->shares[topic] * (double)snapshot->train_tokens, 1);
    double theta = snapshot->doc_topic[doc * snapshot->n_topics + topic];
    return (float)(theta * (n_dk - 1 + alpha) / (n_dk + alpha) * (n_kw - 1 + beta) /
                   (n_k - 1 + (double)snapshot->corpus->n_words * beta));
}

void ts_token_chances(const struct ts_snapshot *snapshot, size_t doc, size_t token, float *chances)
{
    size_t n_topics = snapshot->n_topics, word = snapshot->corpus->token_words[token];
    for (size_t topic = 0; topic < n_topics; topic++)
        chances[topic] = snapshot->doc_topic[doc * n_topics + topic] *
                         snapshot->word_topic[word * n_topics + topic];
    size_t assigned = snapshot->assignments ? snapshot->assignments[token] : TS_NO_TOPIC;
    if (assigned != TS_NO_TOPIC)
        chances[assigned] = weight_without_token(snapshot, doc, word, assigned);
    if (snapshot->params.algo->probabilistic)
        normalise(chances, n_topics);
}

/* 1 - H(topic | word) / log K. LSA has no such distribution, so there documents take its place. */
double ts_word_specificity(const struct ts_snapshot *snapshot, size_t word)
{
    const struct ts_corpus *corpus = snapshot->corpus;
    if (!snapshot->params.algo->probabilistic)
        return corpus->n_docs > 1 ? 1 - log(corpus->word_docs[word]) / log(corpus->n_docs) : 1;
    if (snapshot->n_topics == 1)
        return 1;
    float split[TS_MAX_TOPICS];
    ts_word_split(snapshot, word, split);
    double entropy = 0;
    for (size_t topic = 0; topic < snapshot->n_topics; topic++)
        if (split[topic] > 0)
            entropy -= split[topic] * log((double)split[topic]);
    return fmax(1 - entropy / log(snapshot->n_topics), 0);
}

size_t ts_stopword_candidates(const struct ts_snapshot *snapshot, struct ts_ranked *top,
                              size_t limit)
{
    const struct ts_corpus *corpus = snapshot->corpus;
    struct ts_ranked common_words[MOST_COMMON];
    size_t n_common = TS_MAX(corpus->n_words / COMMON_PART, FEWEST_COMMON);
    struct ts_leaders common = {.items = common_words, .limit = TS_MIN(n_common, MOST_COMMON)};
    for (size_t word = 0; word < corpus->n_words; word++)
        ts_leaders_offer(&common, word, corpus->word_tokens[word]);

    struct ts_leaders vaguest = {.items = top, .limit = limit};
    for (size_t i = 0; i < common.count; i++) {
        double score = ts_word_specificity(snapshot, common_words[i].index);
        if (score <= MOST_SPECIFIC_STOPWORD)
            ts_leaders_offer(&vaguest, common_words[i].index, -score);
    }
    return ts_leaders_sort_negated(&vaguest);
}
