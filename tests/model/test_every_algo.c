/* What every algorithm in the table promises. */
#include "base/buffer.h"
#include "base/random.h"
#include "corpus/split.h"
#include "support/corpora.h"
#include "support/snapshots.h"
#include "support/testing.h"

/* Between them: one block, the dense grid with short and long rows, and both sparse grids. */
static const struct shape {
    unsigned docs, doc_length, topics;
} SHAPES[] = {{40, 30, 3}, {900, 40, 20}, {900, 40, 37}, {3000, 12, 230}, {900, 40, 230}};

static void for_each_case(void (*check)(const struct ts_corpus *, struct ts_params))
{
    for (const struct shape *shape = SHAPES; shape < SHAPES + TS_COUNT(SHAPES); shape++) {
        struct ts_corpus *corpus = corpus_of_subjects(5, 60, shape->docs, shape->doc_length);
        for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
            struct ts_params params = params_for((*algo)->name, shape->topics);
            params.iterations = (*algo)->probabilistic ? 22 : 0;
            params.holdout = 0.05;
            if ((*algo)->samples || shape->topics < 100)
                check(corpus, params);
        }
        ts_corpus_release(corpus);
    }
}

static void expect_again(const struct ts_snapshot *expected, struct ts_snapshot *again)
{
    assert_same_snapshot(expected, again);
    ts_snapshot_release(again);
}

static void check_repeatable(const struct ts_corpus *corpus, struct ts_params params)
{
    struct ts_snapshot *expected = train_with(corpus, &params, 1);
    expect_again(expected, train_with(corpus, &params, 2));
    expect_again(expected, train_with(corpus, &params, 5));

    setenv("TOPICSCOPE_ISA", "baseline", 1);
    expect_again(expected, train_with(corpus, &params, 2));
    unsetenv("TOPICSCOPE_ISA");

    for (unsigned interrupted = 3; interrupted < 20; interrupted += 14) {
        struct ts_snapshot *part = snapshot_after(corpus, &params, NULL, interrupted);
        expect_again(part, snapshot_after(corpus, &params, part, 0));
        expect_again(expected, snapshot_after(corpus, &params, part, TS_MAX_ITERATIONS));
        ts_snapshot_release(part);
    }
    ts_snapshot_release(expected);
}

static void threads_processors_and_interruptions_change_nothing(void **state)
{
    (void)state;
    for_each_case(check_repeatable);
}

static void check_perplexity(const struct ts_corpus *corpus, struct ts_params params)
{
    if (!params.algo->probabilistic)
        return;
    struct ts_snapshot *snapshot = train_with(corpus, &params, 1);
    struct ts_split split;
    struct ts_error error;
    assert_int_equal(ts_split_create(&split, corpus, params.holdout, &error), TS_OK);
    double trained = 0, heldout = 0, unigram = 0;
    for (size_t doc = 0; doc < corpus->n_docs; doc++)
        for (size_t i = corpus->doc_starts[doc]; i < corpus->doc_starts[doc + 1]; i++) {
            size_t word = corpus->token_words[i];
            double p = 0, frequency = split.word_tokens[word] / (double)split.train_tokens;
            for (size_t k = 0; k < params.topics; k++)
                p += (double)snapshot->doc_topic[doc * params.topics + k] *
                     snapshot->word_topic[word * params.topics + k];
            trained += split.hidden[i] ? 0 : log(p);
            heldout +=
                split.hidden[i] ? log(params.algo->samples ? p : 0.999 * p + 0.001 * frequency) : 0;
            unigram += split.hidden[i] ? log(frequency) : 0;
        }
    double hidden = (double)(corpus->n_tokens - split.train_tokens);
    assert_near(snapshot->scores.log_likelihood, trained / (double)split.train_tokens, 1e-6);
    assert_near(log(snapshot->scores.perplexity), -trained / (double)split.train_tokens, 1e-6);
    assert_near(log(snapshot->scores.heldout_perplexity), -heldout / hidden, 1e-6);
    assert_near(log(snapshot->unigram_perplexity), -unigram / hidden, 1e-9);
    ts_split_clear(&split);
    ts_snapshot_release(snapshot);
}

static void perplexity_is_the_plain_sum_over_tokens(void **state)
{
    (void)state;
    for_each_case(check_perplexity);
    /* Large enough that the trace uses a sample, which the final figure must not. */
    struct ts_corpus *corpus = corpus_of_subjects(5, 60, 1500, 100);
    struct ts_params params = params_for("lda", 5);
    params.iterations = 5;
    params.holdout = 0.05;
    check_perplexity(corpus, params);
    ts_corpus_release(corpus);
}

