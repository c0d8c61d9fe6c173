/* Filters, the report, and corpora made from others. */
#include <stdio.h>

#include "base/buffer.h"
#include "base/random.h"
#include "support/testing.h"
#include "support/words.h"

#define FRUIT TEXTS("apple pear plum plum", "apple pear fig", "apple lime", "the")

/* Documents of `length` random words, after `opening` and, in the first alone, `first`. */
static struct ts_documents *random_documents(size_t count, size_t length, const char *opening,
                                             const char *first)
{
    static const char *const signs[] = {" ", " ", " the ", ". ", " <b>", "\n", " 中国市场", "é "};
    struct ts_documents *documents = ts_documents_create("test");
    require(documents, "out of memory");
    struct ts_random random = ts_random_seed(count, length);
    for (size_t doc = 0; doc < count; doc++) {
        struct ts_buffer text = {0};
        ts_buffer_printf(&text, "%s %s ", opening, doc ? "" : first);
        for (size_t word = 0; word < length; word++)
            ts_buffer_printf(&text, "w%u%s", ts_random_below(&random, 200),
                             signs[ts_random_below(&random, TS_COUNT(signs))]);
        struct ts_error error;
        assert_int_equal(ts_documents_add(documents, "id", text.bytes, text.size, &error), TS_OK);
        ts_buffer_clear(&text);
    }
    return documents;
}

static struct ts_corpus *built_with(const struct ts_documents *documents,
                                    const struct ts_word_options *options, unsigned threads)
{
    struct ts_task task;
    ts_task_init(&task, threads);
    struct ts_corpus *corpus;
    assert_ok(ts_corpus_build(&corpus, documents, options, &task), &task);
    ts_task_destroy(&task);
    return corpus;
}

static bool has_word(const struct ts_corpus *corpus, const char *key)
{
    return ts_string_set_find(&corpus->keys, key, strlen(key)) != TS_NONE;
}

static void a_small_corpus_is_not_filtered(void **state)
{
    (void)state;
    assert_words(FRUIT, DEFAULTS, "apple pear plum plum | apple pear fig | apple lime |");
}

static void frequency_filters_apply_as_asked(void **state)
{
    (void)state;
    assert_words(FRUIT, OPTIONS(.min_df = 2), "apple pear | apple pear | apple |");
    assert_words(FRUIT, OPTIONS(.max_df = 0.5), "pear plum plum | pear fig | lime |");
    assert_words(FRUIT, OPTIONS(.max_words = 2), "apple pear | apple pear | apple |");
    assert_words(FRUIT, OPTIONS(.min_length = 5), "apple | apple | apple |");
    assert_words(FRUIT, OPTIONS(.min_df = 2, .max_df = 0.9, .max_words = 1),
                 "apple | apple | apple |");
}

static void a_larger_corpus_loses_rare_words_but_not_its_subjects(void **state)
{
    (void)state;
    struct ts_documents *documents = random_documents(
        200, 150, "climate 茶。", "typo 鳕。鳕。 owl owl owl owl owl owl owl owl owl owl");
    struct ts_corpus *corpus = built_with(documents, DEFAULTS, 1);
    assert_int_equal(corpus->options.min_df, 2);
    assert_true(has_word(corpus, "climate") && has_word(corpus, "茶") && has_word(corpus, "owl"));
    assert_string_equal(ts_strings_at(&corpus->rule_examples, TS_RULE_MIN_DF), "typo");
    assert_string_equal(ts_strings_at(&corpus->rule_examples, TS_RULE_MIN_LENGTH), "鳕");
    check_consistent(corpus);
    ts_corpus_release(corpus);

    corpus = built_with(documents, OPTIONS(.tokenized = true), 1);
    assert_true(has_word(corpus, "typo") && has_word(corpus, "the"));
    ts_corpus_release(corpus);
    ts_documents_release(documents);
}

static void the_report_counts_every_token(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_of_texts(
        TEXTS("", "The cat, the dog and 2 x cats<br>", "", "of", "dog", "dog", " "), DEFAULTS);
    assert_kept(corpus, "| cat dog cats | | | dog | dog |");
    static const uint64_t tokens[TS_RULE_COUNT] = {5, 1, 1, 4, 1};
    static const char *const examples[] = {"dog cat cats", "<tags>", "2", "the and of", "x", ""};
    assert_memory_equal(corpus->rule_tokens, tokens, sizeof tokens);
    for (size_t rule = 0; rule < TS_COUNT(examples); rule++)
        assert_string_equal(ts_strings_at(&corpus->rule_examples, rule), examples[rule]);
    assert_int_equal(corpus->empty_docs, 4);
    assert_int_equal(corpus->duplicate_docs, 1);
    assert_int_equal(corpus->token_offsets[1], strlen("The cat, the "));
    ts_corpus_release(corpus);
}

