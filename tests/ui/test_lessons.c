/* The lessons on the screen. tests/run/test_worked.c checks their arithmetic. */
#include "ui/fixtures.h"

static void start_lesson(int width, int height, const char *arguments)
{
    tty_start(width, height, "exec topicscope lesson %s", arguments);
    tty_expect("▸");
}

static void every_lesson_has_its_look(void **state)
{
    (void)state;
    const struct {
        const char *keys, *text, *name;
    } scenes[] = {
        {"l", "13→12", "counts"},
        {"llll", "u = 0.370", "draw"},
        {">ll", "4.204  0.921  0.875", "shares"},
        {"ll", "3.409 / 12.644 = 0.270", "tables"},
        {"l", "-63.07 → -52.83", "score"},
        {">ll", "cut at k = 3", "layers"},
        {"G", "√(0.982² + 0.768² + 0.643²) = 1.403", "lost"},
    };
    const int sizes[][2] = {{80, 24}, {120, 36}};
    for (size_t size = 0; size < TS_COUNT(sizes); size++) {
        start_lesson(sizes[size][0], sizes[size][1], "");
        for (size_t scene = 0; scene < TS_COUNT(scenes); scene++) {
            char name[64];
            snprintf(name, sizeof name, "lesson_%s_%dx%d", scenes[scene].name, sizes[size][0],
                     sizes[size][1]);
            tty_press(scenes[scene].keys, scenes[scene].text);
            tty_expect_snapshot(name);
        }
        tty_quit();
    }
}

static void stepping_back_and_restarting_are_exact(void **state)
{
    (void)state;
    start_lesson(80, 24, "lda");
    tty_press("h", "This is the first step.");
    tty_press("Gl", "[river:1] boat:1   salt:3");
    tty_expect("bank:1  [river:1]");
    tty_press("hh", "u = 0.370");
    tty_press("..+<Tab>-", "α 1 · [β 0.05]");
    tty_press("g", "[bank:2]");
    tty_press("lllll", "(1+0.1)/11.8 = 0.0932");
    tty_press("++", "(4+2)/11.0 = 0.5455");
    tty_press("<Tab>+", "(1+0.2)/12.6 = 0.0952");

    tty_press(">G.", "-52.83 →");
    tty_press("hhhhhh", "-63.07 → -52.83");
    tty_press("hhhhj", "who explains \"salt\" in d2?");
    tty_expect("0.347");
    tty_press("<", "(1+0.2)/12.6");
    tty_quit();
}

static void playing_runs_to_the_end_and_rests(void **state)
{
    (void)state;
    start_lesson(80, 24, "lsa");
    tty_press("ll ", "Step 5 of 5");
    tty_expect("Space play");
    tty_press("++++", "nothing is lost");
    tty_press("-------", "[k 1] of 6");
    tty_press("<Gf ", "Space stop");
    tty_expect_gone("-63.07 →");
    tty_expect_gone("-52.83 →");
    tty_press(" ", "Space play");
    tty_press("?", "Advance once");
    tty_keys("<Esc>");
    tty_quit();
}

static void open_first_token(const char *options, const char *title)
{
    write_almanac();
    tty_start(80, 24, "exec topicscope almanac.csv --tokenized --pace max %s", options);
    tty_expect("iterations");
    tty_expect("coherence");
    tty_press("3", "1 of 9");
    tty_press("<Enter>", "12 modelled tokens");
    tty_press("i", title);
}

static void a_token_opens_its_lesson_on_a_copy(void **state)
{
    (void)state;
    /* With one topic the counts are the corpus's own: 11 of its 95 tokens are "river". */
    open_first_token("-k 1 --fixed-priors --iterations 5", "one Gibbs draw");
    tty_expect("(11+0.1)/11.1 = 1.0000");
    tty_expect("(10+0.01)/94.2 = 0.1063");
    assert_contains(exported("tail -n 1"), "1,11,10,94,1,0.1063");
    tty_press("<Esc>", "12 modelled tokens");
    tty_quit();

    open_first_token("-k 9 --fixed-priors --iterations 5", "4 more topics");
    char *first_sight = strdup(tty_screen());
    tty_press("....++", "[α 0.4]");
    tty_press("<Esc>", "12 modelled tokens");
    tty_press("i", first_sight);
    free(first_sight);
    tty_quit();

    open_first_token("--algo plsa -k 1 --iterations 5", "one EM step");
    tty_press("ll", "11.000 / 95.000 = 0.116");
    tty_quit();

    open_first_token("--algo lsa -k 9 --weighting count", "rank-k SVD");
    tty_expect("\"river\" in spring-flood was 4,");
    tty_expect("back as 4.00");
    tty_press("l", "nothing is lost");
    tty_quit();
}

static void lessons_fit_any_terminal(void **state)
{
    (void)state;
    tty_start(80, 24, "LANG=C LC_ALL=C NO_COLOR=1 exec topicscope lesson");
    tty_expect("alpha 0.5");
    for (int lesson = 0; lesson < 3; lesson++)
        for (int step = 1; step <= 7 - lesson; step++) {
            char place[32];
            snprintf(place, sizeof place, "Step %d of %d", step, 7 - lesson);
            const int sizes[][2] = {{30, 8}, {47, 13}, {119, 34}, {80, 24}};
            tty_resize(1, 1);
            for (size_t size = 0; size < TS_COUNT(sizes); size++) {
                tty_resize(sizes[size][0], sizes[size][1]);
                tty_press("Z", "Z is not a key");
                tty_press("<C-L>", place);
            }
            for (const char *byte = tty_screen(); *byte; byte++)
                require((unsigned char)*byte < 0x80, "not ASCII:\n%s", tty_screen());
            tty_keys(step < 7 - lesson ? "l" : ">");
        }
    tty_quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lesson_has_its_look),
        cmocka_unit_test(stepping_back_and_restarting_are_exact),
        cmocka_unit_test(playing_runs_to_the_end_and_rests),
        cmocka_unit_test(a_token_opens_its_lesson_on_a_copy),
        cmocka_unit_test(lessons_fit_any_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
