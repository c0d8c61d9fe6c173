/* LSA as a model: the published examples, the weightings, snapshots and new documents. */
#include "support/corpora.h"
#include "support/testing.h"

static const enum ts_weighting weightings[] = {TS_WEIGHT_LOGENTROPY, TS_WEIGHT_TFIDF,
                                               TS_WEIGHT_COUNT};

/* The snapshot keeps the corpus, which the caller gives up. */
static struct ts_snapshot *decompose(struct ts_corpus *corpus, unsigned topics,
                                     enum ts_weighting weighting)
{
    struct ts_params params = params_for("lsa", topics);
    params.weighting = weighting;
    struct ts_snapshot *snapshot = train_with(corpus, &params, 1);
    ts_corpus_release(corpus);
    assert_true(snapshot->converged);
    return snapshot;
}

/* A cell of U Sigma V'. */
static double rebuilt(const struct ts_snapshot *model, const char *word, size_t doc)
{
    const float *loadings = model->word_topic + word_number(model->corpus, word) * model->n_topics;
    double cell = 0;
    for (size_t topic = 0; topic < model->n_topics; topic++)
        cell += (double)loadings[topic] * model->doc_topic[doc * model->n_topics + topic];
    return cell;
}

static double correlation(const struct ts_snapshot *model, const char *first, const char *second)
{
    double n = model->corpus->n_docs, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (size_t doc = 0; doc < model->corpus->n_docs; doc++) {
        double a = rebuilt(model, first, doc), b = rebuilt(model, second, doc);
        x += a, y += b, xx += a * a, yy += b * b, xy += a * b;
    }
    return (n * xy - x * y) / sqrt((n * xx - x * x) * (n * yy - y * y));
}

static void infer(const struct ts_snapshot *model, const struct ts_corpus *corpus,
                  float *coordinates)
{
    struct ts_task task;
    ts_task_init(&task, 2);
    assert_ok(ts_infer(model, corpus, coordinates, &task), &task);
    ts_task_destroy(&task);
}

static void infer_lines(const struct ts_snapshot *model, const char *lines, float *coordinates)
{
    struct ts_corpus *corpus = corpus_applied(model->corpus, lines);
    infer(model, corpus, coordinates);
    ts_corpus_release(corpus);
}

static void gives_deerwesters_singular_values(void **state)
{
    (void)state;
    static const double published[] = {3.3409, 2.5417, 2.3539, 1.6445, 1.5048,
                                       1.3064, 0.8459, 0.5601, 0.3637};
    struct ts_snapshot *model = decompose(corpus_deerwester(), 9, TS_WEIGHT_COUNT);
    assert_int_equal(model->n_topics, 9);
    for (size_t topic = 0; topic < 9; topic++) {
        assert_near(model->singular_values[topic], published[topic], 5e-5);
        assert_near(model->shares[topic], published[topic] * published[topic] / 31, 2e-5);
    }
    assert_near(model->scores.captured, 1, 1e-9);
    assert_true(isnan(model->scores.log_likelihood) && isnan(model->scores.perplexity));
    assert_near(rebuilt(model, "system", 3), 2, 1e-6);
    assert_near(correlation(model, "human", "user"), -0.38, 0.005);
    ts_snapshot_release(model);
}

/* Reading the eigenvectors as rows would keep the values and spoil all of these. */
static void gives_deerwesters_two_dimensions(void **state)
{
    (void)state;
    struct ts_snapshot *model = decompose(corpus_deerwester(), 2, TS_WEIGHT_COUNT);
    assert_near(correlation(model, "human", "user"), 0.94, 0.005);
    assert_near(model->word_topic[2 * word_number(model->corpus, "system")], 0.64, 0.005);
    assert_near(model->word_topic[2 * word_number(model->corpus, "graph") + 1], 0.62, 0.005);
    assert_near(model->scores.captured, (3.3409 * 3.3409 + 2.5417 * 2.5417) / 31, 1e-4);
    float query[2];
    infer_lines(model, "human computer", query);
    assert_near(query[0], 0.4618, 5e-5);
    assert_near(query[1], -0.0700, 5e-5);
    ts_snapshot_release(model);
}

