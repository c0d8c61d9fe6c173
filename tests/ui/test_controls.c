/* Run controls, the form, help and the palette, through the real program. */
#include "fixtures.h"
#include "support/program.h"
#include "ui/actions/actions.h"

static unsigned shown_iteration(void)
{
    const char *slash = strstr(tty_screen(), "/400");
    require(slash, "no progress in:\n%s", tty_screen());
    return (unsigned)strtoul(slash - 3, NULL, 10);
}

static void a_run_pauses_steps_stops_and_extends(void **state)
{
    (void)state;
    write_almanac();
    tty_start(120, 36, "exec topicscope " ALMANAC " --iterations 400 --pace 1");
    tty_expect("▸ training");
    tty_press(" ", "Space resume");
    char next[32];
    snprintf(next, sizeof next, " %u/400", shown_iteration() + 1);
    tty_press(".", next);
    tty_expect("paused");
    tty_press(" ", "▸ training");
    tty_press("x", "stopped");
    tty_press("f", "Pace: full speed");
    tty_press(" ", "done · 400 iterations");
    tty_press(" ", "This run has finished");
    tty_press("Emany<Enter>", "give a whole number");
    tty_press("<C-U>25<Enter>", "done · 425 iterations");
    tty_quit();
}

static void a_list_of_algorithms_gives_a_run_each(void **state)
{
    (void)state;
    write_almanac();
    tty_start(120, 36, "exec topicscope " ALMANAC " --algo lda,plsa,lsa --pace max");
    tty_expect("run 1 of 3 · LDA");
    tty_expect("Topic 1 holds");
    tty_press("jj}", "run 2 of 3 · PLSA");
    tty_expect("Words in topic 1");
    tty_press("}", "Singular values");
    tty_press("}", "Words in topic 3");
    tty_quit();
}

static void the_form_starts_another_run(void **state)
{
    (void)state;
    start_almanac(80, 24, "--alpha 0.3");
    tty_press("t", "alpha          0.3");
    tty_press("<Right><Right>", "weighting");
    tty_expect_gone("alpha");
    tty_press("<Down>0<Enter>", "--topics takes a whole number");
    tty_press("<BS>2<Enter>", "run 2 of 2 · LSA · K 2");
    tty_expect("Singular values");
    tty_press("{", "run 1 of 2 · LDA · K 3 · α 0.3");
    tty_press("t<Down>2,3,4,5<Enter>", "run 3 of 6");
    tty_press("{{{", "run 6 of 6 · LDA · K 5");
    tty_expect("done");
    tty_quit();
}

static void a_saved_model_opens_at_rest(void **state)
{
    (void)state;
    write_almanac();
    run_ok("topicscope train " ALMANAC " --iterations 30 -o almanac.model");
    tty_start(120, 36, "exec topicscope almanac.model");
    tty_expect("done · 30 iterations");
    tty_press(".", "31 iterations");
    tty_quit();
    tty_start(120, 36, "exec topicscope almanac.model -k 7");
    assert_int_equal(tty_exit_status(), 2);
    tty_expect("--topics");
}

static void help_is_searchable_and_actions_run_by_name(void **state)
{
    (void)state;
    start_almanac(80, 24, "");
    tty_press("?", "This pane: Topics");
    tty_press("/mouse<Enter>", "Mouse on or off");
    tty_expect_gone("Next pane");
    tty_press("q:next-t", "Next topic, from any pane");
    tty_press("<Enter>", "Words in topic 2");
    tty_press(":zoo<Tab>", ":zoom");
    tty_press("<Enter>", "Esc unzoom");
    tty_press(":nonsense<Enter>", "no action here has that name");
    tty_press("<C-C>", "q quit");
    tty_press("i", "Coherence (coh.)");
    tty_press("q@", "@ is not a key here");
    tty_press("a", "does not apply here");
    tty_quit();
}

static void pasted_text_is_never_a_command(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_paste("q\n");
    tty_expect("Pasted text needs a prompt");
    tty_keys("r");
    tty_paste("two\nlines");
    tty_press("<Home>my <Enter>", "Topic 1 my two lines holds");
    tty_quit();
}

static void a_character_may_arrive_in_parts_or_broken(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_keys("r\xe9\x9b");
    assert_true(tty_catch_up());
    tty_keys("\xa8 ");
    tty_paste("caf\xe9 talk");
    tty_press("<Enter>", "Topic 1 雨 caf talk holds");
    tty_quit();
}

static void the_mouse_works_once_it_is_on(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("M", "Mouse on");
    struct tty_cell row = tty_find("the-mill");
    tty_click(row.x, row.y, 1);
    tty_expect("▸ the-mill");
    tty_click(row.x, row.y, 5);
    tty_expect("5 of 9");
    struct tty_cell selected = tty_find("▸ ferry-crossing");
    tty_click(selected.x, selected.y, 1);
    tty_expect("› ferry-crossing");
    struct tty_cell tab = tty_find("1 Topics");
    tty_click(tab.x, tab.y, 1);
    tty_expect("Words in topic 1");
    tty_quit();
}

static void the_screen_goes_on_after_a_button_is_released(void **state)
{
    (void)state;
    write_almanac();
    tty_start(120, 36, "exec topicscope " ALMANAC " --iterations 400 --pace 10");
    tty_expect("/400");
    tty_press("M", "Mouse on");
    tty_keys("\033[<0;10;8M");
    tty_expect_gone("Mouse on");
    tty_keys("\033[<0;10;8m");
    unsigned released_at = shown_iteration();
    while (shown_iteration() < released_at + 5) {
        char shown[32];
        snprintf(shown, sizeof shown, " %u/400", shown_iteration());
        tty_expect_gone(shown);
    }
    tty_quit();
}

static void a_key_has_one_action_and_the_manual_lists_it(void **state)
{
    (void)state;
    char *manual = read_whole_file("docs/explorer.md", NULL);
    for (enum action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        const struct action_row *row = &actions[action];
        assert_int_equal(action_named(row->name), action);
        struct phrase keys = phrase("%s", row->keys), line = phrase("|");
        char *rest;
        for (char *key = strtok_r(keys.text, " ", &rest); key; key = strtok_r(NULL, " ", &rest)) {
            if (!key[1])
                assert_int_equal(action_for_key(*key), action);
            phrase_add(&line, " `%s`", key);
        }
        phrase_add(&line, " | `%s` | %s |", row->name, row->help);
        require(strstr(manual, line.text), "docs/explorer.md lacks this row:\n%s", line.text);
    }
    free(manual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_pauses_steps_stops_and_extends),
        cmocka_unit_test(a_list_of_algorithms_gives_a_run_each),
        cmocka_unit_test(the_form_starts_another_run),
        cmocka_unit_test(a_saved_model_opens_at_rest),
        cmocka_unit_test(help_is_searchable_and_actions_run_by_name),
        cmocka_unit_test(pasted_text_is_never_a_command),
        cmocka_unit_test(a_character_may_arrive_in_parts_or_broken),
        cmocka_unit_test(the_mouse_works_once_it_is_on),
        cmocka_unit_test(the_screen_goes_on_after_a_button_is_released),
        cmocka_unit_test(a_key_has_one_action_and_the_manual_lists_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
