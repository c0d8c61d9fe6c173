#include <fcntl.h>
#include <unistd.h>

#include "base/buffer.h"
#include "support/examples.h"
#include "support/testing.h"
#include "topicscope/job.h"
#include "topicscope/search.h"

/* `expected` lists every match in brackets. */
static void assert_finds(const char *source, const char *text, const char *expected)
{
    struct ts_pattern *pattern;
    struct ts_error error;
    require(ts_pattern_compile(&pattern, source, &error) == TS_OK, "%s", error.message);
    struct ts_buffer found = {0};
    struct ts_range match;
    for (size_t from = 0; ts_pattern_find(pattern, text, strlen(text), &from, &match) == TS_FOUND;)
        ts_buffer_printf(&found, "[%.*s]", (int)(match.end - match.start), text + match.start);
    assert_string_equal(ts_buffer_text(&found), expected);
    ts_buffer_clear(&found);
    ts_pattern_destroy(pattern);
}

static void test_case_counts_only_with_a_capital(void **state)
{
    (void)state;
    assert_finds("bank", "Bank bank", "[Bank][bank]");
    assert_finds("Bank", "Bank bank", "[Bank]");
    assert_finds("été", "ÉTÉ", "[ÉTÉ]");
    assert_finds("Été", "été Été", "[Été]");
    assert_finds("b\\S+\\W", "Bank.", "[Bank.]");
    assert_finds("a\\p{Han}\\x{4E2D}\\pL\\x2E", "A国中x.", "[A国中x.]");
    assert_finds("(?P<first>b)(*PRUNE)ank", "BANK", "[BANK]");
    assert_finds("\\bBank", "bank Bank", "[Bank]");
}

static void test_empty_matches_and_odd_text(void **state)
{
    (void)state;
    assert_finds("a*", "中aa中a", "[aa][a]");
    assert_finds("a*", "中文", "[]");
    assert_finds("", "", "[]");
    assert_finds("^(?!.*bank)", "a bank", "");
    assert_finds("^\\w+", "one\ntwo", "[one][two]");
    assert_finds("a", "a\xff", "");
}

static void test_bad_pattern_gives_its_position(void **state)
{
    (void)state;
    struct ts_pattern *pattern;
    struct ts_error error;
    assert_int_equal(ts_pattern_compile(&pattern, "中(a", &error), TS_MISUSE);
    assert_null(pattern);
    assert_contains(error.message, "missing closing parenthesis at position 3");
    static const char *const unfinished[] = {"\\", "\\p{", "\\p", "(?", "(*", "\\\xff", "\\C"};
    for (size_t i = 0; i < TS_COUNT(unfinished); i++)
        assert_int_equal(ts_pattern_compile(&pattern, unfinished[i], &error), TS_MISUSE);
}

/* Each document is `unit` so many times, and then `ending`. */
static struct ts_documents *repetitive(size_t docs, const char *unit, size_t repeats,
                                       const char *ending)
{
    struct ts_documents *documents = ts_documents_create("test");
    struct ts_buffer text = {0};
    struct ts_error error;
    for (size_t i = 0; i <= repeats; i++)
        ts_buffer_printf(&text, "%s", i < repeats ? unit : ending);
    require(documents && !text.failed, "out of memory");
    for (size_t doc = 0; doc < docs; doc++)
        assert_int_equal(ts_documents_add(documents, "id", text.bytes, text.size, &error), TS_OK);
    ts_buffer_clear(&text);
    return documents;
}

static struct ts_search *search_for(const struct ts_documents *documents, const char *pattern,
                                    const bool *keep, size_t limit, unsigned threads,
                                    enum ts_status expected)
{
    struct ts_task task;
    struct ts_search *search;
    ts_task_init(&task, threads);
    assert_ok(ts_search_create(&search, documents, pattern, keep, limit, &task.error), &task);
    assert_int_equal(ts_search_run(search, -1, &task), expected);
    ts_task_destroy(&task);
    return search;
}

