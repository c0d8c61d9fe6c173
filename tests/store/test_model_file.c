/* Saving and opening model files. */
#include <stdio.h>

#include "support/testing.h"
#include "support/workbooks.h"

static struct ts_task task;

static void assert_same_strings(const struct ts_strings *first, const struct ts_strings *second)
{
    assert_int_equal(first->count, second->count);
    for (size_t index = 0; index < first->count; index++)
        assert_string_equal(ts_strings_at(first, index), ts_strings_at(second, index));
}

static void assert_same_corpus(const struct ts_corpus *first, const struct ts_corpus *second)
{
    assert_int_equal(first->n_tokens, second->n_tokens);
    assert_memory_equal(first->token_words, second->token_words,
                        first->n_tokens * sizeof(uint32_t));
    assert_memory_equal(first->rule_tokens, second->rule_tokens, sizeof first->rule_tokens);
    assert_same_strings(&first->labels, &second->labels);
    assert_same_strings(&first->documents->ids, &second->documents->ids);
    assert_same_strings(&first->documents->texts, &second->documents->texts);
    assert_same_strings(&first->documents->column_names, &second->documents->column_names);
    for (size_t column = 0; column < first->documents->column_names.count; column++)
        assert_same_strings(&first->documents->columns[column],
                            &second->documents->columns[column]);
}

static void test_saving_and_opening_changes_nothing(void **state)
{
    (void)state;
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
        struct ts_workbook *made = WORKBOOK_OF(NOTES_CSV, "algo", (*algo)->name, "topics", "3",
                                               "seed", "18446744073709551615", "stem", "english");
        snprintf(made->name, sizeof made->name, "first try");
        assert_ok(ts_workbook_name_topic(made, 1, "航海 \"sea\"", &task.error), &task);
        const char *path = workbook_saved(made, "first.model", TS_WITH_DOCUMENTS);
        struct ts_workbook *opened = workbook_loaded(path);

        const struct ts_snapshot *before = made->snapshot, *after = opened->snapshot;
        assert_same_corpus(made->corpus, opened->corpus);
        assert_memory_equal(before->word_topic, after->word_topic,
                            made->corpus->n_words * before->n_topics * sizeof(float));
        assert_memory_equal(before->doc_topic, after->doc_topic,
                            made->corpus->n_docs * before->n_topics * sizeof(float));
        assert_true(before->params.seed == after->params.seed);
        assert_true(before->alpha_sum == after->alpha_sum);
        assert_int_equal(before->trace_count, after->trace_count);
        assert_string_equal(opened->name, "first try");
        assert_string_equal(ts_workbook_topic_name(opened, 1), "航海 \"sea\"");
        assert_string_equal(ts_workbook_topic_name(opened, 2), "");
        assert_string_equal(opened->recipe.words.stem, "english");

        struct ts_workbook *copy;
        assert_ok(ts_workbook_copy(&copy, opened, &task.error), &task);
        ts_workbook_destroy(opened);
        assert_same_files(path, workbook_saved(copy, "second.model", TS_WITH_DOCUMENTS));
        ts_workbook_destroy(copy);
        ts_workbook_destroy(made);
    }
}

static void assert_file_lacks(const char *path, const char *text)
{
    size_t size;
    char *bytes = read_whole_file(path, &size);
    require(!memmem(bytes, size, text, strlen(text)), "%s holds \"%s\"", path, text);
    free(bytes);
}

static const char *saved_and_destroyed(struct ts_workbook *workbook, const char *name)
{
    const char *path = workbook_saved(workbook, name, TS_WITH_DOCUMENTS);
    ts_workbook_destroy(workbook);
    return path;
}

static void test_bytes_do_not_depend_on_places_or_threads(void **state)
{
    (void)state;
    char *text = read_whole_file(NOTES_CSV, NULL);
    const char *here = saved_and_destroyed(WORKBOOK_OF(NOTES_CSV, "threads", "1", "stopwords",
                                                       scratch_text("here/stop.txt", "salt\n")),
                                           "here.model");
    setenv("TZ", "Pacific/Kiritimati", 1);
    const char *there =
        saved_and_destroyed(WORKBOOK_OF(scratch_text("there/notes.csv", text), "threads", "3",
                                        "stopwords", scratch_text("there/stop.txt", "salt\n")),
                            "there.model");
    assert_same_files(here, there);
    assert_file_lacks(there, scratch_path(""));
    free(text);
}

