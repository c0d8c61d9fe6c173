/* Likelihood and perplexity, exp(-mean log sum_k theta phi), for every probabilistic model. */
#ifndef TS_MODEL_SCORER_H
#define TS_MODEL_SCORER_H

#include "base/memory.h"
#include "corpus/split.h"
#include "model/mixture.h"
#include "topicscope/model.h"

/* The share of the unigram model in a held-out score that must survive a probability of zero. */
#define TS_UNIGRAM_SHARE 0.001

struct ts_scorer {
    struct ts_arena arena;
    /* Tokens as cells without values: every one, those held out, and a sample of the rest. */
    struct ts_sparse all, heldout, sample;
    float *unigram_floor; /* for each word */
    double unigram_perplexity;
};

/* Borrows the corpus. */
enum ts_status ts_scorer_create(struct ts_scorer *scorer, const struct ts_corpus *corpus,
                                const struct ts_split *split, struct ts_task *task);
void ts_scorer_clear(struct ts_scorer *scorer);

/* Mean log sum_k theta phi over the training tokens. */
double ts_scorer_likelihood(const struct ts_scorer *scorer, const struct ts_factors *factors,
                            enum ts_scoring scoring, struct ts_task *task);
/* Given scores->log_likelihood, fills in both perplexities. */
void ts_scorer_complete(const struct ts_scorer *scorer, const struct ts_factors *factors,
                        bool mixes_unigram, struct ts_scores *scores, struct ts_task *task);

#endif
