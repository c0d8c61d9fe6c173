/* The words and documents nearest to a given one, by cosine over the topics. */
#include <math.h>

#include "analysis/leaders.h"
#include "analysis/rows.h"

/* A word seen once sits wholly in one topic by chance, so all get so many average tokens more. */
static const double WORD_SMOOTHING = 10;

struct target {
    const struct ts_row_ops *rows;
    const float *vector;
    size_t size;
    double length;
};

static struct target target_of(const float *vector, size_t size)
{
    const struct ts_row_ops *rows = TS_PICK_KERNEL(ts_row_ops);
    return (struct target){rows, vector, size, sqrtf(rows->dot(vector, vector, size))};
}

/* A vector of zeros has no direction, and is near nothing. */
static void offer_cosine(struct ts_leaders *leaders, const struct target *target, size_t index,
                         const float *vector)
{
    double lengths = target->length * sqrtf(target->rows->dot(vector, vector, target->size));
    if (lengths > 0)
        ts_leaders_offer(
            leaders, index,
            fmin(target->rows->dot(vector, target->vector, target->size) / lengths, 1));
}

static void smoothed_split(const struct ts_snapshot *snapshot, size_t word, float *split)
{
    ts_word_split(snapshot, word, split);
    if (!snapshot->params.algo->probabilistic)
        return;
    double tokens = snapshot->corpus->word_tokens[word];
    for (size_t topic = 0; topic < snapshot->n_topics; topic++)
        split[topic] = (float)(tokens * split[topic] + WORD_SMOOTHING * snapshot->shares[topic]);
}

size_t ts_nearest_words(const struct ts_snapshot *snapshot, size_t word, struct ts_ranked *top,
                        size_t limit)
{
    float own_split[TS_MAX_TOPICS], other_split[TS_MAX_TOPICS];
    ts_word_split(snapshot, word, own_split);
    struct target target = target_of(own_split, snapshot->n_topics);
    struct ts_leaders leaders = {.items = top, .limit = limit};
    for (size_t other = 0; other < snapshot->corpus->n_words; other++) {
        if (other == word)
            continue;
        smoothed_split(snapshot, other, other_split);
        offer_cosine(&leaders, &target, other, other_split);
    }
    return ts_leaders_sort(&leaders);
}

size_t ts_nearest_documents(const struct ts_snapshot *snapshot, const float *mixture,
                            uint32_t except, const bool *keep, struct ts_ranked *top, size_t limit)
{
    struct target target = target_of(mixture, snapshot->n_topics);
    struct ts_leaders leaders = {.items = top, .limit = limit};
    for (size_t doc = 0; doc < snapshot->corpus->n_docs; doc++)
        if (doc != except && ts_document_counts(snapshot->corpus, keep, doc))
            offer_cosine(&leaders, &target, doc, snapshot->doc_topic + doc * snapshot->n_topics);
    return ts_leaders_sort(&leaders);
}
