/* `corpus`, `docs`, `infer`, `compare` and `export`, in a pipe and on a terminal. */
#include "support/program.h"
#include "support/testing.h"
#include "ui/drawing/text.h"

/* Runs a line on a terminal 50 cells wide. */
#define ON_TERMINAL(line) "TERM=xterm script -qec 'stty cols 50 -onlcr; " line "' /dev/null"

static int train_on_table(void **state)
{
    (void)state;
    text_use_locale();
    scratch_text("notes.csv", "id,year,text\n"
                              "a,1999,The apple and the PEAR and the plum\n"
                              "果园,2000,apple pear apple pear plum plum apple\n"
                              "empty,2001,the and 42\n"
                              "\"\033[2J\xe2\x80\x8f\xc2\x9b\"\"\",2002,bolt nut screw \033[31m\n"
                              "e,2003,bolt nut screw bolt nut screw bolt nut\n");
    run_ok("topicscope train notes.csv --algo plsa -k 2 --min-df 2 -o notes.model");
    return 0;
}

static void the_corpus_report_counts_what_was_dropped(void **state)
{
    (void)state;
    json_object *report = run_json("topicscope corpus notes.csv --min-df 2 --json");
    assert_int_equal(number_at(report, "/documents"), 5);
    assert_int_equal(number_at(report, "/empty_documents"), 1);
    assert_int_equal(number_at(report, "/duplicate_documents"), 0);
    assert_int_equal(number_at(report, "/words"), 6);
    assert_int_equal(number_at(report, "/tokens"), 21);
    assert_int_equal(number_at(report, "/dropped/stopword"), 7);
    assert_string_equal(
        run_ok("topicscope corpus notes.csv --min-df 2 --tokens | sed -n '1p;3,4p'"),
        "apple pear plum\n\nbolt nut screw\n");
}

static void a_script_hears_only_of_what_was_lost(void **state)
{
    (void)state;
    scratch_text("letters/a.txt", "apple pear");
    assert_string_equal(run_shell("topicscope train letters -k 1 --json").err, "");
    scratch_text("letters/b.pdf", "%PDF-1.7\n");
    assert_contains(run_shell("topicscope train letters -k 1 --json").err, "b.pdf");
}

static void documents_keep_their_order_ids_and_metadata(void **state)
{
    (void)state;
    json_object *docs = run_json("topicscope docs notes.model --json");
    assert_int_equal(length_at(docs, "/documents"), 5);
    assert_string_equal(text_at(docs, "/documents/1/id"), "果园");
    assert_string_equal(text_at(docs, "/documents/1/metadata/year"), "2000");
    assert_int_equal(number_at(docs, "/documents/1/tokens"), 7);
    assert_near(number_at(docs, "/documents/1/mixture/0") +
                    number_at(docs, "/documents/1/mixture/1"),
                1, 1e-6);
    assert_null(value_at(docs, "/documents/2/mixture"));
    assert_string_equal(text_at(docs, "/documents/3/id"), "\033[2J\xe2\x80\x8f\xc2\x9b\"");
}

static void documents_are_ranked_and_filtered(void **state)
{
    (void)state;
    json_object *docs = run_json("topicscope docs notes.model --json");
    int hardware = number_at(docs, "/documents/4/mixture/0") > 0.5 ? 1 : 2;
    json_object *ranked = run_json("topicscope docs notes.model --topic %d --json", hardware);
    assert_int_equal(length_at(ranked, "/documents"), 4);
    assert_string_equal(text_at(ranked, "/documents/0/id"), "e");

    json_object *both =
        run_json("topicscope docs notes.model --where 'year>1999' --grep pear --json");
    assert_int_equal(length_at(both, "/documents"), 1);
    assert_string_equal(text_at(both, "/documents/0/id"), "果园");

    json_object *found = run_json("topicscope docs notes.model --grep 'and the p.ar' --json");
    assert_int_equal(length_at(found, "/documents"), 1);
    assert_string_equal(text_at(found, "/documents/0/id"), "a");
    assert_int_equal(
        length_at(run_json("topicscope docs notes.model --grep zz --json"), "/documents"), 0);
}

static void untrusted_text_never_reaches_the_terminal(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "topicscope docs notes.model",
        "topicscope docs notes.model --json",
        "topicscope train notes.csv --tokenized -k 1 --top 99",
        ON_TERMINAL("topicscope corpus notes.csv --tokenized --tokens"),
    };
    for (size_t i = 0; i < TS_COUNT(lines); i++) {
        const char *shown = run_ok("NO_COLOR=1 %s", lines[i]);
        assert_contains(shown, "[");
        assert_null(strchr(shown, '\033'));
        assert_null(strstr(shown, "\xe2\x80\x8f"));
        assert_null(strstr(shown, "\xc2\x9b"));
    }
}

