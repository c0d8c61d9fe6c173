#include "support/examples.h"

#include "support/testing.h"

static const double ALPHA = 0.5, BETA = 0.1;

static void estimate(struct ts_snapshot *snapshot)
{
    const struct ts_corpus *corpus = snapshot->corpus;
    size_t topics = snapshot->n_topics;
    snapshot->train_tokens = corpus->n_tokens;
    snapshot->alpha_sum = ALPHA * topics;
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        float *theta = snapshot->doc_topic + doc * topics;
        size_t length = snapshot->doc_lengths[doc] = ts_corpus_doc_length(corpus, doc);
        for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++) {
            size_t topic = snapshot->assignments[token];
            theta[topic]++;
            snapshot->word_topic[corpus->token_words[token] * topics + topic]++;
            snapshot->shares[topic]++;
        }
        for (size_t topic = 0; length > 0 && topic < topics; topic++)
            theta[topic] = (float)((theta[topic] + ALPHA) / (length + snapshot->alpha_sum));
    }
    for (size_t topic = 0; topic < topics; topic++) {
        for (size_t word = 0; word < corpus->n_words; word++) {
            float *phi = &snapshot->word_topic[word * topics + topic];
            *phi = (float)((*phi + BETA) / (snapshot->shares[topic] + corpus->n_words * BETA));
        }
        snapshot->shares[topic] /= corpus->n_tokens;
        snapshot->alpha[topic] = ALPHA;
    }
}

struct ts_snapshot *snapshot_of_assignments(const char *lines, unsigned topics)
{
    char *text = ts_alloc(strlen(lines) + 1, 1), *end = text;
    require(text, "out of memory");
    for (const char *at = lines; *at;)
        if (*at == ':')
            at += 1 + strspn(at + 1, "0123456789");
        else
            *end++ = *at++;
    struct ts_corpus *corpus = corpus_of_lines(text);
    free(text);

    struct ts_params params = params_for("lda", topics);
    params.alpha = ALPHA;
    params.beta = BETA;
    struct ts_snapshot *snapshot = ts_snapshot_create(corpus, &params);
    require(snapshot, "out of memory");
    ts_corpus_release(corpus);
    size_t token = 0;
    for (const char *at = lines; (at = strchr(at, ':')); at++)
        snapshot->assignments[token++] = strtoul(at + 1, NULL, 10) - 1;
    estimate(snapshot);
    return snapshot;
}

struct ts_snapshot *snapshot_toy(void)
{
    return snapshot_of_assignments("river:1 boat:1 river:1 bank:1 boat:1 river:2\n"
                                   "boat:1 river:1 bank:2 river:1 boat:1 salt:3\n"
                                   "loan:2 bank:2 coin:2 loan:2 bank:2 coin:1\n"
                                   "coin:2 loan:2 bank:2 loan:2 coin:2 bread:3\n"
                                   "bread:3 oven:3 salt:3 bread:3 oven:1 bread:3\n"
                                   "oven:3 bread:3 salt:3 oven:3 coin:2 bread:3\n",
                                   3);
}

struct ts_snapshot *snapshot_trained(struct ts_corpus *corpus, const char *algo, unsigned topics)
{
    struct ts_params params = params_for(algo, topics);
    params.weighting = TS_WEIGHT_COUNT;
    params.iterations = params.algo->probabilistic ? 30 : 0;
    struct ts_snapshot *snapshot = train_with(corpus, &params, 1);
    ts_corpus_release(corpus);
    return snapshot;
}
