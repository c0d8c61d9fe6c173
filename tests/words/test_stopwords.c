/* The built-in stop lists, the choice among them, and users' own. */
#include "support/testing.h"
#include "support/words.h"

static const char english[] = "The war made men die, and they had a son with a hat.";
static const char german[] = "Die Katze war nicht auf dem Dach, und der Hund ist im Garten.";

static void the_list_that_fits_is_chosen(void **state)
{
    (void)state;
    assert_words(TEXTS(english), DEFAULTS, "war men die son hat");
    assert_words(TEXTS(german), DEFAULTS, "katze dach hund garten");
    assert_words(TEXTS("El perro y los gatos están en la casa."), DEFAULTS, "perro gatos casa");
    assert_words(TEXTS("Les chats sont dans une maison avec le chien."), DEFAULTS,
                 "chats maison chien");
    assert_words(TEXTS("Il gatto è nella casa di campagna."), DEFAULTS, "gatto casa campagna");
    assert_words(TEXTS("O gato não foi ao jardim com você."), DEFAULTS, "gato jardim");
    assert_words(TEXTS("De kat is niet in het huis."), DEFAULTS, "kat huis");
    assert_words(TEXTS("Кошка была в доме, и это всё."), DEFAULTS, "кошка доме");
}

static void foreign_names_choose_no_list(void **state)
{
    (void)state;
    assert_words(TEXTS("war poems", "Los Angeles, Las Vegas and the sea of the north"), DEFAULTS,
                 "war poems | los angeles las vegas sea north");
}

static void in_a_mixed_corpus_each_document_has_its_list(void **state)
{
    (void)state;
    assert_words(TEXTS(english, german, "我们的 software 是 the 产品"), DEFAULTS,
                 "war men die son hat | katze dach hund garten | software 产品");
}

static void named_lists_apply_everywhere(void **state)
{
    (void)state;
    assert_words(TEXTS(english), OPTIONS(.stopwords = "English, de"), "men son");
    assert_words(TEXTS(english), OPTIONS(.stopwords = "auto,spanish"), "war men die hat");
    assert_words(TEXTS("the cat"), OPTIONS(.stopwords = "none"), "the cat");
}

static void a_file_adds_to_the_chosen_lists(void **state)
{
    (void)state;
    assert_words(TEXTS("the cat and dog"), with_stop_file("", "cat\n"), "dog");
    assert_words(TEXTS("the cat and dog"), with_stop_file("none,", "cat\n"), "the and dog");
    struct ts_word_options *options = with_stop_file("", "cat\n#\n#tag\n");
    options->tokenized = true;
    assert_words(TEXTS("the Cat # #tag dog"), options, "the dog");
}

static void a_file_is_read_as_people_save_it(void **state)
{
    (void)state;
    const char *const *texts = TEXTS("apple pear straße plum fig o'clock lime fruit");
    assert_words(texts, with_stop_file("", "\uFEFFApple\r\n PEAR \r\nSTRASSE\rplum, fig\nO’Clock"),
                 "lime fruit");
    assert_words(texts, with_stop_file("", "# fruit list\napple pear # lime\nplum | fruit\n"),
                 "straße fig o'clock lime fruit");
    assert_words(texts, with_stop_file("", "['apple', 'pear',\n \"o'clock\", 'fruit']"),
                 "straße plum fig lime");
    assert_words(TEXTS("凯美瑞汽车价格上涨"), with_stop_file("", "凯美瑞、价格\n"), "汽车 上涨");
}

static void a_file_is_utf8_whatever_the_documents_are(void **state)
{
    (void)state;
    static const char text[] = "caf\xE9 th\xE9";
    const struct ts_read_options western = {.encoding = "cp1252"};
    struct ts_task task;
    ts_task_init(&task, 1);
    struct ts_documents *documents;
    assert_ok(ts_documents_parse(&documents, "a.txt", text, strlen(text), &western, &task), &task);
    struct ts_corpus *corpus;
    assert_ok(ts_corpus_build(&corpus, documents, with_stop_file("", "café"), &task), &task);
    assert_kept(corpus, "thé");
    ts_corpus_release(corpus);
    assert_int_equal(ts_corpus_build(&corpus, documents, with_stop_file("", "x\ncaf\xE9"), &task),
                     TS_BAD_INPUT);
    assert_contains(task.error.message, "line 2: the text is not UTF-8; save it as UTF-8");
    ts_documents_release(documents);
}

static void with_stemming_a_listed_word_takes_its_forms(void **state)
{
    (void)state;
    struct ts_word_options *options = with_stop_file("", "running\n");
    memcpy(options->stem, "english", sizeof "english");
    assert_words(TEXTS("runs run generally general"), options, "general");
}

static void a_wrong_name_is_refused(void **state)
{
    (void)state;
    assert_refused(TEXTS("cat"), OPTIONS(.stopwords = "englsh"), TS_MISUSE, "english, chinese");
    assert_refused(TEXTS("cat"), OPTIONS(.stopwords = "missing.txt"), TS_IO_FAILED, "missing.txt");
}

static void no_path_is_kept(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_of_texts(TEXTS("the cat dog"), with_stop_file("", "cat"));
    assert_string_equal(corpus->options.stopwords, "");
    assert_int_equal(corpus->notes.count, 2);
    assert_string_equal(ts_strings_at(&corpus->notes, 0), "Stop words: the English list.");
    assert_string_equal(ts_strings_at(&corpus->notes, 1), "Stop words: those in stop.txt.");
    ts_corpus_release(corpus);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_that_fits_is_chosen),
        cmocka_unit_test(foreign_names_choose_no_list),
        cmocka_unit_test(in_a_mixed_corpus_each_document_has_its_list),
        cmocka_unit_test(named_lists_apply_everywhere),
        cmocka_unit_test(a_file_adds_to_the_chosen_lists),
        cmocka_unit_test(a_file_is_read_as_people_save_it),
        cmocka_unit_test(a_file_is_utf8_whatever_the_documents_are),
        cmocka_unit_test(with_stemming_a_listed_word_takes_its_forms),
        cmocka_unit_test(a_wrong_name_is_refused),
        cmocka_unit_test(no_path_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