static void check_sound(const struct ts_snapshot *snapshot)
{
    const struct ts_corpus *corpus = snapshot->corpus;
    bool probabilistic = snapshot->params.algo->probabilistic;
    size_t topics = snapshot->n_topics;
    for (size_t k = 0; k < topics; k++) {
        double sum = 0;
        for (size_t word = 0; word < corpus->n_words; word++)
            sum += pow(snapshot->word_topic[word * topics + k], probabilistic ? 1 : 2);
        assert_near(sum, 1, 1e-4);
    }
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        double sum = 0;
        for (size_t k = 0; k < topics; k++)
            sum += snapshot->doc_topic[doc * topics + k];
        assert_true(isfinite(sum));
        if (probabilistic || ts_corpus_doc_length(corpus, doc) == 0)
            assert_near(sum, ts_corpus_doc_length(corpus, doc) > 0, 1e-5);
    }
    assert_int_equal(isfinite(snapshot->scores.perplexity) != 0, probabilistic);
    assert_false(isinf(snapshot->scores.heldout_perplexity));
}

#define PICK(random, ...)                                                                          \
    ((const double[]){__VA_ARGS__})[ts_random_below(random, TS_COUNT(((double[]){__VA_ARGS__})))]

static void no_combination_of_options_gives_nan(void **state)
{
    (void)state;
    static const char *const texts[] = {"a", "a b c a\n", "a a\n\na a\n", "a b\nc d\n\ne f f f\n",
                                        "a b c d e\nb c d\na e e e\nf\ng g h\n"};
    struct ts_random random = ts_random_seed(3, 0);
    size_t algos = 1;
    while (ts_algos[algos])
        algos++;
    for (int trial = 0; trial < 900; trial++) {
        struct ts_corpus *corpus = corpus_of_lines(texts[trial % TS_COUNT(texts)]);
        struct ts_params params =
            params_for(ts_algos[trial % algos]->name, PICK(&random, 1, 2, 9, 40));
        params.seed = trial;
        params.iterations = params.algo->probabilistic ? PICK(&random, 1, 25) : 0;
        params.holdout = PICK(&random, 0, 0.5);
        params.alpha = PICK(&random, 1e-9, 0.1, 1e6);
        params.beta = PICK(&random, 1e-9, 0.01, 1e6);
        params.fixed_priors = PICK(&random, 0, 1) > 0;
        params.learn_beta = !params.fixed_priors && PICK(&random, 0, 1) > 0;
        params.init = (enum ts_init)PICK(&random, TS_INIT_SVD, TS_INIT_RANDOM);
        params.temper = PICK(&random, 0.01, 0.9, 1);
        params.tolerance = PICK(&random, 0, 1e-5, 1);
        params.weighting = (enum ts_weighting)PICK(&random, 0, 1, 2);
        struct ts_snapshot *snapshot = train_with(corpus, &params, 1);
        check_sound(snapshot);
        ts_snapshot_release(snapshot);
        ts_corpus_release(corpus);
    }
}

static void inference_finds_the_subject_whatever_the_neighbours(void **state)
{
    (void)state;
    enum { TOPICS = 3, REPEATS = 300 };
    const char *text = "s1w0 s1w1 s1w0 s1w2 s1w3 s1w0 s1w5 s1w1 s1w0 s2w0 s2w1 s2w0\n";
    struct ts_buffer many = {0};
    for (int i = 0; i < REPEATS; i++)
        ts_buffer_printf(&many, "%.*s\nunknown\n%s", 5 * (i % 7 + 1), text, text);
    struct ts_corpus *corpus = corpus_of_subjects(TOPICS, 30, 200, 60);
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
        struct ts_params params = params_for((*algo)->name, TOPICS);
        struct ts_snapshot *snapshot = train_with(corpus, &params, 1);
        float *alone = infer_lines(snapshot, text, 1);
        float *together = infer_lines(snapshot, ts_buffer_text(&many), 3);
        for (size_t i = 0; i < REPEATS; i++) {
            assert_memory_equal(together + (3 * i + 1) * TOPICS, (float[TOPICS]){0},
                                sizeof(float[TOPICS]));
            assert_memory_equal(together + (3 * i + 2) * TOPICS, alone, sizeof(float[TOPICS]));
        }
        if ((*algo)->probabilistic) {
            assert_near(alone[topic_of_word(snapshot, "s1w0")], 0.75, 0.04);
            assert_near(alone[topic_of_word(snapshot, "s2w0")], 0.25, 0.04);
        }
        free(alone);
        free(together);
        ts_snapshot_release(snapshot);
    }
    ts_buffer_clear(&many);
    ts_corpus_release(corpus);
}

