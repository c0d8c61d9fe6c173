/* The mixtures of new documents under LDA: sample with the topics frozen, and average. */
#include <string.h>

#include "model/lda/lda.h"

enum { BURN_IN = 50, SWEEPS = 100, SLICE_DOCS = 128, SLICE_WORDS = 1024 };

/* A worker's rows of scratch and of each chain's memory; twice what it uses, to keep them apart. */
enum { FLOAT_ROWS = 2 * TS_LANES * (1 + TS_CHAIN_ROWS), COUNT_ROWS = 2 * TS_LANES };

struct inference {
    const struct ts_snapshot *snapshot;
    const struct ts_corpus *corpus;
    struct ts_task *task;
    struct ts_gibbs_priors priors;
    struct ts_topic_lists words; /* its table is n_kw, whether or not it is listed */
    uint16_t *assignments;
    float *mixtures; /* at first, n_dk summed over the sweeps after the burn-in */
    float *float_rows;
    int32_t *count_rows;
    size_t slice_docs;
};

struct slice {
    const struct inference *inference;
    size_t next_doc, end_doc;
    struct ts_gibbs_fold_in work;
    struct progress {
        size_t doc;
        unsigned sweeps;
    } progress[TS_LANES];
};

static void recover_word_counts(void *context, size_t slice, unsigned worker)
{
    (void)worker;
    const struct inference *inference = context;
    const struct ts_gibbs_priors *priors = &inference->priors;
    const struct ts_corpus *corpus = inference->corpus;
    size_t end = TS_MIN((slice + 1) * SLICE_WORDS, corpus->n_words);
    for (size_t word = slice * SLICE_WORDS; word < end; word++)
        for (size_t k = 0; corpus->word_tokens[word] > 0 && k < priors->topics; k++)
            inference->words.table[word * priors->stride + k] =
                (int32_t)ts_snapshot_word_count(inference->snapshot, word, k);
}

/* Starts a chain on the next document that has tokens; false if there is none. */
static bool start_chain(struct slice *slice, size_t lane)
{
    const struct inference *inference = slice->inference;
    const struct ts_corpus *corpus = inference->corpus;
    while (slice->next_doc < slice->end_doc && ts_corpus_doc_length(corpus, slice->next_doc) == 0)
        slice->next_doc++;
    if (slice->next_doc == slice->end_doc)
        return false;
    size_t doc = slice->next_doc++;
    slice->progress[lane] = (struct progress){.doc = doc};
    struct ts_gibbs_chain *chain = &slice->work.chains[lane];
    chain->words = corpus->token_words + corpus->doc_starts[doc];
    chain->assignments = inference->assignments + corpus->doc_starts[doc];
    chain->length = ts_corpus_doc_length(corpus, doc);
    chain->random = (struct ts_random){0};
    for (size_t token = 0; token < chain->length; token++)
        chain->random = ts_random_seed(chain->random.state, chain->words[token]);

    memset(chain->counts, 0, inference->priors.stride * sizeof *chain->counts);
    for (size_t token = 0; token < chain->length; token++) {
        chain->assignments[token] = ts_random_below(&chain->random, inference->priors.topics);
        chain->counts[chain->assignments[token]]++;
    }
    return true;
}

/* Returns whether the chain has more sweeps to make. */
static bool end_sweep(struct slice *slice, size_t lane)
{
    const struct ts_snapshot *snapshot = slice->inference->snapshot;
    struct ts_gibbs_chain *chain = &slice->work.chains[lane];
    size_t topics = snapshot->n_topics;
    float *row = slice->inference->mixtures + slice->progress[lane].doc * topics;
    unsigned sweeps = ++slice->progress[lane].sweeps;
    chain->next = 0;
    if (sweeps <= BURN_IN)
        return true;
    if (chain->length < topics)
        for (size_t token = 0; token < chain->length; token++)
            row[chain->assignments[token]]++;
    else
        for (size_t k = 0; k < topics; k++)
            row[k] += (float)chain->counts[k];
    for (size_t k = 0; sweeps == SWEEPS && k < topics; k++)
        row[k] = (float)(((double)row[k] / (SWEEPS - BURN_IN) + snapshot->alpha[k]) /
                         ((double)chain->length + snapshot->alpha_sum));
    return sweeps < SWEEPS;
}

