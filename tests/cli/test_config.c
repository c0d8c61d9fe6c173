/* --config, and the classic script's setting.conf as people really save it. */
#include "support/program.h"
#include "support/testing.h"

static const char classic[] = "[filepath]\n"
                              "trainfile = data/train.dat\n"
                              "wordidmapfile = data/tmp/wordidmap.dat\n"
                              "thetafile = data/tmp/model_theta.dat\n"
                              "phifile = data/tmp/model_phi.dat\n"
                              "paramfile = data/tmp/model_parameter.dat\n"
                              "topNfile = data/tmp/model_twords.dat\n"
                              "tassginfile = data/tmp/model_tassign.dat\n"
                              "\n"
                              "# 模型参数\n"
                              "[model_args]\n"
                              "K = 2\n"
                              "alpha = 0.5\n"
                              "beta =0.1\n"
                              "iter_times = 30\n"
                              "top_words_num = 3\n";

static int write_files(void **state)
{
    (void)state;
    scratch_text("setting.conf", classic);
    scratch_text("data/train.dat", "苹果 梨 的 The\n苹果 梨 桃\n螺丝 螺母 的\n螺丝 螺母 42\n");
    return 0;
}

static const char *six_files(const char *config)
{
    return run_ok(
        "rm -rf data/tmp && topicscope train --config %s >/dev/null && tail -n 99 data/tmp/*",
        config);
}

static void the_classic_settings_write_six_files(void **state)
{
    (void)state;
    const char *files = six_files("setting.conf");
    assert_string_equal(run_ok("ls data/tmp | wc -l"), "6\n");
    assert_contains(files, "苹果\t0\n梨\t1\n的\t2\nThe\t3\n桃\t4\n螺丝\t5\n螺母\t6\n42\t7\n");
    assert_contains(files, "K=2\nalpha=0.5\nbeta=0.1\n迭代次数  iter_times=30\n");
    assert_string_equal(run_ok("wc -l <data/tmp/model_twords.dat"), "8\n");
    run_ok(
        "topicscope train data/train.dat --tokenized --fixed-priors -k 2 --alpha 0.5 --beta 0.1 "
        "--iterations 30 -o flags.model && topicscope export flags.model --to dat --top 3 -o flags "
        "&& diff -r flags data/tmp");
}

static void it_means_the_same_however_it_was_saved(void **state)
{
    (void)state;
    static const char *const changes[] = {
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "sed '1s/^/\xef\xbb\xbf/'",
        "iconv -f utf-8 -t utf-16",
        "iconv -f utf-8 -t gbk",
        "(sed 's/model_args/参数/; s/$/ # 说明\\r/' | iconv -f utf-8 -t gbk)",
        "sed 's|/|\\\\|g'",
        "sed 's/^K/k/; s/^trainfile/TrainFile/; s/^iter_times/ITER_TIMES/'",
        "sed 's/^/\\t  /; s/$/  /'",
        "sed 's/^/\\f\\v/'",
        "sed 's/ = /: /'",
        "sed 's/ = /\u3000=\u00a0/'",
        "sed 's/= \\(.*\\)/= \"\\1\"/'",
        "sed '/=/s/$/ # why = so/'",
        "sed '/=/s/$/\\t; why/'",
        "sed '/^.[fm].*]$/d; s/tassgin/tassign/'",
        "sed \"s|= data|= $(printf './%.0s' $(seq 200))data|; s|^#|#$(seq -s= 200)|\"",
        "head -c -1",
    };
    const char *expected = six_files("setting.conf");
    for (size_t i = 0; i < TS_COUNT(changes); i++) {
        run_ok("%s <setting.conf >changed.conf && ! cmp -s setting.conf changed.conf", changes[i]);
        assert_string_equal(six_files("changed.conf"), expected);
    }
}