static void tables_align_by_cells_and_fit_the_terminal(void **state)
{
    (void)state;
    const char *table = run_ok("topicscope docs notes.model --top 2");
    assert_contains(table, "id    tokens ");
    assert_contains(table, "\na          3 ");
    assert_contains(table, "\n果园       7 ");

    assert_contains(run_ok("NO_COLOR= " ON_TERMINAL("topicscope docs notes.model")), "\033[1mid");
    const char *narrow = run_ok("NO_COLOR=1 " ON_TERMINAL("topicscope docs notes.model"));
    assert_contains(narrow, "..\n");
    for (const char *line = narrow; *line; line = strchr(line, '\n') + 1)
        assert_in_range(text_width_of(line, strcspn(line, "\n")), 1, 50);
}

static void inference_places_the_published_query(void **state)
{
    (void)state;
    run_ok("topicscope train --sample deerwester -k 2 -o lsa.model --no-documents");
    static const char line[] = "printf 'human computer interaction\\nzebra\\n' | "
                               "topicscope infer lsa.model - --json";
    json_object *inferred = run_json(line);
    assert_near(number_at(inferred, "/documents/0/mixture/0"), 0.4618, 1e-4);
    assert_near(number_at(inferred, "/documents/0/mixture/1"), -0.0700, 1e-4);
    assert_null(value_at(inferred, "/documents/1/mixture"));
    assert_int_equal(number_at(inferred, "/unknown_tokens"), 2);
    assert_contains(run_shell(line).err, "no mixture for 1 document");
}

static void inference_does_not_guess_another_column(void **state)
{
    (void)state;
    scratch_text("papers.csv", "title,text\napple pear,bolt nut screw\napple fig,bolt nut nail\n");
    run_ok("topicscope train papers.csv --text-column title -k 1 -o titles.model");
    assert_refused("topicscope infer titles.model papers.csv", 2, "--text-column");
    json_object *inferred =
        run_json("topicscope infer titles.model papers.csv --text-column title --json");
    assert_int_equal(number_at(inferred, "/documents/0/tokens"), 2);
}

static void compare_pairs_topics_and_lists_leftovers(void **state)
{
    (void)state;
    assert_near(
        number_at(run_json("topicscope compare notes.model notes.model --json"), "/mean_cosine"), 1,
        1e-6);
    run_ok("topicscope train notes.csv -k 3 --min-df 2 -o three.model");
    json_object *paired = run_json("topicscope compare notes.model three.model --json");
    assert_int_equal(length_at(paired, "/pairs"), 3);
    assert_null(value_at(paired, "/pairs/2/first"));
    assert_null(value_at(paired, "/pairs/2/cosine"));
    assert_contains(run_ok("topicscope compare notes.model three.model"), "left over");
}

static void export_lists_the_files_it_wrote(void **state)
{
    (void)state;
    assert_contains(run_ok("topicscope export notes.model --to csv -o out/ | xargs wc -l"),
                    " out/doc_topics.csv\n");
    json_object *written = run_json("topicscope export notes.model --to html -o out --json");
    assert_string_equal(text_at(written, "/files/0"), "out/report.html");
    struct outcome unfit = run_shell("topicscope export notes.model --to mallet -o out");
    assert_int_not_equal(unfit.status, 0);
    assert_contains(unfit.err, "PLSA");
}

static void progress_shows_the_time_left(void **state)
{
    (void)state;
    /* The run would last for hours; it ends when its estimate has been seen. */
    scratch_text("watch.sh",
                 "(until grep -q '%.* left' screen; do sleep 0.05; done; kill $$) &\n"
                 "exec topicscope train --sample bars --iterations 100000000 -o cut.model\n");
    const char *shown = run_ok("TERM=xterm timeout 120 script -qfc 'exec sh watch.sh' screen");
    assert_contains(shown, "\rtraining ");
    assert_contains(shown, "\r\033[Ktopicscope: interrupted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_report_counts_what_was_dropped),
        cmocka_unit_test(a_script_hears_only_of_what_was_lost),
        cmocka_unit_test(documents_keep_their_order_ids_and_metadata),
        cmocka_unit_test(documents_are_ranked_and_filtered),
        cmocka_unit_test(untrusted_text_never_reaches_the_terminal),
        cmocka_unit_test(tables_align_by_cells_and_fit_the_terminal),
        cmocka_unit_test(inference_places_the_published_query),
        cmocka_unit_test(inference_does_not_guess_another_column),
        cmocka_unit_test(compare_pairs_topics_and_lists_leftovers),
        cmocka_unit_test(export_lists_the_files_it_wrote),
        cmocka_unit_test(progress_shows_the_time_left),
    };
    return cmocka_run_group_tests(tests, train_on_table, NULL);
}
