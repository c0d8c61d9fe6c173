#include "base/buffer.h"
#include "support/examples.h"
#include "support/testing.h"
#include "topicscope/ranking.h"

enum { LIMIT = 12 };

static void assert_words(const struct ts_snapshot *snapshot, const struct ts_ranked *top,
                         size_t count, const char *expected)
{
    struct ts_buffer words = {0};
    for (size_t i = 0; i < count; i++)
        ts_buffer_printf(&words, "%s%s", i ? " " : "",
                         ts_strings_at(&snapshot->corpus->labels, top[i].index));
    assert_string_equal(ts_buffer_text(&words), expected);
    ts_buffer_clear(&words);
}

static void test_top_words_with_ties_by_number(void **state)
{
    (void)state;
    struct ts_snapshot *toy = snapshot_toy();
    struct ts_ranked top[LIMIT];
    assert_words(toy, top, ts_top_words(toy, 1, TS_BY_WEIGHT, TS_POSITIVE, top, 4),
                 "bank loan coin river");
    assert_near(top[0].value, 4.1 / 13.8, 1e-7);
    assert_words(toy, top, ts_top_words(toy, 1, 0, TS_POSITIVE, top, 1), "loan");
    assert_near(top[0].value, 4.1 / 13.8, 1e-7);
    assert_int_equal(ts_top_words(toy, 1, TS_BY_WEIGHT, TS_POSITIVE, top, LIMIT), 8);
    assert_int_equal(ts_top_words(toy, 1, TS_BY_WEIGHT, TS_NEGATIVE, top, LIMIT), 0);
    assert_int_equal(ts_top_words(toy, 1, TS_BY_WEIGHT, TS_POSITIVE, NULL, 0), 0);
    ts_snapshot_release(toy);
}

static double relevance(const struct ts_snapshot *snapshot, size_t word, size_t topic,
                        double lambda)
{
    const float *phi = snapshot->word_topic + word * snapshot->n_topics;
    double overall = 0;
    for (size_t k = 0; k < snapshot->n_topics; k++)
        overall += snapshot->shares[k] * phi[k];
    return lambda * log((double)phi[topic]) + (1 - lambda) * log(phi[topic] / overall);
}

static void test_relevance_follows_its_definition(void **state)
{
    (void)state;
    enum { TOPICS = 19 };
    struct ts_snapshot *snapshot =
        snapshot_trained(corpus_of_subjects(6, 40, 120, 50), "lda", TOPICS);
    for (int tenths = 0; tenths <= 10; tenths += 2) {
        double lambda = tenths / 10.0;
        struct ts_ranked all[TOPICS][LIMIT], one[LIMIT];
        size_t counts[TOPICS];
        ts_top_words_all(snapshot, lambda, TS_POSITIVE, all[0], LIMIT, counts);
        for (size_t topic = 0; topic < TOPICS; topic++) {
            assert_int_equal(counts[topic], LIMIT);
            assert_int_equal(ts_top_words(snapshot, topic, lambda, TS_POSITIVE, one, LIMIT), LIMIT);
            for (size_t rank = 0; rank < LIMIT; rank++) {
                assert_int_equal(all[topic][rank].index, one[rank].index);
                double score = relevance(snapshot, one[rank].index, topic, lambda);
                size_t better = 0;
                for (size_t word = 0; word < snapshot->corpus->n_words; word++)
                    better += relevance(snapshot, word, topic, lambda) > score + 1e-6;
                assert_true(better <= rank);
            }
        }
    }
    ts_snapshot_release(snapshot);
}

/* Deerwester's second component sets the graph words against the interface words. */
static void test_lsa_has_two_poles(void **state)
{
    (void)state;
    struct ts_snapshot *lsa = snapshot_trained(corpus_deerwester(), "lsa", 2);
    struct ts_ranked top[LIMIT];
    assert_words(lsa, top, ts_top_words(lsa, 1, TS_BY_WEIGHT, TS_POSITIVE, top, 3),
                 "graph trees minors");
    assert_words(lsa, top, ts_top_words(lsa, 1, TS_BY_WEIGHT, TS_NEGATIVE, top, 3),
                 "system eps human");
    assert_near(top[0].value, -0.17, 0.005);
    assert_words(lsa, top, ts_top_words(lsa, 1, TS_BY_WEIGHT, TS_BOTH_POLES, top, 5),
                 "graph trees minors survey system");
    ts_top_documents(lsa, 1, TS_POSITIVE, NULL, top, 1);
    assert_int_equal(top[0].index, 7);
    ts_top_documents(lsa, 1, TS_NEGATIVE, NULL, top, 1);
    assert_int_equal(top[0].index, 3);
    assert_true(top[0].value < 0);

    assert_words(lsa, top, ts_nearest_words(lsa, word_number(lsa->corpus, "trees"), top, 2),
                 "graph minors");
    /* The parts rebuild the published rank-2 cell for "human" in the first title. */
    float parts[2];
    ts_token_chances(lsa, 0, 0, parts);
    assert_near(parts[0] + parts[1], 0.16, 0.005);
    ts_snapshot_release(lsa);
}

