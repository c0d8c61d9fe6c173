/* The generator against the distributions it claims to draw from. */
#include "corpus/draw.h"
#include "support/corpora.h"
#include "support/testing.h"
#include "topicscope/generate.h"
#include "topicscope/matching.h"

static struct ts_task task;

static struct ts_truth *draw(const struct ts_generate_options *options)
{
    struct ts_truth *truth;
    assert_ok(ts_truth_draw(&truth, options, &task), &task);
    return truth;
}

static char *text_of(const struct ts_generate_options *options, unsigned threads)
{
    struct ts_task own;
    ts_task_init(&own, threads);
    struct ts_truth *truth;
    assert_ok(ts_truth_draw(&truth, options, &own), &own);
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    require(stream, "out of memory");
    assert_ok(ts_generate(stream, truth, options, &own), &own);
    assert_int_equal(fclose(stream), 0);
    ts_truth_destroy(truth);
    ts_task_destroy(&own);
    return text;
}

/* Reads and tokenises with the defaults, and frees `text`. */
static struct ts_corpus *corpus_of(char *text)
{
    struct ts_documents *documents;
    assert_ok(ts_documents_parse(&documents, "drawn.txt", text, strlen(text),
                                 &(struct ts_read_options){0}, &task),
              &task);
    struct ts_corpus *corpus;
    assert_ok(ts_corpus_build(&corpus, documents, &(struct ts_word_options){.min_df = 1}, &task),
              &task);
    ts_documents_release(documents);
    free(text);
    return corpus;
}

/* E[x_i] = a_i / A and E[x_i^2] = a_i (a_i + 1) / (A (A + 1)). */
static void dirichlet_has_the_right_moments(void **state)
{
    (void)state;
    enum { DRAWS = 100000, PARTS = 3 };
    const double priors[][PARTS] = {{1e-6, 2e-6, 1e-6}, {0.01, 0.1, 0.5}, {1, 1, 1}, {0.9, 3, 40}};
    struct ts_random random = ts_random_seed(1, 0);
    for (size_t row = 0; row < TS_COUNT(priors); row++) {
        const double *a = priors[row];
        double means[PARTS] = {0}, squares[PARTS] = {0}, total = a[0] + a[1] + a[2];
        for (size_t turn = 0; turn < DRAWS; turn++) {
            double shares[PARTS];
            ts_draw_dirichlet(&random, a, PARTS, shares);
            for (size_t part = 0; part < PARTS; part++) {
                means[part] += shares[part] / DRAWS;
                squares[part] += shares[part] * shares[part] / DRAWS;
            }
        }
        for (size_t part = 0; part < PARTS; part++) {
            double mean = a[part] / total, square = mean * (a[part] + 1) / (total + 1);
            double standard_error = sqrt((square - mean * mean) / DRAWS);
            assert_near(means[part], mean, 4 * standard_error);
            assert_near(squares[part], square, 8 * standard_error);
        }
    }
}

static void tokens_follow_their_topic(void **state)
{
    (void)state;
    struct ts_generate_options options = ts_generate_default();
    options.topics = 1, options.words = 200, options.beta = 3, options.length = 300;
    struct ts_truth *truth = draw(&options);
    struct ts_corpus *corpus = corpus_of(text_of(&options, 1));
    float *chances = ts_truth_align(truth, corpus);
    require(chances, "out of memory");
    assert_int_equal(corpus->n_words, options.words);

    double chi_square = 0, freedom = options.words - 1;
    for (size_t word = 0; word < corpus->n_words; word++) {
        double expected = chances[word] * (double)corpus->n_tokens;
        chi_square += pow(corpus->word_tokens[word] - expected, 2) / expected;
    }
    assert_near(chi_square, freedom, 4 * sqrt(2 * freedom));
    free(chances);
    ts_corpus_release(corpus);
    ts_truth_destroy(truth);
}

