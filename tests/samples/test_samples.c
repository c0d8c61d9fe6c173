/* Each sample, loaded and trained as `--sample NAME` does, shows what its description promises. */
#include "support/corpora.h"
#include "support/snapshots.h"
#include "support/testing.h"
#include "topicscope/recipe.h"
#include "topicscope/samples.h"

enum { MOST_TOPICS = 10, SEEDS = 5, LINE_WIDTH = 76 };

static struct ts_task task;

/* Fills `params` with the sample's settings. */
static struct ts_corpus *load(const char *name, struct ts_params *params)
{
    static struct ts_recipe recipe;
    ts_recipe_init(&recipe, TS_FOR_TRAIN);
    assert_ok(ts_recipe_set(&recipe, "sample", name, &task.error), &task);
    assert_ok(ts_recipe_check(&recipe, &task.error), &task);
    struct ts_corpus *corpus;
    assert_ok(ts_recipe_load(&recipe, &corpus, &task), &task);
    *params = recipe.params;
    return corpus;
}

static const float *row_of(const struct ts_snapshot *model, const char *word)
{
    return &model->word_topic[word_number(model->corpus, word) * model->n_topics];
}

static void assert_singular_values(const struct ts_corpus *corpus, struct ts_params params,
                                   const double *expected, unsigned count)
{
    params.algo = ts_algo_find("lsa");
    params.topics = count;
    struct ts_snapshot *model = train_with(corpus, &params, 1);
    for (size_t topic = 0; topic < count; topic++)
        assert_near(model->singular_values[topic], expected[topic], 6e-4);
    ts_snapshot_release(model);
}

static void every_sample_loads_under_its_own_name(void **state)
{
    (void)state;
    for (const struct ts_sample *sample = ts_samples; sample->name; sample++) {
        struct ts_params params;
        struct ts_corpus *corpus = load(sample->name, &params);
        assert_ptr_equal(ts_sample_find(sample->name), sample);
        assert_string_equal(corpus->documents->name, sample->name);
        assert_int_equal(corpus->empty_docs, 0);
        assert_true(strlen(sample->look_for) < LINE_WIDTH);
        ts_corpus_release(corpus);
    }
    assert_null(ts_sample_find("English "));
}

/* Of two words' rows in U Sigma V', over the documents. */
static double rebuilt_correlation(const struct ts_snapshot *model, const char *one,
                                  const char *other)
{
    double n = (double)model->corpus->n_docs, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (size_t doc = 0; doc < model->corpus->n_docs; doc++) {
        double a = 0, b = 0;
        for (size_t topic = 0; topic < model->n_topics; topic++) {
            a += row_of(model, one)[topic] * model->doc_topic[doc * model->n_topics + topic];
            b += row_of(model, other)[topic] * model->doc_topic[doc * model->n_topics + topic];
        }
        x += a, y += b, xx += a * a, yy += b * b, xy += a * b;
    }
    return (n * xy - x * y) / sqrt((n * xx - x * x) * (n * yy - y * y));
}

static void deerwester_brings_human_and_user_together(void **state)
{
    (void)state;
    struct ts_params params;
    struct ts_corpus *corpus = load("deerwester", &params);
    const double values[] = {3.3409, 2.5417, 2.3539, 1.6445, 1.5048,
                             1.3064, 0.8459, 0.5601, 0.3637};
    assert_singular_values(corpus, params, values, TS_COUNT(values));

    struct ts_snapshot *model = train_with(corpus, &params, 1);
    assert_near(rebuilt_correlation(model, "human", "user"), 0.94, 0.005);
    float *query = infer_lines(model, "human computer", 1);
    assert_near(query[0], 0.4618, 1e-4);
    assert_near(query[1], -0.0700, 1e-4);
    free(query);
    ts_snapshot_release(model);
    ts_corpus_release(corpus);
}

