/* The Runs and Sweep screens, through the real program. */
#include <math.h>
#include <stdlib.h>

#include "fixtures.h"
#include "ui/session/timeline.h"

#define SETTINGS " --fixed-priors --iterations 50 --holdout 0.1"

/* Starts on the Runs screen, once the last of the runs is done. */
static void start_runs(const char *more)
{
    write_almanac();
    tty_start(120, 36, "exec topicscope almanac.csv --tokenized --pace max %s", more);
    tty_expect("Words in topic");
    tty_press("4", "Topics paired");
    tty_expect_gone("waiting");
    tty_expect_gone("setting up");
    tty_expect_gone("training");
    tty_expect("come back");
}

static void snapshots_of_runs(void **state)
{
    (void)state;
    start_runs("-k 3,2" SETTINGS);
    tty_expect("left over");
    tty_expect_snapshot("runs_120x36");
    tty_resize(80, 24);
    tty_expect_snapshot("runs_80x24");
    tty_quit();
}

static void figures_and_pairs_agree_with_the_batch_commands(void **state)
{
    (void)state;
    start_runs("-k 3,2" SETTINGS);
    json_object *first = run_json("topicscope train " ALMANAC SETTINGS " -o a.model --json");
    run_ok("topicscope train almanac.csv --tokenized -k 2" SETTINGS " -o b.model");
    json_object *compared = run_json("topicscope compare a.model b.model --json");
    char expected[128];
    snprintf(expected, sizeof expected, "%.2f   ", number_at(first, "/heldout_perplexity"));
    tty_expect(expected);
    tty_expect("The runs differ in --topics.");
    snprintf(expected, sizeof expected, "Topic %.0f of A and topic %.0f of B have cosine %.3f",
             number_at(compared, "/pairs/1/first"), number_at(compared, "/pairs/1/second"),
             number_at(compared, "/pairs/1/cosine"));
    tty_press("<Tab>j", expected);
    tty_press("j", "of A is left over");
    tty_expect("not in B");
    snprintf(expected, sizeof expected, "Words in topic %.0f",
             number_at(compared, "/pairs/2/first"));
    tty_press("<Enter>", expected);
    tty_quit();
}

static void runs_are_marked_named_sorted_and_removed(void **state)
{
    (void)state;
    start_runs("-k 4,3,2" SETTINGS);
    tty_press("jjmkm", "A: run 3 LDA K2");
    tty_press("r 三个 <Enter>k", "B: run 2 三个");
    tty_expect("run 1 of 3");
    tty_keys("s");
    assert_string_equal(exported("cut -d, -f1,2,4"), "run,name,topics\n3,,2\n2,三个,3\n1,,4\n");
    tty_keys("R");
    assert_string_equal(exported("cut -d, -f1"), "run\n1\n2\n3\n");
    tty_press("jD", "Remove run 2 三个, which is not saved?");
    tty_press("y", "B: run 1 LDA K4");
    tty_press("DyDy", "There is no run.");
    tty_keys("jm<Enter>rD<Tab>j<Tab>vs+<Tab>j");
    tty_press("t<Enter>", "run 4 of ");
    tty_quit();
}

static void only_comparable_curves_are_drawn(void **state)
{
    (void)state;
    start_runs("-k 3 --algo lda,plsa,lsa --holdout 0.1 --iterations 20");
    tty_expect("not run 3: LSA has no perplexity");
    tty_expect("#2 PLSA K3");
    tty_press("v", "Held-out perplexity, by seconds");
    tty_press("G", "not run 1 and 1 more: only LSA has this measure");
    tty_expect_gone("#2 PLSA K3");
    tty_press("gt<Down><Down><Down><Down>0.2<Enter>",
              "does not compare: the held-out tokens differ");
    tty_expect("· holdout 0.2");
    tty_quit();

    run_ok("topicscope train " ALMANAC SETTINGS " -o a.model");
    tty_start(120, 36, "exec topicscope a.model");
    tty_expect("Words in topic");
    tty_press("4", "#1 LDA K3");
    tty_expect("n/a  done, saved");
    tty_press("v", "not run 1: a model file keeps no times");
    tty_quit();
}

