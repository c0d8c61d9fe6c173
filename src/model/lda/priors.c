/* How alpha and beta change as LDA trains: the warm-up, then learning. */
#include <math.h>

#include "model/lda/lda.h"

/* The warm-up is one of so many equal parts of a short run. */
enum { MAX_WARMUP = 200, WARMUP_PARTS = 2 };
enum { LEARNING_INTERVAL = 10, FIXED_POINT_STEPS = 5 };

#define LEAST_PRIOR 1e-4
#define MOST_PRIOR 1e3

/* The warm-up's first priors: shares of the mean count that each is added to, up to a limit. */
#define HOT_ALPHA_SHARE 0.2
#define HOT_BETA_SHARE 0.2
#define HOTTEST_ALPHA 2.0
#define HOTTEST_BETA 1.0

unsigned ts_lda_warmup_length(const struct ts_params *params)
{
    return params->fixed_priors ? 0 : TS_MIN(MAX_WARMUP, params->iterations / WARMUP_PARTS);
}

unsigned ts_lda_first_length(const struct ts_snapshot *snapshot)
{
    bool as_planned =
        !snapshot->warmup || snapshot->warmup == ts_lda_warmup_length(&snapshot->params);
    return as_planned ? snapshot->params.iterations : snapshot->warmup * WARMUP_PARTS;
}

double ts_lda_alpha_sum(const struct ts_lda *lda)
{
    double sum = 0;
    for (size_t k = 0; k < lda->topics; k++)
        sum += lda->alpha[k];
    return sum;
}

/* Geometrically between the prior itself, at no heat, and `hot`. */
static double heated(double prior, double hot, double heat)
{
    return heat > 0 && hot > prior ? prior * pow(hot / prior, heat) : prior;
}

/*
 * Large priors keep the topics fluid, so that they settle slowly into a better arrangement. They
 * start in proportion to the mean counts they are added to, which softens them as K grows.
 */
void ts_lda_set_priors(struct ts_lda *lda)
{
    const struct ts_training *training = lda->training;
    double words = (double)training->corpus->n_words, docs = (double)training->corpus->n_docs;
    double topic_tokens = (double)training->split->train_tokens / (double)lda->topics;
    double hot_alpha = fmin(HOTTEST_ALPHA, HOT_ALPHA_SHARE * topic_tokens / docs);
    double hot_beta = fmin(HOTTEST_BETA, HOT_BETA_SHARE * topic_tokens / words);
    double heat = lda->warmup ? 1 - (training->iteration + 1.0) / lda->warmup : 0;

    for (size_t k = 0; k < lda->topics; k++)
        lda->sweep_alpha[k] = (float)heated(lda->alpha[k], hot_alpha, heat);
    double beta = heated(lda->beta, hot_beta, heat);
    lda->priors.topics = lda->topics;
    lda->priors.stride = lda->stride;
    lda->priors.alpha = lda->sweep_alpha;
    lda->priors.beta = (float)beta;
    lda->priors.beta_sum = (float)(words * beta);
}

static double bounded(double prior)
{
    return fmin(fmax(prior, LEAST_PRIOR), MOST_PRIOR);
}

/*
 * Minka's fixed point:
 * alpha_k *= sum_d [psi(n_dk + alpha_k) - psi(alpha_k)] / sum_d [psi(n_d + A) - psi(A)]
 */
static enum ts_status learn_alpha(struct ts_lda *lda, struct ts_task *task)
{
    enum ts_status status =
        ts_histogram_fill(&lda->doc_histogram, lda->doc_counts, lda->training->corpus->n_docs,
                          lda->topics, lda->stride, task);
    for (int step = 0; status == TS_OK && step < FIXED_POINT_STEPS; step++) {
        double lengths = ts_histogram_digamma(&lda->length_histogram, 0, ts_lda_alpha_sum(lda));
        for (size_t k = 0; k < lda->topics; k++) {
            double counts = ts_histogram_digamma(&lda->doc_histogram, k, lda->alpha[k]);
            lda->alpha[k] = bounded(lda->alpha[k] * counts / lengths);
        }
    }
    return status;
}

/* beta *= sum_kw [psi(n_kw + beta) - psi(beta)] / (V sum_k [psi(n_k + V beta) - psi(V beta)]) */
static enum ts_status learn_beta(struct ts_lda *lda, struct ts_task *task)
{
    size_t words = lda->training->corpus->n_words;
    enum ts_status status = ts_histogram_fill(&lda->word_histogram, lda->word_counts, words,
                                              lda->topics, lda->stride, task);
    for (int step = 0; status == TS_OK && step < FIXED_POINT_STEPS; step++) {
        double counts = 0, totals = 0;
        for (size_t k = 0; k < lda->topics; k++) {
            counts += ts_histogram_digamma(&lda->word_histogram, k, lda->beta);
            totals += ts_digamma_rising((double)words * lda->beta, lda->totals[k]);
        }
        lda->beta = bounded(lda->beta * counts / ((double)words * totals));
    }
    return status;
}

enum ts_status ts_lda_learn_priors(struct ts_lda *lda, struct ts_task *task)
{
    const struct ts_params *params = &lda->training->params;
    unsigned sweeps = lda->training->iteration + 1;
    if (params->fixed_priors || sweeps <= lda->warmup || sweeps % LEARNING_INTERVAL != 0)
        return TS_OK;
    ts_lda_update_counts(lda, task);
    enum ts_status status = learn_alpha(lda, task);
    return status == TS_OK && params->learn_beta ? learn_beta(lda, task) : status;
}