static void li_hang_has_local_optima(void **state)
{
    (void)state;
    struct ts_params params;
    struct ts_corpus *corpus = load("li-hang", &params);
    assert_singular_values(corpus, params, (const double[]){3.9094, 2.6091, 1.9968}, 3);

    double best = -INFINITY, worst = INFINITY;
    for (params.seed = 1; params.seed <= 60; params.seed++) {
        double likelihood = total_likelihood(corpus, &params);
        best = fmax(best, likelihood);
        worst = fmin(worst, likelihood);
    }
    assert_near(best, -49.269, 0.01);
    assert_true(worst < best - 1);
    params.topics = 1;
    assert_near(total_likelihood(corpus, &params), -68.9966, 1e-3);
    ts_corpus_release(corpus);
}

static void river_bank_separates_the_senses(void **state)
{
    (void)state;
    struct ts_params params;
    struct ts_corpus *corpus = load("river-bank", &params);
    assert_int_equal(corpus->n_tokens, 16 * 16);
    for (params.seed = 1; params.seed <= SEEDS; params.seed++) {
        struct ts_snapshot *model = train_with(corpus, &params, 1);
        size_t money = topic_of_word(model, "money"), river = 1 - money;
        assert_near(row_of(model, "money")[money], 0.32, 0.06);
        assert_near(row_of(model, "loan")[money], 0.29, 0.06);
        assert_near(row_of(model, "bank")[money], 0.39, 0.06);
        assert_near(row_of(model, "river")[river], 0.26, 0.06);
        assert_near(row_of(model, "stream")[river], 0.40, 0.08);
        assert_near(row_of(model, "bank")[river], 0.34, 0.08);
        ts_snapshot_release(model);
    }
    ts_corpus_release(corpus);
}

/* The values are NumPy's. */
static void toy_has_three_large_singular_values(void **state)
{
    (void)state;
    struct ts_params params;
    struct ts_corpus *corpus = load("toy", &params);
    const double values[] = {5.301, 4.752, 4.165, 0.982, 0.768, 0.643};
    assert_singular_values(corpus, params, values, TS_COUNT(values));
    ts_corpus_release(corpus);
}

/* A bit for each row, then each column, that holds over 0.8 of some topic. */
static unsigned bars_found(const struct ts_strings *words, const float *word_topic)
{
    const struct ts_sample *bars = ts_sample_find("bars");
    unsigned found = 0;
    for (size_t topic = 0; topic < MOST_TOPICS; topic++) {
        double mass[MOST_TOPICS] = {0};
        for (size_t word = 0; word < words->count; word++) {
            unsigned row, column;
            require(ts_sample_pixel(bars, ts_strings_at(words, word), &row, &column), "no pixel");
            mass[row] += word_topic[word * MOST_TOPICS + topic];
            mass[bars->picture_width + column] += word_topic[word * MOST_TOPICS + topic];
        }
        for (unsigned bar = 0; bar < MOST_TOPICS; bar++)
            found |= (unsigned)(mass[bar] > 0.8) << bar;
    }
    return found;
}

static void bars_come_out_of_the_noise(void **state)
{
    (void)state;
    const unsigned all_bars = (1u << MOST_TOPICS) - 1;
    struct ts_truth *truth;
    assert_ok(ts_sample_truth(&truth, ts_sample_find("bars"), &task.error), &task);
    assert_int_equal(bars_found(&truth->words.list, truth->word_topic), all_bars);
    ts_truth_destroy(truth);

    struct ts_params params;
    struct ts_corpus *corpus = load("bars", &params);
    assert_int_equal(corpus->n_tokens, 500 * 100);
    params.iterations = 200;
    for (params.seed = 1; params.seed <= 3; params.seed++) {
        struct ts_snapshot *model = train_with(corpus, &params, 1);
        assert_int_equal(bars_found(&corpus->labels, model->word_topic), all_bars);
        ts_snapshot_release(model);
    }
    ts_corpus_release(corpus);
}

static void only_bars_has_pixels_and_true_topics(void **state)
{
    (void)state;
    unsigned row, column;
    assert_true(ts_sample_pixel(ts_sample_find("bars"), "r2c5", &row, &column));
    assert_int_equal(row, 1);
    assert_int_equal(column, 4);
    const char *others[] = {"", "r2", "r0c1", "r6c1", "r1c6", "r1c11", "rock"};
    for (size_t other = 0; other < TS_COUNT(others); other++)
        assert_false(ts_sample_pixel(ts_sample_find("bars"), others[other], &row, &column));
    assert_false(ts_sample_pixel(ts_sample_find("toy"), "r1c1", &row, &column));

    struct ts_truth *truth;
    assert_ok(ts_sample_truth(&truth, ts_sample_find("toy"), &task.error), &task);
    assert_null(truth);
}

