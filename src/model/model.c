/* What training has in common whatever the algorithm: the split, the loop and the trace. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "corpus/split.h"
#include "model/algo.h"
#include "model/carry.h"
#include "model/scorer.h"

#define DEFAULT_HOLDOUT 0.05

enum { MOST_GUESSED_TOPICS = 64 };

struct ts_model {
    struct ts_training training;
    struct ts_split split;
    struct ts_scorer scorer;
    const struct ts_algo_ops *ops;
    void *state;
    struct ts_trace_row *trace;
    size_t trace_count, trace_capacity;
};

/* Depends on the model and its iteration alone, so that watching never changes the trace. */
static bool is_traced(const struct ts_training *training)
{
    enum { CHEAP_TOKENS = 30000, USUAL_INTERVAL = 10, MOST_ROWS = 1000 };
    const struct ts_corpus *corpus = training->corpus;
    unsigned iteration = training->iteration;
    if (!training->params.algo->probabilistic || training->converged)
        return true;
    /* A row costs a pass over the tables, which for many topics is as much as an iteration. */
    size_t cells_a_token =
        (corpus->n_docs + corpus->n_words) * training->params.topics / corpus->n_tokens;
    unsigned interval = USUAL_INTERVAL;
    if (corpus->n_tokens < CHEAP_TOKENS)
        interval = iteration < 100 ? 1 : 2;
    else if (cells_a_token >= 8 && iteration > USUAL_INTERVAL)
        interval = 2 * USUAL_INTERVAL;
    else if (cells_a_token < 2 && iteration < 50)
        interval = iteration < 5 ? 1 : 5;
    while (iteration / interval > MOST_ROWS)
        interval *= 10;
    return iteration % interval == 0;
}

static enum ts_status add_trace_row(struct ts_model *model, struct ts_task *task)
{
    if (!ts_reserve(&model->trace, &model->trace_capacity, model->trace_count + 1,
                    sizeof *model->trace))
        return ts_fail_memory(&task->error);
    struct ts_trace_row *row = &model->trace[model->trace_count];
    *row = (struct ts_trace_row){model->training.iteration, ts_no_scores};
    enum ts_status status = model->ops->score(model->state, TS_QUICK, &row->scores, task);
    model->trace_count += status == TS_OK;
    return status;
}

static enum ts_status begin_trace(struct ts_model *model, const struct ts_snapshot *from,
                                  struct ts_task *task)
{
    if (!from || model->training.iteration == 0 || from->trace_count == 0)
        return add_trace_row(model, task);
    if (!ts_reserve(&model->trace, &model->trace_capacity, from->trace_count, sizeof *from->trace))
        return ts_fail_memory(&task->error);
    memcpy(model->trace, from->trace, from->trace_count * sizeof *from->trace);
    model->trace_count = from->trace_count;
    return TS_OK;
}

static struct ts_params resolve(struct ts_params params, const struct ts_corpus *corpus)
{
    bool small = corpus->n_tokens < TS_SMALL_CORPUS;
    if (params.iterations == 0)
        params.iterations = params.algo->default_iterations;
    if (!params.algo->probabilistic)
        params.holdout = 0;
    if (params.holdout == TS_HOLDOUT_AUTO)
        params.holdout = small ? 0 : DEFAULT_HOLDOUT;
    /* A sampler with fixed priors is the textbook's, and one with many topics gains nothing. */
    bool plain =
        params.algo->samples && (params.fixed_priors || params.topics > MOST_GUESSED_TOPICS);
    if (params.init == TS_INIT_AUTO)
        params.init = small || plain ? TS_INIT_RANDOM : TS_INIT_SVD;
    return params;
}

static enum ts_status check_request(const struct ts_corpus *corpus, const struct ts_params *params,
                                    const struct ts_snapshot *from, struct ts_error *error)
{
    if (ts_params_check(params, error) != TS_OK)
        return error->status;
    if (corpus->n_tokens == 0 || corpus->n_docs == 0)
        return ts_fail(error, TS_MISUSE, "there are no documents to train on; give the corpus");
    if (from && (from->params.algo != params->algo || from->params.topics != params->topics))
        return ts_fail(error, TS_MISUSE,
                       "a model goes on with its own algorithm and number of topics; "
                       "to change them, train on the corpus again");
    return TS_OK;
}

static enum ts_status start(struct ts_model *model, const struct ts_snapshot *from,
                            struct ts_task *task)
{
    struct ts_training *training = &model->training;
    ts_task_begin(task, "preparing", 0);
    enum ts_status status =
        ts_split_create(&model->split, training->corpus, training->params.holdout, &task->error);
    if (status == TS_OK && training->params.algo->probabilistic) {
        status = ts_scorer_create(&model->scorer, training->corpus, &model->split, task);
        training->scorer = &model->scorer;
    }

    struct ts_snapshot *carried = NULL;
    if (status == TS_OK && from && from->corpus != training->corpus)
        status = ts_snapshot_carry(&carried, from, training->corpus, &task->error);
    const struct ts_snapshot *origin = carried ? carried : from;
    if (origin) {
        training->iteration = origin->iteration;
        training->converged =
            origin->converged && origin->params.tolerance == training->params.tolerance;
    }
    if (status == TS_OK)
        status = model->ops->create(&model->state, training, origin, task);
    ts_snapshot_release(carried);
    return status == TS_OK ? begin_trace(model, from, task) : status;
}

