/* Documents to word numbers. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/memory.h"
#include "topicscope/corpus.h"

static bool in_word(const struct ts_corpus *corpus, unsigned char byte)
{
    return corpus->options.tokenized ? !isspace(byte) : isalpha(byte) || byte > 127;
}

static bool next_span(const struct ts_corpus *corpus, const char *text, struct ts_span *span)
{
    span->offset += span->length;
    while (text[span->offset] && !in_word(corpus, text[span->offset]))
        span->offset++;
    for (span->length = 0; text[span->offset + span->length]; span->length++)
        if (!in_word(corpus, text[span->offset + span->length]))
            break;
    return span->length > 0;
}

static enum ts_status tokenise(struct ts_corpus *corpus, bool learn, struct ts_task *task)
{
    size_t words_capacity = 0, offsets_capacity = 0;
    corpus->doc_starts = ts_alloc(corpus->n_docs + 1, sizeof *corpus->doc_starts);
    if (!corpus->doc_starts)
        return ts_fail_memory(&task->error);
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        const char *text = ts_strings_at(&corpus->documents->texts, doc);
        for (struct ts_span span = {0}; next_span(corpus, text, &span);) {
            char key[TS_NAME_SIZE];
            size_t length = TS_MIN(span.length, sizeof key);
            for (size_t i = 0; i < length; i++)
                key[i] = corpus->options.tokenized ? text[span.offset + i]
                                                   : tolower((unsigned char)text[span.offset + i]);
            if (ts_string_set_find(&corpus->stopwords, key, length) != TS_NONE ||
                ts_string_set_find(&corpus->dropped, key, length) != TS_NONE ||
                (length < 3 && !corpus->options.tokenized))
                continue;
            uint32_t word = learn ? ts_string_set_add(&corpus->keys, key, length)
                                  : ts_string_set_find(&corpus->keys, key, length);
            if (word == TS_NONE) {
                corpus->rule_tokens[TS_RULE_UNKNOWN]++;
                continue;
            }
            if (!ts_reserve(&corpus->token_words, &words_capacity, corpus->n_tokens + 1, 4) ||
                !ts_reserve(&corpus->token_offsets, &offsets_capacity, corpus->n_tokens + 1, 4))
                return ts_fail_memory(&task->error);
            corpus->token_words[corpus->n_tokens] = word;
            corpus->token_offsets[corpus->n_tokens++] = span.offset;
        }
        corpus->doc_starts[doc + 1] = corpus->n_tokens;
        corpus->empty_docs += ts_corpus_doc_length(corpus, doc) == 0;
    }
    corpus->rule_tokens[TS_KEPT] = corpus->n_tokens;
    corpus->n_words = corpus->keys.list.count;
    corpus->word_tokens = ts_alloc(corpus->n_words, 4);
    corpus->word_docs = ts_alloc(corpus->n_words, 4);
    uint32_t *last_doc = ts_alloc(corpus->n_words, 4);
    bool ok = corpus->word_tokens && corpus->word_docs && last_doc;
    for (size_t doc = 0; ok && doc < corpus->n_docs; doc++) {
        for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++) {
            uint32_t word = corpus->token_words[token];
            corpus->word_tokens[word]++;
            corpus->word_docs[word] += last_doc[word] != doc + 1;
            last_doc[word] = doc + 1;
        }
    }
    free(last_doc);
    for (size_t word = 0; ok && word < corpus->n_words; word++)
        ok = ts_strings_add(&corpus->labels, ts_strings_at(&corpus->keys.list, word),
                            ts_strings_length(&corpus->keys.list, word));
    for (size_t rule = 0; ok && rule < TS_RULE_COUNT; rule++)
        ok = ts_strings_add(&corpus->rule_examples, "", 0);
    return ok ? TS_OK : ts_fail_memory(&task->error);
}

static bool add_all(struct ts_string_set *set, const struct ts_strings *strings)
{
    for (size_t i = 0; strings && i < strings->count; i++)
        if (ts_string_set_add(set, ts_strings_at(strings, i), ts_strings_length(strings, i)) ==
            TS_NONE)
            return false;
    return true;
}

static enum ts_status make(struct ts_corpus **result, const struct ts_documents *documents,
                           const struct ts_word_options *options, const struct ts_strings *keys,
                           const struct ts_strings *dropped, struct ts_task *task)
{
    *result = NULL;
    struct ts_corpus *corpus = ts_corpus_create(documents);
    if (!corpus)
        return ts_fail_memory(&task->error);
    corpus->options = *options;
    corpus->options.tokenized |= documents->prepared;
    bool ok = add_all(&corpus->keys, keys) && add_all(&corpus->dropped, dropped);
    const char *list = ts_asset_find("src/corpus/stopwords/english.txt")->bytes;
    for (size_t length; ok && !corpus->options.tokenized && *list; list += length + 1) {
        length = strcspn(list, " \n");
        ok = ts_string_set_add(&corpus->stopwords, list, length) != TS_NONE;
    }
    corpus->stopword_scopes = ts_alloc(corpus->stopwords.list.count, sizeof(uint32_t));
    ok = ok && corpus->stopword_scopes;
    enum ts_status status = ok ? tokenise(corpus, !keys, task) : ts_fail_memory(&task->error);
    if (status == TS_OK && !keys && corpus->n_tokens == 0)
        status = ts_fail(&task->error, TS_BAD_INPUT, "the documents hold no words");
    if (status == TS_OK)
        *result = corpus;
    else
        ts_corpus_release(corpus);
    return status;
}

enum ts_status ts_corpus_build(struct ts_corpus **corpus, const struct ts_documents *documents,
                               const struct ts_word_options *options, struct ts_task *task)
{
    return make(corpus, documents, options, NULL, NULL, task);
}

enum ts_status ts_corpus_drop(struct ts_corpus **corpus, const struct ts_corpus *base,
                              const struct ts_strings *labels, struct ts_task *task)
{
    return make(corpus, base->documents, &base->options, NULL, labels, task);
}

enum ts_status ts_corpus_apply(struct ts_corpus **corpus, const struct ts_corpus *trained,
                               const struct ts_documents *documents, struct ts_task *task)
{
    return make(corpus, documents, &trained->options, &trained->keys.list, NULL, task);
}

enum ts_status ts_corpus_spans(const struct ts_corpus *corpus, size_t doc, struct ts_span **spans,
                               size_t *count, struct ts_error *error)
{
    const char *text = ts_strings_at(&corpus->documents->texts, doc);
    size_t capacity = 0, token = corpus->doc_starts[doc];
    *spans = NULL;
    *count = 0;
    for (struct ts_span span = {0}; next_span(corpus, text, &span);) {
        if (!ts_reserve(spans, &capacity, *count + 1, sizeof span))
            return ts_fail_memory(error);
        bool kept =
            token < corpus->doc_starts[doc + 1] && corpus->token_offsets[token] == span.offset;
        span.rule = kept ? TS_KEPT : TS_RULE_STOPWORD;
        span.token = kept ? token++ : TS_NONE;
        (*spans)[(*count)++] = span;
    }
    return TS_OK;
}