static void an_emptied_corpus_names_the_cause(void **state)
{
    (void)state;
    assert_refused(TEXTS("", "?!"), DEFAULTS, TS_BAD_INPUT, "no words");
    assert_refused(TEXTS("1 2 3"), DEFAULTS, TS_BAD_INPUT, "--tokenized");
    assert_refused(TEXTS("to be or not to be"), DEFAULTS, TS_BAD_INPUT, "--stopwords none");
    assert_refused(TEXTS("a b c"), DEFAULTS, TS_BAD_INPUT, "--min-length");
    assert_refused(FRUIT, OPTIONS(.min_df = 9), TS_BAD_INPUT, "--min-df");
    assert_refused(FRUIT, OPTIONS(.max_df = 0.1), TS_BAD_INPUT, "--max-df");
    assert_refused(FRUIT, OPTIONS(.max_df = 50), TS_MISUSE, "--max-df");
}

static void dropping_equals_listing_as_stop_words(void **state)
{
    (void)state;
    const char *const *texts = TEXTS("cats chase mice", "a cat", "dogs chase cats");
    struct ts_corpus *base = corpus_of_texts(texts, OPTIONS(.stem = "en")), *corpus, *nothing;
    struct ts_strings labels = {0};
    assert_true(ts_strings_add(&labels, "cats", 4) && ts_strings_add(&labels, "absent", 6));
    struct ts_task task;
    ts_task_init(&task, 1);
    assert_ok(ts_corpus_drop(&corpus, base, &labels, &task), &task);
    assert_kept(corpus, "chase mice | | dogs chase");
    assert_int_equal(corpus->token_words[0], 0);
    assert_int_equal(corpus->rule_tokens[TS_RULE_DROPPED], 3);
    assert_string_equal(ts_strings_at(&corpus->rule_examples, TS_RULE_STOPWORD), "a");
    assert_kept(base, "cats chase mice | cats | dogs chase cats");

    struct ts_word_options *listed = with_stop_file("", "cats\nabsent\n");
    memcpy(listed->stem, "en", sizeof "en");
    assert_words(texts, listed, "chase mice | | dogs chase");

    assert_int_equal(ts_corpus_drop(&nothing, base, &base->labels, &task), TS_MISUSE);
    assert_null(nothing);
    ts_strings_clear(&labels);
    ts_corpus_release(corpus);
    ts_corpus_release(base);
}

static void restoring_undoes_every_drop(void **state)
{
    (void)state;
    struct ts_corpus *base = corpus_of_texts(TEXTS("cats chase 3 mice", "a cat", "dogs chase cats"),
                                             OPTIONS(.stem = "en"));
    struct ts_corpus *cleaned, *restored;
    struct ts_strings labels = {0};
    assert_true(ts_strings_add(&labels, "cats", 4) && ts_strings_add(&labels, "dogs", 4));
    struct ts_task task;
    ts_task_init(&task, 1);
    assert_ok(ts_corpus_drop(&cleaned, base, &labels, &task), &task);
    assert_ok(ts_corpus_restore(&restored, cleaned, &task), &task);
    assert_kept(restored, "cats chase mice | cats | dogs chase cats");
    assert_memory_equal(restored->token_words, base->token_words, 7 * sizeof *base->token_words);
    assert_memory_equal(restored->rule_tokens, base->rule_tokens, sizeof base->rule_tokens);
    for (enum ts_rule rule = TS_KEPT; rule < TS_RULE_COUNT; rule++)
        assert_string_equal(ts_corpus_rule_examples(restored, rule),
                            ts_corpus_rule_examples(base, rule));
    assert_int_equal(restored->dropped.list.count, 0);
    ts_strings_clear(&labels);
    ts_corpus_release(restored);
    ts_corpus_release(cleaned);
    ts_corpus_release(base);
}

static void new_documents_follow_the_saved_rules(void **state)
{
    (void)state;
    struct ts_word_options *options = with_stop_file("", "river");
    memcpy(options->stem, "en", sizeof "en");
    snprintf(options->dictionary, TS_PATH_SIZE, "%s", scratch_text("terms.txt", "new york"));
    struct ts_corpus *trained = corpus_of_texts(TEXTS("the river banks of New York"), options);
    assert_int_equal(remove(options->stopwords) + remove(options->dictionary), 0);

    struct ts_documents *documents =
        documents_of_texts(TEXTS("NEW YORK's bank, the river, a zebra", "zebra", ""));
    struct ts_task task;
    ts_task_init(&task, 1);
    struct ts_corpus *corpus;
    assert_ok(ts_corpus_apply(&corpus, trained, documents, &task), &task);
    assert_kept(corpus, "new_york banks | |");
    assert_int_equal(corpus->token_words[0], 1);
    assert_int_equal(corpus->rule_tokens[TS_RULE_UNKNOWN], 2);
    assert_int_equal(corpus->rule_tokens[TS_RULE_STOPWORD], 3);
    ts_corpus_release(corpus);
    ts_corpus_release(trained);
    ts_documents_release(documents);
}

