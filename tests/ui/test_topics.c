/* The Topics screen, through the real program. */
#include "fixtures.h"
#include "support/program.h"

static void snapshots_of_each_algorithm(void **state)
{
    (void)state;
    static const struct {
        const char *options, *large, *small;
    } runs[] = {
        {ALMANAC_LDA, "topics_lda_120x36", "topics_lda_80x24"},
        {ALMANAC " --algo plsa --iterations 8 --pace max", "topics_plsa_120x36",
         "topics_plsa_80x24"},
        {ALMANAC_LDA " --glyphs ascii --theme monochrome", "topics_ascii_120x36",
         "topics_ascii_80x24"},
    };
    write_almanac();
    for (size_t run = 0; run < TS_COUNT(runs); run++) {
        tty_start(120, 36, "exec topicscope %s", runs[run].options);
        tty_expect("done");
        tty_expect_snapshot(runs[run].large);
        tty_resize(80, 24);
        tty_expect_snapshot(runs[run].small);
        tty_quit();
    }
}

/* Its last digits depend on the processor, so it has published figures instead of a snapshot. */
static void lsa_shows_signs_and_its_spectrum(void **state)
{
    (void)state;
    tty_start(120, 36, "exec topicscope --sample deerwester --algo lsa -k 2 --pace max");
    tty_expect("converged");
    tty_expect("3.341 ┤");
    tty_expect("Solver residual");
    tty_expect("+.644");     /* system, in Deerwester et al. */
    tty_press("j", "+.623"); /* graph */
    tty_expect("-.167");     /* system */
    tty_press("<Tab>ss", "negative pole");
    tty_expect("\"system\" loads -.167 on topic 2");
    tty_press("+", "does not apply");
    tty_press("<Tab><Tab>i", "Why there is no likelihood");
    tty_keys("q");
    tty_quit();
}

static void figures_agree_with_the_batch_command(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    json_object *trained = run_json("topicscope train " ALMANAC
                                    " --fixed-priors --iterations 50 --holdout 0.1 --json");
    char expected[128];
    snprintf(expected, sizeof expected, "Topic 2 holds %.0f%% of all tokens; coherence %.2f",
             100 * number_at(trained, "/topics/1/share"),
             number_at(trained, "/topics/1/coherence"));
    tty_press("j", expected);
    snprintf(expected, sizeof expected, "%.4f", number_at(trained, "/topics/1/words/0/weight"));
    tty_expect(expected + 1);
    snprintf(expected, sizeof expected, " %.2f ", number_at(trained, "/heldout_perplexity"));
    tty_expect(expected);
    tty_quit();
}

static void a_topic_keeps_its_number_name_and_selection_when_sorted(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("r 烘焙 <Enter>", "Words in topic 1 烘焙 ");
    tty_press("ss", "by coherence · 3 of 3");
    tty_expect("▸ 1 烘焙");
    assert_true(tty_find("river water boat").y < tty_find("bread flour oven 面包").y);
    tty_press("q", "names in run 1 are not saved");
    tty_keys("n");
    tty_expect_gone("not saved");
    tty_press("r<C-U><Enter>", "Words in topic 1 ─");
    tty_quit();
}

static void the_dial_demotes_shared_words(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("jj", "price coin bank loan");
    tty_press("-----------", "λ 0.0");
    tty_expect_gone("price coin bank loan");
    tty_press("++++++++++", "price coin bank loan");
    tty_quit();
}

static void a_document_opens_and_the_list_keeps_its_place(void **state)
{
    (void)state;
    start_almanac(80, 24, "");
    tty_press("<Tab><Tab>j", "the-mill: 98% topic 1");
    tty_press("<Enter>", "Topics › 1 › the-mill");
    tty_expect("flour bread flour oven water bread salt flour bread 面包");
    tty_press("<Esc>", "▸ the-mill");
    tty_press("]", "Documents about topic 2");
    tty_expect("1 of 9");
    tty_quit();
}

static void the_curves_can_be_read(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("<S-Tab>", "Iteration 50: log-likelihood");
    tty_press("h", "Iteration 48:");
    tty_press("G", "Iteration 50:");
    tty_expect("-3.9 ┤");
    tty_keys("+++");
    tty_expect_gone("-3.9 ┤");
    tty_quit();
}

static void a_steep_start_is_named_and_left_off_the_axis(void **state)
{
    (void)state;
    const char *options = "--sample english --init random --holdout 0.05 --iterations 400";
    run_ok("topicscope train %s -o steep.model && topicscope export steep.model --to csv -o steep",
           options);
    const char *start = run_ok("awk -F, 'NR == 2 { printf \"from %%.2f\", $3 }' steep/trace.csv");
    char expected[32];
    snprintf(expected, sizeof expected, "%s", start);
    tty_start(120, 36, "exec topicscope steep.model");
    tty_expect(expected);
    tty_press("<S-Tab>g", "Iteration 0:");
    tty_expect_gone(expected);
    tty_quit();
}

static void brackets_pass_over_hidden_topics(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("&^[13]<Enter>", "& ^[13] · 1 of 2");
    tty_press("]", "Words in topic 3");
    tty_press("[", "Words in topic 1");
    tty_quit();
}

static void exports_are_marked_as_utf8_only_if_they_need_it(void **state)
{
    (void)state;
    start_almanac(120, 36, "");
    tty_press("etopics.csv<Enter>", "Wrote 3 rows");
    assert_string_equal(run_ok("head -c 8 topics.csv"), "\uFEFFtopic");
    tty_press("<S-Tab>etrace.csv<Enter>", "to trace.csv");
    assert_string_equal(run_ok("head -c 9 trace.csv"), "iteration");
    tty_quit();
}

static void small_terminals_show_one_pane(void **state)
{
    (void)state;
    start_almanac(80, 24, "");
    tty_resize(50, 14);
    tty_expect_gone("Words in topic");
    tty_press("<Tab>", "Words in topic 1");
    tty_expect_gone("Topics ─");
    tty_resize(24, 6);
    tty_expect("Needs 30×8");
    tty_resize(80, 24);
    tty_press("z", "Esc unzoom");
    tty_expect_gone("Documents about");
    tty_press("<Esc>", "Documents about");
    tty_quit();
}

static void hostile_text_stays_text(void **state)
{
    (void)state;
    scratch_text(
        "odd.jsonl",
        "{\"id\": \"\\u001b[2J\\u202eid\", \"text\": \"red \\u001b[31mred\\r%s%n cafe\\u0301\"}\n");
    tty_start(120, 36, "exec topicscope odd.jsonl -k 1 --pace max");
    tty_expect("\uFFFD[2J\uFFFDid red \uFFFD[31mred %s%n cafe\u0301");
    tty_expect("1 doc ·");
    tty_quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_of_each_algorithm),
        cmocka_unit_test(lsa_shows_signs_and_its_spectrum),
        cmocka_unit_test(figures_agree_with_the_batch_command),
        cmocka_unit_test(a_topic_keeps_its_number_name_and_selection_when_sorted),
        cmocka_unit_test(the_dial_demotes_shared_words),
        cmocka_unit_test(a_document_opens_and_the_list_keeps_its_place),
        cmocka_unit_test(the_curves_can_be_read),
        cmocka_unit_test(a_steep_start_is_named_and_left_off_the_axis),
        cmocka_unit_test(brackets_pass_over_hidden_topics),
        cmocka_unit_test(exports_are_marked_as_utf8_only_if_they_need_it),
        cmocka_unit_test(small_terminals_show_one_pane),
        cmocka_unit_test(hostile_text_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
