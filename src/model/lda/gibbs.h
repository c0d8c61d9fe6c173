/* Collapsed Gibbs sampling (Griffiths and Steyvers, 2004): the inner loops. */
#ifndef TS_MODEL_LDA_GIBBS_H
#define TS_MODEL_LDA_GIBBS_H

#include "base/isa.h"
#include "base/lanes.h"
#include "base/random.h"
#include "model/lda/grid.h"

/* How many tokens the dense kernel has out of the counts at once. */
enum { TS_FLIGHT = 32 };

/* What a draw reads beside its token's counts. Arrays have `stride` entries, padded with zeros. */
struct ts_gibbs_priors {
    size_t topics, stride;
    const float *alpha;
    float beta, beta_sum;
    float *inverse_totals; /* 1 / (n_k + V beta) */
};

struct ts_gibbs_block {
    struct ts_gibbs_priors priors;
    int32_t *word_counts, *doc_counts; /* n_kw and n_dk, a row for each word and document */
    const struct ts_grid_token *tokens;
    uint16_t *assignments;
    size_t count;
    bool by_doc; /* as in the grid */
    /* n_k, or a change to it: follows every reassignment. */
    int32_t *totals;
    struct ts_random random;
    float *scratch; /* TS_FLIGHT rows */
};

/* A new document, sampled against word counts that stay as they are. */
struct ts_gibbs_chain {
    const uint32_t *words;
    uint16_t *assignments;
    size_t length, next; /* the tokens, and the one to be drawn next */
    struct ts_random random;
    int32_t *counts; /* n_dk */
    float *memory;   /* TS_CHAIN_ROWS zeroed rows, for the kernel to keep what it likes */
};

enum { TS_CHAIN_ROWS = 4 };

/* Up to eight chains run side by side, and none depends on its neighbours. */
struct ts_gibbs_fold_in {
    struct ts_gibbs_priors priors;
    int32_t *word_counts;
    struct ts_gibbs_chain chains[TS_LANES];
    size_t live;
    float *scratch; /* TS_LANES rows */
};

struct ts_gibbs_kernel {
    /* One token at a time, keeping inverse_totals in step with totals: the textbook sampler. */
    void (*sweep_exactly)(const struct ts_gibbs_block *block);
    /* TS_FLIGHT tokens at a time, with inverse_totals held still. */
    void (*sweep)(const struct ts_gibbs_block *block);
    /* Draws `steps` tokens of each live chain. */
    void (*fold_in)(struct ts_gibbs_fold_in *work, size_t steps);
    /* Each topic's weight for a token whose own counts have been removed. */
    void (*weigh)(const struct ts_gibbs_priors *priors, const int32_t *word_counts,
                  const int32_t *doc_counts, float *weights);
    /* A word's or a document's row of estimates, without padding. */
    void (*estimate_phi)(const struct ts_gibbs_priors *priors, const int32_t *counts, float *phi);
    void (*estimate_theta)(const struct ts_gibbs_priors *priors, const int32_t *counts,
                           float inverse_length, float *theta);
};

TS_DECLARE_KERNEL(const struct ts_gibbs_kernel, ts_gibbs_kernel);

#endif
