#include "support/words.h"

#include <stdio.h>

#include "base/buffer.h"
#include "support/testing.h"

struct ts_documents *documents_of_texts(const char *const *texts)
{
    struct ts_documents *documents = ts_documents_create("test");
    require(documents, "out of memory");
    for (struct ts_error error; *texts; texts++)
        require(ts_documents_add(documents, "id", *texts, strlen(*texts), &error) == TS_OK, "%s",
                error.message);
    return documents;
}

static enum ts_status build(struct ts_corpus **corpus, const char *const *texts,
                            const struct ts_word_options *options, struct ts_task *task)
{
    ts_task_init(task, 1);
    struct ts_documents *documents = documents_of_texts(texts);
    enum ts_status status = ts_corpus_build(corpus, documents, options, task);
    ts_documents_release(documents);
    ts_task_destroy(task);
    return status;
}

struct ts_corpus *corpus_of_texts(const char *const *texts, const struct ts_word_options *options)
{
    struct ts_task task;
    struct ts_corpus *corpus;
    assert_ok(build(&corpus, texts, options, &task), &task);
    return corpus;
}

struct ts_word_options *with_stop_file(const char *before, const char *text)
{
    static struct ts_word_options options;
    options = *DEFAULTS;
    snprintf(options.stopwords, sizeof options.stopwords, "%s%s", before,
             scratch_text("stop.txt", text));
    return &options;
}

char *kept_words(const struct ts_corpus *corpus)
{
    struct ts_buffer words = {0};
    ts_buffer_append(&words, "", 0);
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        if (doc)
            ts_buffer_printf(&words, "%s|", words.size ? " " : "");
        for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++)
            ts_buffer_printf(&words, "%s%s", words.size ? " " : "",
                             ts_strings_at(&corpus->labels, corpus->token_words[token]));
    }
    require(!words.failed, "out of memory");
    return words.bytes;
}

static void check_counts(const struct ts_corpus *corpus)
{
    struct use {
        uint32_t tokens, docs, last_doc;
    } *uses = ts_alloc(corpus->n_words, sizeof *uses);
    require(uses, "out of memory");
    size_t empty = 0;
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        empty += ts_corpus_doc_length(corpus, doc) == 0;
        for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++) {
            struct use *use = &uses[corpus->token_words[token]];
            use->docs += use->tokens++ == 0 || use->last_doc != doc;
            use->last_doc = doc;
        }
    }
    assert_int_equal(corpus->empty_docs, empty);
    assert_int_equal(corpus->keys.list.count, corpus->n_words);
    assert_int_equal(corpus->labels.count, corpus->n_words);
    for (size_t word = 0; word < corpus->n_words; word++) {
        assert_int_equal(corpus->word_tokens[word], uses[word].tokens);
        assert_int_equal(corpus->word_docs[word], uses[word].docs);
    }
    free(uses);

    struct ts_string_set labels = {0};
    assert_true(ts_string_set_add_all(&labels, &corpus->labels));
    assert_int_equal(labels.list.count, corpus->n_words);
    ts_string_set_clear(&labels);
}

void check_consistent(const struct ts_corpus *corpus)
{
    check_counts(corpus);
    uint64_t rule_tokens[TS_RULE_COUNT] = {0};
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        struct ts_span *spans;
        size_t count, reached = 0;
        struct ts_error error;
        require(ts_corpus_spans(corpus, doc, &spans, &count, &error) == TS_OK, "%s", error.message);
        for (const struct ts_span *span = spans; span < spans + count; span++) {
            assert_true(span->offset >= reached && span->length > 0);
            reached = span->offset + span->length;
            assert_int_equal(span->token, span->rule == TS_KEPT ? rule_tokens[TS_KEPT] : TS_NONE);
            rule_tokens[span->rule]++;
        }
        assert_true(reached <= ts_strings_length(&corpus->documents->texts, doc));
        free(spans);
    }
    assert_int_equal(rule_tokens[TS_KEPT], corpus->n_tokens);
    assert_memory_equal(rule_tokens, corpus->rule_tokens, sizeof rule_tokens);
}

void check_kept(const struct ts_corpus *corpus, const char *expected, const char *file, int line)
{
    char *words = kept_words(corpus);
    if (strcmp(words, expected) != 0)
        fail_test(file, line, "kept \"%s\", not \"%s\"", words, expected);
    free(words);
    check_consistent(corpus);
}

void check_words(const char *const *texts, const struct ts_word_options *options,
                 const char *expected, const char *file, int line)
{
    struct ts_corpus *corpus = corpus_of_texts(texts, options);
    check_kept(corpus, expected, file, line);
    ts_corpus_release(corpus);
}

void check_refused(const char *const *texts, const struct ts_word_options *options,
                   enum ts_status status, const char *message, const char *file, int line)
{
    struct ts_task task;
    struct ts_corpus *corpus;
    if (build(&corpus, texts, options, &task) != status || corpus)
        fail_test(file, line, "not refused with status %d", status);
    check_contains(task.error.message, message, file, line);
}
