/*
 * Model files that earlier releases wrote, named by format version. They are never made again:
 * a release that cannot open them, or reads them differently, has broken its users' files.
 * The expected values were read from the files with NumPy.
 */
#include "support/corpora.h"
#include "support/testing.h"
#include "support/workbooks.h"

static const struct kept {
    const char *path, *algo;
    unsigned iteration;
    double first_share, harbour_weight; /* both of topic 1 */
} kept_files[] = {
    {LDA_FILE, "lda", 40, 0.569230769, 0.000267738},
    {PLSA_FILE, "plsa", 31, 0.516856508, 0.108999267},
    {LSA_FILE, "lsa", 2, 0.217200480, 0.138285160},
    {BARE_FILE, "lda", 40, 0.464788732, 0.120239884},
};

static void test_they_hold_what_was_saved(void **state)
{
    (void)state;
    for (const struct kept *kept = kept_files; kept < kept_files + TS_COUNT(kept_files); kept++) {
        struct ts_workbook *workbook = workbook_loaded(kept->path);
        const struct ts_snapshot *snapshot = workbook->snapshot;
        assert_string_equal(snapshot->params.algo->name, kept->algo);
        assert_int_equal(snapshot->iteration, kept->iteration);
        assert_int_equal(snapshot->n_topics, 2);
        assert_int_equal(ts_workbook_documents(workbook), 10);
        assert_near(snapshot->shares[0], kept->first_share, 1e-8);
        assert_near(snapshot->word_topic[2 * word_number(workbook->corpus, "harbour")],
                    kept->harbour_weight, 1e-8);
        if (!workbook->digest) {
            const struct ts_documents *documents = workbook->corpus->documents;
            assert_string_equal(ts_strings_at(&documents->ids, 5), "tart");
            assert_string_equal(ts_strings_at(&documents->columns[1], 5), "2021");
            assert_contains(ts_strings_at(&documents->texts, 5), "The café bakes");
        }
        workbook_exercise(workbook);
        ts_workbook_destroy(workbook);
    }
}

/* They were made with --stem english, and a --dictionary that holds "low tide". */
static void test_they_tokenise_new_text_as_they_did(void **state)
{
    (void)state;
    static const char *const expected[] = {"boat", "anchor", "low_tide", "café"};
    for (const struct kept *kept = kept_files; kept < kept_files + TS_COUNT(kept_files); kept++) {
        struct ts_workbook *workbook = workbook_loaded(kept->path);
        struct ts_corpus *corpus =
            corpus_applied(workbook->corpus, "The BOATS anchored at low tide by a zebra's café.\n");
        assert_int_equal(corpus->n_tokens, TS_COUNT(expected));
        for (size_t token = 0; token < TS_COUNT(expected); token++)
            assert_string_equal(ts_strings_at(&corpus->labels, corpus->token_words[token]),
                                expected[token]);
        assert_int_equal(corpus->rule_tokens[TS_RULE_STOPWORD], 4);
        ts_corpus_release(corpus);
        ts_workbook_destroy(workbook);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_they_hold_what_was_saved),
        cmocka_unit_test(test_they_tokenise_new_text_as_they_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
