/* The terminal's abilities, themes, and the state it is left in, through the real program. */
#include <signal.h>

#include "fixtures.h"
#include "support/program.h"

/* Curses does this at times, to scroll part of the screen. */
static void save_the_hidden_cursor(void)
{
    run_ok("printf '\\0337' >/proc/%d/fd/1", tty_process());
}

static void quitting_shows_the_cursor(void **state)
{
    (void)state;
    start_almanac(80, 24, "");
    save_the_hidden_cursor();
    tty_quit();
}

static void every_signal_restores_the_terminal(void **state)
{
    (void)state;
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGSEGV};
    write_almanac();
    for (size_t index = 0; index < TS_COUNT(signals); index++) {
        tty_start(80, 24,
                  "ulimit -c 0; ASAN_OPTIONS=handle_segv=0 exec topicscope " ALMANAC " --pace 5");
        tty_expect("▸ training");
        tty_press("M", "Mouse on");
        assert_false(tty_is_restored());
        save_the_hidden_cursor();
        kill(tty_process(), signals[index]);
        assert_int_equal(tty_exit_status(), 128 + signals[index]);
        assert_true(tty_is_restored());
    }
}

static void a_hang_up_ends_the_program(void **state)
{
    (void)state;
    start_almanac(80, 24, "");
    tty_hang_up();
    assert_int_equal(tty_exit_status(), 128 + SIGHUP);

    tty_start(80, 24, "trap '' HUP; exec topicscope " ALMANAC);
    tty_expect("Words in topic");
    tty_hang_up();
    assert_in_range(tty_exit_status(), 0, 1);
}

static void suspending_gives_the_shell_its_terminal(void **state)
{
    (void)state;
    write_almanac();
    tty_start(80, 24, "set -m; topicscope " ALMANAC_LDA "; echo suspended; read line; fg");
    tty_expect("50 iterations");
    tty_press("<C-Z>", "suspended");
    assert_true(tty_is_restored());
    tty_press("<Enter>", "Words in topic 1");
    tty_press("<Down>", "Words in topic 2");
    tty_quit();
}

static void a_suspended_program_can_be_ended_by_its_shell(void **state)
{
    (void)state;
    write_almanac();
    tty_start(80, 24, "set -m; topicscope " ALMANAC_LDA "; kill %%1; bg; wait %%1; echo ended $?");
    tty_expect("50 iterations");
    tty_press("<C-Z>", "ended 143");
    assert_true(tty_is_restored());
}

static void a_piped_corpus_leaves_the_keys_to_the_terminal(void **state)
{
    (void)state;
    write_almanac();
    tty_start(80, 24, "cat almanac.csv | topicscope - --format csv -k 3");
    tty_expect("Words in topic 1");
    tty_press("j", "Words in topic 2");
    tty_quit();

    tty_start(80, 24, "mkfifo silent && exec topicscope - 0<>silent");
    tty_expect("Opening standard input");
    tty_keys("q");
    tty_expect_gone("Opening");
}

static void a_failure_to_load_is_one_line_on_the_restored_terminal(void **state)
{
    (void)state;
    scratch_text("broken.jsonl", "{\"text\": \"fine\"}\n{\"text\": \n");
    tty_start(120, 24, "exec topicscope broken.jsonl");
    assert_int_equal(tty_exit_status(), 1);
    assert_true(tty_is_restored());
    tty_expect("topicscope: broken.jsonl");
}

static void odd_terminals_work_or_say_what_to_change(void **state)
{
    (void)state;
    write_almanac();
    tty_start(80, 24, "TERM=no-such-terminal exec topicscope " ALMANAC_LDA);
    tty_expect("TERM=no-such-terminal is not known");
    tty_expect("Words in topic 1");
    tty_quit();

    tty_start(120, 24, "TERM=dumb exec topicscope " ALMANAC_LDA);
    assert_int_equal(tty_exit_status(), 2);
    tty_expect("TERM=xterm-256color");
    assert_true(tty_is_restored());

    tty_start(80, 24, "LANG=C LINES=10 COLUMNS=40 exec topicscope " ALMANAC_LDA);
    tty_expect("+- Words in topic 1");
    tty_expect("alpha 0.1");
    tty_expect("面包");
    tty_quit();
}