static void test_matches_come_in_order_at_any_thread_count(void **state)
{
    (void)state;
    enum { DOCS = 3000, LISTED = 4001 };
    struct ts_documents *documents = repetitive(DOCS, "水 ", 200, "Bank bank");
    bool keep[DOCS];
    for (size_t doc = 0; doc < DOCS; doc++)
        keep[doc] = doc > 0;
    for (unsigned threads = 1; threads <= 5; threads += 2) {
        struct ts_search *search = search_for(documents, "bank", keep, LISTED, threads, TS_OK);
        assert_int_equal(search->searched, DOCS);
        assert_int_equal(search->total, 2 * (DOCS - 1));
        assert_int_equal(search->matched_docs, DOCS - 1);
        assert_memory_equal(search->matched, keep, sizeof keep);
        assert_int_equal(search->listed, LISTED);
        for (size_t i = 0; i < LISTED; i++) {
            assert_int_equal(search->matches[i].doc, 1 + i / 2);
            assert_int_equal(search->matches[i].offset, 800 + 5 * (i % 2));
        }
        struct ts_range context = ts_match_context(documents, search->matches[0], 2, 100);
        assert_int_equal(context.start, 796);
        assert_int_equal(context.end, 809);
        ts_search_destroy(search);
    }
    ts_documents_release(documents);
}

static void assert_total(struct ts_documents *documents, const char *pattern, size_t total,
                         size_t abandoned)
{
    struct ts_search *search = search_for(documents, pattern, NULL, 0, 2, TS_OK);
    assert_int_equal(search->total, total);
    assert_int_equal(search->abandoned_docs, abandoned);
    ts_search_destroy(search);
    ts_documents_release(documents);
}

static void test_long_texts_and_costly_patterns(void **state)
{
    (void)state;
    /* Matches that straddle the windows in which a long text is searched. */
    assert_total(repetitive(1, "河岸边的银行a", 20000, ""), "(?<=的)银行a河", 19999, 0);
    assert_total(repetitive(1, "(a bank) ", 20000, "bank"), "\\(.*?\\)(*SKIP)(*F)|bank", 1, 0);
    assert_total(repetitive(1, "ab ", 20000, ""), "\\Gb", 0, 0);
    assert_total(repetitive(1, "ab\n", 10000, "end"), "(.|\\n)*end", 1, 0);
    assert_total(repetitive(1, "a", 40, "!"), "^(a|aa)+$", 0, 1);

    struct ts_documents *documents = repetitive(1000, "a", 40, "!");
    ts_search_destroy(search_for(documents, "^(a|aa)+$", NULL, 0, 2, TS_OVER_LIMIT));
    struct ts_pattern *pattern;
    struct ts_error error;
    assert_int_equal(ts_pattern_compile(&pattern, "^(a|aa)+$", &error), TS_OK);
    assert_int_equal(ts_pattern_find(pattern, documents->texts.bytes, 41, NULL, NULL),
                     TS_TOO_COSTLY);
    assert_int_equal(ts_pattern_find(pattern, "aaa", 3, NULL, NULL), TS_FOUND);
    ts_pattern_destroy(pattern);
    ts_documents_release(documents);
}

struct background {
    struct ts_search *search;
    int pipe[2];
};

static enum ts_status run_search(void *context, struct ts_task *task)
{
    struct background *background = context;
    return ts_search_run(background->search, background->pipe[1], task);
}

/* The second document would take hours, so this ends only if it reports early and then stops. */
static void test_first_matches_arrive_before_a_cancellation(void **state)
{
    (void)state;
    struct ts_documents *documents = repetitive(1, " ", 100000, "ax1"),
                        *slow = repetitive(1, "a", 4000000, "");
    struct ts_error error;
    struct background background;
    struct ts_job *job;
    assert_int_equal(ts_documents_add(documents, "slow", slow->texts.bytes, 4000000, &error),
                     TS_OK);
    assert_int_equal(ts_search_create(&background.search, documents, "a\\w+\\d", NULL, 9, &error),
                     TS_OK);
    assert_int_equal(pipe2(background.pipe, O_CLOEXEC), 0);
    assert_int_equal(ts_job_start(&job, run_search, &background, 1, -1, &error), TS_OK);
    char wake;
    assert_int_equal(read(background.pipe[0], &wake, 1), 1);
    assert_int_equal(background.search->listed, 1);
    ts_job_cancel(job);
    assert_true(ts_job_wait(job, INFINITY));
    assert_int_equal(ts_job_task(job)->error.status, TS_CANCELLED);
    assert_int_equal(background.search->searched, 1);
    ts_job_destroy(job);
    ts_search_destroy(background.search);
    close(background.pipe[0]);
    close(background.pipe[1]);
    ts_documents_release(documents);
    ts_documents_release(slow);
}