/* Two tokens of a document share their topic with chance (alpha + 1) / (K alpha + 1). */
static void alpha_sets_how_mixed_documents_are(void **state)
{
    (void)state;
    struct ts_generate_options options = ts_generate_default();
    options.topics = 4, options.length = 2, options.documents = 40000;
    options.beta = 1e-6; /* leaves each topic one word of its own */
    const double alphas[] = {0.05, 1, 20};
    for (size_t row = 0; row < TS_COUNT(alphas); row++) {
        options.alpha = alphas[row];
        struct ts_corpus *corpus = corpus_of(text_of(&options, 1));
        assert_int_equal(corpus->n_words, options.topics);
        double alike = 0;
        for (size_t doc = 0; doc < corpus->n_docs; doc++)
            alike += corpus->token_words[2 * doc] == corpus->token_words[2 * doc + 1];
        assert_near(alike / options.documents,
                    (options.alpha + 1) / (options.topics * options.alpha + 1), 0.01);
        ts_corpus_release(corpus);
    }
}

/* E[sum of phi^2] = (beta + 1) / (V beta + 1). */
static void beta_sets_how_peaked_topics_are(void **state)
{
    (void)state;
    struct ts_generate_options options = ts_generate_default();
    options.topics = 400, options.words = 500, options.beta = 0.05;
    struct ts_truth *truth = draw(&options);
    double squares = 0, expected = (options.beta + 1) / (options.words * options.beta + 1);
    for (size_t cell = 0; cell < (size_t)options.topics * options.words; cell++)
        squares += pow(truth->word_topic[cell], 2);
    assert_near(squares / options.topics, expected, 0.05 * expected);
    ts_truth_destroy(truth);
}

static void zipf_makes_frequency_fall_with_rank(void **state)
{
    (void)state;
    struct ts_generate_options options = ts_generate_default();
    options.topics = 300, options.words = 1000, options.beta = 0.1, options.zipf = 1;
    struct ts_truth *truth = draw(&options);
    const double harmonic_sum = 7.4855;
    for (size_t rank = 1; rank <= 16; rank *= 2) {
        double mean = 0;
        for (size_t topic = 0; topic < options.topics; topic++)
            mean += truth->word_topic[(rank - 1) * options.topics + topic] / (double)options.topics;
        assert_near(mean * (double)rank * harmonic_sum, 1, 0.2);
    }
    ts_truth_destroy(truth);
}

static void made_up_words_are_distinct_and_survive_tokenising(void **state)
{
    (void)state;
    struct ts_generate_options options = ts_generate_default();
    options.topics = 1, options.words = 25000, options.beta = 1000;
    options.documents = 700, options.length = 777;
    struct ts_corpus *corpus = corpus_of(text_of(&options, 2));
    assert_int_equal(corpus->n_words, options.words);
    assert_int_equal(corpus->n_docs, options.documents);
    for (size_t doc = 0; doc < corpus->n_docs; doc++)
        assert_int_equal(ts_corpus_doc_length(corpus, doc), options.length);
    ts_corpus_release(corpus);
}

static void text_depends_on_the_seed_alone(void **state)
{
    (void)state;
    struct ts_generate_options options = ts_generate_default();
    options.documents = 7001;
    char *one = text_of(&options, 1), *five = text_of(&options, 5);
    options.seed++;
    char *reseeded = text_of(&options, 1);
    assert_true(strcmp(one, five) == 0);
    assert_true(strcmp(one, reseeded) != 0);
    free(one);
    free(five);
    free(reseeded);
}

static void training_comes_close_to_the_written_truth(void **state)
{
    (void)state;
    struct ts_generate_options options = ts_generate_default();
    struct ts_truth *truth = draw(&options), *read;
    FILE *file = fopen(scratch_path("drawn.txt" TS_TRUTH_SUFFIX), "w");
    require(file, "cannot write");
    assert_ok(ts_truth_write(file, truth, &task.error), &task);
    assert_int_equal(fclose(file), 0);
    assert_ok(ts_truth_read(&read, scratch_path("drawn.txt"), &task.error), &task);
    require(read && read->n_topics == options.topics, "the truth was not read back");

    struct ts_corpus *corpus = corpus_of(text_of(&options, 1));
    float *before = ts_truth_align(truth, corpus), *after = ts_truth_align(read, corpus);
    assert_memory_equal(before, after, corpus->n_words * options.topics * sizeof *before);

    struct ts_params params = params_for("lda", options.topics);
    struct ts_snapshot *model = train_with(corpus, &params, 1);
    struct ts_topic_table table = {&corpus->labels, after, options.topics};
    struct ts_pairing *pairing;
    assert_ok(ts_pairing_create(&pairing, ts_topics_of(model), table, &task), &task);
    assert_near(pairing->mean_cosine, 1, 0.01);

    ts_pairing_destroy(pairing);
    ts_snapshot_release(model);
    free(before);
    free(after);
    ts_corpus_release(corpus);
    ts_truth_destroy(read);
    ts_truth_destroy(truth);
}

