#include "support/testing.h"
#include "topicscope/recipe.h"
#include "topicscope/samples.h"

static struct ts_recipe recipe;
static struct ts_task task;

static int start_training_recipe(void **state)
{
    (void)state;
    ts_recipe_init(&recipe, TS_FOR_TRAIN);
    return 0;
}

static void set(const char *name, const char *text)
{
    assert_ok(ts_recipe_set(&recipe, name, text, &task.error), &task);
}

static const char *formatted(const char *name)
{
    static char text[TS_VALUE_SIZE];
    ts_option_format(ts_option_find(name), &recipe, text);
    return text;
}

static void assert_command(const char *expected)
{
    char *command = ts_recipe_command(&recipe);
    assert_string_equal(command, expected);
    free(command);
}

static void values_are_read_as_people_type_them(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"algo", "LSA, plsa", "lsa,plsa"},
        {"topics", "5, 10,20,10", "5,10,20"},
        {"seed", "3-5,9", "3,4,5,9"},
        {"seed", "18446744073709551615", "18446744073709551615"},
        {"max-df", "50%", "0.5"},
        {"holdout", "Auto", "auto"},
        {"holdout", "-0", "0"},
        {"alpha", ".1", "0.1"},
        {"beta", "0.30000000000000004", "0.30000000000000004"},
        {"phrases", "True", "yes"},
        {"tokenized", "off", "no"},
        {"weighting", "TFIDF", "tfidf"},
        {"pace", "max", "max"},
        {"pace", "2.5", "2.5"},
    };
    for (size_t i = 0; i < TS_COUNT(cases); i++) {
        set(cases[i][0], cases[i][1]);
        assert_string_equal(formatted(cases[i][0]), cases[i][2]);
    }
    assert_string_equal(recipe.params.algo->name, "lsa");
    assert_int_equal(recipe.params.topics, 5);
    assert_int_equal(recipe.params.weighting, TS_WEIGHT_TFIDF);
    assert_near(recipe.words.max_df, 0.5, 0);
}

static void a_bad_value_names_its_option_and_changes_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"topics", "0"},      {"topics", "-3"},       {"topics", "2.5"},
        {"topics", "5,"},     {"topics", "9-2"},      {"topics", "1,000"},
        {"topics", "1-65"},   {"seed", "1,000"},      {"seed", "18446744073709551616"},
        {"iterations", "0"},  {"min-df", "0.5"},      {"iterations", "4294967297"},
        {"max-df", "50"},     {"max-df", "0"},        {"alpha", "0"},
        {"alpha", "0,5"},     {"alpha", "nan"},       {"beta", "inf"},
        {"holdout", "-1"},    {"holdout", "1"},       {"temper", "2"},
        {"algo", "guess"},    {"algo", "lda,"},       {"init", "svd,random"},
        {"phrases", "maybe"}, {"sample", "nonesuch"}, {"pace", "0"},
    };
    for (size_t i = 0; i < TS_COUNT(cases); i++) {
        char *before = strdup(formatted(cases[i][0]));
        assert_int_equal(ts_recipe_set(&recipe, cases[i][0], cases[i][1], &task.error), TS_MISUSE);
        assert_contains(task.error.message, cases[i][0]);
        assert_string_equal(formatted(cases[i][0]), before);
        assert_int_equal(recipe.given, 0);
        free(before);
    }
}

static void every_option_takes_back_its_own_text(void **state)
{
    (void)state;
    for (const struct ts_option *option = ts_options; option->name; option++) {
        char *text = strdup(formatted(option->name));
        set(option->name, text);
        assert_string_equal(formatted(option->name), text);
        free(text);
        assert_true(option == ts_options || option->group >= option[-1].group);
        assert_null(strpbrk(option->help, "\"$`\\[]"));
    }
}

static void algorithms_name_real_options(void **state)
{
    (void)state;
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++)
        for (const char *const *name = (*algo)->options; *name; name++)
            assert_non_null(ts_option_find(*name));
}

