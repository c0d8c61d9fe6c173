/* The topics of two models, paired one to one. Algorithms and vocabularies may differ. */
#ifndef TOPICSCOPE_MATCHING_H
#define TOPICSCOPE_MATCHING_H

#include "topicscope/generate.h"
#include "topicscope/model.h"

/* Topics from anywhere, such as the true ones behind a generated corpus. It only borrows. */
struct ts_topic_table {
    const struct ts_strings *words; /* distinct; matched between tables by their bytes */
    const float *word_topic;        /* words->count by n_topics */
    size_t n_topics;
};

struct ts_topic_table ts_topics_of(const struct ts_snapshot *snapshot);

struct ts_pair {
    uint32_t first, second; /* a topic of each; one is TS_NONE for a leftover */
    double cosine;          /* from 0 to 1; NaN for a leftover */
    bool opposed;           /* they agree once a signed topic's poles are swapped */
};

/* Immutable. */
struct ts_pairing {
    size_t count;          /* the larger number of topics */
    struct ts_pair *pairs; /* closest first, leftovers last */
    double mean_cosine;    /* without the leftovers */
    size_t shared_words;
};

/* The pairs with the greatest total cosine. */
enum ts_status ts_pairing_create(struct ts_pairing **pairing, struct ts_topic_table first,
                                 struct ts_topic_table second, struct ts_task *task);
/* The same for a model, first, and the topics that its corpus was drawn from. */
enum ts_status ts_pairing_with_truth(struct ts_pairing **pairing, const struct ts_snapshot *model,
                                     const struct ts_truth *truth, struct ts_task *task);
void ts_pairing_destroy(struct ts_pairing *pairing);

/* From this cosine up, a topic is said to have come back. */
#define TS_CLOSE_COSINE 0.85
/* Below this one, the two topics are said not to match. */
#define TS_PARTIAL_COSINE 0.5

/* "same", "close", "partial", "no match" or "left over". */
const char *ts_pair_verdict(const struct ts_pair *pair);

struct ts_word_weights {
    const char *label; /* borrowed from a corpus */
    double first,
        second; /* 0 where the model lacks the word; if opposed, a signed one is negated */
};

/* Fills `words` with at most `limit` leading words of either topic, and returns how many. */
size_t ts_pair_words(const struct ts_snapshot *first, const struct ts_snapshot *second,
                     const struct ts_pair *pair, struct ts_word_weights *words, size_t limit);

#endif
