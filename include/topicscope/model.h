/* Topic models. The caller owns the loop: create, step, snapshot, destroy. */
#ifndef TOPICSCOPE_MODEL_H
#define TOPICSCOPE_MODEL_H

#include "topicscope/corpus.h"

enum { TS_MAX_TOPICS = 10000, TS_MAX_ITERATIONS = 100000000 };

struct ts_algo {
    const char *name;   /* "lda" */
    const char *title;  /* "LDA" */
    const char *method; /* "Gibbs" */
    /* The options, beyond the number of topics, that change its result; NULL ends the list. */
    const char *const *options;
    unsigned default_iterations;
    bool probabilistic; /* false: weights are signed, and there is no likelihood */
    bool samples;       /* its state is a topic for each token */
    const struct ts_algo_ops *ops;
};

/* Ends with NULL. The first is the default. */
extern const struct ts_algo *const ts_algos[];
const struct ts_algo *ts_algo_find(const char *name);
bool ts_algo_uses(const struct ts_algo *algo, const char *option);

enum ts_init { TS_INIT_AUTO, TS_INIT_SVD, TS_INIT_RANDOM };
enum ts_weighting { TS_WEIGHT_LOGENTROPY, TS_WEIGHT_TFIDF, TS_WEIGHT_COUNT };

/* As `holdout`: 5%, or none in a corpus too small to spare it. */
#define TS_HOLDOUT_AUTO (-1.0)

struct ts_params {
    const struct ts_algo *algo;
    unsigned topics;
    unsigned iterations; /* in all, counting those already made; 0 for the algorithm's default */
    uint64_t seed;
    double holdout;
    double alpha, beta;
    bool fixed_priors;
    bool learn_beta; /* as alpha is learned; not with fixed_priors */
    enum ts_init init;
    double temper;
    double tolerance;
    enum ts_weighting weighting;
};

struct ts_params ts_params_default(void);
enum ts_status ts_params_check(const struct ts_params *params, struct ts_error *error);

/* A figure that does not apply is NaN. */
struct ts_scores {
    double log_likelihood;       /* per training token: mean log sum_k theta phi */
    double joint_log_likelihood; /* LDA: log P(w,z) per training token */
    double perplexity, heldout_perplexity;
    double residual; /* LSA: the solver's largest relative residual */
    double captured; /* LSA: the share of the matrix's squared norm in the K components */
};

struct ts_trace_row {
    unsigned iteration;
    struct ts_scores scores;
};

/* As an assignment: the token is held out, or yet to be given a topic. */
#define TS_NO_TOPIC UINT16_MAX

/*
 * A model at one moment, with all that resuming needs. Immutable, so any thread may use it.
 * Topics count from 0 here and from 1 wherever people see them.
 */
struct ts_snapshot {
    atomic_uint references;
    const struct ts_corpus *corpus;
    struct ts_params params; /* with the defaults resolved */
    size_t n_topics;         /* below params.topics when LSA found a lower rank */
    unsigned iteration;
    unsigned warmup; /* LDA: how many sweeps the warm-up lasts */
    bool converged;

    /* Row-major, n_topics columns. An empty document's row is zero. */
    float *word_topic; /* P(word | topic); LSA: the word's loadings, U */
    float *doc_topic;  /* P(topic | document); LSA: its coordinates, V Sigma */

    double *shares;          /* for each topic, of the training tokens; LSA: of the squared norm */
    uint32_t *doc_lengths;   /* for each document, its training tokens */
    uint64_t train_tokens;   /* their sum */
    double *alpha;           /* for each topic; NULL unless algo->samples */
    double alpha_sum;        /* their sum */
    double beta;             /* params.beta, or as learned; NaN unless algo->samples */
    uint16_t *assignments;   /* for each token of the corpus; NULL unless algo->samples */
    double *singular_values; /* for each topic; NULL if algo->probabilistic */
    float *word_weights;     /* each word's global weight; NULL if algo->probabilistic */

    struct ts_scores scores;
    double unigram_perplexity; /* the baseline: on the held-out tokens, else the training ones */
    struct ts_trace_row *trace;
    size_t trace_count;
};

/* Zeroed arrays for params->topics topics and no trace, for a loader to fill; NULL on failure. */
struct ts_snapshot *ts_snapshot_create(const struct ts_corpus *corpus,
                                       const struct ts_params *params);
const struct ts_snapshot *ts_snapshot_retain(const struct ts_snapshot *snapshot);
void ts_snapshot_release(const struct ts_snapshot *snapshot);

/* Whether it has converged or made params.iterations. */
bool ts_snapshot_finished(const struct ts_snapshot *snapshot);

/* n_dk and n_kw: training tokens in a topic, as expected counts for PLSA. Not for LSA. */
double ts_snapshot_doc_count(const struct ts_snapshot *snapshot, size_t doc, size_t topic);
double ts_snapshot_word_count(const struct ts_snapshot *snapshot, size_t word, size_t topic);
/* The token's assignment if it has one, else the topic with the largest theta * phi. */
size_t ts_snapshot_token_topic(const struct ts_snapshot *snapshot, size_t doc, size_t token);

/* A model in training. One thread at a time may use it. */
struct ts_model;

/*
 * With `from`, training goes on from that snapshot exactly as if it had never stopped. Its corpus
 * may differ from `corpus` by dropped or restored words; topics then keep their numbers.
 * The model retains the corpus.
 */
enum ts_status ts_model_create(struct ts_model **model, const struct ts_corpus *corpus,
                               const struct ts_params *params, const struct ts_snapshot *from,
                               struct ts_task *task);
void ts_model_destroy(struct ts_model *model);

/* One whole iteration, even if the task is cancelled meanwhile. */
enum ts_status ts_model_step(struct ts_model *model, struct ts_task *task);
unsigned ts_model_iteration(const struct ts_model *model);
const struct ts_params *ts_model_params(const struct ts_model *model);
/* Whether it has converged or made params.iterations. */
bool ts_model_finished(const struct ts_model *model);
/* Raises params.iterations by `more`. */
void ts_model_extend(struct ts_model *model, unsigned more);

/* TS_QUICK repeats the latest trace row's scores, which may come from a sample of the corpus. */
enum ts_scoring { TS_QUICK, TS_EXACT };

/* Never changes the training. The caller releases *snapshot. */
enum ts_status ts_model_snapshot(struct ts_model *model, enum ts_scoring scoring,
                                 struct ts_snapshot **snapshot, struct ts_task *task);

/* Creates, steps until finished, and takes an exact snapshot. */
enum ts_status ts_train(struct ts_snapshot **snapshot, const struct ts_corpus *corpus,
                        const struct ts_params *params, struct ts_task *task);

/*
 * Fills a row of `mixtures` (n_docs by n_topics) for each document of `corpus`, which comes from
 * ts_corpus_apply. The same text always gets the same row; an empty document gets zeros.
 */
enum ts_status ts_infer(const struct ts_snapshot *snapshot, const struct ts_corpus *corpus,
                        float *mixtures, struct ts_task *task);

#endif