static void test_short_and_empty_documents_do_not_win(void **state)
{
    (void)state;
    struct ts_snapshot *snapshot = snapshot_of_assignments(
        "a:1 a:1 a:1\n\na:1 a:1 a:1 a:1 a:1 a:1 a:1 a:1 a:1 b:2 b:2\nb:2\n", 2);
    struct ts_ranked top[LIMIT];
    assert_int_equal(ts_top_documents(snapshot, 0, TS_POSITIVE, NULL, top, LIMIT), 3);
    assert_int_equal(top[0].index, 2);
    assert_near(top[0].value, 9.5 / 12, 1e-7);
    assert_int_equal(top[1].index, 0);
    const bool keep[] = {true, true, false, false};
    assert_int_equal(ts_top_documents(snapshot, 0, TS_POSITIVE, keep, top, LIMIT), 1);
    assert_int_equal(ts_document_topic(snapshot, 1), TS_NONE);
    assert_int_equal(ts_document_topic(snapshot, 3), 1);
    assert_int_equal(ts_nearest_documents(snapshot, snapshot->doc_topic + 2, 1, NULL, top, LIMIT),
                     0);
    ts_snapshot_release(snapshot);
}

static void test_top_topics_by_magnitude(void **state)
{
    (void)state;
    struct ts_ranked top[LIMIT];
    assert_int_equal(ts_top_topics((const float[]){0.25F, 0, -0.5F}, 3, top, LIMIT), 2);
    assert_int_equal(top[0].index, 2);
    assert_near(top[0].value, -0.5, 0);
}

/* In the second document, "bank" weighs 4.5 * 1.1 / 11.8, 0.5 * 3.1 / 12.8 and 1.5 * 0.1 / 12.8. */
static void test_chances_leave_the_token_out(void **state)
{
    (void)state;
    struct ts_snapshot *toy = snapshot_toy();
    float values[3];
    ts_token_chances(toy, 1, 8, values);
    assert_near(values[0], 0.760, 5e-4);
    assert_near(values[1], 0.219, 5e-4);
    assert_near(values[2], 0.021, 5e-4);

    double weights[] = {11 * 1.1 / 11.8, 13 * 4.1 / 13.8, 12 * 0.1 / 12.8};
    ts_word_split(toy, word_number(toy->corpus, "bank"), values);
    assert_near(values[1], weights[1] / (weights[0] + weights[1] + weights[2]), 1e-6);
    ts_snapshot_release(toy);
}

static void test_nearest(void **state)
{
    (void)state;
    struct ts_snapshot *toy = snapshot_toy();
    struct ts_ranked top[LIMIT];
    assert_int_equal(ts_nearest_documents(toy, toy->doc_topic, 0, NULL, top, LIMIT), 5);
    assert_int_equal(top[0].index, 1);
    assert_near(top[0].value, (5.5 * 4.5 + 1.5 * 1.5 + 0.5 * 1.5) / sqrt(32.75 * 24.75), 1e-6);
    assert_words(toy, top, ts_nearest_words(toy, word_number(toy->corpus, "oven"), top, 2),
                 "bread salt");
    ts_snapshot_release(toy);
}

static void test_stopword_candidates(void **state)
{
    (void)state;
    struct ts_snapshot *snapshot = snapshot_of_assignments(
        "said:1 said:1 river:1 river:1 river:1\nsaid:2 said:2 loan:2 loan:2 loan:2\n", 2);
    struct ts_ranked top[LIMIT];
    assert_words(snapshot, top, ts_stopword_candidates(snapshot, top, LIMIT), "said");
    assert_near(top[0].value, 0, 1e-6);
    ts_snapshot_release(snapshot);

    snapshot = snapshot_of_assignments("said:1 river:1\n", 1);
    assert_int_equal(ts_stopword_candidates(snapshot, top, LIMIT), 0);
    ts_snapshot_release(snapshot);

    snapshot = snapshot_trained(corpus_li_hang(), "lsa", 3);
    assert_words(snapshot, top, ts_stopword_candidates(snapshot, top, 1), "investing");
    ts_snapshot_release(snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_top_words_with_ties_by_number),
        cmocka_unit_test(test_relevance_follows_its_definition),
        cmocka_unit_test(test_lsa_has_two_poles),
        cmocka_unit_test(test_short_and_empty_documents_do_not_win),
        cmocka_unit_test(test_top_topics_by_magnitude),
        cmocka_unit_test(test_chances_leave_the_token_out),
        cmocka_unit_test(test_nearest),
        cmocka_unit_test(test_stopword_candidates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
