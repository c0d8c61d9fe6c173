/* The real program with too little address space or disk, or with nobody reading. */
#include <stdio.h>
#include <sys/resource.h>

#include "store/file/values.h"
#include "support/program.h"
#include "support/testing.h"
#include "topicscope/pattern.h"

enum { KILOBYTES = 1024 };

static int make_models(void **state)
{
    (void)state;
    run_ok("topicscope generate -k 4 --documents 300 --words 1500 --length 40 >drawn.txt && "
           "topicscope train drawn.txt --tokenized -k 600 --iterations 1 -o wide.model && "
           "topicscope train drawn.txt --tokenized -k 4 --iterations 2 -o small.model");
    return 0;
}

static struct outcome run_within(int megabytes, const char *arguments)
{
    return run_shell("ulimit -v %d; exec timeout 60 topicscope %s --threads 4",
                     megabytes * KILOBYTES, arguments);
}

/* What the program needs merely to start, which depends on the system's libraries. */
static int least_megabytes(void)
{
    enum { STEP = 16, MOST = 1024 };
    for (int megabytes = 4 * STEP; megabytes < MOST; megabytes += STEP)
        if (run_within(megabytes, "--version").status == 0)
            return megabytes;
    /* A sanitizer reserves terabytes. */
    skip();
    return 0;
}

static void a_tight_address_space_gives_a_result_or_one_line(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "train drawn.txt --iterations 2",
        "train drawn.txt --algo lsa",
        "compare wide.model wide.model",
    };
    enum { STEP = 70, ENOUGH = 500 };
    int least = least_megabytes();
    for (size_t i = 0; i < TS_COUNT(lines); i++)
        for (int spare = 0; spare < ENOUGH; spare += STEP) {
            struct outcome outcome = run_within(least + spare, lines[i]);
            bool explained = strstr(outcome.err, "memory") || strstr(outcome.err, "ulimit -v");
            require(outcome.status == 0 || (outcome.status == 1 && explained),
                    "%s in %d MB exited with %d: %s", lines[i], least + spare, outcome.status,
                    outcome.err);
        }
}

static void a_long_json_text_is_read_whole_or_not_at_all(void **state)
{
    (void)state;
    static const char *const lines[] = {"corpus long.jsonl", "corpus long.json"};
    enum { STEP = 8, ENOUGH = 80 };
    int least = least_megabytes();
    run_ok("{ printf '{\"text\":\"'; yes rain | head -n 3000000 | tr '\\n' ' '; "
           "echo '\",\"year\":1}'; } >one && echo '{\"text\":\"sun\"}' | cat - one >long.jsonl && "
           "echo \"[$(cat one),\\\"sun\\\"]\" >long.json");
    for (size_t i = 0; i < TS_COUNT(lines); i++)
        for (int spare = STEP; spare < ENOUGH; spare += STEP) {
            struct outcome outcome = run_within(least + spare, lines[i]);
            if (outcome.status == 0)
                assert_contains(outcome.out, "3,000,001 tokens");
            else
                assert_contains(outcome.err, "memory");
        }
}

/* From a call with true until one with false, this process can map no more memory. */
static void starve(bool starved)
{
    static struct rlimit usual;
    require(!starved || getrlimit(RLIMIT_AS, &usual) == 0, "cannot read the limit");
    require(setrlimit(RLIMIT_AS, starved ? &(struct rlimit){0, usual.rlim_max} : &usual) == 0,
            "cannot change the limit");
}

static void a_pattern_is_not_blamed_for_a_lack_of_memory(void **state)
{
    (void)state;
    static char text[10 * KILOBYTES];
    least_megabytes(); /* skips under a sanitizer */
    memset(text, 'a', sizeof text);
    struct ts_pattern *pattern;
    struct ts_error error;
    assert_int_equal(ts_pattern_compile(&pattern, "(*NO_JIT)^(a|b)*$", &error), TS_OK);
    starve(true);
    enum ts_found found = ts_pattern_find(pattern, text, sizeof text, NULL, NULL);
    starve(false);
    assert_int_equal(found, TS_NO_ROOM_TO_MATCH);
    assert_int_equal(ts_pattern_find(pattern, text, sizeof text, NULL, NULL), TS_FOUND);
    ts_pattern_destroy(pattern);
}

static void json_is_printed_whole_or_not_at_all(void **state)
{
    (void)state;
    static char text[64 * KILOBYTES * KILOBYTES];
    least_megabytes(); /* skips under a sanitizer */
    memset(text, 'a', sizeof text - 1);
    json_object *json = json_object_new_string(text);
    require(json, "cannot prepare");
    starve(true);
    const char *starved = ts_json_print(json, JSON_C_TO_STRING_PLAIN);
    starve(false);
    assert_null(starved);
    assert_int_equal(strlen(ts_json_print(json, JSON_C_TO_STRING_PLAIN)), sizeof text + 1);
    json_object_put(json);
}

static void the_svd_start_names_the_way_round_it(void **state)
{
    (void)state;
    enum { LESS_THAN_BLAS_NEEDS = 100 };
    int megabytes = least_megabytes() + LESS_THAN_BLAS_NEEDS;
    struct outcome refused = run_within(megabytes, "train drawn.txt --iterations 2");
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "--init random");
    assert_int_equal(run_within(megabytes, "train drawn.txt --iterations 2 --init random").status,
                     0);
}

static void a_full_disk_leaves_every_old_file_whole(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "train small.model --iterations 1 -o kept/more.model",
        "export small.model --to csv -o kept",
        "export small.model --to html -o kept",
        "generate -o kept/drawn.txt",
    };
    run_ok("mkdir kept && cd kept && echo old | tee more.model topics.csv report.html drawn.txt "
           "&& cp -r . ../before");
    for (size_t i = 0; i < TS_COUNT(lines); i++) {
        char line[KILOBYTES];
        snprintf(line, sizeof line, "ulimit -f 4; topicscope %s", lines[i]);
        assert_refused(line, 1, "kept/");
        run_ok("diff -r kept before");
    }
}

static void a_model_is_saved_whatever_becomes_of_the_output(void **state)
{
    (void)state;
    const char *train = "topicscope train drawn.txt --tokenized -k 4 --iterations 2 --top 1000";
    /* The reader is gone before the program starts. */
    struct outcome cut = run_shell("mkfifo pipe; : <pipe & exec >pipe; wait; %s -o a.model", train);
    assert_int_equal(cut.status, 0);
    struct outcome full = run_shell("%s -o b.model >/dev/full", train);
    assert_int_equal(full.status, 1);
    assert_contains(full.err, "No space left");
    run_ok("%s -o c.model >&- 2>&-; for m in a b c; do cmp small.model $m.model || exit; done",
           train);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tight_address_space_gives_a_result_or_one_line),
        cmocka_unit_test(a_long_json_text_is_read_whole_or_not_at_all),
        cmocka_unit_test(a_pattern_is_not_blamed_for_a_lack_of_memory),
        cmocka_unit_test(json_is_printed_whole_or_not_at_all),
        cmocka_unit_test(the_svd_start_names_the_way_round_it),
        cmocka_unit_test(a_full_disk_leaves_every_old_file_whole),
        cmocka_unit_test(a_model_is_saved_whatever_becomes_of_the_output),
    };
    return cmocka_run_group_tests(tests, make_models, NULL);
}
