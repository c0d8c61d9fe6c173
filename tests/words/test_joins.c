/* Dictionaries, phrases, mended Chinese words and stemming. */
#include <stdio.h>

#include "base/buffer.h"
#include "base/random.h"
#include "support/testing.h"
#include "support/words.h"

static struct ts_word_options with_dictionary(const char *text)
{
    struct ts_word_options options = {0};
    snprintf(options.dictionary, sizeof options.dictionary, "%s", scratch_text("terms.txt", text));
    return options;
}

static uint32_t uses_of(const struct ts_corpus *corpus, const char *key)
{
    uint32_t word = ts_string_set_find(&corpus->keys, key, strlen(key));
    return word == TS_NONE ? 0 : corpus->word_tokens[word];
}

/* Sentences of words in random order, with `special` in the middle of every fourth. */
static struct ts_corpus *corpus_around(const char *special, const char *const *words, size_t count,
                                       const struct ts_word_options *options)
{
    struct ts_random random = ts_random_seed(1, 0);
    struct ts_buffer text = {0};
    for (int sentence = 0; sentence < 200; sentence++) {
        for (int place = 0; place < 8; place++)
            ts_buffer_printf(&text, "%s%s", place == 4 && sentence % 4 == 0 ? special : "",
                             words[ts_random_below(&random, count)]);
        ts_buffer_printf(&text, ".");
    }
    struct ts_corpus *corpus = corpus_of_texts(TEXTS(ts_buffer_text(&text)), options);
    ts_buffer_clear(&text);
    check_consistent(corpus);
    return corpus;
}

static void a_dictionary_joins_the_longest_run(void **state)
{
    (void)state;
    struct ts_word_options options =
        with_dictionary("\uFEFF# places\r\nNew York\r\nnew york city\r\nhouse of lords\nCOVID-19");
    assert_words(TEXTS("New York City; NEW\nYORK's House of Lords; new. York; covid 19; new_york"),
                 &options, "new_york_city new_york house_of_lords new york covid_19 new_york");
    assert_words(TEXTS("new", "york", "new\n\nyork"), &options, "new | york | new york");
}

static void a_dictionary_joins_chinese(void **state)
{
    (void)state;
    struct ts_word_options options = with_dictionary("机器学习 5 n\n凯美瑞\nA股\n");
    assert_words(TEXTS("机器学习的凯美瑞和A股"), &options, "机器学习 凯美瑞 a股");
}

static void common_chinese_words_are_whole_in_a_small_corpus(void **state)
{
    (void)state;
    assert_words(TEXTS("俱乐部的消费者喜欢这个车型。"), DEFAULTS, "俱乐部 消费者 喜欢 车型");
}

static void frequent_chinese_words_are_mended(void **state)
{
    (void)state;
    static const char *const words[] = {"市场", "价格", "汽车", "的", "公司", "技术",
                                        "城市", "车",   "经济", "在", "历史", "新"};
    struct ts_corpus *corpus = corpus_around("凯美瑞", words, TS_COUNT(words), DEFAULTS);
    assert_int_equal(uses_of(corpus, "凯美瑞"), 50);
    assert_int_equal(uses_of(corpus, "市场价格") + uses_of(corpus, "的汽车"), 0);
    ts_corpus_release(corpus);
}

static void phrases_are_found_on_request(void **state)
{
    (void)state;
    static const char *const words[] = {"market ", "river ", "new ",  "the ",   "bridge ",
                                        "school ", "park ",  "road ", "tower ", "harbour "};
    struct ts_corpus *corpus =
        corpus_around("New York ", words, TS_COUNT(words), OPTIONS(.phrases = true));
    assert_int_equal(uses_of(corpus, "new_york"), 50);
    assert_int_equal(corpus->n_words, TS_COUNT(words)); /* without "the", with the one phrase */
    ts_corpus_release(corpus);

    corpus = corpus_around("New York ", words, TS_COUNT(words), DEFAULTS);
    assert_int_equal(uses_of(corpus, "york"), 50);
    ts_corpus_release(corpus);
}

static void phrases_are_found_in_a_few_sentences(void **state)
{
    (void)state;
    assert_words(TEXTS("New York has parks.", "Trains reach New York.", "Snow fell on New York."),
                 OPTIONS(.phrases = true),
                 "new_york parks | trains reach new_york | snow fell new_york");
}

static void a_stem_is_shown_as_its_commonest_word(void **state)
{
    (void)state;
    assert_words(TEXTS("Studies studied studies economy economies economy"),
                 OPTIONS(.stem = "English"), "studies studies studies economy economy economy");
    assert_words(TEXTS("Häuser Haus Häuser"), OPTIONS(.stem = "de"), "häuser häuser häuser");
    struct ts_word_options options = with_dictionary("interest rate\ninterest rates");
    memcpy(options.stem, "en", sizeof "en");
    assert_words(TEXTS("interest rates, interest rate, interest rates"), &options,
                 "interest_rates interest_rates interest_rates");
    assert_refused(TEXTS("cat"), OPTIONS(.stem = "klingon"), TS_MISUSE, "english, finnish");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dictionary_joins_the_longest_run),
        cmocka_unit_test(a_dictionary_joins_chinese),
        cmocka_unit_test(common_chinese_words_are_whole_in_a_small_corpus),
        cmocka_unit_test(frequent_chinese_words_are_mended),
        cmocka_unit_test(phrases_are_found_on_request),
        cmocka_unit_test(phrases_are_found_in_a_few_sentences),
        cmocka_unit_test(a_stem_is_shown_as_its_commonest_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