static void truth_files_are_optional_and_checked(void **state)
{
    (void)state;
    struct ts_truth *truth;
    assert_ok(ts_truth_read(&truth, scratch_path("plain.txt"), &task.error), &task);
    assert_null(truth);

    scratch_text("saved" TS_TRUTH_SUFFIX, "\xef\xbb\xbftopic,word,weight\r\n1,a,1\r\n\r\n2,b,1");
    assert_ok(ts_truth_read(&truth, scratch_path("saved"), &task.error), &task);
    assert_memory_equal(truth->word_topic, ((const float[]){1, 0, 0, 1}), 4 * sizeof(float));
    ts_truth_destroy(truth);

    const char *bad_rows[] = {"0,a,1",   "4000000000,a,1", "1,a",    "1,,1", "1,a,",
                              "1,a,nan", "1,a,-1",         "1,a,1x", "a,1,1"};
    for (size_t row = 0; row < TS_COUNT(bad_rows); row++) {
        char text[TS_NAME_SIZE];
        (void)snprintf(text, sizeof text, "topic,word,weight\n%s\n", bad_rows[row]);
        scratch_text("bad" TS_TRUTH_SUFFIX, text);
        assert_int_equal(ts_truth_read(&truth, scratch_path("bad"), &task.error), TS_BAD_INPUT);
        assert_contains(task.error.message, "line 2");
        assert_null(truth);
    }
}

static void impossible_options_are_named(void **state)
{
    (void)state;
    struct ts_generate_options options = ts_generate_default();
    options.alpha = NAN;
    assert_int_equal(ts_generate_check(&options, &task.error), TS_MISUSE);
    assert_contains(task.error.message, "alpha must be");
    options = ts_generate_default();
    options.documents = options.length = 100000;
    assert_int_equal(ts_generate_check(&options, &task.error), TS_MISUSE);
    assert_contains(task.error.message, "documents times their length");
}

static void a_full_disk_or_cancelling_stops_it(void **state)
{
    (void)state;
    struct ts_generate_options options = ts_generate_default();
    struct ts_truth *truth = draw(&options);
    FILE *full = fopen("/dev/full", "w");
    require(full, "cannot open /dev/full");
    assert_int_equal(ts_generate(full, truth, &options, &task), TS_IO_FAILED);
    assert_int_equal(ts_truth_write(full, truth, &task.error), TS_IO_FAILED);
    task.cancelled = true;
    assert_int_equal(ts_generate(full, truth, &options, &task), TS_CANCELLED);
    task.cancelled = false;
    (void)fclose(full);
    ts_truth_destroy(truth);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dirichlet_has_the_right_moments),
        cmocka_unit_test(tokens_follow_their_topic),
        cmocka_unit_test(alpha_sets_how_mixed_documents_are),
        cmocka_unit_test(beta_sets_how_peaked_topics_are),
        cmocka_unit_test(zipf_makes_frequency_fall_with_rank),
        cmocka_unit_test(made_up_words_are_distinct_and_survive_tokenising),
        cmocka_unit_test(text_depends_on_the_seed_alone),
        cmocka_unit_test(training_comes_close_to_the_written_truth),
        cmocka_unit_test(truth_files_are_optional_and_checked),
        cmocka_unit_test(impossible_options_are_named),
        cmocka_unit_test(a_full_disk_or_cancelling_stops_it),
    };
    ts_task_init(&task, 2);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ts_task_destroy(&task);
    return failures;
}
