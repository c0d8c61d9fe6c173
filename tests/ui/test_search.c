/* Searching and filtering lists, through the real program. */
#include "base/buffer.h"
#include "fixtures.h"

static void every_pane_is_searched_as_the_user_types(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_keys("/^3");
    tty_expect("Words in topic 3");
    tty_press("<Esc>", "Words in topic 1");

    tty_press("<Tab>/^(wa|RE)", "2 matches");
    tty_press("<C-U>^(wa|re)<Enter>", "▸ water");
    tty_expect("3 matches");
    tty_press("n", "▸ reed");
    tty_press("n", "▸ wage");
    tty_press("n", "went round to the top");
    tty_press("N", "▸ wage");

    tty_press("<Tab>/wage trade price$<Enter>", "▸ market-day");
    assert_int_not_equal(tty_find("wage trade price").background, TTY_DEFAULT_COLOUR);
    tty_keys("<Esc>");
    tty_expect_gone("1 match ");
    tty_quit();
}

static void a_bad_pattern_keeps_the_last_good_result(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("<Tab><Tab>/面包", "3 matches");
    tty_press("(<Enter>", "missing closing parenthesis at position 3");
    tty_expect("3 matches");
    tty_press("<BS><Enter>", "n/N match");
    tty_quit();
}

static void a_document_filter_narrows_the_topics_too(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("<Tab><Tab>&loan<Enter>", "& loan · 2 of 9 docs");
    tty_expect("1 of 2 ");
    tty_expect_gone("baking");
    tty_press("<Tab><Tab><Tab>jj", "Topic 3 holds 100% of the filtered tokens");
    tty_press("<Tab><Tab>&year>1920<Enter>", "& year>1920 · 3 of 9 docs");
    tty_press("&nowhere<Enter>", "The filter leaves nothing");
    tty_press("<Enter>", "does not apply");
    tty_press("<Esc>", "1 of 9 ");
    tty_quit();
}

static void other_filters_stay_in_their_pane(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("<Tab>&^b<Enter>", "& ^b · 1 of 3 ");
    tty_expect("1 of 9 ");
    tty_press("G", "▸ boat");
    tty_press("<Esc>", "of 16 ");
    tty_expect("▸ boat");
    tty_quit();
}

static void long_lists_reach_their_end(void **state)
{
    (void)state;
    struct ts_buffer lines = {0};
    for (int doc = 1; doc <= 3000; doc++)
        ts_buffer_printf(&lines, "common word%d\n", doc);
    scratch_text("long.txt", ts_buffer_text(&lines));
    ts_buffer_clear(&lines);
    tty_start(120, 36, "exec topicscope long.txt --tokenized -k 2 --iterations 3 --pace max");
    tty_expect("done");
    tty_expect("1 of 3,001");
    tty_press("<Tab>G", "3,001 of 3,001");
    tty_press("<Tab>/word2999$<Enter>", "▸ 2999");
    tty_quit();
}

static void a_runaway_pattern_leaves_the_keys_working(void **state)
{
    (void)state;
    struct ts_buffer lines = {0};
    for (int doc = 0; doc < 5000; doc++)
        ts_buffer_printf(
            &lines, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa! b%d\n", doc % 7);
    scratch_text("slow.txt", ts_buffer_text(&lines));
    ts_buffer_clear(&lines);
    tty_start(120, 36, "exec topicscope slow.txt --tokenized -k 2 --iterations 3 --pace max");
    tty_expect("done");
    tty_press("<Tab><Tab>/^(a|aa)+$", "/^(a|aa)+$");
    tty_press("<C-U>b3<Enter>", "714 matches");
    tty_quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pane_is_searched_as_the_user_types),
        cmocka_unit_test(a_bad_pattern_keeps_the_last_good_result),
        cmocka_unit_test(a_document_filter_narrows_the_topics_too),
        cmocka_unit_test(other_filters_stay_in_their_pane),
        cmocka_unit_test(long_lists_reach_their_end),
        cmocka_unit_test(a_runaway_pattern_leaves_the_keys_working),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