static void colours_follow_the_theme_and_the_terminal(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    assert_int_equal(tty_find("2 █").foreground, 215);
    assert_int_equal(tty_find("almanac.csv").background, TTY_DEFAULT_COLOUR);
    tty_press("TT", "Theme light");
    assert_int_equal(tty_find("almanac.csv").background, 231);
    tty_quit();

    tty_start(120, 36, "TERM=xterm exec topicscope " ALMANAC_LDA);
    assert_in_range(tty_find("2 █").foreground, 1, 6);
    assert_true(tty_find("▸ 1").reverse);
    tty_quit();

    tty_start(120, 36, "NO_COLOR=1 exec topicscope " ALMANAC_LDA);
    tty_expect("50 iterations");
    tty_press("T", "NO_COLOR is set");
    assert_true(tty_find("▸ 1").reverse);
    for (int cell = 0; cell < 120 * 36; cell++) {
        assert_int_equal(tty_cell_at(cell % 120, cell / 120).foreground, TTY_DEFAULT_COLOUR);
        assert_int_equal(tty_cell_at(cell % 120, cell / 120).background, TTY_DEFAULT_COLOUR);
    }
    tty_quit();
}

static void users_add_their_own_themes(void **state)
{
    (void)state;
    scratch_text(".config/topicscope/themes/mine.ini", "[topics]\r\n  1 = 33\r\n  2 = #FF0000\r\n");
    scratch_text(".config/topicscope/themes/torn.ini", "[roles]\ndim = 240\nkey = purple\n");
    start_almanac(120, 36, "--theme mine");
    assert_int_equal(tty_find("2 █").foreground, 196);
    tty_press("T", "torn.ini:3: \"purple\" is not a colour");
    tty_press("T", "Theme colour-blind");
    tty_quit();

    tty_start(160, 24, "exec topicscope " ALMANAC " --theme drak");
    assert_int_equal(tty_exit_status(), 2);
    tty_expect("dark, high-contrast, light, monochrome, mine, torn");
}

static void every_size_is_survived(void **state)
{
    (void)state;
    static const int sizes[][2] = {{1, 1},  {2, 2},   {1, 40},  {200, 1},  {5, 5},   {29, 7},
                                   {30, 8}, {41, 11}, {79, 23}, {100, 30}, {250, 70}};
    write_almanac();
    for (size_t index = 0; index < TS_COUNT(sizes); index++) {
        tty_start(80, 24, "exec topicscope " ALMANAC " --algo lda,lsa --pace max");
        tty_expect("Words in topic");
        tty_resize(sizes[index][0], sizes[index][1]);
        tty_keys(
            "?jqiqt<Down><C-C>:<Down><C-C><Tab>/a(<C-C><Tab><Enter>Gq<Tab>h<Tab>}h<Tab><Tab><Tab>"
            "2345678<Tab>1");
        tty_quit();
    }
}

static void it_runs_in_tmux(void **state)
{
    (void)state;
    if (run_shell("command -v tmux").status != 0)
        skip();
    write_almanac();
    tty_start(100, 30, "exec tmux -u -f /dev/null -S tmux.socket new 'topicscope " ALMANAC_LDA "'");
    tty_expect("面包房的一天");
    tty_press("<Down>", "Words in topic 2");
    tty_keys("q");
    assert_int_equal(tty_exit_status(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quitting_shows_the_cursor),
        cmocka_unit_test(every_signal_restores_the_terminal),
        cmocka_unit_test(a_hang_up_ends_the_program),
        cmocka_unit_test(suspending_gives_the_shell_its_terminal),
        cmocka_unit_test(a_suspended_program_can_be_ended_by_its_shell),
        cmocka_unit_test(a_piped_corpus_leaves_the_keys_to_the_terminal),
        cmocka_unit_test(a_failure_to_load_is_one_line_on_the_restored_terminal),
        cmocka_unit_test(odd_terminals_work_or_say_what_to_change),
        cmocka_unit_test(colours_follow_the_theme_and_the_terminal),
        cmocka_unit_test(users_add_their_own_themes),
        cmocka_unit_test(every_size_is_survived),
        cmocka_unit_test(it_runs_in_tmux),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