static void a_timeline_interpolates_and_stays_small(void **state)
{
    (void)state;
    struct timeline timeline = {0};
    assert_true(timeline_add(&timeline, (struct moment){10, 1}));
    assert_true(timeline_add(&timeline, (struct moment){30, 5}));
    assert_float_equal(timeline_seconds(&timeline, 5), 0.5, 1e-6);
    assert_float_equal(timeline_seconds(&timeline, 20), 3, 1e-6);
    for (unsigned iteration = 31; iteration <= 100000; iteration++)
        assert_true(timeline_add(&timeline, (struct moment){iteration, iteration / 6.0}));
    assert_in_range(timeline.count, 100, 300);
    assert_float_equal(timeline_seconds(&timeline, 6000), 1000, 1e-3);
    timeline_clear(&timeline);
}

static void a_sweep_agrees_with_the_batch_command(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("K", "Sweep: a run for each");
    tty_press("<Down>2,3,5<Enter>", "finished · 1 of 3");
    tty_expect_snapshot("sweep_120x36");
    json_object *swept =
        run_json("topicscope sweep almanac.csv --tokenized -k 5 --seed 1,2,3 --json" SETTINGS);
    double mean = (number_at(swept, "/runs/0/coherence") + number_at(swept, "/runs/1/coherence") +
                   number_at(swept, "/runs/2/coherence")) /
                  3;
    assert_true(fabs(strtod(exported("grep ^lda,5,3, | cut -d, -f5"), NULL) - mean) < 1e-6);
    tty_press("Gl<Tab>", "Stability in LDA K5, seed 2");
    assert_true(fabs(strtod(exported("grep ^4, | cut -d, -f2"), NULL) -
                     number_at(swept, "/runs/1/topics/3/stability")) < 1e-6);
    tty_press("i", "The default SVD start");
    tty_press("q<Enter>", "run 9 of 10 · LDA (Gibbs) · K 5");
    tty_resize(80, 24);
    tty_press("K", "finished · 1 of 3");
    tty_expect_snapshot("sweep_80x24");
    tty_quit();
}

static void a_sweep_is_measured_again_after_a_word_is_dropped(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("K<Down>3<Enter>", "finished");
    tty_expect("river");
    tty_press("1<Tab>/^river$<Enter>", "1 match");
    tty_press("d", "15 words");
    tty_press("K", "Stability in");
    tty_expect_gone("river");
    tty_expect("3/3");
    tty_quit();
}

static void a_sweep_can_be_stopped_and_has_a_limit(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("K<Down><Down>100000000<Enter>", "0 of 12 runs done");
    tty_press("x", "finished");
    tty_expect("stopped or removed");
    tty_press("Klda,plsa,lsa<Down>1,2,3,4,5,6,7,8,9<Down><Down>1,2,3,4,5,6,7,8<Enter>",
              "that is 216 runs");
    tty_press("<C-C>q", "stopped");
    tty_expect("1 of 2");
    tty_quit();
}

static void every_size_is_survived(void **state)
{
    (void)state;
    start_runs("-k 3 --algo lda,lsa --iterations 20");
    press_at_every_size("}<Tab>j<Tab>v+<Tab>j<Tab>");
    tty_press("K<Enter>", "Means over the seeds");
    press_at_every_size("jl<Tab>j<Tab>l<Tab>");
    tty_quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_of_runs),
        cmocka_unit_test(figures_and_pairs_agree_with_the_batch_commands),
        cmocka_unit_test(runs_are_marked_named_sorted_and_removed),
        cmocka_unit_test(only_comparable_curves_are_drawn),
        cmocka_unit_test(a_timeline_interpolates_and_stays_small),
        cmocka_unit_test(a_sweep_agrees_with_the_batch_command),
        cmocka_unit_test(a_sweep_is_measured_again_after_a_word_is_dropped),
        cmocka_unit_test(a_sweep_can_be_stopped_and_has_a_limit),
        cmocka_unit_test(every_size_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
