/* Choosing the grid and the kernel. A saved model resumes only under the same choice. */
#include <math.h>

#include "model/lda/lda.h"

/* A grid holds the topic totals still for a while, which is harmless only if they are large. */
enum { LEAST_TOKENS = 30000, LEAST_TOPIC_TOKENS = 100 };
enum { LEAST_SIDE = 4, BLOCK_TOKENS = 1 << 16 };

/* Costs are for a token, in units of what a topic costs the dense kernel. */
#define SPARSE_OVERHEAD 120.0
#define FOLD_IN_OVERHEAD 80.0
#define LISTED_TOPIC_COST 2.5

/* The documents or the words. One with n tokens keeps to about spread * sqrt(n) topics. */
struct rows {
    const uint32_t *tokens;
    size_t count;
    double spread;
};

#define DOC_SPREAD 2.0
#define WORD_SPREAD 1.2

static double cost_as_lists(struct rows rows, double topics)
{
    double listed = 0, tokens = 0;
    for (size_t row = 0; row < rows.count; row++) {
        double length = rows.tokens[row];
        listed += length * fmin(topics, rows.spread * sqrt(length));
        tokens += length;
    }
    return LISTED_TOPIC_COST * listed / tokens;
}

/* A row is read whole once in each block that holds any of its tokens. */
static double cost_as_rows(struct rows rows, double topics, size_t side)
{
    double visits = 0, tokens = 0;
    for (size_t row = 0; row < rows.count; row++) {
        visits += (double)TS_MIN(rows.tokens[row], side);
        tokens += rows.tokens[row];
    }
    return topics * visits / tokens;
}

static enum ts_listed cheapest_lists(const struct ts_training *training, size_t side)
{
    struct rows docs = {training->split->doc_lengths, training->corpus->n_docs, DOC_SPREAD};
    struct rows words = {training->split->word_tokens, training->corpus->n_words, WORD_SPREAD};
    double topics = training->params.topics;
    double docs_listed = cost_as_lists(docs, topics) + cost_as_rows(words, topics, side);
    double words_listed = cost_as_lists(words, topics) + cost_as_rows(docs, topics, side);
    if (SPARSE_OVERHEAD + fmin(docs_listed, words_listed) >= topics)
        return TS_LIST_NOTHING;
    return words_listed < docs_listed ? TS_LIST_WORDS : TS_LIST_DOCS;
}

/* The dense kernel reads one table at random, which should then be the words' smaller one. */
static bool docs_crowd_the_cache(const struct ts_training *training)
{
    enum { CACHED_CELLS = 1 << 20 };
    size_t docs = training->corpus->n_docs;
    return docs > training->corpus->n_words &&
           docs * ts_padded(training->params.topics) > CACHED_CELLS;
}

struct ts_lda_plan ts_lda_choose_plan(const struct ts_training *training)
{
    uint64_t tokens = training->split->train_tokens;
    if (tokens < LEAST_TOKENS || tokens < (uint64_t)LEAST_TOPIC_TOKENS * training->params.topics)
        return (struct ts_lda_plan){.side = 1};
    size_t side = LEAST_SIDE;
    while (side < TS_MAX_GRID_SIDE && side * side * BLOCK_TOKENS < tokens)
        side *= 2;
    enum ts_listed listed = cheapest_lists(training, side);
    return (struct ts_lda_plan){side, listed,
                                listed ? listed == TS_LIST_WORDS : docs_crowd_the_cache(training)};
}

enum ts_listed ts_lda_choose_fold_in(const struct ts_snapshot *snapshot)
{
    struct rows words = {snapshot->corpus->word_tokens, snapshot->corpus->n_words, WORD_SPREAD};
    double topics = (double)snapshot->n_topics;
    return FOLD_IN_OVERHEAD + cost_as_lists(words, topics) < topics ? TS_LIST_WORDS
                                                                    : TS_LIST_NOTHING;
}