static void gives_li_hangs_singular_values(void **state)
{
    (void)state;
    struct ts_snapshot *model = decompose(corpus_li_hang(), 3, TS_WEIGHT_COUNT);
    assert_near(model->singular_values[0], 3.9094, 5e-5);
    assert_near(model->singular_values[1], 2.6091, 5e-5);
    assert_near(model->singular_values[2], 1.9968, 5e-5);
    ts_snapshot_release(model);
}

/* At full rank the factors multiply back to the weighted matrix. */
static void check_weighting(enum ts_weighting weighting, double cat, double dog, double cat_cell,
                            double dog_cell)
{
    struct ts_snapshot *model =
        decompose(corpus_of_lines("cat cat cat dog\ncat eel\neel eel\n"), 3, weighting);
    assert_near(model->word_weights[word_number(model->corpus, "cat")], cat, 1e-6);
    assert_near(model->word_weights[word_number(model->corpus, "dog")], dog, 1e-6);
    double length = weighting == TS_WEIGHT_COUNT ? 1 : hypot(cat * cat_cell, dog * dog_cell);
    assert_near(rebuilt(model, "cat", 0), cat * cat_cell / length, 1e-6);
    assert_near(rebuilt(model, "dog", 0), dog * dog_cell / length, 1e-6);
    assert_near(rebuilt(model, "eel", 0), 0, 1e-6);
    assert_near(model->scores.captured, 1, 1e-6);
    ts_snapshot_release(model);
}

static void weights_by_each_formula(void **state)
{
    (void)state;
    check_weighting(TS_WEIGHT_COUNT, 1, 1, 3, 1);
    check_weighting(TS_WEIGHT_TFIDF, 1 + log(4.0 / 3), 1 + log(4.0 / 2), 3, 1);
    check_weighting(TS_WEIGHT_LOGENTROPY, 1 + (0.75 * log(0.75) + 0.25 * log(0.25)) / log(4), 1,
                    log(4), log(2));
}

static void weights_large_counts_like_small_ones(void **state)
{
    (void)state;
    enum { REPEATS = 999 };
    static const char ending[] = "b\na\n";
    char lines[2 * REPEATS + sizeof ending];
    for (size_t i = 0; i < 2 * REPEATS; i++)
        lines[i] = "a "[i % 2];
    memcpy(lines + 2 * REPEATS, ending, sizeof ending);
    struct ts_snapshot *model = decompose(corpus_of_lines(lines), 2, TS_WEIGHT_LOGENTROPY);
    double weight = 1 + (0.999 * log(0.999) + 0.001 * log(0.001)) / log(3);
    assert_near(rebuilt(model, "a", 0) / rebuilt(model, "b", 0), weight * log(1000) / log(2), 1e-4);
    ts_snapshot_release(model);
}

static void never_divides_by_a_zero_singular_value(void **state)
{
    (void)state;
    for (size_t i = 0; i < TS_COUNT(weightings); i++) {
        struct ts_snapshot *model =
            decompose(corpus_of_lines("a b c\na b c\n\nd e\nd e\n"), 50, weightings[i]);
        assert_int_equal(model->n_topics, 2);
        assert_near(model->shares[0] + model->shares[1], 1, 1e-6);
        assert_near(rebuilt(model, "a", 1), weightings[i] == TS_WEIGHT_COUNT ? 1 : sqrt(1.0 / 3),
                    1e-6);
        static const float zeros[2] = {0};
        assert_memory_equal(model->doc_topic + 2 * 2, zeros, sizeof zeros);
        ts_snapshot_release(model);

        model = decompose(corpus_of_lines("alone\n"), 10, weightings[i]);
        assert_int_equal(model->n_topics, 1);
        assert_near(model->singular_values[0], 1, 1e-6);
        assert_near(model->word_topic[0], 1, 1e-6);
        ts_snapshot_release(model);
    }
}