static void run_chains(struct slice *slice)
{
    const struct inference *inference = slice->inference;
    const struct ts_gibbs_kernel *dense = TS_PICK_KERNEL(ts_gibbs_kernel);
    const struct ts_sparse_kernel *sparse = TS_PICK_KERNEL(ts_sparse_kernel);
    struct ts_gibbs_fold_in *work = &slice->work;
    while (work->live < TS_LANES && start_chain(slice, work->live))
        work->live++;

    while (work->live > 0 && !inference->task->cancelled) {
        size_t steps = SIZE_MAX;
        for (size_t lane = 0; lane < work->live; lane++)
            steps = TS_MIN(steps, work->chains[lane].length - work->chains[lane].next);
        if (inference->words.listed)
            sparse->fold_in(work, steps, &inference->words);
        else
            dense->fold_in(work, steps);
        for (size_t lane = work->live; lane-- > 0;)
            if (work->chains[lane].next == work->chains[lane].length && !end_sweep(slice, lane) &&
                !start_chain(slice, lane)) {
                work->chains[lane] = work->chains[--work->live];
                slice->progress[lane] = slice->progress[work->live];
            }
    }
}

static void infer_slice(void *context, size_t number, unsigned worker)
{
    const struct inference *inference = context;
    size_t first = number * inference->slice_docs, stride = inference->priors.stride;
    struct slice slice = {
        .inference = inference,
        .next_doc = first,
        .end_doc = TS_MIN(first + inference->slice_docs, inference->corpus->n_docs),
        .work = {inference->priors, inference->words.table,
                 .scratch = inference->float_rows + (size_t)worker * FLOAT_ROWS * stride},
    };
    for (size_t lane = 0; lane < TS_LANES; lane++)
        slice.work.chains[lane] = (struct ts_gibbs_chain){
            .counts = inference->count_rows + ((size_t)worker * COUNT_ROWS + lane) * stride,
            .memory = slice.work.scratch + (TS_LANES + lane * TS_CHAIN_ROWS) * stride,
        };
    if (ts_task_advance(inference->task, slice.end_doc - first))
        run_chains(&slice);
}

static enum ts_status prepare(struct inference *inference, struct ts_arena *arena)
{
    const struct ts_snapshot *snapshot = inference->snapshot;
    struct ts_task *task = inference->task;
    size_t words = inference->corpus->n_words, stride = ts_padded(snapshot->n_topics);
    size_t row_bytes = stride * sizeof(float);
    float *alpha = ts_arena_alloc(arena, 1, row_bytes);
    float *inverse_totals = ts_arena_alloc(arena, 1, row_bytes);
    inference->priors = (struct ts_gibbs_priors){
        snapshot->n_topics, stride, alpha, (float)snapshot->beta, .inverse_totals = inverse_totals};
    inference->words = (struct ts_topic_lists){
        .listed = ts_lda_choose_fold_in(snapshot),
        .table = ts_arena_alloc(arena, words, row_bytes),
        .rows = words,
        .stride = stride,
    };
    inference->assignments = ts_arena_alloc(arena, inference->corpus->n_tokens, sizeof(uint16_t));
    inference->float_rows = ts_arena_alloc(arena, (size_t)task->threads * FLOAT_ROWS, row_bytes);
    inference->count_rows = ts_arena_alloc(arena, (size_t)task->threads * COUNT_ROWS, row_bytes);
    if (arena->failed)
        return ts_fail_memory(&task->error);

    for (size_t k = 0; k < snapshot->n_topics; k++) {
        alpha[k] = (float)snapshot->alpha[k];
        inverse_totals[k] = (float)(1 / (snapshot->shares[k] * (double)snapshot->train_tokens +
                                         (double)words * snapshot->beta));
    }
    ts_task_for(task, ts_divide_up(words, SLICE_WORDS), recover_word_counts, inference);
    return inference->words.listed ? ts_topic_lists_build(&inference->words, arena, task) : TS_OK;
}

enum ts_status ts_lda_infer(const struct ts_snapshot *snapshot, const struct ts_corpus *corpus,
                            float *mixtures, struct ts_task *task)
{
    struct inference inference = {
        .snapshot = snapshot,
        .corpus = corpus,
        .task = task,
        .mixtures = mixtures,
        .slice_docs = TS_MIN(ts_divide_up(corpus->n_docs + 1, task->threads), SLICE_DOCS),
    };
    struct ts_arena arena = {0};
    enum ts_status status = prepare(&inference, &arena);
    if (status == TS_OK)
        ts_task_for(task, ts_divide_up(corpus->n_docs, inference.slice_docs), infer_slice,
                    &inference);
    ts_arena_clear(&arena);
    return status;
}
