/* The Topics screen, through the real program. */
#include "fixtures.h"

static void snapshots_of_each_algorithm(void **state)
{
    (void)state;
    static const struct {
        const char *options, *finished, *large, *small;
    } runs[] = {
        {ALMANAC_LDA, "done", "topics_lda_120x36", "topics_lda_80x24"},
        {ALMANAC " --algo plsa --iterations 8 --pace max", "done", "topics_plsa_120x36",
         "topics_plsa_80x24"},
    };
    write_almanac();
    for (size_t run = 0; run < TS_COUNT(runs); run++) {
        tty_start(120, 36, "exec topicscope %s", runs[run].options);
        tty_expect(runs[run].finished);
        tty_expect_snapshot(runs[run].large);
        tty_resize(80, 24);
        tty_expect_snapshot(runs[run].small);
        tty_quit();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_of_each_algorithm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