static void topics_keep_their_numbers_when_a_word_is_dropped_and_restored(void **state)
{
    (void)state;
    const char *const words[] = {"s0w1", "s1w1", "s2w1", "s3w1"};
    struct ts_corpus *corpus = corpus_of_subjects(4, 30, 200, 60);
    struct ts_corpus *cleaned = corpus_without(corpus, "s2w0");
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
        if (!(*algo)->probabilistic)
            continue;
        struct ts_params params = params_for((*algo)->name, 4);
        params.iterations = TS_MAX((*algo)->default_iterations, 300);
        params.holdout = 0.05;
        struct ts_snapshot *first = snapshot_after(corpus, &params, NULL, 250);
        struct ts_snapshot *dropped = snapshot_after(cleaned, &params, first, 0);
        struct ts_snapshot *restored = snapshot_after(corpus, &params, dropped, 10);
        check_sound(dropped);
        check_sound(restored);
        assert_int_equal(dropped->iteration, first->iteration);
        for (size_t i = 0; i < TS_COUNT(words); i++) {
            assert_int_equal(topic_of_word(dropped, words[i]), topic_of_word(first, words[i]));
            assert_int_equal(topic_of_word(restored, words[i]), topic_of_word(first, words[i]));
        }
        assert_int_equal(topic_of_word(restored, "s2w0"), topic_of_word(first, "s2w0"));
        ts_snapshot_release(first);
        ts_snapshot_release(dropped);
        ts_snapshot_release(restored);
    }
    ts_corpus_release(cleaned);
    ts_corpus_release(corpus);
}

static void the_split_spares_last_tokens_and_ignores_dropped_words(void **state)
{
    (void)state;
    struct ts_error error;
    struct ts_split whole, part;
    struct ts_corpus *corpus = corpus_of_subjects(2, 2000, 3000, 2);
    assert_int_equal(ts_split_create(&whole, corpus, 0.5, &error), TS_OK);
    for (size_t doc = 0; doc < corpus->n_docs; doc++)
        assert_true(whole.doc_lengths[doc] > 0);
    for (size_t word = 0; word < corpus->n_words; word++)
        assert_true(whole.word_tokens[word] > 0);
    ts_split_clear(&whole);
    ts_corpus_release(corpus);

    corpus = corpus_of_subjects(2, 20, 200, 100);
    struct ts_corpus *cleaned = corpus_without(corpus, "s0w0");
    assert_int_equal(ts_split_create(&whole, corpus, 0.05, &error), TS_OK);
    assert_int_equal(ts_split_create(&part, cleaned, 0.05, &error), TS_OK);
    assert_near(whole.train_tokens, 19000, 100);
    for (size_t token = 0, kept = 0; token < corpus->n_tokens; token++)
        if (corpus->token_words[token] != word_number(corpus, "s0w0"))
            assert_int_equal(part.hidden[kept++], whole.hidden[token]);
    ts_split_clear(&whole);
    ts_split_clear(&part);
    ts_corpus_release(cleaned);
    ts_corpus_release(corpus);
}

static void a_lone_topic_has_all_of_every_document(void **state)
{
    (void)state;
    enum { DOCS = 120 };
    struct ts_buffer line = {0}, text = {0};
    for (int doc = 0; doc < DOCS; doc++) {
        ts_buffer_printf(&line, "w%d ", doc % 7);
        ts_buffer_printf(&text, "%s\n", ts_buffer_text(&line));
    }
    struct ts_corpus *corpus = corpus_of_lines(ts_buffer_text(&text));
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
        struct ts_params params = params_for((*algo)->name, 1);
        struct ts_snapshot *snapshot = train_with(corpus, &params, 1);
        float *inferred = infer_lines(snapshot, ts_buffer_text(&text), 1);
        for (size_t doc = 0; (*algo)->probabilistic && doc < DOCS; doc++) {
            assert_near(snapshot->doc_topic[doc], 1, 0);
            assert_near(inferred[doc], 1, 0);
        }
        free(inferred);
        ts_snapshot_release(snapshot);
    }
    ts_corpus_release(corpus);
    ts_buffer_clear(&line);
    ts_buffer_clear(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_processors_and_interruptions_change_nothing),
        cmocka_unit_test(perplexity_is_the_plain_sum_over_tokens),
        cmocka_unit_test(no_combination_of_options_gives_nan),
        cmocka_unit_test(inference_finds_the_subject_whatever_the_neighbours),
        cmocka_unit_test(topics_keep_their_numbers_when_a_word_is_dropped_and_restored),
        cmocka_unit_test(the_split_spares_last_tokens_and_ignores_dropped_words),
        cmocka_unit_test(a_lone_topic_has_all_of_every_document),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
