/* MALLET states, in and out. tests/interop checks them against MALLET itself. */
#include <stdio.h>

#include "support/corpora.h"
#include "support/testing.h"
#include "support/workbooks.h"
#include "topicscope/export.h"

#define HEADER "#doc source pos typeindex type topic\n"
#define PRIORS HEADER "#alpha : 0.5 1.5 \n#beta : 1.0\n"

static struct ts_task task;

static void test_a_state_gives_its_counts_and_likelihood(void **state)
{
    (void)state;
    struct ts_workbook *workbook = workbook_loaded(scratch_text(
        "state", PRIORS "0 NA 0 7 river 0\n0 NA 1 3 bank 0\n2 NA 0 3 bank 1\r\n2 NA 1 3 bank 1"));
    const struct ts_snapshot *snapshot = workbook->snapshot;
    assert_int_equal(workbook->corpus->n_docs, 3);
    assert_int_equal(workbook->corpus->empty_docs, 1);
    assert_string_equal(ts_strings_at(&workbook->corpus->documents->ids, 2), "3");
    assert_false(snapshot->params.fixed_priors);
    assert_near(snapshot->word_topic[word_number(workbook->corpus, "bank") * 2 + 1], 0.75, 1e-6);
    assert_near(snapshot->doc_topic[0], 2.5 / 4, 1e-6);
    /* Token by token from the urns: P(z) for each document, then P(w | z) for each topic. */
    double chance = (0.5 / 2 * 1.5 / 3) * (1.5 / 2 * 2.5 / 3) * (1.0 / 2 / 3) * (1.0 / 2 * 2 / 3);
    assert_near(snapshot->scores.joint_log_likelihood, log(chance) / 4, 1e-9);

    struct ts_model *model;
    assert_ok(ts_model_create(&model, workbook->corpus, &snapshot->params, snapshot, &task), &task);
    assert_ok(ts_model_step(model, &task), &task);
    ts_model_destroy(model);
    ts_workbook_destroy(
        workbook_loaded(workbook_saved(workbook, "state.model", TS_WITH_DOCUMENTS)));
    ts_workbook_destroy(workbook);
}

static void test_sources_and_words_may_hold_spaces(void **state)
{
    (void)state;
    struct ts_workbook *workbook = workbook_loaded(
        scratch_text("state", PRIORS "0 /data/my texts/a/part 1 2.txt 0 0 New\u00a0York 0\n"
                                     "0 /data/my texts/a/part 1 2.txt 1 1 route 66 1\n"
                                     "1 /data/my texts/b.txt 0 2 1999 1\n"));
    assert_string_equal(ts_strings_at(&workbook->corpus->documents->ids, 0), "a/part 1 2.txt");
    assert_string_equal(ts_strings_at(&workbook->corpus->documents->ids, 1), "b.txt");
    assert_string_equal(ts_strings_at(&workbook->corpus->documents->texts, 0), "New_York route_66");
    assert_string_equal(ts_strings_at(&workbook->corpus->labels, 2), "1999");
    ts_workbook_destroy(workbook);
}

static void test_damaged_states_are_refused_with_the_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {HEADER, "#alpha"},
        {HEADER "#alpha : 0.1 NaN\n#beta : 1\n", "line 2"},
        {HEADER "#alpha : 0.1 -1\n#beta : 1\n", "line 2"},
        {HEADER "#alpha : 0.1\n#beta : 0\n", "line 3"},
        {HEADER "#alpha : 0.1\n#beta : 1e30\n", "limits"},
        {PRIORS, "a line for each token"},
        {PRIORS "0 NA 0 0 word 2\n", "line 4"},
        {PRIORS "0 NA 0 0 word -1\n", "line 4"},
        {PRIORS "0 1\n", "line 4"},
        {PRIORS "0 NA 0 0 word 0\n0 NA 1 0 wo", "line 5"},
        {PRIORS "0 NA 0 0 word 0\n0 NA 2 0 word 0\n", "line 5"},
        {PRIORS "1 NA 0 0 word 0\n0 NA 0 0 word 0\n", "in order"},
        {PRIORS "99999999 NA 0 0 word 0\n", "in order"},
        {PRIORS "0 NA 0 0 w\xf6rd 0\n", "not UTF-8"},
    };
    for (size_t index = 0; index < TS_COUNT(cases); index++)
        assert_contains(workbook_refusal(scratch_text("state", cases[index][0])), cases[index][1]);
}

/* Large enough for several gzip members. */
static void test_our_state_opens_as_the_same_model(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_of_subjects(4, 50, 700, 100);
    struct ts_params params = params_for("lda", 4);
    params.iterations = 30;
    struct ts_snapshot *snapshot = train_with(corpus, &params, 1);
    struct ts_recipe recipe;
    struct ts_workbook *ours;
    ts_recipe_init(&recipe, TS_FOR_TRAIN);
    assert_ok(ts_workbook_create(&ours, &recipe, snapshot, &task.error), &task);
    assert_ok(ts_export_to_folder(ts_export_find("mallet"), ours, scratch_path("out"), 0, &task),
              &task);

    struct ts_workbook *opened = workbook_loaded(scratch_path("out/state.gz"));
    assert_int_equal(opened->corpus->n_tokens, corpus->n_tokens);
    assert_memory_equal(opened->snapshot->assignments, snapshot->assignments,
                        corpus->n_tokens * sizeof *snapshot->assignments);
    assert_memory_equal(opened->snapshot->alpha, snapshot->alpha, 4 * sizeof *snapshot->alpha);
    assert_near(opened->snapshot->scores.joint_log_likelihood,
                snapshot->scores.joint_log_likelihood, 1e-9);

    size_t size;
    char *bytes = read_whole_file(scratch_path("out/state.gz"), &size);
    workbook_refusal(scratch_file("cut.gz", bytes, size - 5));
    free(bytes);
    ts_workbook_destroy(opened);
    ts_workbook_destroy(ours);
    ts_snapshot_release(snapshot);
    ts_corpus_release(corpus);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_state_gives_its_counts_and_likelihood),
        cmocka_unit_test(test_sources_and_words_may_hold_spaces),
        cmocka_unit_test(test_damaged_states_are_refused_with_the_line),
        cmocka_unit_test(test_our_state_opens_as_the_same_model),
    };
    ts_task_init(&task, 2);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ts_task_destroy(&task);
    return failures;
}
