#include "support/examples.h"
#include "support/testing.h"
#include "topicscope/quality.h"
#include "topicscope/ranking.h"

static struct ts_quality measure(const struct ts_snapshot *snapshot,
                                 struct ts_topic_quality *topics, unsigned threads)
{
    struct ts_task task;
    struct ts_quality quality;
    ts_task_init(&task, threads);
    assert_ok(ts_quality_measure(snapshot, &quality, topics, &task), &task);
    ts_task_destroy(&task);
    return quality;
}

/* Of four documents with words, three hold a, two hold b and one holds both. */
static void test_two_words_worked_out(void **state)
{
    (void)state;
    struct ts_snapshot *snapshot = snapshot_of_assignments("a:1 b:1\na:1 a:1\n\na:1\nb:1\n", 1);
    struct ts_quality quality = measure(snapshot, NULL, 1);
    assert_near(quality.mean.coherence, log(0.25 / (0.75 * 0.5)) / -log(0.25), 1e-9);
    assert_near(quality.mean.umass, log(1.0 / 3), 1e-9);
    assert_near(quality.mean.exclusivity, 1, 1e-9);
    assert_near(quality.diversity, 1, 0);
    ts_snapshot_release(snapshot);
}

static void test_twin_topics_share_everything(void **state)
{
    (void)state;
    struct ts_snapshot *snapshot = snapshot_of_assignments("a:1 b:1 a:2 b:2\nc:1 c:2\n", 2);
    struct ts_quality quality = measure(snapshot, NULL, 1);
    assert_near(quality.mean.exclusivity, 0.5, 1e-9);
    assert_near(quality.diversity, 0.5, 0);
    ts_snapshot_release(snapshot);
}

static double share_holding(const struct ts_corpus *corpus, uint32_t first, uint32_t second)
{
    double docs = 0;
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        bool has_first = false, has_second = false;
        for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++) {
            has_first |= corpus->token_words[token] == first;
            has_second |= corpus->token_words[token] == second;
        }
        docs += has_first && has_second;
    }
    return docs / corpus->n_docs;
}

static double plain_npmi(const struct ts_snapshot *snapshot, size_t topic)
{
    struct ts_ranked top[TS_COHERENCE_WORDS];
    size_t count = ts_top_words(snapshot, topic, TS_BY_WEIGHT, TS_POSITIVE, top, TS_COUNT(top));
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++) {
            uint32_t one = top[i].index, other = top[j].index;
            double both = share_holding(snapshot->corpus, one, other) + 1e-12;
            sum -= log(both / share_holding(snapshot->corpus, one, one) /
                       share_holding(snapshot->corpus, other, other)) /
                   log(both);
        }
    return 2 * sum / (double)(count * (count - 1));
}

static void test_many_documents_at_any_thread_count(void **state)
{
    (void)state;
    for (size_t algo = 0; ts_algos[algo]; algo++) {
        struct ts_snapshot *snapshot =
            snapshot_trained(corpus_of_subjects(3, 30, 4500, 8), ts_algos[algo]->name, 3);
        struct ts_topic_quality alone[3], together[3];
        measure(snapshot, alone, 1);
        measure(snapshot, together, 5);
        assert_memory_equal(alone, together, sizeof alone);
        assert_near(alone[2].coherence, plain_npmi(snapshot, 2), 1e-9);
        ts_snapshot_release(snapshot);
    }
}

static void test_without_documents(void **state)
{
    (void)state;
    struct ts_snapshot *toy = snapshot_toy();
    ((struct ts_corpus *)toy->corpus)->n_docs = 0;
    struct ts_quality quality = measure(toy, NULL, 2);
    assert_true(isnan(quality.mean.coherence) && isnan(quality.mean.umass));
    assert_near(quality.mean.exclusivity, 1.0 / 3, 1e-6);
    ts_snapshot_release(toy);
}

/* The curves have a point every ten iterations. */
static struct ts_trend trend_of(const double *heldout, const double *training, size_t count,
                                unsigned warmup)
{
    struct ts_trace_row rows[8] = {0};
    for (size_t i = 0; i < count; i++)
        rows[i] = (struct ts_trace_row){
            10 * i, {.heldout_perplexity = heldout ? heldout[i] : NAN, .perplexity = training[i]}};
    return ts_trend_of(
        &(struct ts_snapshot){.trace = rows, .trace_count = count, .warmup = warmup});
}