static void spans_survive_offsets_that_miss_the_text(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_of_texts(TEXTS("apple pear plum"), DEFAULTS);
    corpus->token_offsets[0] = 2;
    corpus->token_offsets[2] = UINT32_MAX;
    struct ts_span *spans;
    size_t count;
    struct ts_error error;
    assert_int_equal(ts_corpus_spans(corpus, 0, &spans, &count, &error), TS_OK);
    const struct ts_span expected[] = {
        {0, 5, TS_RULE_UNKNOWN, TS_NONE}, {6, 4, TS_KEPT, 1}, {11, 4, TS_RULE_UNKNOWN, TS_NONE}};
    assert_int_equal(count, TS_COUNT(expected));
    assert_memory_equal(spans, expected, sizeof expected);
    free(spans);
    ts_corpus_release(corpus);
}

static void assert_same_strings(const struct ts_strings *first, const struct ts_strings *second)
{
    assert_int_equal(first->count, second->count);
    for (size_t i = 0; i < first->count; i++)
        assert_string_equal(ts_strings_at(first, i), ts_strings_at(second, i));
}

static void threads_change_nothing(void **state)
{
    (void)state;
    struct ts_documents *documents = random_documents(1000, 100, "Hong Kong. 凯美瑞。", "");
    const struct ts_word_options *options = OPTIONS(.phrases = true, .max_words = 300);
    struct ts_corpus *one = built_with(documents, options, 1);
    assert_true(has_word(one, "hong_kong") && has_word(one, "凯美瑞"));
    for (size_t token = 0, words = 0; token < one->n_tokens; token++) {
        assert_true(one->token_words[token] <= words);
        words += one->token_words[token] == words;
    }
    for (unsigned threads = 2; threads <= 5; threads += 3) {
        struct ts_corpus *many = built_with(documents, options, threads);
        assert_int_equal(many->n_tokens, one->n_tokens);
        assert_memory_equal(many->token_words, one->token_words, one->n_tokens * sizeof(uint32_t));
        assert_same_strings(&many->labels, &one->labels);
        assert_same_strings(&many->joins.list, &one->joins.list);
        assert_same_strings(&many->filtered.list, &one->filtered.list);
        assert_same_strings(&many->rule_examples, &one->rule_examples);
        ts_corpus_release(many);
    }
    ts_corpus_release(one);
    ts_documents_release(documents);
}

static void a_huge_document_loses_no_word(void **state)
{
    (void)state;
    enum { REPEATS = 120000 };
    struct ts_buffer text = {0};
    for (size_t repeat = 0; repeat < REPEATS; repeat++)
        ts_buffer_printf(&text, "glacier <br /> fjørd. ");
    struct ts_corpus *corpus = corpus_of_texts(TEXTS("fjørd", text.bytes), DEFAULTS);
    assert_int_equal(corpus->n_words, 2);
    assert_int_equal(corpus->n_tokens, 2 * REPEATS + 1);
    assert_string_equal(text.bytes + corpus->token_offsets[corpus->n_tokens - 1], "fjørd. ");
    check_consistent(corpus);
    ts_corpus_release(corpus);
    ts_buffer_clear(&text);
}

static void an_endless_word_is_cut_between_characters(void **state)
{
    (void)state;
    struct ts_buffer text = {0};
    for (size_t repeat = 0; repeat < 5000; repeat++)
        ts_buffer_printf(&text, "é");
    struct ts_corpus *corpus = corpus_of_texts(TEXTS(text.bytes), OPTIONS(.tokenized = true));
    assert_int_equal(ts_strings_length(&corpus->labels, 0), 4094);
    ts_corpus_release(corpus);
    ts_buffer_clear(&text);
}

static void a_cancelled_build_gives_nothing(void **state)
{
    (void)state;
    struct ts_documents *documents = documents_of_texts(FRUIT);
    struct ts_task task;
    ts_task_init(&task, 1);
    task.cancelled = true;
    struct ts_corpus *corpus;
    assert_int_equal(ts_corpus_build(&corpus, documents, DEFAULTS, &task), TS_CANCELLED);
    assert_null(corpus);
    ts_documents_release(documents);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_corpus_is_not_filtered),
        cmocka_unit_test(frequency_filters_apply_as_asked),
        cmocka_unit_test(a_larger_corpus_loses_rare_words_but_not_its_subjects),
        cmocka_unit_test(the_report_counts_every_token),
        cmocka_unit_test(an_emptied_corpus_names_the_cause),
        cmocka_unit_test(dropping_equals_listing_as_stop_words),
        cmocka_unit_test(restoring_undoes_every_drop),
        cmocka_unit_test(new_documents_follow_the_saved_rules),
        cmocka_unit_test(spans_survive_offsets_that_miss_the_text),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(a_huge_document_loses_no_word),
        cmocka_unit_test(an_endless_word_is_cut_between_characters),
        cmocka_unit_test(a_cancelled_build_gives_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
