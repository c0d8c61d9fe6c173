/* LDA's generative story: draw topics, draw a corpus from them, and keep the topics as the truth.
 */
#ifndef TOPICSCOPE_GENERATE_H
#define TOPICSCOPE_GENERATE_H

#include <stdio.h>

#include "topicscope/corpus.h"

/* Added to a corpus's path, it names the file of its true topics. */
#define TS_TRUTH_SUFFIX ".truth.csv"

struct ts_generate_options {
    unsigned topics, words, documents;
    unsigned length;    /* tokens in each document */
    double alpha, beta; /* for each topic; for each word, on average */
    /* The prior of the word of rank r is proportional to r^-zipf: 0 is flat, 1 is like real text.
     */
    double zipf;
    uint64_t seed;
};

struct ts_generate_options ts_generate_default(void);
enum ts_status ts_generate_check(const struct ts_generate_options *options, struct ts_error *error);

/* The topics that a corpus was drawn from. */
struct ts_truth {
    size_t n_topics;
    struct ts_string_set words;
    float *word_topic; /* P(word | topic): a row of n_topics for each word */
};

/* Topics drawn from the Dirichlet prior, over made-up words. The caller destroys *truth. */
enum ts_status ts_truth_draw(struct ts_truth **truth, const struct ts_generate_options *options,
                             struct ts_task *task);
/* No words yet, and zeroed rows for `max_words`, to fill in; NULL when memory runs out. */
struct ts_truth *ts_truth_create(size_t n_topics, size_t max_words);
void ts_truth_destroy(struct ts_truth *truth);

/*
 * Writes documents drawn from `truth`, one a line, and flushes. It uses the options' documents,
 * length, alpha and seed. The text does not depend on the thread count.
 */
enum ts_status ts_generate(FILE *file, const struct ts_truth *truth,
                           const struct ts_generate_options *options, struct ts_task *task);

/* CSV with the header "topic,word,weight"; topics count from 1, and a missing row means 0. */
enum ts_status ts_truth_write(FILE *file, const struct ts_truth *truth, struct ts_error *error);
/* Reads the true topics kept beside a corpus. Without such a file, *truth is NULL and all is OK. */
enum ts_status ts_truth_read(struct ts_truth **truth, const char *corpus_path,
                             struct ts_error *error);

/*
 * The true topics in the word numbers of `corpus`, laid out like a snapshot's word_topic: n_words
 * rows of truth->n_topics. Each topic is scaled to sum to 1 over the words that the corpus kept.
 * The caller frees it; NULL when memory runs out.
 */
float *ts_truth_align(const struct ts_truth *truth, const struct ts_corpus *corpus);

#endif