/* Makes `steps` iterations of a run that is to have `iterations` in all. */
static void train_on(struct ts_workbook *workbook, const struct ts_snapshot *from,
                     unsigned iterations, unsigned steps)
{
    struct ts_params params = workbook->snapshot->params;
    struct ts_model *model;
    struct ts_snapshot *snapshot;
    params.iterations = iterations;
    assert_ok(ts_model_create(&model, workbook->corpus, &params, from, &task), &task);
    for (unsigned step = 0; step < steps; step++)
        assert_ok(ts_model_step(model, &task), &task);
    assert_ok(ts_model_snapshot(model, TS_EXACT, &snapshot, &task), &task);
    ts_workbook_set_snapshot(workbook, snapshot);
    ts_snapshot_release(snapshot);
    ts_model_destroy(model);
}

static void assert_resumes(struct ts_workbook *workbook, unsigned first_planned)
{
    train_on(workbook, NULL, 30, 30);
    const char *whole = workbook_saved(workbook, "whole.model", TS_WITH_DOCUMENTS);
    train_on(workbook, NULL, first_planned, 17);
    struct ts_workbook *resumed = workbook_loaded(saved_and_destroyed(workbook, "part.model"));
    train_on(resumed, resumed->snapshot, 30, 13);
    assert_same_files(whole, saved_and_destroyed(resumed, "resumed.model"));
}

static void test_resuming_gives_the_bytes_of_one_run(void **state)
{
    (void)state;
    assert_resumes(WORKBOOK_OF(NOTES_CSV, "topics", "3", "fixed-priors", "yes"), 17);
    assert_resumes(WORKBOOK_OF(NOTES_CSV, "topics", "3", "learn-beta", "yes"), 30);
    assert_resumes(WORKBOOK_OF(NOTES_CSV, "topics", "3", "holdout", "0.2"), 30);
    assert_resumes(WORKBOOK_OF(NOTES_CSV, "topics", "3", "algo", "plsa", "tolerance", "0"), 17);
}

enum { TOPICS = 2 };

static void infer(const struct ts_workbook *workbook, float mixture[TOPICS])
{
    static const char text[] = "The wind took the boat, and we had onion soup.";
    struct ts_documents *documents = ts_documents_create("new");
    struct ts_corpus *corpus;
    assert_ok(ts_documents_add(documents, "1", text, strlen(text), &task.error), &task);
    assert_ok(ts_corpus_apply(&corpus, workbook->corpus, documents, &task), &task);
    assert_int_equal(corpus->n_tokens, 4);
    assert_ok(ts_infer(workbook->snapshot, corpus, mixture, &task), &task);
    ts_corpus_release(corpus);
    ts_documents_release(documents);
}

static void test_without_documents_there_is_no_trace_of_them(void **state)
{
    (void)state;
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
        struct ts_workbook *whole =
            WORKBOOK_OF(NOTES_CSV, "algo", (*algo)->name, "topics", "2", "max-words", "12");
        const char *path = workbook_saved(whole, "bare.model", TS_WITHOUT_DOCUMENTS);
        static const char *const secrets[] = {"mooring", "Knead",   "knead",     "dough",
                                              "cooking", "subject", "notes.csv", "café"};
        for (size_t index = 0; index < TS_COUNT(secrets); index++)
            assert_file_lacks(path, secrets[index]);

        struct ts_workbook *bare = workbook_loaded(path);
        assert_int_equal(ts_workbook_documents(bare), 10);
        assert_string_equal(bare->corpus->documents->name, "bare.model");
        assert_int_equal(ts_workbook_tokens(bare), whole->corpus->n_tokens);
        assert_int_equal(ts_workbook_require_documents(bare, "this", &task.error), TS_MISUSE);
        double coherence[2][TOPICS];
        assert_ok(ts_workbook_coherence(whole, coherence[0], &task), &task);
        assert_ok(ts_workbook_coherence(bare, coherence[1], &task), &task);
        assert_true(isfinite(coherence[0][0]));
        assert_memory_equal(coherence[0], coherence[1], sizeof coherence[0]);
        float mixtures[2][TOPICS];
        infer(whole, mixtures[0]);
        infer(bare, mixtures[1]);
        assert_memory_equal(mixtures[0], mixtures[1], sizeof mixtures[0]);
        assert_same_files(path, saved_and_destroyed(bare, "bare again.model"));
        ts_workbook_destroy(whole);
    }
}

