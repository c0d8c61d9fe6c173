/* The state of each algorithm on the toy corpus when its lesson begins. */
#include <string.h>

#include "run/lessons/worked.h"
#include "topicscope/recipe.h"

/* Each token's topic: nearly sorted, with a few strays and d2's "bank" among the money words. */
static const char toy_topics[] = "111112"
                                 "112113"
                                 "222221"
                                 "222223"
                                 "333313"
                                 "333323";

enum {
    BANK_DOC = 1,
    BANK_TOKEN = 8,
    SALT_TOKEN = 11,
    TOY_SEED = 3412, /* its first dart moves that "bank" to the river words */
};

static size_t toy_topic(size_t token)
{
    return (size_t)(toy_topics[token] - '1');
}

static void assign_tokens(struct ts_snapshot *start)
{
    for (size_t token = 0; token < start->corpus->n_tokens; token++)
        start->assignments[token] = toy_topic(token);
    for (size_t k = 0; k < start->n_topics; k++)
        start->alpha[k] = start->params.alpha;
}

/* The same counts, plus one in every cell, normalised. */
static void guess_tables(struct ts_snapshot *start)
{
    const struct ts_corpus *corpus = start->corpus;
    size_t topics = start->n_topics;
    for (size_t k = 0; k < topics; k++) {
        size_t total = 0;
        for (size_t doc = 0; doc < corpus->n_docs; doc++) {
            size_t count = 0;
            for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1];
                 token++) {
                count += toy_topic(token) == k;
                start->word_topic[corpus->token_words[token] * topics + k] += toy_topic(token) == k;
            }
            start->doc_topic[doc * topics + k] =
                (float)(count + 1) / (float)(ts_corpus_doc_length(corpus, doc) + topics);
            total += count;
        }
        for (size_t word = 0; word < corpus->n_words; word++) {
            float *phi = &start->word_topic[word * topics + k];
            *phi = (*phi + 1) / (float)(total + corpus->n_words);
        }
    }
}

static enum ts_status make_start(struct ts_snapshot **start, const struct ts_corpus *corpus,
                                 struct ts_params params, struct ts_task *task)
{
    if (!params.algo->probabilistic) {
        params.topics = corpus->n_docs;
        return ts_train(start, corpus, &params, task);
    }
    *start = ts_snapshot_create(corpus, &params);
    if (!*start)
        return ts_fail_memory(&task->error);
    if (params.algo->samples)
        assign_tokens(*start);
    else
        guess_tables(*start);
    return TS_OK;
}

enum ts_status ts_example_toy(struct ts_example *example, const struct ts_algo *algo,
                              struct ts_task *task)
{
    struct ts_recipe recipe;
    struct ts_corpus *corpus = NULL;
    struct ts_snapshot *start = NULL;
    ts_recipe_init(&recipe, TS_FOR_OPEN);
    enum ts_status status = ts_recipe_set(&recipe, "sample", "toy", &task->error);
    if (status == TS_OK)
        status = ts_recipe_load(&recipe, &corpus, task);
    if (status == TS_OK && corpus->n_tokens != strlen(toy_topics))
        status = ts_fail(&task->error, TS_INTERNAL, "the toy sample does not fit the lessons");
    recipe.params.algo = algo;
    recipe.params.seed = TOY_SEED;
    if (status == TS_OK)
        status = make_start(&start, corpus, recipe.params, task);

    /* LSA's cell is an empty one: d1 never says "salt". */
    size_t token = algo->probabilistic ? BANK_TOKEN : SALT_TOKEN;
    if (status == TS_OK)
        *example = (struct ts_example){start, algo->probabilistic ? BANK_DOC : 0,
                                       corpus->token_words[token], token, recipe.params.topics};
    ts_corpus_release(corpus);
    return status;
}