static void test_trends(void **state)
{
    (void)state;
    const double falling[] = {900, 800, 720, 719}, rising[] = {900, 800, 850, 900};
    assert_int_equal(trend_of(NULL, falling, 0, 0).state, TS_TREND_UNKNOWN);
    assert_int_equal(trend_of(NULL, falling, 1, 0).state, TS_TREND_UNKNOWN);
    struct ts_trend trend = trend_of(NULL, falling, 3, 0);
    assert_int_equal(trend.state, TS_TREND_IMPROVING);
    assert_string_equal(trend.measure, "perplexity");
    assert_near(trend.change, -0.1, 1e-12);
    assert_int_equal(trend.iterations, 10);
    assert_int_equal(trend_of(falling, falling, 4, 0).state, TS_TREND_LEVEL);
    assert_int_equal(trend_of(falling, falling, 4, 25).state, TS_TREND_UNKNOWN);
    trend = trend_of(rising, falling, 4, 0);
    assert_int_equal(trend.state, TS_TREND_PAST_BEST);
    assert_int_equal(trend.best_iteration, 10);
    /* Both curves rise when a common word is dropped, which is not overfitting. */
    assert_int_equal(trend_of(rising, rising, 4, 0).state, TS_TREND_UNKNOWN);
}

static void test_a_wobble_is_no_trend(void **state)
{
    (void)state;
    enum { ROWS = 200 };
    struct ts_trace_row rows[ROWS];
    for (size_t i = 0; i < ROWS; i++)
        rows[i] = (struct ts_trace_row){
            i,
            {.heldout_perplexity = 330 + 10.0 * (double)(i % 3), .perplexity = 500.0 - (double)i}};
    struct ts_snapshot snapshot = {.trace = rows};
    for (snapshot.trace_count = ROWS - 2; snapshot.trace_count <= ROWS; snapshot.trace_count++)
        assert_int_equal(ts_trend_of(&snapshot).state, TS_TREND_LEVEL);
    for (size_t i = 0; i < ROWS; i++)
        rows[i].scores.heldout_perplexity += 2.0 * (double)i;
    snapshot.trace_count = ROWS;
    assert_int_equal(ts_trend_of(&snapshot).state, TS_TREND_PAST_BEST);
}

static void assert_obstacle(const struct ts_snapshot *first, struct ts_snapshot *second,
                            const char *expected)
{
    const char *obstacle = ts_perplexity_obstacle(first, second);
    assert_contains(obstacle ? obstacle : "none", expected);
    ts_snapshot_release(second);
}

static void test_which_perplexities_compare(void **state)
{
    (void)state;
    struct ts_snapshot *first = snapshot_trained(corpus_of_lines("a b\nb c\n"), "lda", 2);
    assert_obstacle(first, snapshot_trained(corpus_of_lines("a b\nb c\n"), "plsa", 1), "none");
    assert_obstacle(first, snapshot_trained(corpus_of_lines("a b\nb c\n"), "lsa", 1), "LSA");
    assert_obstacle(first, snapshot_trained(corpus_of_lines("a b\nb d\n"), "lda", 2), "vocabular");
    assert_obstacle(first, snapshot_trained(corpus_of_lines("a b b\nc\n"), "lda", 2), "documents");
    struct ts_snapshot *split = snapshot_trained(corpus_of_lines("a b\nb c\n"), "lda", 2);
    split->params.holdout = 0.2;
    assert_obstacle(first, split, "held-out");
    ts_snapshot_release(first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_two_words_worked_out),
        cmocka_unit_test(test_twin_topics_share_everything),
        cmocka_unit_test(test_many_documents_at_any_thread_count),
        cmocka_unit_test(test_without_documents),
        cmocka_unit_test(test_trends),
        cmocka_unit_test(test_a_wobble_is_no_trend),
        cmocka_unit_test(test_which_perplexities_compare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
