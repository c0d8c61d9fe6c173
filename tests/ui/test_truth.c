/* The Topics screen on corpora whose true topics are known. */
#include "support/program.h"
#include "ui/fixtures.h"

#define BARS "exec topicscope --sample bars --iterations 200 --pace max"

static void the_bars_are_drawn_as_pictures(void **state)
{
    (void)state;
    tty_start(80, 24, BARS);
    tty_expect("200 iterations");
    tty_expect("10 of 10 true topics found");
    tty_expect("coherence");
    tty_expect("██████");
    tty_press("<S-Tab>j", "Topic 2 is paired with true topic");
    tty_expect_snapshot("bars_80x24");
    tty_resize(120, 36);
    tty_expect_snapshot("bars_120x36");
    tty_resize(1, 1);
    tty_resize(31, 9);
    tty_expect("true topics");
    tty_quit();
}

static void a_generated_corpus_is_scored_as_in_batch(void **state)
{
    (void)state;
    run_ok("topicscope generate -k 5 --documents 100 --words 200 -o drawn.txt");
    const char *options = "drawn.txt --tokenized -k 3 --fixed-priors --holdout 0 --iterations 30";
    char mean[32];
    snprintf(mean, sizeof mean, "mean cosine %.2f",
             number_at(run_json("topicscope train %s --json", options), "/truth/mean_cosine"));
    tty_start(80, 24, "exec topicscope %s --pace max", options);
    tty_expect("30 iterations");
    tty_expect(mean);
    tty_expect("of 5 true topics found");
    tty_quit();
}

static void other_corpora_have_no_such_pane(void **state)
{
    (void)state;
    start_almanac(80, 24, "");
    tty_press("<S-Tab>", "┏━ Perplexity");
    tty_quit();
    scratch_text("almanac.csv.truth.csv", "not,the,header\n");
    tty_start(80, 24, "exec topicscope " ALMANAC_LDA);
    tty_expect("almanac.csv.truth.csv");
    tty_expect("50 iterations");
    tty_quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bars_are_drawn_as_pictures),
        cmocka_unit_test(a_generated_corpus_is_scored_as_in_batch),
        cmocka_unit_test(other_corpora_have_no_such_pane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