static void places_documents_with_the_training_weights(void **state)
{
    (void)state;
    enum { TOPICS = 11, DOCS = 450 };
    static float coordinates[DOCS * TOPICS];
    for (size_t i = 0; i < TS_COUNT(weightings); i++) {
        /* With fewer words than documents, and then more. */
        struct ts_snapshot *model =
            decompose(corpus_of_subjects(5, i == 0 ? 20 : 120, DOCS, 30), TOPICS, weightings[i]);
        infer(model, model->corpus, coordinates);
        for (size_t cell = 0; cell < TS_COUNT(coordinates); cell++)
            assert_near(coordinates[cell], model->doc_topic[cell], 1e-5);
        ts_snapshot_release(model);

        /* Alone, the fourth document would get other weights than it had among the nine. */
        model = decompose(corpus_deerwester(), 2, weightings[i]);
        infer_lines(model, "system human unheard eps system\nunheard\n", coordinates);
        assert_near(coordinates[0], model->doc_topic[3 * 2], 1e-6);
        assert_near(coordinates[1], model->doc_topic[3 * 2 + 1], 1e-6);
        assert_true(coordinates[2] == 0 && coordinates[3] == 0);
        ts_snapshot_release(model);
    }
}

static void check_same(const struct ts_snapshot *actual, const struct ts_snapshot *expected)
{
    size_t row = expected->n_topics * sizeof(float);
    assert_int_equal(actual->iteration, expected->iteration);
    assert_memory_equal(actual->singular_values, expected->singular_values,
                        expected->n_topics * sizeof(double));
    assert_memory_equal(actual->word_topic, expected->word_topic, expected->corpus->n_words * row);
    assert_memory_equal(actual->doc_topic, expected->doc_topic, expected->corpus->n_docs * row);
}

/* The values rise towards the final ones, and a component without a value is all zero. */
static void check_on_the_way(const struct ts_snapshot *now, const struct ts_snapshot *final)
{
    assert_int_equal(now->n_topics, final->n_topics);
    double shares = 0;
    for (size_t topic = 0; topic < now->n_topics; topic++) {
        double value = now->singular_values[topic], length = 0;
        assert_true(value >= 0 && value <= final->singular_values[topic] * (1 + 1e-5));
        assert_int_equal(value > 0, topic < 8 * now->iteration);
        for (size_t word = 0; word < now->corpus->n_words; word++)
            length += pow(now->word_topic[word * now->n_topics + topic], 2);
        assert_near(length, value > 0, 1e-5);
        for (size_t doc = 0; doc < now->corpus->n_docs; doc++)
            assert_true(isfinite(now->doc_topic[doc * now->n_topics + topic]));
        shares += now->shares[topic];
    }
    assert_near(now->scores.captured, shares, 1e-5);
    assert_int_equal(isnan(now->scores.residual) != 0, now->iteration == 0);
}

static void ends_the_same_when_watched_resumed_or_reseeded(void **state)
{
    (void)state;
    struct ts_snapshot *final =
        decompose(corpus_of_subjects(6, 150, 600, 40), 20, TS_WEIGHT_LOGENTROPY);
    assert_near(final->scores.residual, 0, 2e-3);
    struct ts_params params = final->params;
    params.seed = 99;
    struct ts_task task;
    ts_task_init(&task, 3);
    struct ts_model *model;
    assert_ok(ts_model_create(&model, final->corpus, &params, NULL, &task), &task);
    for (bool resumed = false, finished = false; !finished;) {
        struct ts_snapshot *now;
        assert_ok(ts_model_snapshot(model, TS_QUICK, &now, &task), &task);
        check_on_the_way(now, final);
        finished = ts_model_finished(model);
        if (finished)
            check_same(now, final);
        if (now->iteration == 4 && !resumed) {
            resumed = true;
            ts_model_destroy(model);
            assert_ok(ts_model_create(&model, final->corpus, &params, now, &task), &task);
        }
        assert_ok(ts_model_step(model, &task), &task);
        ts_snapshot_release(now);
    }
    ts_model_destroy(model);
    ts_task_destroy(&task);
    ts_snapshot_release(final);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_deerwesters_singular_values),
        cmocka_unit_test(gives_deerwesters_two_dimensions),
        cmocka_unit_test(gives_li_hangs_singular_values),
        cmocka_unit_test(weights_by_each_formula),
        cmocka_unit_test(weights_large_counts_like_small_ones),
        cmocka_unit_test(never_divides_by_a_zero_singular_value),
        cmocka_unit_test(places_documents_with_the_training_weights),
        cmocka_unit_test(ends_the_same_when_watched_resumed_or_reseeded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