enum ts_status ts_model_create(struct ts_model **model, const struct ts_corpus *corpus,
                               const struct ts_params *params, const struct ts_snapshot *from,
                               struct ts_task *task)
{
    *model = NULL;
    enum ts_status status = check_request(corpus, params, from, &task->error);
    if (status != TS_OK)
        return status;
    struct ts_model *created = ts_alloc(1, sizeof *created);
    if (!created)
        return ts_fail_memory(&task->error);
    created->ops = params->algo->ops;
    created->training = (struct ts_training){
        .corpus = ts_corpus_retain(corpus),
        .params = resolve(*params, corpus),
        .split = &created->split,
    };

    status = start(created, from, task);
    if (status == TS_OK)
        *model = created;
    else
        ts_model_destroy(created);
    return status;
}

void ts_model_destroy(struct ts_model *model)
{
    if (!model)
        return;
    model->ops->destroy(model->state);
    ts_scorer_clear(&model->scorer);
    ts_split_clear(&model->split);
    ts_corpus_release(model->training.corpus);
    free(model->trace);
    free(model);
}

enum ts_status ts_model_step(struct ts_model *model, struct ts_task *task)
{
    enum ts_status status = model->ops->step(model->state, task);
    if (status != TS_OK)
        return status;
    model->training.iteration++;
    return is_traced(&model->training) ? add_trace_row(model, task) : TS_OK;
}

unsigned ts_model_iteration(const struct ts_model *model)
{
    return model->training.iteration;
}

const struct ts_params *ts_model_params(const struct ts_model *model)
{
    return &model->training.params;
}

bool ts_model_finished(const struct ts_model *model)
{
    const struct ts_training *training = &model->training;
    return training->converged || training->iteration >= training->params.iterations;
}

void ts_model_extend(struct ts_model *model, unsigned more)
{
    struct ts_training *training = &model->training;
    uint64_t total = (uint64_t)training->params.iterations + more;
    training->params.iterations = TS_MIN(total, TS_MAX_ITERATIONS);
    /* EM always has a little further to go; a converged decomposition does not. */
    if (training->params.algo->probabilistic)
        training->converged = false;
}

static enum ts_status fill_snapshot(struct ts_model *model, enum ts_scoring scoring,
                                    struct ts_snapshot *snapshot, struct ts_task *task)
{
    const struct ts_training *training = &model->training;
    snapshot->iteration = training->iteration;
    snapshot->converged = training->converged;
    snapshot->train_tokens = model->split.train_tokens;
    memcpy(snapshot->doc_lengths, model->split.doc_lengths,
           training->corpus->n_docs * sizeof *snapshot->doc_lengths);
    if (training->scorer)
        snapshot->unigram_perplexity = training->scorer->unigram_perplexity;

    snapshot->trace = ts_alloc(model->trace_count, sizeof *model->trace);
    if (!snapshot->trace)
        return ts_fail_memory(&task->error);
    memcpy(snapshot->trace, model->trace, model->trace_count * sizeof *model->trace);
    snapshot->trace_count = model->trace_count;

    enum ts_status status = TS_OK;
    if (scoring == TS_EXACT)
        status = model->ops->score(model->state, TS_EXACT, &snapshot->scores, task);
    else
        snapshot->scores = model->trace[model->trace_count - 1].scores;
    return status == TS_OK ? model->ops->snapshot(model->state, snapshot, task) : status;
}

enum ts_status ts_model_snapshot(struct ts_model *model, enum ts_scoring scoring,
                                 struct ts_snapshot **snapshot, struct ts_task *task)
{
    *snapshot = ts_snapshot_create(model->training.corpus, &model->training.params);
    if (!*snapshot)
        return ts_fail_memory(&task->error);
    enum ts_status status = fill_snapshot(model, scoring, *snapshot, task);
    if (status != TS_OK) {
        ts_snapshot_release(*snapshot);
        *snapshot = NULL;
    }
    return status;
}

enum ts_status ts_train(struct ts_snapshot **snapshot, const struct ts_corpus *corpus,
                        const struct ts_params *params, struct ts_task *task)
{
    *snapshot = NULL;
    struct ts_model *model;
    enum ts_status status = ts_model_create(&model, corpus, params, NULL, task);
    if (status != TS_OK)
        return status;
    /* A decomposition ends when it has converged, long before its limit. */
    unsigned planned = params->algo->probabilistic ? ts_model_params(model)->iterations : 0;
    ts_task_begin(task, "training", planned);
    while (status == TS_OK && !ts_model_finished(model))
        status = ts_task_advance(task, 1) ? ts_model_step(model, task) : ts_task_check(task);
    if (status == TS_OK)
        status = ts_model_snapshot(model, TS_EXACT, snapshot, task);
    ts_model_destroy(model);
    return status;
}

enum ts_status ts_infer(const struct ts_snapshot *snapshot, const struct ts_corpus *corpus,
                        float *mixtures, struct ts_task *task)
{
    if (corpus->n_words != snapshot->corpus->n_words)
        return ts_fail(&task->error, TS_MISUSE, "the documents are not in the model's vocabulary");
    memset(mixtures, 0, corpus->n_docs * snapshot->n_topics * sizeof *mixtures);
    ts_task_begin(task, "inferring", corpus->n_docs);
    enum ts_status status = snapshot->params.algo->ops->infer(snapshot, corpus, mixtures, task);
    return status == TS_OK ? ts_task_check(task) : status;
}
