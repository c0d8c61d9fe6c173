/* PLSA against plain EM in double precision, and published results. */
#include "support/corpora.h"
#include "support/snapshots.h"
#include "support/testing.h"

enum { MOST_TOPICS = 48 };

static void check_em_step(const struct ts_corpus *corpus, const struct ts_params *params,
                          unsigned steps_before)
{
    struct ts_snapshot *before = snapshot_after(corpus, params, NULL, steps_before);
    struct ts_snapshot *after = snapshot_after(corpus, params, NULL, steps_before + 1);
    double(*docs)[MOST_TOPICS] = ts_alloc(corpus->n_docs + corpus->n_words, sizeof *docs);
    require(docs, "out of memory");
    double(*words)[MOST_TOPICS] = docs + corpus->n_docs, totals[MOST_TOPICS] = {0};
    size_t topics = before->n_topics;
    for (size_t doc = 0; doc < corpus->n_docs; doc++)
        for (size_t i = corpus->doc_starts[doc]; i < corpus->doc_starts[doc + 1]; i++) {
            size_t word = corpus->token_words[i];
            double q[MOST_TOPICS], sum = 0;
            for (size_t k = 0; k < topics; k++)
                sum += q[k] = pow((double)before->doc_topic[doc * topics + k] *
                                      before->word_topic[word * topics + k],
                                  before->params.temper);
            for (size_t k = 0; k < topics; k++) {
                docs[doc][k] += q[k] / sum / (double)ts_corpus_doc_length(corpus, doc);
                words[word][k] += q[k] / sum;
                totals[k] += q[k] / sum;
            }
        }
    for (size_t k = 0; k < topics; k++) {
        for (size_t doc = 0; doc < corpus->n_docs; doc++)
            assert_near(after->doc_topic[doc * topics + k], docs[doc][k],
                        1e-5 * docs[doc][k] + 1e-14);
        for (size_t word = 0; word < corpus->n_words; word++) {
            double phi = words[word][k] / totals[k];
            assert_near(after->word_topic[word * topics + k], phi, 1e-5 * phi + 1e-14);
        }
    }
    free(docs);
    ts_snapshot_release(before);
    ts_snapshot_release(after);
}

static void a_step_is_the_textbook_em_step(void **state)
{
    (void)state;
    const unsigned topic_counts[] = {1, 3, 8, 13, 20, 32, 41};
    struct ts_corpus *corpus = corpus_of_subjects(2, 100, 40, 700);
    for (size_t i = 0; i < 2 * TS_COUNT(topic_counts); i++) {
        struct ts_params params = params_for("plsa", topic_counts[i / 2]);
        params.temper = i % 2 ? 0.8 : 1;
        params.tolerance = 0;
        check_em_step(corpus, &params, 5);
    }
    ts_corpus_release(corpus);
}

static void a_step_is_exact_over_several_panels_of_documents(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_of_subjects(2, 100, 100000, 3);
    struct ts_params params = params_for("plsa", 3);
    params.init = TS_INIT_RANDOM;
    params.tolerance = 0;
    check_em_step(corpus, &params, 1);
    ts_corpus_release(corpus);
}

/* With P(k) where P(k|d) belongs, the likelihood falls in most of these runs. */
static void the_likelihood_never_falls(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_li_hang();
    struct ts_params params = params_for("plsa", 3);
    params.iterations = 99;
    for (params.seed = 1; params.seed <= 50; params.seed++) {
        struct ts_snapshot *snapshot = train_with(corpus, &params, 1);
        assert_true(snapshot->trace_count > 5);
        for (const struct ts_trace_row *row = snapshot->trace + 1;
             row < snapshot->trace + snapshot->trace_count; row++)
            assert_true(row->scores.log_likelihood >= row[-1].scores.log_likelihood - 1e-6);
        ts_snapshot_release(snapshot);
    }
    ts_corpus_release(corpus);
}

