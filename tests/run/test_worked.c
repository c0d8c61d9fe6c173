/* The lessons' arithmetic, against figures worked out separately and against the trained models. */
#include "run/lessons/worked.h"
#include "support/corpora.h"
#include "support/testing.h"
#include "topicscope/ranking.h"

static struct ts_task task;
static struct ts_arena arena;

static struct ts_example toy(const char *algo)
{
    struct ts_example example;
    assert_ok(ts_example_toy(&example, ts_algo_find(algo), &task), &task);
    return example;
}

static struct ts_worked_draw draw_of(const struct ts_snapshot *snapshot,
                                     struct ts_draw_request request)
{
    struct ts_worked_draw draw;
    assert_ok(ts_work_draw(&draw, snapshot, request, &arena, &task), &task);
    return draw;
}

static struct ts_snapshot *train_subjects(const char *algo)
{
    struct ts_corpus *corpus = corpus_of_subjects(5, 10, 30, 20);
    struct ts_params params = params_for(algo, 11);
    params.iterations = 30;
    params.holdout = 0.2;
    struct ts_snapshot *snapshot = train_with(corpus, &params, 1);
    ts_corpus_release(corpus);
    return snapshot;
}

static void the_toy_draw_has_the_figures_worked_on_paper(void **state)
{
    (void)state;
    struct ts_example example = toy("lda");
    struct ts_worked_draw draw =
        draw_of(example.snapshot, (struct ts_draw_request){example.token, 0, 1, 1});
    const double by_doc[] = {4.5 / 6.5, 0.5 / 6.5, 1.5 / 6.5};
    const double by_word[] = {1.1 / 11.8, 3.1 / 12.8, 0.1 / 12.8};
    for (size_t k = 0; k < 3; k++) {
        assert_near(draw.doc_factors[k], by_doc[k], 1e-6);
        assert_near(draw.word_factors[k], by_word[k], 1e-6);
        assert_near(draw.weights[k], by_doc[k] * by_word[k], 1e-6);
    }
    assert_near(draw.weight_sum, 0.0850, 5e-5);
    assert_near(draw.dart, 0.370, 5e-4);
    assert_int_equal(draw.old_topic, 1);
    assert_int_equal(draw.new_topic, 0);

    draw = draw_of(example.snapshot, (struct ts_draw_request){example.token, 0, 4, 0.5});
    assert_near(draw.weights[1], 2.0 / 11 * 3.05 / 12.4, 1e-6);
    draw = draw_of(example.snapshot, (struct ts_draw_request){example.token, 1, 1, 1});
    assert_int_equal(draw.assignments[example.token], 0);
    assert_near(draw.weights[0], 4.5 / 6.5 * 3.1 / 11.8, 1e-6);
    ts_snapshot_release(example.snapshot);
}

static void counts_follow_the_assignments_round_and_round(void **state)
{
    (void)state;
    struct ts_snapshot *snapshot = train_subjects("lda");
    const struct ts_corpus *corpus = snapshot->corpus;
    struct ts_worked_draw draw =
        draw_of(snapshot, (struct ts_draw_request){45, 2 * corpus->n_tokens + 20, 1, 1});
    assert_int_equal(draw.token, 65);
    assert_int_equal(draw.doc, 3);
    assert_int_equal(draw.counted_tokens, snapshot->train_tokens);
    size_t moved = 0;
    for (size_t token = 0; token < corpus->n_tokens; token++) {
        size_t topic = draw.assignments[token];
        assert_int_equal(topic == TS_NO_TOPIC, snapshot->assignments[token] == TS_NO_TOPIC);
        moved += topic != snapshot->assignments[token];
        if (topic == TS_NO_TOPIC || token == draw.token)
            continue;
        draw.doc_counts[token / 20 * draw.stride + topic]--;
        draw.word_counts[corpus->token_words[token] * draw.stride + topic]--;
    }
    assert_true(moved > 0);
    for (size_t cell = 0; cell < corpus->n_docs * draw.stride; cell++)
        assert_int_equal(draw.doc_counts[cell], 0);
    for (size_t cell = 0; cell < corpus->n_words * draw.stride; cell++)
        assert_int_equal(draw.word_counts[cell], 0);
    ts_snapshot_release(snapshot);
}

static void a_real_token_has_the_chances_that_the_reader_shows(void **state)
{
    (void)state;
    struct ts_snapshot *snapshot = train_subjects("lda");
    size_t held_out = 0;
    for (size_t token = 0; token < 60; token++) {
        float chances[11];
        ts_token_chances(snapshot, token / 20, token, chances);
        struct ts_worked_draw draw = draw_of(snapshot, (struct ts_draw_request){token, 0, 1, 1});
        double below = 0;
        for (size_t k = 0; k < 11; k++) {
            assert_near(draw.weights[k] / draw.weight_sum, chances[k], 1e-4);
            below += k < draw.new_topic ? chances[k] : 0;
        }
        assert_true(draw.dart > below - 1e-4 && draw.dart < below + chances[draw.new_topic] + 1e-4);
        held_out += draw.old_topic == TS_NONE;
    }
    assert_true(held_out > 0);
    ts_snapshot_release(snapshot);
}

