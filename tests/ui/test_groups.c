/* The Groups screen, through the real program. */
#include <math.h>
#include <stdlib.h>

#include "fixtures.h"

static void start_groups(const char *more)
{
    write_places();
    char options[128];
    snprintf(options, sizeof options, ALMANAC_PLACES " %s", more);
    start_almanac(120, 36, options);
    tty_press("7", "Topics by place");
}

static void snapshots_of_categories_and_years(void **state)
{
    (void)state;
    start_groups("");
    tty_expect("Left out: 1 with no place.");
    tty_expect_snapshot("groups_120x36");
    tty_resize(80, 24);
    tty_expect_snapshot("groups_80x24");
    tty_press("byear<Enter>", "document of 1901");
    tty_press("j", "document of 1902");
    tty_expect_snapshot("groups_years_80x24");
    tty_resize(120, 36);
    tty_expect_snapshot("groups_years_120x36");
    tty_quit();
}

static void shares_are_means_of_the_documents_mixtures(void **state)
{
    (void)state;
    start_groups("");
    run_ok("topicscope train " ALMANAC " --fixed-priors --iterations 50 --holdout 0.1 -o a.model");
    json_object *docs = run_json("topicscope docs a.model --json");
    double mean =
        (number_at(docs, "/documents/0/mixture/1") + number_at(docs, "/documents/1/mixture/1") +
         number_at(docs, "/documents/2/mixture/1") + number_at(docs, "/documents/5/mixture/1")) /
        4;
    tty_expect("in the 4 documents of river");
    assert_true(fabs(strtod(exported("grep ^river,4, | cut -d, -f4"), NULL) - mean) < 1e-6);
    tty_quit();
}

static void a_group_lists_its_documents_and_a_filter_narrows_all(void **state)
{
    (void)state;
    start_groups("");
    tty_expect("documents of river");
    tty_press("j<Enter>", "Groups by place › town");
    tty_expect("1 of 2");
    assert_string_equal(exported("cut -d, -f1 | sort"), "id\nmarket-day\nthe-loan\n");
    tty_press("&wage.loan<Enter>", "1 of 9 docs");
    tty_press("<Enter>", "loan bank coin loan price wage");
    tty_press("qq", "Filtered documents by place");
    tty_expect("in the 1 document of town");
    tty_press("<Esc>", "in the 2 documents of town");
    tty_quit();
}

static void the_dial_narrows_the_ranges_around_the_selection(void **state)
{
    (void)state;
    run_ok(
        "(echo year,text; for y in $(seq 1900 1999); do echo $y,a b c $((y / 50)); done) >y.csv");
    tty_start(120, 36, "exec topicscope y.csv --tokenized --text-column text -k 2 --pace max");
    tty_expect("done");
    tty_press("7", "2 documents of 1900-1901");
    tty_press("G", "2 documents of 1998-1999");
    tty_press("--", "10 documents of 1990-1999");
    tty_press("+++", "1 document of 1990,");
    tty_quit();
}

static void the_axis_of_a_few_months_shows_dates(void **state)
{
    (void)state;
    run_ok("(echo day,text; for d in $(seq 0 199); do "
           "echo $(date -u -d \"2021-01-01 +$d days\" +%%F),a b c $((d / 100)); done) >d.csv");
    tty_start(120, 36, "exec topicscope d.csv --tokenized --text-column text -k 2 --pace max");
    tty_expect("done");
    tty_press("7", "documents of 2021-01");
    tty_press("j", "28 documents of 2021-02");
    assert_int_equal(tty_find("2021-03").y, tty_find("2021-06").y);
    tty_quit();
}

static void it_says_what_is_wrong_with_the_metadata(void **state)
{
    (void)state;
    start_groups("");
    tty_press(">", "could be day first or month first");
    tty_press("bcolour<Enter>", "no column");
    tty_keys("<C-C>");
    tty_quit();
    scratch_text("plain.txt", "a b c\nb c d\nc d a\n");
    tty_start(120, 36, "exec topicscope plain.txt --tokenized -k 2 --pace max");
    tty_expect("done");
    tty_press("7", "no metadata to group by");
    tty_keys("jl<Enter>sb>+i<C-C><Tab>j<Tab>j");
    tty_press("pa<Enter>", "Groups › New text");
    tty_quit();
}

static void every_size_is_survived_by_a_signed_model(void **state)
{
    (void)state;
    write_almanac();
    write_places();
    tty_start(120, 36, "exec topicscope " ALMANAC " " ALMANAC_PLACES " --algo lsa --pace max");
    tty_expect("converged");
    tty_press("7", "averages +");
    press_at_every_size("jls<Tab>js<Tab>l+<Tab>>");
    tty_quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_of_categories_and_years),
        cmocka_unit_test(shares_are_means_of_the_documents_mixtures),
        cmocka_unit_test(a_group_lists_its_documents_and_a_filter_narrows_all),
        cmocka_unit_test(the_dial_narrows_the_ranges_around_the_selection),
        cmocka_unit_test(the_axis_of_a_few_months_shows_dates),
        cmocka_unit_test(it_says_what_is_wrong_with_the_metadata),
        cmocka_unit_test(every_size_is_survived_by_a_signed_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