static void the_trace_ends_where_the_run_converges(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_li_hang();
    struct ts_params params = params_for("plsa", 3);
    params.tolerance = 1e-9;
    params.iterations = 5000;
    unsigned between_rows = 0;
    for (params.seed = 1; params.seed <= 100; params.seed++) {
        struct ts_snapshot *snapshot = train_with(corpus, &params, 1);
        assert_int_equal(snapshot->trace[snapshot->trace_count - 1].iteration, snapshot->iteration);
        between_rows += snapshot->iteration > 100 && snapshot->iteration % 2;
        ts_snapshot_release(snapshot);
    }
    assert_true(between_rows > 0);
    ts_corpus_release(corpus);
}

/* Li Hang, Statistical Learning Methods, chapter 18 */
static void some_starts_reach_the_best_known_optimum(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_li_hang();
    struct ts_params params = params_for("plsa", 1);
    assert_near(total_likelihood(corpus, &params), -68.9966, 1e-4);

    params.topics = 3;
    unsigned best = 0;
    for (params.seed = 1; params.seed <= 200; params.seed++) {
        double likelihood = total_likelihood(corpus, &params);
        assert_true(likelihood < -49.268);
        best += likelihood > -49.28;
    }
    assert_in_range(best, 8, 50);
    ts_corpus_release(corpus);
}

static void it_stops_when_the_likelihood_settles(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_li_hang();
    struct ts_params params = params_for("plsa", 3);
    params.tolerance = 1e-3;
    struct ts_snapshot *snapshot = train_with(corpus, &params, 1);
    assert_true(snapshot->converged);
    assert_int_equal(snapshot->trace_count, snapshot->iteration + 1);
    for (size_t row = 1; row < snapshot->trace_count; row++) {
        double change = 1 - snapshot->trace[row].scores.log_likelihood /
                                snapshot->trace[row - 1].scores.log_likelihood;
        assert_int_equal(change < 1e-3, row == snapshot->iteration);
    }
    ts_snapshot_release(snapshot);
    ts_corpus_release(corpus);
}

static void the_svd_start_already_tells_subjects_apart(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_of_subjects(4, 50, 200, 50);
    struct ts_params params = params_for("plsa", 4);
    struct ts_snapshot *svd = snapshot_after(corpus, &params, NULL, 1);
    assert_int_equal(svd->params.init, TS_INIT_SVD);
    params.init = TS_INIT_RANDOM;
    struct ts_snapshot *random = snapshot_after(corpus, &params, NULL, 1);
    assert_true(random->scores.perplexity > 0.9 * random->unigram_perplexity);
    assert_true(svd->scores.perplexity < 0.65 * svd->unigram_perplexity);
    ts_snapshot_release(svd);
    ts_snapshot_release(random);
    ts_corpus_release(corpus);
}

static void tempering_curbs_overfitting(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_of_subjects(3, 200, 200, 40);
    struct ts_params params = params_for("plsa", 12);
    params.holdout = 0.2;
    struct ts_snapshot *plain = train_with(corpus, &params, 1);
    params.temper = 0.7;
    struct ts_snapshot *tempered = train_with(corpus, &params, 1);
    assert_true(tempered->scores.perplexity > plain->scores.perplexity);
    assert_true(tempered->scores.heldout_perplexity < 0.8 * plain->scores.heldout_perplexity);
    ts_snapshot_release(plain);
    ts_snapshot_release(tempered);
    ts_corpus_release(corpus);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_is_the_textbook_em_step),
        cmocka_unit_test(a_step_is_exact_over_several_panels_of_documents),
        cmocka_unit_test(the_likelihood_never_falls),
        cmocka_unit_test(the_trace_ends_where_the_run_converges),
        cmocka_unit_test(some_starts_reach_the_best_known_optimum),
        cmocka_unit_test(it_stops_when_the_likelihood_settles),
        cmocka_unit_test(the_svd_start_already_tells_subjects_apart),
        cmocka_unit_test(tempering_curbs_overfitting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
