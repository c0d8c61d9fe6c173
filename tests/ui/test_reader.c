/* The reader: its wrapping against the plain definition, and its keys through the real program. */
#include <string.h>

#include "base/buffer.h"
#include "base/random.h"
#include "fixtures.h"
#include "ui/drawing/text.h"
#include "ui/screens/reader/lines.h"

static void lines_break_where_unicode_allows(void **state)
{
    (void)state;
    text_use_locale();
    /* Thai has no spaces, and breaks between words: the second one here is "thai". */
    assert_int_equal(text_wrap("ภาษาไทย", SIZE_MAX, 5), strlen("ภาษา"));
    assert_int_equal(text_wrap("a 10\u00a0km", SIZE_MAX, 5), strlen("a "));
    assert_int_equal(text_wrap("他说“河水”", SIZE_MAX, 5), strlen("他"));
    assert_int_equal(text_wrap("use --min-df", SIZE_MAX, 11), strlen("use "));
}

static void lines_are_the_same_from_above_and_below(void **state)
{
    (void)state;
    enum { SIZE = 100000, MOST_LINES = SIZE / 10, STRIDE = 37, PAGE = 30 };
    static const char *const pieces[] = {"river ", "a ", "河水很深。", "unbreakable", "é "};
    text_use_locale();
    struct ts_buffer text = {0};
    for (size_t piece = 0; text.size < SIZE; piece++) {
        bool ends_paragraph =
            (text.size < SIZE / 10 || text.size > SIZE * 9 / 10) && piece % 23 < 2;
        ts_buffer_printf(&text, "%s",
                         ends_paragraph ? "\n" : pieces[ts_random_seed(piece, 0).state % 5]);
    }
    struct wrapping wrapping = {ts_buffer_text(&text), text.size, 40};
    static size_t starts[MOST_LINES];
    size_t count = 0;
    for (size_t at = 0; at < text.size; at = line_end(&wrapping, at))
        starts[count++] = at;
    for (size_t line = 0; line + 1 < count; line += STRIDE) {
        assert_int_equal(line_above(&wrapping, starts[line + 1] - 1, 0), starts[line]);
        assert_int_equal(line_above(&wrapping, starts[line], PAGE),
                         starts[line - TS_MIN(line, PAGE)]);
    }
    assert_int_equal(line_above(&wrapping, text.size, count), 0);
    assert_int_equal(line_below(&wrapping, 0, SIZE), starts[count - 1]);
    ts_buffer_clear(&text);
}

static void start_reading(const char *environment, const char *options)
{
    scratch_text("tales.csv",
                 "id,text\n"
                 "mixed,\"The River and the boat, 42 times.\n\nBread from the oven: yeast.\"\n"
                 "wet,river boat river boat river boat river boat\n"
                 "dry,bread oven bread oven bread oven bread oven\n");
    tty_start(120, 36, "%s exec topicscope tales.csv -k 2 --min-df 2 --fixed-priors %s",
              environment, options);
    tty_expect("1 of 4");
    tty_press("3", "tokens  mixture");
    tty_expect("1 of 3 ━");
}

static void words_are_coloured_and_explained(void **state)
{
    (void)state;
    start_reading("", "--pace max");
    tty_expect("done");
    tty_press("<Enter>", "\"The\" is left out: it is on a stop list");
    struct tty_cell river = tty_find("River and"), boat = tty_find("boat, 42"),
                    bread = tty_find("Bread from");
    assert_int_equal(river.foreground, boat.foreground);
    assert_int_not_equal(river.foreground, bread.foreground);
    assert_int_not_equal(river.foreground, tty_find("and the boat").foreground);
    assert_int_not_equal(river.bold, bread.bold);
    tty_press("]", "Where topic 2");
    assert_int_equal(tty_find("River and").bold, bread.bold);

    tty_press("l", "\"River\" is assigned to topic");
    tty_press("j", "\"Bread\" is assigned");
    tty_press("G", "\"yeast\" is left out: it is in too few documents");
    tty_press("ghlllll", "\"42\" is left out: it is a number");
    tty_press("/o(ven|at)<Enter>", "match 2 of 2");
    assert_int_not_equal(tty_find("oat, 42").background, TTY_DEFAULT_COLOUR);
    tty_press("n", "went round to the top");
    tty_press("<Esc>i", "boat");
    tty_expect_gone("Similar documents");
    tty_press("<Esc>>>>", "the last in the list");
    tty_quit();
}

static void a_click_selects_a_word_and_another_opens_it(void **state)
{
    (void)state;
    start_reading("", "--pace max");
    tty_press("<Enter>", "Word: The");
    tty_press("M", "Mouse on");
    struct tty_cell oven = tty_find("oven: yeast");
    tty_click(oven.x + 2, oven.y, 1);
    tty_expect("Word: oven");
    tty_click(oven.x, oven.y, 1);
    tty_expect("\"oven\" in context");
    tty_quit();
}

static void marks_stand_in_for_colour(void **state)
{
    (void)state;
    start_reading("NO_COLOR=1", "--pace max");
    tty_expect("done");
    tty_press("j<Enter>", "Word: river");
    int first_line = tty_find("┃ river boat").y;
    assert_true(strstr(tty_screen(), "1━━━━ 1━━━ ") || strstr(tty_screen(), "2──── 2─── "));
    tty_keys("a");
    tty_expect_gone("1━━━━ 1━━━ ");
    tty_expect_gone("2──── 2─── ");
    assert_int_equal(tty_find("┃ river boat").y, first_line);
    tty_quit();
}

static void the_snapshot_is_kept_until_a_refresh(void **state)
{
    (void)state;
    start_reading("", "--pace 1 --iterations 100000");
    tty_press(" ", "paused");
    tty_press("<Enter>", "4 modelled tokens");
    tty_press(".", "Ctrl-L updates");
    tty_keys("<C-L>");
    tty_expect_gone("Ctrl-L updates");
    tty_quit();
}

static void a_long_document_is_read_from_its_end(void **state)
{
    (void)state;
    tty_start(80, 24,
              "(echo 'pear plum'; yes 'pear plum' | head -n 200000 | tr '\\n' ' '; echo quince) > "
              "long.txt; "
              "exec topicscope long.txt --format lines --tokenized -k 1 --iterations 1 --pace max");
    tty_expect("done");
    tty_press("3", "tokens  mixture");
    tty_expect("1 of 2 ━");
    tty_press("G<Enter>", "\"pear\" is");
    tty_press("G", "\"quince\" is");
    tty_keys("<PgUp><PgUp>");
    tty_expect_gone("quince");
    tty_press("/qu<Enter>", "match 1 of 1");
    tty_expect("plum quince");
    tty_quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_break_where_unicode_allows),
        cmocka_unit_test(lines_are_the_same_from_above_and_below),
        cmocka_unit_test(words_are_coloured_and_explained),
        cmocka_unit_test(a_click_selects_a_word_and_another_opens_it),
        cmocka_unit_test(marks_stand_in_for_colour),
        cmocka_unit_test(the_snapshot_is_kept_until_a_refresh),
        cmocka_unit_test(a_long_document_is_read_from_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