static void test_awkward_models_can_be_opened_again(void **state)
{
    (void)state;
    const char *one_word = scratch_text("\xb9\xfe.txt", "echo echo\n");
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
        struct ts_workbook *workbooks[] = {
            WORKBOOK_OF(one_word, "algo", (*algo)->name, "topics", "1"),
            WORKBOOK_OF(one_word, "algo", (*algo)->name, "topics", "5"),
            WORKBOOK_OF(NOTES_CSV, "algo", (*algo)->name, "topics", "200", "iterations", "20"),
            WORKBOOK_OF(NOTES_CSV, "algo", (*algo)->name, "chunk", "4", "phrases", "yes"),
        };
        for (size_t index = 0; index < TS_COUNT(workbooks); index++) {
            const char *path = saved_and_destroyed(workbooks[index], "awkward.model");
            assert_same_files(path, saved_and_destroyed(workbook_loaded(path), "again.model"));
        }
    }
}

static void test_a_run_can_be_saved_at_any_moment(void **state)
{
    (void)state;
    struct ts_strings dropped = {0};
    assert_true(ts_strings_add(&dropped, "boat", strlen("boat")));
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
        struct ts_workbook *workbook = WORKBOOK_OF(NOTES_CSV, "algo", (*algo)->name, "topics", "3");
        for (unsigned steps = 0; steps < 3; steps++) {
            train_on(workbook, NULL, 30, steps);
            ts_workbook_destroy(
                workbook_loaded(workbook_saved(workbook, "now", TS_WITH_DOCUMENTS)));
        }
        struct ts_corpus *corpus;
        assert_ok(ts_corpus_drop(&corpus, workbook->corpus, &dropped, &task), &task);
        ts_corpus_release(workbook->corpus);
        workbook->corpus = corpus;
        train_on(workbook, workbook->snapshot, 30, 0);
        struct ts_workbook *opened = workbook_loaded(saved_and_destroyed(workbook, "now"));
        assert_same_strings(&opened->corpus->dropped.list, &dropped);
        assert_file_lacks(workbook_saved(opened, "bare", TS_WITHOUT_DOCUMENTS), "boat");
        ts_workbook_destroy(opened);
    }
    ts_strings_clear(&dropped);
}

static void test_one_call_opens_a_model_whatever_its_name(void **state)
{
    (void)state;
    const char *paths[] = {saved_and_destroyed(WORKBOOK_OF(NOTES_CSV, "topics", "2"), "model.csv"),
                           NOTES_CSV};
    struct ts_recipe recipe;
    struct ts_workbook *workbook;
    ts_recipe_init(&recipe, TS_FOR_OPEN);
    recipe.paths = paths;
    recipe.path_count = 1;
    assert_ok(ts_workbook_open(&workbook, &recipe, &task), &task);
    assert_int_equal(workbook->snapshot->n_topics, 2);
    assert_string_equal(ts_recipe_path(&workbook->recipe, 0), "notes.csv");
    ts_workbook_destroy(workbook);

    recipe.path_count = 2;
    assert_int_equal(ts_workbook_open(&workbook, &recipe, &task), TS_MISUSE);
    assert_contains(workbook_refusal(NOTES_CSV), "is not a model file");
    assert_contains(workbook_refusal("absent.model"), "No such file");
}

static void test_a_cancelled_save_leaves_the_old_file(void **state)
{
    (void)state;
    struct ts_workbook *workbook = WORKBOOK_OF(NOTES_CSV, "topics", "2");
    const char *path = scratch_text("cancelled.model", "old");
    task.cancelled = true;
    assert_int_equal(ts_workbook_save(workbook, path, TS_WITH_DOCUMENTS, &task), TS_CANCELLED);
    task.cancelled = false;
    assert_file_holds(path, "old");
    ts_workbook_destroy(workbook);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_saving_and_opening_changes_nothing),
        cmocka_unit_test(test_bytes_do_not_depend_on_places_or_threads),
        cmocka_unit_test(test_resuming_gives_the_bytes_of_one_run),
        cmocka_unit_test(test_without_documents_there_is_no_trace_of_them),
        cmocka_unit_test(test_awkward_models_can_be_opened_again),
        cmocka_unit_test(test_a_run_can_be_saved_at_any_moment),
        cmocka_unit_test(test_one_call_opens_a_model_whatever_its_name),
        cmocka_unit_test(test_a_cancelled_save_leaves_the_old_file),
    };
    ts_task_init(&task, 2);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ts_task_destroy(&task);
    return failures;
}