static void test_topic_mix_counts_each_touched_word_once(void **state)
{
    (void)state;
    static const struct {
        const char *pattern;
        size_t words;
        double first_share;
    } cases[] = {{"bank", 5, 0.2},
                 {"nk", 5, 0.2},
                 {"b(?=ank)|k", 5, 0.2},
                 {"river bank", 4, 0.75},
                 {" ", 0, 0}};
    struct ts_snapshot *toy = snapshot_toy();
    for (size_t i = 0; i < TS_COUNT(cases); i++) {
        struct ts_search *search =
            search_for(toy->corpus->documents, cases[i].pattern, NULL, SIZE_MAX, 1, TS_OK);
        float mixture[3];
        uint32_t topics[64];
        assert_true(search->listed <= TS_COUNT(topics));
        assert_int_equal(ts_match_topics(toy, search->matches, search->listed, topics, mixture,
                                         &(struct ts_task){0}),
                         cases[i].words);
        assert_near(mixture[0], cases[i].first_share, 1e-6);
        assert_int_equal(topics[0], cases[i].words ? 0 : TS_NONE);
        ts_search_destroy(search);
    }
    ts_snapshot_release(toy);
}

static void assert_occurrences_fit_tokens(const char *text, struct ts_word_options options)
{
    struct ts_task task;
    struct ts_corpus *corpus;
    struct ts_span *spans;
    size_t count;
    ts_task_init(&task, 1);
    struct ts_documents *documents = repetitive(1, text, 1, "");
    assert_ok(ts_corpus_build(&corpus, documents, &options, &task), &task);
    assert_ok(ts_corpus_spans(corpus, 0, &spans, &count, &task.error), &task);
    for (const struct ts_span *span = spans; span < spans + count; span++) {
        if (span->token == TS_NONE)
            continue;
        struct ts_match matches[8];
        assert_int_equal(
            ts_word_occurrences(corpus, corpus->token_words[span->token], NULL, NULL, 0),
            corpus->word_tokens[corpus->token_words[span->token]]);
        size_t found = ts_word_occurrences(corpus, corpus->token_words[span->token], NULL, matches,
                                           TS_COUNT(matches)),
               length = 0;
        assert_int_equal(found, corpus->word_tokens[corpus->token_words[span->token]]);
        for (size_t i = 0; i < found; i++)
            length += matches[i].offset == span->offset ? matches[i].length : 0;
        require(length == span->length, "took \"%.*s\" for \"%.*s\"", (int)length,
                text + span->offset, (int)span->length, text + span->offset);
    }
    free(spans);
    ts_corpus_release(corpus);
    ts_documents_release(documents);
    ts_task_destroy(&task);
}

static void test_occurrences_cover_whole_words(void **state)
{
    (void)state;
    assert_occurrences_fit_tokens("Banking at a bank; the banks' bank, Straße STRASSE. Café or "
                                  "cafe\xcc\x81, o’clock 银行的贷款和bank了。",
                                  (struct ts_word_options){.stem = "english"});
    assert_occurrences_fit_tokens("c++ u.s. new_york 3.5 银行 (a)",
                                  (struct ts_word_options){.tokenized = true});
}

/* Every place in whole vectors and in the tail, among negative products, and tied with the last. */
static void an_unassigned_token_has_its_first_largest_product(void **state)
{
    (void)state;
    enum { TOPICS = 35 };
    uint32_t word = 0;
    float theta[TOPICS], phi[TOPICS];
    struct ts_corpus corpus = {.token_words = &word};
    struct ts_snapshot snapshot = {
        .corpus = &corpus, .n_topics = TOPICS, .doc_topic = theta, .word_topic = phi};
    for (size_t best = 0; best < TOPICS; best++) {
        for (size_t topic = 0; topic < TOPICS; topic++) {
            theta[topic] = -2;
            phi[topic] = topic == best || topic == TOPICS - 1 ? 1 : (float)(2 + topic % 3);
        }
        assert_int_equal(ts_snapshot_token_topic(&snapshot, 0, 0), best);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unassigned_token_has_its_first_largest_product),
        cmocka_unit_test(test_case_counts_only_with_a_capital),
        cmocka_unit_test(test_empty_matches_and_odd_text),
        cmocka_unit_test(test_bad_pattern_gives_its_position),
        cmocka_unit_test(test_matches_come_in_order_at_any_thread_count),
        cmocka_unit_test(test_long_texts_and_costly_patterns),
        cmocka_unit_test(test_first_matches_arrive_before_a_cancellation),
        cmocka_unit_test(test_topic_mix_counts_each_touched_word_once),
        cmocka_unit_test(test_occurrences_cover_whole_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
