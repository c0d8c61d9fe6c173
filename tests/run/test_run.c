/* A run on its own thread: the controls, and that using them never changes the result. */
#include "base/random.h"
#include "support/corpora.h"
#include "support/snapshots.h"
#include "support/testing.h"
#include "topicscope/run.h"

static const struct ts_run_settings WATCHED = {
    .threads = 2, .fps = 1000, .wake_fd = -1, .paused = true};

static void expect_rest(struct ts_run *run, enum ts_run_state state, unsigned iteration)
{
    assert_true(ts_run_wait(run, INFINITY));
    struct ts_run_status status = ts_run_status(run);
    assert_int_equal(status.state, state);
    assert_int_equal(status.iteration, iteration);
    const struct ts_snapshot *snapshot = ts_run_snapshot(run);
    assert_int_equal(snapshot->iteration, iteration);
    ts_snapshot_release(snapshot);
}

static struct ts_run *start_paused(const struct ts_corpus *corpus, const struct ts_params *params)
{
    struct ts_run *run;
    struct ts_error error;
    assert_int_equal(ts_run_start(&run, corpus, params, NULL, &WATCHED, &error), TS_OK);
    expect_rest(run, TS_RUN_PAUSED, 0);
    return run;
}

static void expect_batch_result(struct ts_run *run, const struct ts_corpus *corpus,
                                const struct ts_params *params)
{
    struct ts_snapshot *batch = train_with(corpus, params, 1);
    expect_rest(run, TS_RUN_DONE, batch->iteration);
    const struct ts_snapshot *watched = ts_run_snapshot(run);
    assert_same_snapshot(watched, batch);
    ts_snapshot_release(watched);
    ts_snapshot_release(batch);
}

static void stepping_stopping_and_pausing_give_the_batch_result(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_of_subjects(6, 80, 600, 60);
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
        struct ts_params params = params_for((*algo)->name, 12);
        params.iterations = 60;
        struct ts_run *run = start_paused(corpus, &params);
        ts_run_step(run);
        ts_run_step(run);
        expect_rest(run, TS_RUN_PAUSED, 2);
        ts_run_stop(run);
        expect_rest(run, TS_RUN_STOPPED, 2);
        ts_run_step(run);
        expect_rest(run, TS_RUN_PAUSED, 3);
        for (int i = 0; i < 20; i++) {
            ts_run_resume(run);
            ts_run_wait(run, 0.0002);
            ts_run_pause(run);
        }
        ts_run_resume(run);
        expect_batch_result(run, corpus, &params);
        ts_run_destroy(run);
    }
    ts_corpus_release(corpus);
}

static void seventeen_sweeps_and_thirteen_more_are_thirty(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_river_bank();
    struct ts_params params = params_for("lda", 2);
    params.fixed_priors = true;
    params.iterations = 17;
    struct ts_snapshot *saved = train_with(corpus, &params, 1);
    struct ts_run *run;
    struct ts_error error;
    assert_int_equal(ts_run_open(&run, saved, &WATCHED, &error), TS_OK);
    ts_snapshot_release(saved);
    expect_rest(run, TS_RUN_DONE, 17);
    ts_run_step(run);
    expect_rest(run, TS_RUN_DONE, 18);
    ts_run_extend(run, 12);
    params.iterations = 30;
    expect_batch_result(run, corpus, &params);
    ts_run_destroy(run);
    ts_corpus_release(corpus);
}

static void a_paced_run_answers_without_waiting_for_its_turn(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_river_bank();
    struct ts_params params = params_for("lda", 2);
    struct ts_run *run = start_paused(corpus, &params);
    ts_run_set_pace(run, 1e-6);
    ts_run_resume(run);
    while (ts_run_status(run).iteration == 0)
        assert_false(ts_run_wait(run, 0.001));
    ts_run_pause(run);
    expect_rest(run, TS_RUN_PAUSED, 1);
    ts_run_resume(run);
    ts_run_set_pace(run, TS_PACE_MAX);
    expect_batch_result(run, corpus, &params);
    ts_run_destroy(run);
    ts_corpus_release(corpus);
}

