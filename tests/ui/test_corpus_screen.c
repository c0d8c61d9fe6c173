/* The Corpus screen, through the real program. */
#include "fixtures.h"
#include "support/program.h"

#define DIARY_OPTIONS "-k 2 --fixed-priors --iterations 50 --min-df 2 --pace max"

/* Kept tokens: 5, 5, 4, 9 and 0. */
static void write_diary(void)
{
    scratch_text(
        "diary.csv",
        "id,year,text\n"
        "flood,1901,\"The River rose 12 feet, and <b>boats</b> left the river; a long "
        "day.\"\n"
        "ferry,1902,A boat and two boats crossed the river for a long day.\n"
        "baking,1921,Bread in the oven all day: 面包.\n"
        "mill,1922,\"Bread, bread and bread; a boat, an oven, an oven, 面包, a long day.\"\n"
        "blank,1923,It is.\n");
}

static void start_diary(const char *line)
{
    write_diary();
    tty_start(120, 36, "%s " DIARY_OPTIONS, line);
    tty_expect("50 iterations");
    tty_press("8", "Import report");
}

static void snapshots(void **state)
{
    (void)state;
    start_diary("exec topicscope diary.csv");
    tty_expect("median");
    tty_expect_snapshot("corpus_120x36");
    tty_resize(80, 24);
    tty_expect_snapshot("corpus_80x24");
    tty_keys("<Tab>");
    tty_expect_snapshot("corpus_words_80x24");
    for (int size = 40; size > 0; size -= 13) {
        tty_resize(size, size / 3 + 1);
        tty_keys("<Tab>jl<Tab>G<Tab>l>j<Tab>h<Tab>G");
    }
    tty_resize(80, 24);
    tty_quit();
}

static void the_report_and_the_counts_are_right(void **state)
{
    (void)state;
    start_diary("exec topicscope diary.csv");
    tty_expect("5 documents: 1 empty, 0 duplicates");
    tty_press("erules.csv<Enter>", "Wrote 9 rows");
    json_object *batch = run_json("topicscope corpus diary.csv --min-df 2 --json");
    char row[64];
    snprintf(row, sizeof row, "\nstopword,%.0f,", number_at(batch, "/dropped/stopword"));
    assert_contains(run_ok("cat rules.csv"), row);
    assert_contains(run_ok("cat rules.csv"), "\nkept,23,");

    tty_press("<Tab>/^riv<Enter>", "\"river\" occurs 3 times, in 2 documents");
    tty_press("<Tab>", "\"day\" is in 80% of all documents");
    tty_press("<Tab><Tab>", "1 document of length 0. The shortest has 0 tokens, the longest 9.");
    tty_expect("median 5");
    tty_press("lll", "3 documents of length 4 to 7");
    tty_quit();
}

static void the_preview_names_each_rule(void **state)
{
    (void)state;
    start_diary("exec topicscope diary.csv");
    tty_press("<Tab><Tab><Tab>", "\"The\" is left out: it is on a stop list");
    tty_press("l", "\"River\" is kept, as the word \"river\"");
    tty_press("l", "\"rose\" is left out: it is in too few documents");
    tty_press("l", "\"12\" is left out: it is a number");
    tty_press("hhd", "7 words");
    tty_press("gl", "\"River\" is left out: it is a word that you dropped");
    tty_press("<", "Tokens in document blank");
    tty_quit();
}

static void the_filter_narrows_the_panes(void **state)
{
    (void)state;
    start_diary("exec topicscope diary.csv");
    tty_press("1<Tab><Tab>&year>1920<Enter>", "3 of 5 docs");
    tty_press("8<Tab>", "\"bread\" occurs 4 times, in 2 filtered documents");
    tty_expect("Tokens in document baking");
    tty_expect("median 4");
    tty_quit();
}

/* The form of word options starts at stopwords; then come min-df, max-df, ... and stem. */
static void a_pipe_and_a_model_are_tokenised_again_in_memory(void **state)
{
    (void)state;
    start_diary("cat diary.csv | topicscope - --format csv");
    tty_press("dday<Enter>", "7 words");
    tty_press("C<Down><Down><Down><Down><Down>klingon<Enter>", "klingon");
    tty_expect_gone("Find the words again");
    tty_press("C", "Find the words again");
    tty_press("<Down><Down><Down><Down><Down>english<Enter>", "--stem english");
    tty_expect("6 words"); /* boat and boats are one, and day is still dropped */
    tty_press("wpiped.model<Enter>", "Saved piped.model");
    tty_quit();

    tty_start(120, 36, "exec topicscope piped.model --pace max");
    tty_press("8", "6 words");
    tty_press("C<Down>3<Enter>", "2 words"); /* boat and long */
    tty_press("u", "3 words");
    tty_quit();
}

static void files_are_read_again_only_for_corpus_options(void **state)
{
    (void)state;
    start_diary("exec topicscope diary.csv");
    run_ok("echo 'later,1930,A river.' >>diary.csv");
    tty_press("C<Down>3<Enter>", "5 docs · 2 words");
    tty_press("C<Up><Up><Up><Up>year<Enter>", "6 docs · 3 words");
    tty_expect("Tokens in document 1901");
    tty_quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots),
        cmocka_unit_test(the_report_and_the_counts_are_right),
        cmocka_unit_test(the_preview_names_each_rule),
        cmocka_unit_test(the_filter_narrows_the_panes),
        cmocka_unit_test(a_pipe_and_a_model_are_tokenised_again_in_memory),
        cmocka_unit_test(files_are_read_again_only_for_corpus_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
