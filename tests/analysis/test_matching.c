#include "analysis/assignment.h"
#include "base/random.h"
#include "support/examples.h"
#include "support/testing.h"
#include "topicscope/matching.h"
#include "topicscope/sweep.h"

static struct ts_pairing *pairing_of(struct ts_topic_table first, struct ts_topic_table second,
                                     unsigned threads)
{
    struct ts_task task;
    struct ts_pairing *pairing;
    ts_task_init(&task, threads);
    assert_ok(ts_pairing_create(&pairing, first, second, &task), &task);
    ts_task_destroy(&task);
    return pairing;
}

static double best_total(const double *gains, size_t rows, size_t columns, unsigned taken)
{
    double best = 0;
    for (size_t column = 0; rows > 0 && column < columns; column++)
        if (!(taken >> column & 1))
            best = fmax(best, fabs(gains[column]) + best_total(gains + columns, rows - 1, columns,
                                                               taken | 1U << column));
    return best;
}

static void test_assignment_equals_exhaustive_search(void **state)
{
    (void)state;
    enum { MOST = 6 };
    struct ts_task task;
    ts_task_init(&task, 1);
    struct ts_random random = ts_random_seed(1, 0);
    for (int trial = 0; trial < 500; trial++) {
        size_t columns = 1 + ts_random_below(&random, MOST);
        size_t rows = 1 + ts_random_below(&random, columns), assigned = 0;
        double gains[MOST * MOST], total = 0;
        for (size_t cell = 0; cell < TS_COUNT(gains); cell++)
            gains[cell] = trial % 2 ? ts_random_unit(&random) - 0.3 : ts_random_below(&random, 3);
        uint32_t column_rows[MOST];
        assert_ok(ts_assign(gains, rows, columns, column_rows, &task), &task);
        for (size_t column = 0; column < columns; column++)
            if (column_rows[column] != TS_NONE) {
                assigned += (size_t)1 << column_rows[column];
                total += fabs(gains[column_rows[column] * columns + column]);
            }
        assert_int_equal(assigned, (1U << rows) - 1);
        assert_near(total, best_total(gains, rows, columns, 0), 1e-12);
    }
}

static void test_other_vocabularies_signs_and_leftovers(void **state)
{
    (void)state;
    struct ts_corpus *abc = corpus_of_lines("a b c"), *dca = corpus_of_lines("d c a");
    struct ts_topic_table three = {&abc->keys.list, (const float[]){1, 0, 0, 0, 1, 0, 0, 0, 1}, 3};
    struct ts_topic_table two = {&dca->keys.list, (const float[]){0, 4, -1, 0, 0, 3}, 2};
    for (int swapped = 0; swapped < 2; swapped++) {
        struct ts_pairing *pairing =
            swapped ? pairing_of(two, three, 1) : pairing_of(three, two, 1);
        const uint32_t expected[][2] = {{2, 0}, {0, 1}, {1, TS_NONE}};
        static const char *const verdicts[] = {"same", "partial", "left over"};
        assert_int_equal(pairing->count, 3);
        for (size_t i = 0; i < 3; i++) {
            assert_int_equal(pairing->pairs[i].first, expected[i][swapped]);
            assert_int_equal(pairing->pairs[i].second, expected[i][!swapped]);
            assert_int_equal(pairing->pairs[i].opposed, i == 0);
            assert_string_equal(ts_pair_verdict(&pairing->pairs[i]), verdicts[i]);
        }
        assert_near(pairing->mean_cosine, (1 + 0.6) / 2, 1e-7);
        assert_int_equal(pairing->shared_words, 2);
        ts_pairing_destroy(pairing);
    }
    ts_corpus_release(abc);
    ts_corpus_release(dca);
}

static void test_a_large_model_pairs_with_its_shuffled_self(void **state)
{
    (void)state;
    enum { TOPICS = 300, SHIFT = 77 };
    struct ts_corpus *corpus = corpus_of_subjects(20, 100, 100, 100);
    size_t cells = corpus->n_words * TOPICS;
    float *weights = ts_alloc(2 * cells, sizeof *weights);
    require(weights, "out of memory");
    struct ts_random random = ts_random_seed(2, 0);
    for (size_t cell = 0; cell < cells; cell++)
        weights[cell] = weights[cells + cell - cell % TOPICS + (cell + SHIFT) % TOPICS] =
            (float)ts_random_unit(&random);
    struct ts_topic_table first = {&corpus->keys.list, weights, TOPICS}, second = first;
    second.word_topic += cells;
    struct ts_pairing *alone = pairing_of(first, second, 1),
                      *together = pairing_of(first, second, 5);
    for (size_t i = 0; i < TOPICS; i++) {
        assert_int_equal(alone->pairs[i].second, (alone->pairs[i].first + SHIFT) % TOPICS);
        assert_near(alone->pairs[i].cosine, 1, 1e-5);
        assert_near(alone->pairs[i].cosine, together->pairs[i].cosine, 0);
    }
    ts_pairing_destroy(alone);
    ts_pairing_destroy(together);
    free(weights);
    ts_corpus_release(corpus);
}