static void a_done_run_settles_after_a_word_is_dropped(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_river_bank(), *cleaned = corpus_without(corpus, "bank");
    struct ts_params params = params_for("lda", 2);
    struct ts_run *run = start_paused(corpus, &params);
    ts_run_resume(run);
    expect_rest(run, TS_RUN_DONE, 500);
    ts_run_set_corpus(run, cleaned);
    expect_rest(run, TS_RUN_DONE, 550);
    const struct ts_snapshot *snapshot = ts_run_snapshot(run);
    assert_int_equal(snapshot->corpus->n_words, 4);

    ts_snapshot_release(snapshot);
    ts_run_destroy(run);
    ts_corpus_release(cleaned);
    ts_corpus_release(corpus);
}

static void a_failure_is_reported_with_its_cause(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_river_bank(), *empty = corpus_applied(corpus, "unknown\n");
    struct ts_params params = params_for("lda", 2);
    struct ts_run *run;
    struct ts_error error;
    assert_int_equal(ts_run_start(&run, empty, &params, NULL, &WATCHED, &error), TS_OK);
    assert_true(ts_run_wait(run, INFINITY));
    struct ts_run_status status = ts_run_status(run);
    assert_int_equal(status.state, TS_RUN_FAILED);
    assert_contains(status.error.message, "no documents");
    ts_run_destroy(run);
    ts_corpus_release(empty);
    ts_corpus_release(corpus);
}

static void give_random_order(struct ts_run *run, struct ts_corpus *const corpora[2],
                              struct ts_random *random)
{
    static void (*const orders[])(struct ts_run *) = {ts_run_pause, ts_run_resume, ts_run_step,
                                                      ts_run_stop};
    size_t order = ts_random_below(random, TS_COUNT(orders) + 2);
    if (order < TS_COUNT(orders))
        orders[order](run);
    else if (order == TS_COUNT(orders))
        ts_run_extend(run, 3);
    else
        ts_run_set_corpus(run, corpora[ts_random_below(random, 2)]);
    ts_run_wait(run, 0.0004 * ts_random_unit(random));
    ts_snapshot_release(ts_run_snapshot(run));
}

static void orders_at_any_moment_leave_a_result_of_the_last_corpus(void **state)
{
    (void)state;
    struct ts_corpus *whole = corpus_of_subjects(3, 20, 40, 20);
    struct ts_corpus *const corpora[] = {whole, corpus_without(whole, "s0w0")};
    struct ts_random random = ts_random_seed(1, 0);
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
        struct ts_params params = params_for((*algo)->name, 3);
        params.iterations = 20;
        for (int trial = 0; trial < 30; trial++) {
            struct ts_run *run;
            struct ts_error error;
            assert_int_equal(ts_run_start(&run, whole, &params, NULL, &WATCHED, &error), TS_OK);
            for (int order = 0; order < trial; order++)
                give_random_order(run, corpora, &random);
            ts_run_set_corpus(run, corpora[1]);
            ts_run_resume(run);
            assert_true(ts_run_wait(run, INFINITY));
            const struct ts_snapshot *snapshot = ts_run_snapshot(run);
            assert_ptr_equal(snapshot->corpus, corpora[1]);
            assert_true(ts_snapshot_finished(snapshot));
            expect_rest(run, TS_RUN_DONE, snapshot->iteration);
            ts_snapshot_release(snapshot);
            ts_run_destroy(run);
        }
    }
    ts_corpus_release(corpora[0]);
    ts_corpus_release(corpora[1]);
}

static void a_late_step_leaves_a_converged_decomposition_alone(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_of_subjects(6, 80, 600, 60);
    struct ts_params params = params_for("lsa", 12);
    struct ts_run *run = start_paused(corpus, &params);
    ts_run_resume(run);
    expect_batch_result(run, corpus, &params);
    ts_run_step(run);
    expect_batch_result(run, corpus, &params);
    ts_run_destroy(run);
    ts_corpus_release(corpus);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stepping_stopping_and_pausing_give_the_batch_result),
        cmocka_unit_test(seventeen_sweeps_and_thirteen_more_are_thirty),
        cmocka_unit_test(a_paced_run_answers_without_waiting_for_its_turn),
        cmocka_unit_test(a_done_run_settles_after_a_word_is_dropped),
        cmocka_unit_test(a_failure_is_reported_with_its_cause),
        cmocka_unit_test(orders_at_any_moment_leave_a_result_of_the_last_corpus),
        cmocka_unit_test(a_late_step_leaves_a_converged_decomposition_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