static void a_sample_fills_only_what_was_not_given(void **state)
{
    (void)state;
    set("alpha", "0.7");
    set("sample", "bars");
    assert_near(recipe.params.alpha, 0.7, 0);
    assert_near(recipe.params.beta, 1, 0);
    assert_false(ts_recipe_given(&recipe, "beta"));
    set("alpha", "");
    assert_near(recipe.params.alpha, 1, 0);

    assert_ok(ts_recipe_set_path(&recipe, "mine.txt", &task.error), &task);
    assert_string_equal(recipe.sample, "");
    assert_near(recipe.params.beta, 0.01, 0);
    assert_string_equal(ts_recipe_path(&recipe, 0), "mine.txt");

    ts_recipe_init(&recipe, TS_FOR_SWEEP);
    assert_string_equal(formatted("topics"), "5,10,20");
    set("sample", "english");
    assert_string_equal(formatted("topics"), "4,8,16");
    set("sample", "li-hang");
    assert_string_equal(formatted("topics"), "2,3,6");
    set("input", "mine.txt");
    assert_string_equal(formatted("topics"), "5,10,20");
}

static void every_sample_suits_every_algorithm(void **state)
{
    for (const struct ts_sample *sample = ts_samples; sample->name; sample++) {
        for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
            start_training_recipe(state);
            set("sample", sample->name);
            set("algo", (*algo)->name);
            assert_ok(ts_recipe_check(&recipe, &task.error), &task);
        }
    }
}

static void lists_give_a_run_for_each_combination(void **state)
{
    (void)state;
    set("algo", "lda,lsa");
    set("topics", "4,8,12");
    set("seed", "7,9");
    assert_int_equal(ts_recipe_run_count(&recipe), 12);
    struct ts_params params = ts_recipe_run_params(&recipe, 9);
    assert_string_equal(params.algo->name, "lsa");
    assert_int_equal(params.topics, 8);
    assert_int_equal(params.seed, 9);
}

static void the_command_is_quoted_and_names_no_folder(void **state)
{
    (void)state;
    static const char *const paths[] = {"/home/me/it's $HOME/", "./-notes.txt", "data/b.csv"};
    recipe.paths = paths;
    recipe.path_count = TS_COUNT(paths);
    set("stopwords", "english,/home/me/stop.txt");
    set("metadata", "/home/me/a,b.csv");
    set("alpha", "0.5");
    set("threads", "3");
    set("output", "/home/me/out.model");
    ts_recipe_make_portable(&recipe);
    assert_command("topicscope train 'it'\\''s $HOME/' ./-notes.txt b.csv --metadata a,b.csv "
                   "--stopwords english,stop.txt --algo lda -k 10 --seed 1 --alpha 0.5");
    assert_int_equal(recipe.threads, 0);
    assert_string_equal(recipe.output.path, "");
}

static void the_command_can_turn_off_a_samples_flag(void **state)
{
    (void)state;
    set("sample", "bars");
    set("fixed-priors", "no");
    assert_command("topicscope train --sample bars --algo lda -k 10 --seed 1 --fixed-priors=no");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(values_are_read_as_people_type_them, start_training_recipe),
        cmocka_unit_test_setup(a_bad_value_names_its_option_and_changes_nothing,
                               start_training_recipe),
        cmocka_unit_test_setup(every_option_takes_back_its_own_text, start_training_recipe),
        cmocka_unit_test(algorithms_name_real_options),
        cmocka_unit_test_setup(a_sample_fills_only_what_was_not_given, start_training_recipe),
        cmocka_unit_test(every_sample_suits_every_algorithm),
        cmocka_unit_test_setup(lists_give_a_run_for_each_combination, start_training_recipe),
        cmocka_unit_test_setup(the_command_is_quoted_and_names_no_folder, start_training_recipe),
        cmocka_unit_test_setup(the_command_can_turn_off_a_samples_flag, start_training_recipe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