static void a_gb18030_corpus_goes_with_settings_in_utf8(void **state)
{
    (void)state;
    const char *expected = six_files("setting.conf");
    run_ok("iconv -f utf-8 -t gb18030 data/train.dat >data/语料.dat && "
           "sed s/train.dat/语料.dat/ setting.conf >utf8.conf && "
           "iconv -f utf-8 -t gb18030 utf8.conf >gb.conf");
    assert_string_equal(six_files("utf8.conf --encoding gb18030"), expected);
    assert_refused("topicscope train --config gb.conf --encoding gb18030", 1,
                   "line 2: the text is not UTF-8; save it as UTF-8");
    /* In GBK, this character's two bytes are also a UTF-8 sequence. */
    run_ok("sed s/model_phi/说/ setting.conf | iconv -f utf-8 -t gbk >gb.conf");
    assert_refused("topicscope train --config gb.conf", 1, "line 5: the text is not UTF-8");
}

static void a_mistake_is_refused_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"s/^K = 2/K = two/", "line 12: --topics takes a whole number"},
        {"s/^K = 2/K =/", "line 12: 'k' has no value"},
        {"s/^K = 2/K 2/", "line 12: expected 'name = value'"},
        {"s/^K = 2/K 2/; s/^beta/betta/", "line 12: expected 'name = value'"},
        {"s/^alpha = 0.5/alpha = 0,5/", "line 13: --alpha takes a number"},
        {"s/^beta/betta/", "line 14: unknown setting 'betta'; did you mean 'beta'?"},
        {"$a topics = 3", "line 17: 'topics' is already set"},
        {"$a config = setting.conf", "line 17: a config file cannot name another"},
        {"/^trainfile/d", "bad.conf names no corpus"},
        {"/^phifile/d", "not 'phifile'"},
    };
    for (size_t i = 0; i < TS_COUNT(cases); i++) {
        run_ok("sed '%s' setting.conf >bad.conf", cases[i][0]);
        assert_refused("topicscope train --config bad.conf", 2, cases[i][1]);
    }
    assert_refused("topicscope train --config missing.conf", 1, "missing.conf");
}

static void no_output_replaces_an_input_or_another_output(void **state)
{
    (void)state;
    static const char *const targets[] = {"data/train.dat", "bad.conf", "data/tmp/model_theta.dat"};
    for (size_t i = 0; i < TS_COUNT(targets); i++) {
        run_ok("sed 's|^phifile.*|phifile = %s|' setting.conf >bad.conf", targets[i]);
        struct outcome refused = run_shell("topicscope train --config bad.conf");
        assert_int_not_equal(refused.status, 0);
        assert_contains(refused.err, targets[i]);
    }
    run_ok("grep -q 苹果 data/train.dat && grep -q alpha bad.conf");
}

static void any_long_option_works_and_the_command_line_wins(void **state)
{
    (void)state;
    scratch_text("study.ini", "sample = bars\nalpha = 0.25\ntopics = 4\nseed = 9\niterations = 2\n"
                              "json = yes\ntheme = light\n");
    json_object *model = run_json("topicscope train -k 3 --config study.ini");
    assert_int_equal(number_at(model, "/k"), 3);
    assert_int_equal(number_at(model, "/seed"), 9);
    assert_near(number_at(model, "/alpha/0"), 0.25, 0);
    assert_int_equal(number_at(run_json("topicscope corpus --config study.ini"), "/words"), 25);

    model = run_json("topicscope train data/train.dat --algo lsa --config study.ini");
    assert_int_equal(number_at(model, "/documents"), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_classic_settings_write_six_files),
        cmocka_unit_test(it_means_the_same_however_it_was_saved),
        cmocka_unit_test(a_gb18030_corpus_goes_with_settings_in_utf8),
        cmocka_unit_test(a_mistake_is_refused_with_its_line),
        cmocka_unit_test(no_output_replaces_an_input_or_another_output),
        cmocka_unit_test(any_long_option_works_and_the_command_line_wins),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
