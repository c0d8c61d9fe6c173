/* Latent semantic analysis (Deerwester et al., 1990): the truncated SVD of the weighted counts. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "model/algo.h"
#include "model/svd.h"
#include "model/weighting.h"

#define SINGULAR_VALUE_TOLERANCE 1e-5
/* Only a cap: the solver stops by itself, after a few steps for each eight topics. */
enum { MAX_STEPS = 10000 };
enum { INFER_DOCS = 256 };

struct lsa {
    struct ts_training *training;
    float *word_weights;
    struct ts_sparse matrix;
    double squared_norm;
    struct ts_svd *svd;
};

static enum ts_status lsa_step(void *state, struct ts_task *task)
{
    struct lsa *lsa = state;
    enum ts_status status = ts_svd_step(lsa->svd, task);
    lsa->training->converged = ts_svd_progress(lsa->svd).converged;
    return status;
}

/* The solver's state is too large to save, and repeating its steps gives the same one. */
static enum ts_status repeat_steps(struct lsa *lsa, struct ts_task *task)
{
    struct ts_training *training = lsa->training;
    enum ts_status status = TS_OK;
    training->converged = false;
    for (unsigned step = 0; step < training->iteration && !training->converged && !status; step++)
        status = task->cancelled ? ts_task_check(task) : lsa_step(lsa, task);
    return status;
}

static enum ts_status lsa_create(void **state, struct ts_training *training,
                                 const struct ts_snapshot *from, struct ts_task *task)
{
    (void)from;
    struct lsa *lsa = *state = ts_alloc(1, sizeof *lsa);
    if (!lsa)
        return ts_fail_memory(&task->error);
    lsa->training = training;
    lsa->word_weights = ts_alloc(training->corpus->n_words, sizeof *lsa->word_weights);
    if (!lsa->word_weights)
        return ts_fail_memory(&task->error);

    const struct ts_scheme *scheme = ts_scheme_for(training->params.weighting);
    enum ts_status status = ts_counts_build(&lsa->matrix, training->corpus, NULL, task);
    if (status == TS_OK)
        status = ts_scheme_learn(scheme, &lsa->matrix, lsa->word_weights, &task->error);
    if (status != TS_OK)
        return status;
    lsa->squared_norm = ts_scheme_apply(scheme, lsa->word_weights, &lsa->matrix, task);
    status = ts_svd_create(&lsa->svd, &lsa->matrix, training->params.topics,
                           SINGULAR_VALUE_TOLERANCE, task);
    return status == TS_OK ? repeat_steps(lsa, task) : status;
}

static void lsa_destroy(void *state)
{
    struct lsa *lsa = state;
    if (!lsa)
        return;
    ts_svd_destroy(lsa->svd);
    ts_sparse_clear(&lsa->matrix);
    free(lsa->word_weights);
    free(lsa);
}

static enum ts_status lsa_score(void *state, enum ts_scoring scoring, struct ts_scores *scores,
                                struct ts_task *task)
{
    (void)scoring, (void)task;
    const struct lsa *lsa = state;
    struct ts_svd_progress progress = ts_svd_progress(lsa->svd);
    scores->residual = progress.residual;
    scores->captured = fmin(1, progress.sum_squares / lsa->squared_norm);
    return TS_OK;
}

static enum ts_status lsa_snapshot(void *state, struct ts_snapshot *snapshot, struct ts_task *task)
{
    const struct lsa *lsa = state;
    memcpy(snapshot->word_weights, lsa->word_weights,
           lsa->matrix.n_columns * sizeof *lsa->word_weights);
    snapshot->n_topics = ts_svd_progress(lsa->svd).rank;
    double *values = snapshot->singular_values;
    enum ts_status status =
        ts_svd_extract(lsa->svd, values, snapshot->word_topic, snapshot->doc_topic, task);
    for (size_t topic = 0; topic < snapshot->n_topics; topic++)
        snapshot->shares[topic] = values[topic] * values[topic] / lsa->squared_norm;
    return status;
}

struct folding {
    const struct ts_snapshot *snapshot;
    struct ts_sparse matrix;
    double *sums; /* a row for each worker */
    float *coordinates;
    struct ts_task *task;
};

/* A document x lands at U'x. */
static void fold_in(void *context, size_t item, unsigned worker)
{
    const struct folding *folding = context;
    const struct ts_sparse *matrix = &folding->matrix;
    size_t topics = folding->snapshot->n_topics;
    size_t end = TS_MIN((item + 1) * INFER_DOCS, matrix->n_rows);
    double *sums = folding->sums + worker * topics;
    for (size_t doc = item * INFER_DOCS; doc < end && ts_task_advance(folding->task, 1); doc++) {
        memset(sums, 0, topics * sizeof *sums);
        for (size_t cell = matrix->starts[doc]; cell < matrix->starts[doc + 1]; cell++) {
            const float *loadings = folding->snapshot->word_topic + matrix->columns[cell] * topics;
            for (size_t topic = 0; topic < topics; topic++)
                sums[topic] += (double)matrix->values[cell] * loadings[topic];
        }
        for (size_t topic = 0; topic < topics; topic++)
            folding->coordinates[doc * topics + topic] = (float)sums[topic];
    }
}

static enum ts_status lsa_infer(const struct ts_snapshot *snapshot, const struct ts_corpus *corpus,
                                float *mixtures, struct ts_task *task)
{
    struct folding folding = {
        .snapshot = snapshot,
        .sums = ts_alloc(task->threads * snapshot->n_topics, sizeof *folding.sums),
        .coordinates = mixtures,
        .task = task,
    };
    enum ts_status status = folding.sums ? ts_counts_build(&folding.matrix, corpus, NULL, task)
                                         : ts_fail_memory(&task->error);
    if (status == TS_OK) {
        ts_scheme_apply(ts_scheme_for(snapshot->params.weighting), snapshot->word_weights,
                        &folding.matrix, task);
        ts_task_for(task, ts_divide_up(corpus->n_docs, INFER_DOCS), fold_in, &folding);
        status = ts_task_check(task);
    }
    ts_sparse_clear(&folding.matrix);
    free(folding.sums);
    return status;
}

static const struct ts_algo_ops lsa_ops = {
    .create = lsa_create,
    .destroy = lsa_destroy,
    .step = lsa_step,
    .score = lsa_score,
    .snapshot = lsa_snapshot,
    .infer = lsa_infer,
};

const struct ts_algo ts_algo_lsa = {
    .name = "lsa",
    .title = "LSA",
    .method = "Lanczos",
    .options = (const char *const[]){"weighting", NULL},
    .default_iterations = MAX_STEPS,
    .ops = &lsa_ops,
};
