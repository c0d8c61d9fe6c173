#include <stdio.h>

#include "support/reading.h"

static const char words[] = "river\r\nnew york\r\nbank\r\nloan\r\n\r\n";
static const char uci[] = "3  \n4  \n3  \n1 1 2\n1 2 1\n3 3 1\n";
static const char ldac[] = "2 0:2.0 1:1\n0\n1 2:1\n";
static const char expected[] = "1|river river new_york\n2|\n3|bank\n";

#define MATRIX(field) "%%MatrixMarket matrix coordinate " field " general\n% a comment\n"

static void counts_become_their_words(void **state)
{
    (void)state;
    static const struct {
        const char *name, *text, *vocabulary;
    } files[] = {
        {"a/docword.x.txt", uci, "a/vocab.x.txt"},
        {"b/x.uci", uci, "b/x.uci.vocab"},
        {"c/x.dat", ldac, "c/vocab.txt"},
        {"d/x.mm", MATRIX("real") "3 4 3\n1 1 2.0e+00\n3 3 1.0\n1 2 1\n", "d/x.vocab"},
        {"e/x.mtx", MATRIX("integer") "4 3 3\n1 1 2\n2 1 1\n3 3 1\n", "e/x.terms"},
        {"f/x.mtx", MATRIX("pattern") "3 4 4\n1 1\n1 1\n1 2\n3 3\n", "f/vocab.txt"},
    };
    for (size_t i = 0; i < TS_COUNT(files); i++) {
        scratch_text(files[i].name, files[i].text);
        scratch_text(files[i].vocabulary, words);
        struct read_result result = read_scratch(files[i].name, DEFAULTS);
        assert_documents(result, expected);
        assert_true(result.prepared);
        assert_documents(read_scratch((char[]){files[i].name[0], '\0'}, DEFAULTS), expected);
    }
    assert_documents(read_scratch("c/x.dat c/vocab.txt", DEFAULTS), expected);
    assert_documents(read_scratch("c", OPTIONS(.format = "ldac")), expected);
}

static void the_vocabulary_is_found_when_packed(void **state)
{
    (void)state;
    scratch_archive("x.tar.xz", "pax", "xz", "x/README", "about", "x/x.dat", ldac, "x/vocab.txt",
                    words, NULL);
    assert_documents(read_scratch("x.tar.xz", DEFAULTS), expected);
    scratch_archive("packed/docword.x.txt.gz", "raw", "gzip", "data", uci, NULL);
    scratch_archive("packed/vocab.x.txt.bz2", "raw", "bzip2", "data", words, NULL);
    assert_documents(read_scratch("packed/docword.x.txt.gz", DEFAULTS), expected);
}

static void copies_in_other_formats_are_not_added(void **state)
{
    (void)state;
    scratch_text("copies/x.ldac", ldac);
    scratch_text("copies/x.uci", uci);
    scratch_text("copies/x.vocab", words);
    scratch_text("copies/x.txt", "river");
    struct read_result result = read_scratch("copies", DEFAULTS);
    assert_documents(result, expected);
    assert_contains(result.notes, "counts in another format: x.uci");
    assert_contains(result.notes, "1 file as lying beside the data: x.txt");
}

static struct read_result parse_with(const char *counts, const char *vocabulary)
{
    struct ts_read_options options = {0};
    snprintf(options.vocab, sizeof options.vocab, "%s", scratch_text("words.txt", vocabulary));
    return parse_text("x", counts, &options);
}

static void the_vocabulary_may_be_named_or_missing(void **state)
{
    (void)state;
    assert_documents(parse_with(uci, "river\t2\nnew york\t1\nbank\t1\nloan\t0\n"), expected);
    struct read_result result = parse_text("x", ldac, DEFAULTS);
    assert_documents(result, "1|word0 word0 word1\n2|\n3|word2\n");
    assert_contains(result.notes, "--vocab");
}

static void a_vocabulary_that_does_not_fit_is_refused(void **state)
{
    (void)state;
    assert_failure(parse_with(uci, "word\nriver\nyork\nbank\nloan\n"), TS_BAD_INPUT,
                   "says 4 words and the vocabulary has 5");
    assert_failure(parse_with(ldac, "river\nyork\n"), TS_BAD_INPUT,
                   "line 3: word 2 is not in the vocabulary");
    assert_failure(parse_with(ldac, "river\n\nyork\nbank\n"), TS_BAD_INPUT, "line 2: a blank line");
}

static void headers_are_never_trusted(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        enum ts_status status;
        const char *message;
    } files[] = {
        {"1000000000\n4\n1\n1 1 1\n", TS_OVER_LIMIT, "past the limit of 100000000"},
        {"90000000\n4\n1\n1 1 1\n", TS_BAD_INPUT, "for only 1 entries"},
        {"90000000\n4\n90000000\n1 1 1\n", TS_BAD_INPUT, "the file has 1"},
        {"1\n4\n1\n2 1 1\n", TS_BAD_INPUT, "line 4: this entry is outside"},
        {"1\n4\n1\n1 0 1\n", TS_BAD_INPUT, "numbered from 1"},
        {"1\n4\n2\n1 1 1\n1 2 -1\n", TS_BAD_INPUT, "line 5"},
        {"1 0:1e300\n", TS_OVER_LIMIT, "2000000000 tokens"},
        {"1 0:1900000000\n", TS_OVER_LIMIT, "document 1"},
        {"1 0:1\n3 0:1 1:1\n", TS_BAD_INPUT, "line 2: the line says 3 words and has 2"},
        {MATRIX("real") "1 1 1\n1 1 0.25\n", TS_BAD_INPUT, "not a whole count"},
        {"%%MatrixMarket matrix array real general\n1 1\n1\n", TS_BAD_INPUT, "sparse"},
    };
    for (size_t i = 0; i < TS_COUNT(files); i++)
        assert_failure(parse_text("x", files[i].text, DEFAULTS), files[i].status, files[i].message);
    assert_failure(parse_text("x", ldac, OPTIONS(.chunk = 2)), TS_MISUSE, "--chunk");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_become_their_words),
        cmocka_unit_test(the_vocabulary_is_found_when_packed),
        cmocka_unit_test(copies_in_other_formats_are_not_added),
        cmocka_unit_test(the_vocabulary_may_be_named_or_missing),
        cmocka_unit_test(a_vocabulary_that_does_not_fit_is_refused),
        cmocka_unit_test(headers_are_never_trusted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
