/* `train`, `sweep` and `generate`, through the real program. */
#include "support/program.h"
#include "support/testing.h"

static void one_topic_has_the_unigram_likelihood(void **state)
{
    (void)state;
    json_object *model = run_json("topicscope train --sample li-hang --algo plsa -k 1 --json");
    double tokens = number_at(model, "/tokens");
    assert_near(number_at(model, "/log_likelihood") * tokens, -68.9966, 1e-3);
    assert_near(number_at(model, "/perplexity"), exp(68.9966 / tokens), 1e-3);
    assert_string_equal(text_at(model, "/algo"), "plsa");
    assert_int_equal(number_at(model, "/documents"), 9);
    assert_int_equal(number_at(model, "/words"), 11);
    assert_int_equal(number_at(model, "/topics/0/id"), 1);
    assert_string_equal(text_at(model, "/topics/0/words/0/word"), "investing");
    assert_near(number_at(model, "/topics/0/words/0/weight"), 9 / tokens, 1e-6);
    assert_null(value_at(model, "/joint_log_likelihood"));
    assert_null(value_at(model, "/heldout_perplexity"));
    assert_null(value_at(model, "/singular_values"));
    assert_true(number_at(model, "/seconds/train") > 0);
}

static void lsa_shows_its_spectrum_and_both_poles(void **state)
{
    (void)state;
    json_object *model = run_json("topicscope train --sample deerwester -k 2 --json");
    assert_near(number_at(model, "/singular_values/0"), 3.3409, 1e-4);
    assert_near(number_at(model, "/singular_values/1"), 2.5417, 1e-4);
    assert_null(value_at(model, "/perplexity"));
    const char *table = run_ok("topicscope train --sample deerwester -k 2 --top 3");
    assert_contains(table, "+  graph trees minors\n");
    assert_contains(table, "-  system eps human\n");

    struct outcome lowered = run_shell("topicscope train --sample deerwester -k 11 --json");
    assert_contains(lowered.out, "\"k\":9,");
    assert_contains(lowered.err, "lowered from 11 to 9");
}

static void topics_repeats_what_train_printed(void **state)
{
    (void)state;
    json_object *trained = run_json("topicscope train --sample river-bank --json -o river.model");
    json_object_object_del(trained, "seconds");
    assert_true(json_object_equal(trained, run_json("topicscope topics river.model --json")));

    struct outcome saved = run_shell("topicscope train --sample river-bank -o river.model");
    assert_contains(saved.out, "seed 1");
    assert_contains(saved.out, "topicscope river.model");
    assert_contains(saved.err, "includes the documents' text");

    run_ok("topicscope train --sample river-bank -o bare.model --no-documents");
    assert_true(json_object_equal(trained, run_json("topicscope topics bare.model --json")));
    assert_int_not_equal(run_shell("topicscope docs bare.model").status, 0);
}

static void continuing_equals_never_stopping(void **state)
{
    (void)state;
    run_ok("topicscope train --sample bars --iterations 30 --threads 1 -o whole.model && "
           "topicscope train --sample bars --iterations 17 -o parts.model && "
           "topicscope train parts.model --iterations 13 -o parts.model && "
           "cmp whole.model parts.model");
}

/* Signals the program as soon as it catches SIGINT, which is when it starts to train. */
static const char interrupter[] =
    "(until grep -q '^SigCgt:.*[2367abef]$' /proc/$$/status && "
    "grep -q '^Name:.topicscope' /proc/$$/status; do :; done; kill -%s $$) & "
    "exec topicscope train --sample bars --iterations %d -o cut.model";

static void an_interrupt_saves_a_model_that_can_be_finished(void **state)
{
    (void)state;
    enum { ITERATIONS = 600 };
    run_ok("topicscope train --sample bars --iterations %d -o whole.model", ITERATIONS);
    struct outcome cut = run_shell(interrupter, "INT", ITERATIONS);
    assert_int_equal(cut.status, 130);
    assert_contains(cut.err, "topicscope train cut.model -o cut.model");
    run_ok("topicscope train cut.model -o cut.model && cmp whole.model cut.model");

    enum { ENDLESS = 100000000 };
    assert_int_equal(run_shell(interrupter, "TERM", ENDLESS).status, 143);
    assert_true(number_at(run_json("topicscope topics cut.model --json"), "/iterations") < ENDLESS);
}

static void the_output_is_checked_before_training(void **state)
{
    (void)state;
    static const char *const outputs[] = {"corpus.txt", "./link.txt", "stop.txt",
                                          "no/such/folder.model", "."};
    scratch_text("corpus.txt", "apple pear\napple plum\n");
    run_ok("echo pear >stop.txt && ln -s corpus.txt link.txt");
    for (size_t i = 0; i < TS_COUNT(outputs); i++) {
        struct outcome refused =
            run_shell("timeout 60 topicscope train corpus.txt --stopwords stop.txt "
                      "--iterations 100000000 -o %s",
                      outputs[i]);
        assert_in_range(refused.status, 1, 2);
        assert_contains(refused.err, outputs[i]);
    }
    assert_string_equal(run_ok("cat corpus.txt stop.txt"), "apple pear\napple plum\npear\n");
}

static void training_on_a_generated_corpus_finds_its_truth(void **state)
{
    (void)state;
    run_ok("topicscope generate -k 4 --documents 300 --words 200 --length 50 -o drawn.txt && "
           "topicscope generate -k 4 --documents 300 --words 200 --length 50 | cmp - drawn.txt");
    json_object *model = run_json("topicscope train drawn.txt --tokenized -k 4 --json");
    assert_int_equal(number_at(model, "/tokens"), 300 * 50);
    assert_true(number_at(model, "/truth/mean_cosine") > 0.98);
    json_object *early = run_json("topicscope train drawn.txt -k 4 --iterations 1 --json");
    assert_true(number_at(early, "/truth/mean_cosine") < 0.9);
}

static void a_sweep_scores_the_runs_that_train_makes(void **state)
{
    (void)state;
    json_object *sweep =
        run_json("topicscope sweep --sample bars -k 10,2 --seed 3,8 --iterations 20 --json");
    assert_int_equal(length_at(sweep, "/runs"), 4);
    assert_int_equal(number_at(sweep, "/runs/3/k"), 10);
    assert_int_equal(number_at(sweep, "/runs/3/seed"), 8);
    json_object *alone = run_json(
        "topicscope train --sample bars -k 10 --seed 8 --iterations 20 --holdout 0.05 --json");
    assert_near(number_at(sweep, "/runs/3/heldout_perplexity"),
                number_at(alone, "/heldout_perplexity"), 0);
    assert_contains(run_ok("topicscope sweep --sample bars -k 2,10 --algo lda,lsa --iterations 60"),
                    "held-out perplexity lowest at K = 10");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_topic_has_the_unigram_likelihood),
        cmocka_unit_test(lsa_shows_its_spectrum_and_both_poles),
        cmocka_unit_test(topics_repeats_what_train_printed),
        cmocka_unit_test(continuing_equals_never_stopping),
        cmocka_unit_test(an_interrupt_saves_a_model_that_can_be_finished),
        cmocka_unit_test(the_output_is_checked_before_training),
        cmocka_unit_test(training_on_a_generated_corpus_finds_its_truth),
        cmocka_unit_test(a_sweep_scores_the_runs_that_train_makes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
