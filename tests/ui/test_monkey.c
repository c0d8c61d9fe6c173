/* MONKEY_EVENTS lengthens the test, and MONKEY_SEED changes its events. */
#include "support/monkey.h"
#include "support/terminal.h"
#include "support/testing.h"

enum { USUAL_EVENTS = 3000, EVENTS_PER_LIFE = 5000 };

/* Each life has the next seed, so a failure is replayed without the lives before it. */
static void random_events_break_nothing(void **state)
{
    (void)state;
    uint64_t seed = monkey_setting("MONKEY_SEED", 1),
             events = monkey_setting("MONKEY_EVENTS", USUAL_EVENTS);
    for (uint64_t sent = 0; sent < events; sent += EVENTS_PER_LIFE, seed++) {
        print_message("MONKEY_SEED=%ju\n", (uintmax_t)seed);
        monkey_start("topicscope");
        bool survived = monkey_play(seed, TS_MIN(events - sent, EVENTS_PER_LIFE));
        int status = monkey_finish();
        require(survived && status == 0 && !*monkey_complaints(), "status %d:\n%s", status,
                monkey_complaints());
    }
}

static void every_screen_shows_controls_as_placeholders(void **state)
{
    (void)state;
    static const char *const tour[][2] = {
        {"1", "Words in topic"},    {"2", "Nearest to"},
        {"3", "1 of 40"},           {"j<Enter>", "modelled token"},
        {"3/ink<Enter>c", "/ink/"}, {"4", "[4 Runs]"},
        {"6", "[6 Map]"},           {"7", "Topics by"},
        {"8", "[8 Corpus]"},        {"O", "(this folder)"},
    };
    monkey_start("topicscope");
    for (size_t stop = 0; stop < TS_COUNT(tour); stop++) {
        tty_press(tour[stop][0], tour[stop][1]);
        tty_expect("\uFFFD[31m");
        require_plain_text();
    }
    assert_int_equal(monkey_finish(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_screen_shows_controls_as_placeholders),
        cmocka_unit_test(random_events_break_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
