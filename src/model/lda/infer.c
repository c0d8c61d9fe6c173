/* The mixtures of new documents under LDA: sample with the topics frozen, and average. */
#include "base/lanes.h"
#include "model/lda/lda.h"

enum { BURN_IN = 50, SWEEPS = 100, SLICE_DOCS = 128, SLICE_WORDS = 1024 };

struct inference {
    const struct ts_snapshot *snapshot;
    struct ts_task *task;
    struct ts_gibbs_fold_in work; /* with the scratch space of every worker */
    int32_t *word_counts;
    size_t slice_docs;
};

static void recover_word_counts(void *context, size_t slice, unsigned worker)
{
    (void)worker;
    const struct inference *inference = context;
    const struct ts_gibbs_priors *priors = &inference->work.priors;
    const struct ts_corpus *corpus = inference->work.corpus;
    size_t end = TS_MIN((slice + 1) * SLICE_WORDS, corpus->n_words);
    for (size_t word = slice * SLICE_WORDS; word < end; word++)
        for (size_t k = 0; corpus->word_tokens[word] > 0 && k < priors->topics; k++)
            inference->word_counts[word * priors->stride + k] =
                (int32_t)ts_snapshot_word_count(inference->snapshot, word, k);
}

static void infer_slice(void *context, size_t slice, unsigned worker)
{
    const struct inference *inference = context;
    const struct ts_snapshot *snapshot = inference->snapshot;
    struct ts_gibbs_fold_in work = inference->work;
    size_t first = slice * inference->slice_docs;
    size_t end = TS_MIN(first + inference->slice_docs, work.corpus->n_docs);
    if (!ts_task_advance(inference->task, end - first))
        return;
    work.scratch += worker * 2 * TS_LANES * work.priors.stride;
    work.doc_counts += worker * 2 * TS_LANES * work.priors.stride;
    TS_PICK_KERNEL(ts_gibbs_kernel)->fold_in(&work, first, end);

    for (size_t doc = first; doc < end; doc++) {
        double length = (double)ts_corpus_doc_length(work.corpus, doc);
        float *row = work.count_sums + doc * snapshot->n_topics;
        for (size_t k = 0; length > 0 && k < snapshot->n_topics; k++)
            row[k] = (float)(((double)row[k] / (SWEEPS - BURN_IN) + snapshot->alpha[k]) /
                             (length + snapshot->alpha_sum));
    }
}

enum ts_status ts_lda_infer(const struct ts_snapshot *snapshot, const struct ts_corpus *corpus,
                            float *mixtures, struct ts_task *task)
{
    size_t stride = ts_padded(snapshot->n_topics);
    /* Twice what each worker uses, so that no two write to neighbouring cache lines. */
    size_t scratch_cells = (size_t)task->threads * 2 * TS_LANES * stride;
    struct ts_arena arena = {0};
    float *alpha = ts_arena_alloc(&arena, stride, sizeof *alpha);
    float *inverse_totals = ts_arena_alloc(&arena, stride, sizeof *inverse_totals);
    int32_t *word_counts = ts_arena_alloc(&arena, corpus->n_words, stride * sizeof *word_counts);
    struct inference inference = {.snapshot = snapshot, .task = task, .word_counts = word_counts};
    inference.work = (struct ts_gibbs_fold_in){
        .priors = {snapshot->n_topics, stride, alpha, (float)snapshot->params.beta,
                   .inverse_totals = inverse_totals},
        .word_counts = word_counts,
        .corpus = corpus,
        .burn_in = BURN_IN,
        .sweeps = SWEEPS,
        .count_sums = mixtures,
    };
    inference.work.assignments = ts_arena_alloc(&arena, corpus->n_tokens, sizeof(uint16_t));
    inference.work.scratch = ts_arena_alloc(&arena, scratch_cells, sizeof(float));
    inference.work.doc_counts = ts_arena_alloc(&arena, scratch_cells, sizeof(int32_t));

    bool failed = arena.failed;
    if (!failed) {
        double beta_sum = (double)corpus->n_words * snapshot->params.beta;
        for (size_t k = 0; k < snapshot->n_topics; k++) {
            alpha[k] = (float)snapshot->alpha[k];
            inverse_totals[k] =
                (float)(1 / (snapshot->shares[k] * (double)snapshot->train_tokens + beta_sum));
        }
        ts_task_for(task, ts_divide_up(corpus->n_words, SLICE_WORDS), recover_word_counts,
                    &inference);
        inference.slice_docs = TS_MIN(ts_divide_up(corpus->n_docs + 1, task->threads), SLICE_DOCS);
        ts_task_for(task, ts_divide_up(corpus->n_docs, inference.slice_docs), infer_slice,
                    &inference);
    }
    ts_arena_clear(&arena);
    return failed ? ts_fail_memory(&task->error) : TS_OK;
}