static void the_toy_step_has_the_figures_worked_on_paper(void **state)
{
    (void)state;
    struct ts_example example = toy("plsa");
    struct ts_worked_step step, next;
    assert_ok(ts_work_step(&step, example.snapshot, example.doc, 0, &task), &task);
    const double totals[] = {4.204, 0.921, 0.875}, of_bank[] = {1.337, 3.409, 0.254};
    for (size_t k = 0; k < 3; k++) {
        assert_near(ts_snapshot_doc_count(step.after, example.doc, k), totals[k], 5e-4);
        assert_near(ts_snapshot_word_count(step.after, example.word, k), of_bank[k], 5e-4);
    }
    assert_near(36 * step.before->scores.log_likelihood, -63.07, 5e-3);
    assert_near(36 * step.after->scores.log_likelihood, -52.83, 5e-3);

    assert_ok(ts_work_step(&next, example.snapshot, example.doc, 1, &task), &task);
    assert_memory_equal(next.before->word_topic, step.after->word_topic, sizeof(float[8][3]));
    ts_worked_step_clear(&next);
    ts_worked_step_clear(&step);
    ts_snapshot_release(example.snapshot);
}

static void the_shown_shares_add_up_to_the_models_own_step(void **state)
{
    (void)state;
    struct ts_snapshot *snapshot = train_subjects("plsa");
    snapshot->params.temper = 0.7;
    for (size_t doc = 0; doc < 5; doc++) {
        struct ts_worked_step step;
        assert_ok(ts_work_step(&step, snapshot, doc, 0, &task), &task);
        double totals[11] = {0};
        for (size_t place = 0; place < step.n_words; place++) {
            float shares[11];
            ts_token_chances(step.before, doc, step.words[place].token, shares);
            for (size_t k = 0; k < 11; k++)
                totals[k] += (double)step.words[place].count * shares[k];
        }
        for (size_t k = 0; k < 11; k++)
            assert_near(totals[k], ts_snapshot_doc_count(step.after, doc, k), 1e-4);
        ts_worked_step_clear(&step);
    }
    ts_snapshot_release(snapshot);
}

static void the_toy_table_is_rebuilt_layer_by_layer(void **state)
{
    (void)state;
    struct ts_example example = toy("lsa");
    const struct ts_snapshot *snapshot = example.snapshot;
    struct ts_window window;
    assert_ok(ts_work_window(&window, snapshot, example.doc, example.word, &task), &task);
    const double values[] = {5.301, 4.752, 4.165, 0.982, 0.768, 0.643};
    for (size_t rank = 1; rank <= 6; rank++) {
        assert_near(snapshot->singular_values[rank - 1], values[rank - 1], 5e-4);
        double squares = 0;
        for (size_t row = 0; row < 8; row++)
            for (size_t doc = 0; doc < 6; doc++)
                squares += pow(window.cells[row][doc] -
                                   ts_rebuild_cell(snapshot, doc, window.words[row], rank),
                               2);
        assert_near(ts_rebuilding_error(&window, snapshot, rank), sqrt(squares), 1e-4);
    }
    assert_near(ts_rebuild_cell(snapshot, example.doc, example.word, example.rank), 0.45, 5e-3);
    assert_near(ts_rebuilding_error(&window, snapshot, 3), 1.403, 5e-4);
    ts_snapshot_release(snapshot);
}

static void a_large_table_is_seen_around_its_cell(void **state)
{
    (void)state;
    struct ts_snapshot *snapshot = train_subjects("lsa");
    size_t word = snapshot->corpus->token_words[7 * 20];
    struct ts_window window;
    assert_ok(ts_work_window(&window, snapshot, 7, word, &task), &task);
    assert_int_equal(window.docs[0], 7);
    size_t filled = 0;
    for (size_t row = 0; row < window.n_words; row++)
        filled += window.words[row] == word && window.cells[row][0] > 0;
    assert_int_equal(filled, 1);
    /* Each weighted document has length 1. */
    assert_near(window.squared_norm, 30, 1e-6);
    assert_near(ts_rebuilding_error(&window, snapshot, 11),
                sqrt(30 * (1 - snapshot->scores.captured)), 1e-3);
    ts_snapshot_release(snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_toy_draw_has_the_figures_worked_on_paper),
        cmocka_unit_test(counts_follow_the_assignments_round_and_round),
        cmocka_unit_test(a_real_token_has_the_chances_that_the_reader_shows),
        cmocka_unit_test(the_toy_step_has_the_figures_worked_on_paper),
        cmocka_unit_test(the_shown_shares_add_up_to_the_models_own_step),
        cmocka_unit_test(the_toy_table_is_rebuilt_layer_by_layer),
        cmocka_unit_test(a_large_table_is_seen_around_its_cell),
    };
    ts_task_init(&task, 1);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ts_arena_clear(&arena);
    ts_task_destroy(&task);
    return failures;
}
