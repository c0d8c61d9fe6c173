/*
 * What leads in a topic, a document or a word. Any thread may call these; they allocate nothing.
 *
 * A ranking fills the caller's `top` with at most `limit` entries, best first and ties by index,
 * and returns how many. Wherever the library takes `keep`, it is a flag for each document, or NULL
 * for all of them. Empty documents are never ranked. docs/measures.md defines each quantity.
 */
#ifndef TOPICSCOPE_RANKING_H
#define TOPICSCOPE_RANKING_H

#include "topicscope/model.h"

struct ts_ranked {
    uint32_t index; /* of a word, document or topic */
    double value;
};

/* Which end of a signed topic to rank. Probabilities have only the positive one. */
enum ts_pole { TS_POSITIVE, TS_NEGATIVE, TS_BOTH_POLES };

/* As `lambda`: rank by weight alone. Lower values, down to 0, favour a topic's own words. */
#define TS_BY_WEIGHT 1.0

/* By relevance. Each value is the word's weight: P(word | topic), or its signed loading. */
size_t ts_top_words(const struct ts_snapshot *snapshot, size_t topic, double lambda,
                    enum ts_pole pole, struct ts_ranked *top, size_t limit);
/* The same for every topic in one pass: topic k gets counts[k] entries at top[k * limit]. */
void ts_top_words_all(const struct ts_snapshot *snapshot, double lambda, enum ts_pole pole,
                      struct ts_ranked *top, size_t limit, size_t *counts);

/* By smoothed share, so that very short documents do not win. Values come from doc_topic. */
size_t ts_top_documents(const struct ts_snapshot *snapshot, size_t topic, enum ts_pole pole,
                        const bool *keep, struct ts_ranked *top, size_t limit);

/* The entries of any row of topic weights, largest in magnitude first, without zeros. */
size_t ts_top_topics(const float *weights, size_t n_topics, struct ts_ranked *top, size_t limit);
/* The document's largest topic by magnitude; TS_NONE when it is empty. */
uint32_t ts_document_topic(const struct ts_snapshot *snapshot, size_t doc);

/* Fills a value for each topic: P(topic | word); LSA: the word's coordinates, U Sigma. */
void ts_word_split(const struct ts_snapshot *snapshot, size_t word, float *split);
/*
 * Fills a value for each topic: the chance that the token, an index into token_words, belongs to
 * it; LSA: its signed part in rebuilding the token's cell.
 */
void ts_token_chances(const struct ts_snapshot *snapshot, size_t doc, size_t token, float *chances);

/* From 0, for a word spread evenly over the topics, to 1 for a word of one topic. */
double ts_word_specificity(const struct ts_snapshot *snapshot, size_t word);
/* Frequent words spread evenly over the topics. Each value is its specificity, from 0 to 1. */
size_t ts_stopword_candidates(const struct ts_snapshot *snapshot, struct ts_ranked *top,
                              size_t limit);

/* By cosine over the topics, which is each value. The word itself is left out. */
size_t ts_nearest_words(const struct ts_snapshot *snapshot, size_t word, struct ts_ranked *top,
                        size_t limit);
/* By cosine with a row of doc_topic or of ts_infer, leaving out document `except` (or TS_NONE). */
size_t ts_nearest_documents(const struct ts_snapshot *snapshot, const float *mixture,
                            uint32_t except, const bool *keep, struct ts_ranked *top, size_t limit);

#endif