static double doc_cosine(const struct ts_snapshot *model, size_t one, size_t other)
{
    const float *a = &model->doc_topic[one * model->n_topics];
    const float *b = &model->doc_topic[other * model->n_topics];
    double ab = 0, aa = 0, bb = 0;
    for (size_t topic = 0; topic < model->n_topics; topic++)
        ab += a[topic] * b[topic], aa += a[topic] * a[topic], bb += b[topic] * b[topic];
    return ab / sqrt(aa * bb);
}

/* Among documents on one subject, cosines are high within a subject and low across subjects. */
static void assert_subjects_apart(const struct ts_snapshot *model)
{
    const struct ts_documents *documents = model->corpus->documents;
    assert_string_equal(ts_strings_at(&documents->column_names, 0), "subject");
    assert_string_equal(ts_strings_at(&documents->column_names, 1), "also");
    const struct ts_strings *subjects = &documents->columns[0], *also = &documents->columns[1];
    size_t pairs = 0, wrong = 0;
    for (size_t one = 0; one < documents->count; one++)
        for (size_t other = 0; other < one; other++) {
            if (ts_strings_length(also, one) || ts_strings_length(also, other))
                continue;
            bool same = strcmp(ts_strings_at(subjects, one), ts_strings_at(subjects, other)) == 0;
            wrong += same != (doc_cosine(model, one, other) > 0.7);
            pairs++;
        }
    /* Merging two subjects would misjudge about three pairs in a hundred. */
    require(wrong * 100 < pairs, "%s, seed %u: %zu of %zu pairs of documents are misjudged",
            model->params.algo->name, (unsigned)model->params.seed, wrong, pairs);
}

/* An ambiguous word, and a word that marks each of its senses. */
struct senses {
    const char *word, *one, *other;
};

static void assert_both_senses(const struct ts_snapshot *model, const struct senses *senses)
{
    size_t one = topic_of_word(model, senses->one), other = topic_of_word(model, senses->other);
    const float *weights = row_of(model, senses->word);
    require(one != other && fminf(weights[one], weights[other]) > 0.002,
            "%s, seed %u: \"%s\" has one sense", model->params.algo->name,
            (unsigned)model->params.seed, senses->word);
}

static void assert_clear_topics(const char *name, size_t least_tokens, const struct senses *senses)
{
    struct ts_params params;
    struct ts_corpus *corpus = load(name, &params);
    assert_in_range(corpus->n_tokens, least_tokens, 2 * least_tokens);
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++)
        for (params.seed = 1; params.seed <= SEEDS; params.seed++) {
            params.algo = *algo;
            struct ts_snapshot *model = train_with(corpus, &params, 1);
            assert_subjects_apart(model);
            for (const struct senses *word = senses; word->word && (*algo)->probabilistic; word++)
                assert_both_senses(model, word);
            ts_snapshot_release(model);
        }
    ts_corpus_release(corpus);
}

static void english_has_clear_topics(void **state)
{
    (void)state;
    const struct senses senses[] = {
        {"bank", "river", "money"},
        {"pitch", "melody", "goal"},
        {0},
    };
    assert_clear_topics("english", 8000, senses);
}

static void chinese_has_clear_topics(void **state)
{
    (void)state;
    assert_clear_topics("chinese", 4000, (const struct senses[]){{"苹果", "农民", "手机"}, {0}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_loads_under_its_own_name),
        cmocka_unit_test(deerwester_brings_human_and_user_together),
        cmocka_unit_test(li_hang_has_local_optima),
        cmocka_unit_test(river_bank_separates_the_senses),
        cmocka_unit_test(toy_has_three_large_singular_values),
        cmocka_unit_test(bars_come_out_of_the_noise),
        cmocka_unit_test(only_bars_has_pixels_and_true_topics),
        cmocka_unit_test(english_has_clear_topics),
        cmocka_unit_test(chinese_has_clear_topics),
    };
    ts_task_init(&task, 1);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ts_task_destroy(&task);
    return failures;
}
