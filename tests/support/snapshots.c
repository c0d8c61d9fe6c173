#include "support/snapshots.h"

#include "support/corpora.h"
#include "support/testing.h"

struct ts_snapshot *snapshot_after(const struct ts_corpus *corpus, const struct ts_params *params,
                                   const struct ts_snapshot *from, unsigned steps)
{
    struct ts_task task;
    ts_task_init(&task, 1);
    struct ts_model *model;
    assert_ok(ts_model_create(&model, corpus, params, from, &task), &task);
    for (; steps > 0 && !ts_model_finished(model); steps--)
        assert_ok(ts_model_step(model, &task), &task);
    struct ts_snapshot *snapshot;
    assert_ok(ts_model_snapshot(model, TS_EXACT, &snapshot, &task), &task);
    ts_model_destroy(model);
    ts_task_destroy(&task);
    return snapshot;
}

void assert_same_snapshot(const struct ts_snapshot *a, const struct ts_snapshot *b)
{
    const struct ts_corpus *corpus = a->corpus;
    assert_int_equal(a->iteration, b->iteration);
    assert_int_equal(a->n_topics, b->n_topics);
    assert_memory_equal(a->word_topic, b->word_topic,
                        corpus->n_words * a->n_topics * sizeof(float));
    assert_memory_equal(a->doc_topic, b->doc_topic, corpus->n_docs * a->n_topics * sizeof(float));
    assert_memory_equal(a->shares, b->shares, a->n_topics * sizeof(double));
    assert_memory_equal(&a->scores, &b->scores, sizeof a->scores);
    if (a->assignments) {
        assert_memory_equal(a->assignments, b->assignments, corpus->n_tokens * sizeof(uint16_t));
        assert_memory_equal(a->alpha, b->alpha, a->n_topics * sizeof(double));
    }
    assert_int_equal(a->trace_count, b->trace_count);
    for (size_t row = 0; row < a->trace_count; row++) {
        assert_int_equal(a->trace[row].iteration, b->trace[row].iteration);
        assert_memory_equal(&a->trace[row].scores, &b->trace[row].scores, sizeof a->scores);
    }
}

float *infer_lines(const struct ts_snapshot *snapshot, const char *lines, unsigned threads)
{
    struct ts_task task;
    ts_task_init(&task, threads);
    struct ts_corpus *corpus = corpus_applied(snapshot->corpus, lines);
    float *mixtures = ts_alloc(corpus->n_docs * snapshot->n_topics, sizeof *mixtures);
    require(mixtures, "out of memory");
    assert_ok(ts_infer(snapshot, corpus, mixtures, &task), &task);
    ts_corpus_release(corpus);
    ts_task_destroy(&task);
    return mixtures;
}

size_t topic_of_word(const struct ts_snapshot *snapshot, const char *word)
{
    const float *phi =
        snapshot->word_topic + word_number(snapshot->corpus, word) * snapshot->n_topics;
    size_t best = 0;
    for (size_t k = 1; k < snapshot->n_topics; k++)
        if (phi[k] > phi[best])
            best = k;
    return best;
}

double total_likelihood(const struct ts_corpus *corpus, const struct ts_params *params)
{
    struct ts_snapshot *snapshot = train_with(corpus, params, 1);
    double total = snapshot->scores.log_likelihood * (double)snapshot->train_tokens;
    ts_snapshot_release(snapshot);
    return total;
}
