/* Dropping words while exploring, through the real program. */
#include "fixtures.h"
#include "support/program.h"

static void open_vocabulary(void)
{
    tty_press("8<Tab>ss", "by spelling");
    tty_expect("\"bank\" occurs");
}

static void quick_presses_drop_exactly_the_selected_words(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    open_vocabulary();
    /* bank boat bread coin ferry flour loan oven */
    tty_press("ddjdjjd", "Dropped \"loan\" (4 in all)");
    tty_expect("12 words");
    tty_press(":save-stopwords<Enter><Enter>", "Saved 4 words");
    assert_string_equal(run_ok("cat almanac-stopwords.txt"), "bank\nboat\ncoin\nloan\n");
    json_object *again = run_json(
        "topicscope corpus almanac.csv --tokenized --stopwords almanac-stopwords.txt --json");
    assert_int_equal(number_at(again, "/words"), 12);

    tty_press("g", "\"bread\" occurs");
    tty_press("uu", "\"coin\" is back");
    tty_expect("14 words");
    tty_quit();
}

static void a_filtered_list_stays_filtered(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    open_vocabulary();
    tty_press("&^.[a-e]<Enter>", "1 of 6"); /* bank ferry reed salt wage water */
    tty_press("d", "15 words");
    tty_press("dd", "Dropped \"reed\" (3 in all)");
    tty_quit();
}

static void every_run_goes_on_with_its_numbers_and_names(void **state)
{
    (void)state;
    start_almanac(120, 36, "--algo lda,plsa,lsa");
    tty_press("rbaking<Enter><Tab>", "of the uses of \"bread\"");
    tty_press("d", "100 iterations");
    tty_expect("Words in topic 1 baking");
    tty_press("wlda.model<Enter>", "Saved lda.model at iteration 100");
    tty_press("}", "Words in topic 1 ━");
    tty_press("wplsa.model<Enter>", "Saved plsa.model");
    tty_press("}", "signed loading");
    tty_press("wlsa.model<Enter>", "Saved lsa.model");
    tty_quit();

    json_object *model = run_json("topicscope topics lda.model --json");
    assert_string_equal(text_at(model, "/topics/0/name"), "baking");
    assert_contains("flour oven 面包", text_at(model, "/topics/0/words/0/word"));
    assert_int_equal(number_at(run_json("topicscope topics plsa.model --json"), "/words"), 15);
    assert_int_equal(number_at(run_json("topicscope topics lsa.model --json"), "/words"), 15);
}

/* The two themes share no word, so each is a component, and the one with more tokens is first. */
static void names_follow_components_that_change_places(void **state)
{
    (void)state;
    scratch_text("themes.txt", "oak oak oak oak elm elm elm ash ash\ncod cod cod cod eel eel eel\n"
                               "tin tin\n");
    tty_start(120, 36, "exec topicscope themes.txt --tokenized --algo lsa --weighting count -k 3");
    tty_expect("converged");
    tty_press("rtrees<Enter>jrfish<Enter>jrmetal<Enter>", "Words in topic 3 metal");
    tty_press("kdash<Enter>delm<Enter>", "Words in topic 1 fish");
    tty_press("wmoved.model<Enter>", "Saved moved.model");
    json_object *model = run_json("topicscope topics moved.model --json");
    assert_string_equal(text_at(model, "/topics/0/words/0/word"), "cod");
    assert_string_equal(text_at(model, "/topics/1/name"), "trees");
    assert_string_equal(text_at(model, "/topics/1/words/0/word"), "oak");

    tty_press("uu", "Words in topic 2 fish");
    tty_press("dtin<Enter>", "no new one matches: \"metal\"");
    tty_quit();
}

static void dropped_words_survive_saving_and_need_no_files(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    run_ok("rm almanac.csv");
    tty_press("dnone<Enter>", "no such word");
    tty_press("<C-U>riv<Tab><Enter>wclean.model<Enter>", "Saved clean.model");
    tty_quit();
    assert_contains(run_ok("topicscope export clean.model --to html -o page; cat page/report.html"),
                    "exploring: river. The command keeps these words");

    tty_start(120, 36, "exec topicscope clean.model --pace max");
    tty_press("8", "15 words");
    tty_expect("That command keeps the words you dropped");
    tty_press("u", "16 words");
    tty_expect("dropped and brought back");
    tty_press("wwhole.model<Enter>", "Saved whole.model");
    tty_quit();
    write_almanac();
    assert_string_equal(run_ok("topicscope corpus whole.model --tokens"),
                        run_ok("topicscope corpus almanac.csv --tokenized --tokens"));
}

static void the_list_in_use_grows(void **state)
{
    (void)state;
    scratch_text("mine.txt", "# my list\nabsent");
    start_almanac(120, 36, "--stopwords mine.txt");
    tty_press("dsalt<Enter>:save-stopwords<Enter><Enter>", "mine.txt exists. Add");
    tty_press("y", "Saved 1 word");
    tty_press("dwage<Enter>:save-stopwords<Enter><Enter>y", "Saved 2 words");
    assert_string_equal(run_ok("cat mine.txt"), "# my list\nabsent\nsalt\nwage\n");
    tty_press(":save-stopwords<Enter>almanac.csv<Enter>", "would replace input");
    tty_keys("<Esc>");
    tty_expect_gone("would replace input");
    tty_quit();
}

static void a_long_list_is_not_lost_without_asking(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    open_vocabulary();
    tty_press("dddddq", "5 dropped words are not saved. Quit and lose them?");
    tty_press("n:save-stopwords<Enter>five.txt<Enter>", "Saved 5 words");
    tty_keys("q");
    assert_int_equal(tty_exit_status(), 0);
}

static void the_words_screen_and_the_reader_drop_their_selected_word(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("2sss", "▸ bank");
    tty_press("dd", "Dropped \"boat\" (2 in all)");
    tty_expect("14 words");
    tty_press("3", "▸ spring-flood");
    tty_press("<Enter>", "› spring-flood");
    tty_expect("\"river\" is assigned");
    tty_press("d", "Dropped \"river\" (3 in all)");
    tty_expect("13 words");
    tty_quit();
}

static void the_last_word_stays(void **state)
{
    (void)state;
    scratch_text("two.txt", "left right\nright left left\n");
    tty_start(120, 36, "exec topicscope two.txt --tokenized -k 2 --pace max");
    tty_expect("done");
    tty_press("8<Tab>", "\"left\" occurs");
    tty_press("dd", "\"right\" is the last word");
    tty_expect("1 word");
    tty_quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quick_presses_drop_exactly_the_selected_words),
        cmocka_unit_test(a_filtered_list_stays_filtered),
        cmocka_unit_test(every_run_goes_on_with_its_numbers_and_names),
        cmocka_unit_test(names_follow_components_that_change_places),
        cmocka_unit_test(dropped_words_survive_saving_and_need_no_files),
        cmocka_unit_test(the_list_in_use_grows),
        cmocka_unit_test(a_long_list_is_not_lost_without_asking),
        cmocka_unit_test(the_words_screen_and_the_reader_drop_their_selected_word),
        cmocka_unit_test(the_last_word_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
