#include "base/buffer.h"
#include "support/examples.h"
#include "support/testing.h"
#include "topicscope/map.h"

static struct ts_map *map_of(const struct ts_snapshot *snapshot, const struct ts_map *previous,
                             unsigned threads)
{
    struct ts_task task;
    struct ts_map *map;
    ts_task_init(&task, threads);
    assert_ok(ts_map_create(&map, snapshot, previous, &task), &task);
    ts_task_destroy(&task);
    return map;
}

static double gap(struct ts_point first, struct ts_point second)
{
    return hypot(first.x - second.x, first.y - second.y);
}

static double plain_divergence(const struct ts_snapshot *snapshot, size_t i, size_t j)
{
    double sum = 0;
    for (size_t word = 0; word < snapshot->corpus->n_words; word++) {
        double p = snapshot->word_topic[word * snapshot->n_topics + i];
        double q = snapshot->word_topic[word * snapshot->n_topics + j];
        sum += (p > 0 ? p * log(2 * p / (p + q)) : 0) + (q > 0 ? q * log(2 * q / (p + q)) : 0);
    }
    return sum / 2;
}

static void test_divergences_match_plain_sums(void **state)
{
    (void)state;
    enum { TOPICS = 21 };
    static const char *const algos[] = {"lda", "plsa"};
    for (size_t algo = 0; algo < TS_COUNT(algos); algo++) {
        struct ts_snapshot *snapshot =
            snapshot_trained(corpus_of_subjects(7, 80, 200, 40), algos[algo], TOPICS);
        struct ts_map *map = map_of(snapshot, NULL, 1), *threaded = map_of(snapshot, NULL, 5);
        for (size_t i = 0; i < TOPICS; i++)
            for (size_t j = 0; j < TOPICS; j++)
                assert_near(map->distances[i * TOPICS + j], plain_divergence(snapshot, i, j), 2e-6);
        assert_memory_equal(map->points, threaded->points, TOPICS * sizeof *map->points);
        ts_map_destroy(map);
        ts_map_destroy(threaded);
        ts_snapshot_release(snapshot);
    }
}

/* These points fit in a plane exactly. */
static void test_few_and_twin_topics_keep_their_distances(void **state)
{
    (void)state;
    struct ts_snapshot *snapshots[] = {
        snapshot_of_assignments("a:1 b:1\n", 1),
        snapshot_of_assignments("a:1 b:2\n", 2),
        snapshot_of_assignments("a:1 a:1 b:1 a:2 a:2 b:2\n", 2),
        snapshot_of_assignments("a:1 a:2 b:3\n", 3),
        snapshot_of_assignments("a:1 b:2 c:3\n", 3),
        snapshot_toy(),
        snapshot_trained(corpus_deerwester(), "lsa", 2),
    };
    for (size_t i = 0; i < TS_COUNT(snapshots); i++) {
        struct ts_map *map = map_of(snapshots[i], NULL, 1);
        size_t count = map->n_topics;
        for (size_t cell = 0; cell < count * count; cell++)
            assert_near(gap(map->points[cell / count], map->points[cell % count]),
                        map->distances[cell], 1e-9);
        if (i == 0 || i == 2)
            assert_true(isnan(map->explained));
        else
            assert_near(map->explained, 1, 1e-9);
        ts_map_destroy(map);
        ts_snapshot_release(snapshots[i]);
    }
}

/* Components (1, 1) and (1, -1) are at right angles, but are made of the same words. */
static void test_lsa_compares_sizes_of_loadings(void **state)
{
    (void)state;
    struct ts_snapshot *lsa = snapshot_trained(corpus_of_lines("a a b\na b b\nc c\n"), "lsa", 3);
    struct ts_map *map = map_of(lsa, NULL, 1);
    assert_near(map->distances[1], 1, 1e-5);
    assert_near(map->distances[2], 0, 1e-5);
    ts_map_destroy(map);
    ts_snapshot_release(lsa);
}

static void test_a_thousand_topics_mostly_unused(void **state)
{
    (void)state;
    struct ts_snapshot *snapshot = snapshot_of_assignments("a:1 a:1 b:500 c:1000 a:7\n", 1000);
    struct ts_map *map = map_of(snapshot, NULL, 2);
    struct ts_ranked nearest;
    assert_int_equal(ts_nearest_topics(map, 0, &nearest, 1), 1);
    assert_int_equal(nearest.index, 6);
    assert_near(nearest.value, plain_divergence(snapshot, 0, 6), 1e-6);
    assert_near(gap(map->points[1], map->points[998]), 0, 1e-9);
    assert_true(gap(map->points[0], map->points[499]) > 0.1);
    ts_map_destroy(map);
    ts_snapshot_release(snapshot);
}

static void test_a_new_map_turns_to_the_previous_one(void **state)
{
    (void)state;
    struct ts_snapshot *toy = snapshot_toy();
    for (int mirror = -1; mirror <= 1; mirror += 2) {
        struct ts_map *previous = map_of(toy, NULL, 1);
        for (struct ts_point *point = previous->points; point < previous->points + 3; point++)
            *point = (struct ts_point){0.6 * point->x - 0.8 * point->y,
                                       mirror * (0.8 * point->x + 0.6 * point->y)};
        struct ts_map *map = map_of(toy, previous, 1);
        for (size_t topic = 0; topic < 3; topic++)
            assert_near(gap(map->points[topic], previous->points[topic]), 0, 1e-12);
        ts_map_destroy(map);
        ts_map_destroy(previous);
    }
    ts_snapshot_release(toy);
}

static void test_documents_lie_amid_their_topics(void **state)
{
    (void)state;
    struct ts_snapshot *snapshot = snapshot_of_assignments("a:1 a:1 a:1 a:1\n\na:1 b:2\n", 2);
    struct ts_map *map = map_of(snapshot, NULL, 1);
    struct ts_point points[3];
    ts_map_documents(map, snapshot, points);
    assert_near(gap(points[0], map->points[0]), map->distances[1] / 82, 1e-6);
    assert_true(isnan(points[1].x));
    assert_near(points[2].x, 0, 1e-9);
    ts_plot_documents(snapshot, 1, 0, points);
    assert_near(gap(points[0], (struct ts_point){0.1, 0.9}), 0, 1e-6);
    assert_true(isnan(points[1].y));
    ts_map_destroy(map);
    ts_snapshot_release(snapshot);
}

/* All eigenvalues but one are equal, so any two axes show 2 of K - 1 equal parts. */
static void test_topics_equally_far_apart_do_not_collapse(void **state)
{
    (void)state;
    struct ts_buffer text = {0};
    ts_buffer_printf(&text, "w1:1 w2:2");
    for (unsigned topics = 3; topics <= 80; topics++) {
        ts_buffer_printf(&text, " w%u:%u", topics, topics);
        struct ts_snapshot *snapshot = snapshot_of_assignments(ts_buffer_text(&text), topics);
        struct ts_map *map = map_of(snapshot, NULL, 1);
        assert_near(map->explained, 2.0 / (topics - 1), 1e-4);
        ts_map_destroy(map);
        ts_snapshot_release(snapshot);
    }
    ts_buffer_clear(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_divergences_match_plain_sums),
        cmocka_unit_test(test_few_and_twin_topics_keep_their_distances),
        cmocka_unit_test(test_lsa_compares_sizes_of_loadings),
        cmocka_unit_test(test_a_thousand_topics_mostly_unused),
        cmocka_unit_test(test_a_new_map_turns_to_the_previous_one),
        cmocka_unit_test(test_documents_lie_amid_their_topics),
        cmocka_unit_test(test_topics_equally_far_apart_do_not_collapse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
