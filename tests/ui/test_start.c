/* The start screen, and opening other things, through the real program. */
#include "fixtures.h"
#include "support/program.h"

static void start_in_folder(int width, int height, const char *options)
{
    scratch_text("desk/corpora/notes.jsonl",
                 "{\"text\": \"river boat\"}\n{\"text\": \"boat oar\"}\n");
    scratch_text("desk/letters/first.txt", "bread oven flour");
    scratch_text("desk/letters/second.txt", "bread salt");
    scratch_text("desk/letters/第三.txt", "面包 oven");
    scratch_text("desk/latin.txt", "caf\xe9 noir\ncaf\xe9 cr\xe8me\n");
    tty_start(width, height, "cd desk && exec topicscope --pace max %s", options);
    tty_expect("letters/");
}

static void snapshots(void **state)
{
    (void)state;
    start_in_folder(120, 36, "");
    tty_expect_snapshot("start_120x36");
    tty_resize(80, 24);
    tty_expect_snapshot("start_80x24");
    tty_resize(1, 1);
    tty_keys("j<Tab>j<Esc>q");
    assert_int_equal(tty_exit_status(), 0);
}

static void samples_and_installed_corpora_open(void **state)
{
    (void)state;
    start_in_folder(120, 36, "");
    tty_press("/deer<Enter>", "\"human\" and \"user\" never meet");
    tty_expect("▸         deerwester");
    tty_press("<Enter>", "deerwester · 9 docs");
    tty_expect("converged");
    tty_press("OG<Enter>", "notes.jsonl · 2 docs");
    tty_expect("LDA (Gibbs)");
    tty_press("otoy<Enter>", "toy · 6 docs");
    tty_press("O", "Choose a sample");
    tty_press("<Esc>", "Words in topic");
    tty_quit();
}

static void lessons_open_without_a_corpus(void **state)
{
    (void)state;
    start_in_folder(120, 36, "");
    tty_press("Gkk<Enter>", "[PLSA: one EM step]");
    tty_press("1", "Choose a sample");
    tty_press("Gk<Enter>", "[LSA");
    tty_press("otoy<Enter>", "[1 Topics]");
    tty_quit();
}

static void the_picker_opens_a_folder_with_the_given_options(void **state)
{
    (void)state;
    start_in_folder(120, 36, "-k 2");
    tty_press("<Tab>G<Enter>", "第三.txt");
    tty_press("h", "latin.txt");
    tty_press("G<Enter>", "第三.txt");
    tty_press("<Enter>", "letters · 3 docs");
    tty_expect("K 2");
    tty_quit();
}

static void a_file_that_needs_an_option_can_be_given_it(void **state)
{
    (void)state;
    start_in_folder(120, 36, "");
    tty_press("<Tab>Gk<Enter>", "--encoding");
    tty_press("C", "Open with options");
    tty_press("<Down>cp1252<Enter>", "café");
    tty_quit();
}

static void opening_asks_first_and_a_failure_loses_nothing(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    scratch_text("torn.model", "not a model");
    tty_press("rmine<Enter>oabsent.csv<Enter>", "cannot open absent.csv");
    tty_press("<C-U>torn<Tab><Enter>", "Open another and lose them?");
    tty_press("y", "torn.model is not a model file");
    tty_expect("Words in topic 1 mine");
    tty_press("C<Enter>", "Reload and lose them?");
    tty_press("no'~/almanac.csv' <Enter>y", "K 10");
    tty_expect_gone("mine");
    tty_quit();
}

static void a_slow_opening_can_be_cancelled(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    run_ok("mkfifo silent");
    tty_press("osilent<Enter>", "Esc cancel");
    tty_expect_gone("Open: ");
    tty_press("<Esc>", "Stopped opening silent");
    tty_expect("almanac.csv · 9 docs");
    tty_quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots),
        cmocka_unit_test(samples_and_installed_corpora_open),
        cmocka_unit_test(lessons_open_without_a_corpus),
        cmocka_unit_test(the_picker_opens_a_folder_with_the_given_options),
        cmocka_unit_test(a_file_that_needs_an_option_can_be_given_it),
        cmocka_unit_test(opening_asks_first_and_a_failure_loses_nothing),
        cmocka_unit_test(a_slow_opening_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
