/* Mistakes on the command line, help, and what happens to standard output. */
#include "support/program.h"
#include "support/testing.h"

static int write_corpus(void **state)
{
    (void)state;
    scratch_text("fruit.txt", "apple pear plum\napple pear fig\nbolt nut screw\nbolt nut nail\n");
    run_ok("topicscope train fruit.txt --tokenized -k 2 -o fruit.model");
    return 0;
}

static void misuse_gets_one_line_that_says_what_to_change(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"topicscope trian fruit.txt", "did you mean 'train'"},
        {"topicscope frobnicate", "not a command or a file"},
        {"topicscope help tpoics", "did you mean 'topics'"},
        {"topicscope train fruit.txt --iteratoins 5", "did you mean --iterations"},
        {"topicscope train fruit.txt --algorithm=lsa", "did you mean --algo"},
        {"topicscope train fruit.txt --min_df 2", "did you mean --min-df"},
        {"topicscope train fruit.txt -K 2", "did you mean --topics"},
        {"topicscope train fruit.txt -topics 2", "-topics; did you mean --topics"},
        {"topicscope train fruit.txt -v", "unknown option -v; see"},
        {"mkfifo pipe; topicscope generate -o pipe", "ordinary file"},
        {"topicscope corpus fruit.txt --stopwords english --stopwords german", "given twice"},
        {"topicscope docs fruit.model --where year=1999", "year"},
        {"topicscope train fruit.txt -z", "unknown option -z"},
        {"topicscope train fruit.txt --topic 2", "did you mean --topics"},
        {"topicscope train fruit.txt --theme dark", "'topicscope open' does"},
        {"topicscope fruit.txt --json", "'topicscope train' does"},
        {"topicscope infer fruit.model fruit.txt --stem english", "does not take --stem"},
        {"topicscope train fruit.txt -k", "--topics needs a value"},
        {"topicscope train fruit.txt -o --json", "--output needs a value"},
        {"topicscope train fruit.txt -o ''", "--output needs a value"},
        {"topicscope train fruit.txt -k 0", "from 1 to 10000"},
        {"topicscope train fruit.txt -k 2,3", "topicscope sweep"},
        {"topicscope train fruit.txt --algo lsa --alpha 1", "--alpha does not apply to LSA"},
        {"topicscope train fruit.txt --weighting count", "use --algo lsa"},
        {"topicscope train fruit.txt --no-documents", "add -o"},
        {"topicscope train fruit.txt --sample bars", "not both"},
        {"topicscope train", "needs PATH"},
        {"topicscope train fruit.model -k 3", "keeps its own --topics"},
        {"topicscope train fruit.model --min-df 2", "keeps its own --min-df"},
        {"topicscope corpus fruit.txt --tokens --json", "not both"},
        {"topicscope topics fruit.model fruit.model", "unexpected argument"},
        {"topicscope compare fruit.model", "needs MODEL MODEL"},
        {"topicscope infer fruit.model", "needs MODEL PATH"},
        {"topicscope docs fruit.model --topic 3", "from 1 to 2"},
        {"topicscope docs fruit.model --grep '(apple'", "missing closing parenthesis"},
        {"topicscope export fruit.model -o out", "csv, dat"},
        {"topicscope export fruit.model --to csv", "add -o DIR"},
        {"topicscope lesson guess", "lda, plsa or lsa"},
        {"topicscope fruit.txt", "needs a terminal"},
    };
    for (size_t i = 0; i < TS_COUNT(cases); i++)
        assert_refused(cases[i][0], 2, cases[i][1]);
}

static void failures_exit_with_one(void **state)
{
    (void)state;
    assert_refused("topicscope train missing.csv", 1, "missing.csv");
    assert_refused("topicscope missing.csv", 1, "missing.csv");
    assert_refused("topicscope topics fruit.txt", 1, "fruit.txt");
    assert_refused("topicscope train \"$(printf 'a\\033[2J\\nb.txt')\"", 1, "a\uFFFD[2J b.txt");
}

static void help_and_version_work_everywhere(void **state)
{
    (void)state;
    assert_string_equal(run_ok("topicscope train --version"), "topicscope " TS_VERSION "\n");
    assert_contains(run_ok("topicscope"), "topicscope --sample english");
    const char *help = run_ok("topicscope docs -h");
    assert_string_equal(help, run_ok("topicscope help docs"));
    assert_contains(help, "--grep REGEX");
    assert_null(strstr(help, "--alpha"));
    assert_string_equal(run_ok("topicscope --help | awk 'length > 80'"), "");
}

static void options_may_come_anywhere(void **state)
{
    (void)state;
    run_ok("cp fruit.txt ./-k && cp fruit.txt train");
    assert_int_equal(number_at(run_json("topicscope --json corpus -- -k"), "/documents"), 4);
    json_object *model = run_json("POSIXLY_CORRECT=1 topicscope train train -k=3 --iter=7 --json");
    assert_int_equal(number_at(model, "/k"), 3);
    assert_int_equal(number_at(model, "/iterations"), 7);
}

static void a_closed_pipe_is_quiet_and_a_full_disk_is_not(void **state)
{
    (void)state;
    run_ok("topicscope generate --documents 20000 --length 9 -o many.txt && "
           "topicscope train many.txt --tokenized --iterations 1 -o many.model");
    static const char *const listings[] = {"docs many.model", "docs many.model --json",
                                           "corpus many.txt --tokens", "generate"};
    for (size_t i = 0; i < TS_COUNT(listings); i++) {
        struct outcome cut =
            run_shell("{ topicscope %s; echo $? >&2; } | head -c 1 >/dev/null", listings[i]);
        assert_string_equal(cut.err, "0\n");
        struct outcome full = run_shell("topicscope %s >/dev/full", listings[i]);
        assert_int_equal(full.status, 1);
        assert_contains(full.err, "No space left");
    }
    assert_refused("topicscope --version >&-", 1, "standard output");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misuse_gets_one_line_that_says_what_to_change),
        cmocka_unit_test(failures_exit_with_one),
        cmocka_unit_test(help_and_version_work_everywhere),
        cmocka_unit_test(options_may_come_anywhere),
        cmocka_unit_test(a_closed_pipe_is_quiet_and_a_full_disk_is_not),
    };
    return cmocka_run_group_tests(tests, write_corpus, NULL);
}