static void test_words_of_a_pair(void **state)
{
    (void)state;
    struct ts_snapshot *first = snapshot_of_assignments("river:1 river:1 boat:1\n", 1);
    struct ts_snapshot *second = snapshot_of_assignments("rain:1 river:1 river:1 river:1\n", 1);
    struct ts_word_weights words[5];
    assert_int_equal(ts_pair_words(first, second, &(struct ts_pair){0}, words, 5), 3);
    assert_string_equal(words[0].label, "river");
    assert_near(words[0].second, 3.1 / 4.2, 1e-7);
    assert_string_equal(words[2].label, "rain");
    assert_near(words[2].first, 0, 0);
    assert_int_equal(ts_pair_words(first, second, &(struct ts_pair){.first = TS_NONE}, words, 5),
                     2);

    /* A probability is never shown negated, whichever side the signed topic is on. */
    first->params.algo = ts_algo_find("lsa");
    for (size_t word = 0; word < first->corpus->n_words; word++)
        first->word_topic[word] *= -1;
    struct ts_pair opposed = {.opposed = true};
    assert_int_equal(ts_pair_words(first, second, &opposed, words, 1), 1);
    assert_near(words[0].first, 2.1 / 3.2, 1e-7);
    assert_near(words[0].second, 3.1 / 4.2, 1e-7);
    assert_int_equal(ts_pair_words(second, first, &opposed, words, 1), 1);
    assert_near(words[0].first, 3.1 / 4.2, 1e-7);
    assert_near(words[0].second, 2.1 / 3.2, 1e-7);
    ts_snapshot_release(first);
    ts_snapshot_release(second);
}

static void record(struct ts_sweep *sweep, size_t row, struct ts_snapshot *snapshot)
{
    struct ts_task task;
    ts_task_init(&task, 1);
    assert_ok(ts_sweep_record(sweep, row, snapshot, &task), &task);
    assert_int_equal(ts_sweep_record(sweep, row, snapshot, &task), TS_MISUSE);
    ts_snapshot_release(snapshot);
}

static struct ts_sweep *plan(struct ts_sweeps *sweeps, const char *topics, const char *seeds)
{
    struct ts_recipe recipe;
    struct ts_error error;
    ts_recipe_init(&recipe, TS_FOR_SWEEP);
    assert_int_equal(ts_recipe_set(&recipe, "algo", "lsa,plsa", &error), TS_OK);
    assert_int_equal(ts_recipe_set(&recipe, "topics", topics, &error), TS_OK);
    assert_int_equal(ts_recipe_set(&recipe, "seed", seeds, &error), TS_OK);
    assert_int_equal(ts_sweeps_plan(sweeps, &recipe, &error), TS_OK);
    assert_int_equal(sweeps->count, 2);
    return sweeps->items[1];
}

static void test_sweep_plan(void **state)
{
    (void)state;
    struct ts_sweeps sweeps;
    struct ts_sweep *sweep = plan(&sweeps, "20,5,20", "9,8");
    assert_string_equal(sweep->rows[1].params.algo->name, "plsa");
    assert_int_equal(sweep->count, 4);
    assert_int_equal(sweep->rows[1].params.topics, 5);
    assert_int_equal(sweep->rows[1].params.seed, 8);
    assert_int_equal(ts_sweep_point(sweep, 1).topics, 20);
    assert_true(isnan(ts_sweep_point(sweep, 1).coherence));
    record(sweep, 2, snapshot_toy());
    record(sweep, 3, NULL);
    assert_int_equal(sweep->rows[2].state, TS_SWEEP_COMPARED);
    assert_true(isnan(sweep->rows[2].stability));
    record(sweep, 0, snapshot_toy());
    ts_sweeps_clear(&sweeps);
}

/* Topic "a" comes back in every run, under any number; "b" becomes "c" in one of three. */
static void test_stability_over_seeds(void **state)
{
    (void)state;
    struct ts_sweeps sweeps;
    struct ts_sweep *sweep = plan(&sweeps, "2", "1-3");
    record(sweep, 2, snapshot_of_assignments("a:1 c:2\n", 2));
    record(sweep, 0, snapshot_of_assignments("a:1 b:2\n", 2));
    assert_int_equal(sweep->rows[0].state, TS_SWEEP_MEASURED);
    assert_int_equal(ts_sweep_point(sweep, 0).runs, 2);
    record(sweep, 1, snapshot_of_assignments("a:2 b:1\n", 2));
    assert_near(sweep->rows[1].topic_stability[1], (1 + 1.21 / 1.22) / 2, 1e-6);
    assert_near(sweep->rows[1].topic_stability[0], (1 + 0.01 / 1.22) / 2, 1e-6);
    assert_near(ts_sweep_point(sweep, 0).stability, (0.75 + 0.75 + 0.5) / 3, 1e-6);
    assert_string_equal(ts_strings_at(&sweep->rows[1].topic_words, 0), "b a");
    ts_sweeps_clear(&sweeps);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_assignment_equals_exhaustive_search),
        cmocka_unit_test(test_other_vocabularies_signs_and_leftovers),
        cmocka_unit_test(test_a_large_model_pairs_with_its_shuffled_self),
        cmocka_unit_test(test_words_of_a_pair),
        cmocka_unit_test(test_sweep_plan),
        cmocka_unit_test(test_stability_over_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
