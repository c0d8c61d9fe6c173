#include "corpus/words/vocabulary.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bool ts_corpus_inherit(struct ts_corpus *corpus, const struct ts_corpus *from)
{
    corpus->n_words = from->n_words;
    corpus->options = from->options;
    corpus->stopword_scopes =
        ts_copy(from->stopword_scopes, from->stopwords.list.count, sizeof *from->stopword_scopes);
    corpus->filtered_rules =
        ts_copy(from->filtered_rules, from->filtered.list.count, sizeof *from->filtered_rules);
    return corpus->stopword_scopes && corpus->filtered_rules &&
           ts_string_set_add_all(&corpus->keys, &from->keys.list) &&
           ts_strings_add_all(&corpus->labels, &from->labels) &&
           ts_string_set_add_all(&corpus->joins, &from->joins.list) &&
           ts_string_set_add_all(&corpus->stopwords, &from->stopwords.list) &&
           ts_string_set_add_all(&corpus->filtered, &from->filtered.list) &&
           ts_string_set_add_all(&corpus->dropped, &from->dropped.list);
}

static void count_empty_docs(struct ts_corpus *corpus)
{
    corpus->empty_docs = 0;
    for (size_t doc = 0; doc < corpus->n_docs; doc++)
        corpus->empty_docs += ts_corpus_doc_length(corpus, doc) == 0;
}

bool ts_corpus_count(struct ts_corpus *corpus)
{
    struct use {
        uint32_t tokens, docs, last_doc; /* which counts from 1 */
    } *uses = ts_alloc(corpus->n_words, sizeof *uses);
    corpus->word_tokens = ts_alloc(corpus->n_words, sizeof *corpus->word_tokens);
    corpus->word_docs = ts_alloc(corpus->n_words, sizeof *corpus->word_docs);
    if (!uses || !corpus->word_tokens || !corpus->word_docs) {
        free(uses);
        return false;
    }
    for (size_t doc = 1, token = 0; doc <= corpus->n_docs; doc++) {
        for (size_t end = corpus->doc_starts[doc]; token < end; token++) {
            struct use *use = &uses[corpus->token_words[token]];
            use->tokens++;
            use->docs += use->last_doc != doc;
            use->last_doc = doc;
        }
    }
    for (size_t word = 0; word < corpus->n_words; word++) {
        corpus->word_tokens[word] = uses[word].tokens;
        corpus->word_docs[word] = uses[word].docs;
    }
    free(uses);
    count_empty_docs(corpus);
    return true;
}

/* Gives back the room of removed tokens; if that fails, the array serves as it is. */
static void shrink(uint32_t **array, size_t count)
{
    uint32_t *smaller = reallocarray(*array, count + 1, sizeof *smaller);
    if (smaller)
        *array = smaller;
}

/* `numbers` holds each word's new number plus one, 0 until it appears, or TS_NONE to remove it. */
static size_t renumber_tokens(struct ts_corpus *corpus, uint32_t *numbers, uint32_t *old_words)
{
    uint32_t *words = corpus->token_words, *offsets = corpus->token_offsets;
    size_t kept = 0, word_count = 0;
    for (size_t doc = 1, token = 0; doc <= corpus->n_docs; doc++) {
        for (size_t end = corpus->doc_starts[doc]; token < end; token++) {
            uint32_t *number = &numbers[words[token]];
            if (*number == 0) {
                old_words[word_count] = words[token];
                *number = ++word_count;
            }
            words[kept] = *number - 1;
            offsets[kept] = offsets[token];
            kept += *number != TS_NONE;
        }
        corpus->doc_starts[doc] = kept;
    }
    corpus->n_tokens = kept;
    shrink(&corpus->token_words, kept);
    shrink(&corpus->token_offsets, kept);
    count_empty_docs(corpus);
    return word_count;
}

/* Keeps `count` of the words, in the given order. */
static bool reorder_words(struct ts_corpus *corpus, const uint32_t *old_words, size_t count)
{
    struct ts_string_set keys = corpus->keys;
    struct ts_strings labels = corpus->labels;
    uint32_t *tokens = corpus->word_tokens, *docs = corpus->word_docs;
    corpus->n_words = count;
    corpus->keys = (struct ts_string_set){0};
    corpus->labels = (struct ts_strings){0};
    corpus->word_tokens = ts_alloc(count, sizeof *tokens);
    corpus->word_docs = ts_alloc(count, sizeof *docs);
    bool ok = corpus->word_tokens && corpus->word_docs;
    for (size_t word = 0; ok && word < count; word++) {
        uint32_t old = old_words[word];
        corpus->word_tokens[word] = tokens[old];
        corpus->word_docs[word] = docs[old];
        ok = ts_string_set_add(&corpus->keys, ts_strings_at(&keys.list, old),
                               ts_strings_length(&keys.list, old)) != TS_NONE &&
             ts_strings_add(&corpus->labels, ts_strings_at(&labels, old),
                            ts_strings_length(&labels, old));
    }
    ts_string_set_clear(&keys);
    ts_strings_clear(&labels);
    free(tokens);
    free(docs);
    return ok;
}

/* Rare words are too many to keep, and are whatever else is missing from the vocabulary. */
static bool record_filtered(struct ts_corpus *corpus, const enum ts_rule *rules)
{
    struct ts_string_set keys = {0};
    bool ok = true;
    for (size_t word = 0; ok && word < corpus->n_words; word++)
        if (rules[word] != TS_KEPT && rules[word] != TS_RULE_MIN_DF)
            ok = ts_string_set_add(&keys, ts_strings_at(&corpus->keys.list, word),
                                   ts_strings_length(&corpus->keys.list, word)) != TS_NONE;
    size_t capacity = corpus->filtered.list.count;
    ok = ok && ts_string_set_sort(&keys) &&
         ts_reserve(&corpus->filtered_rules, &capacity, capacity + keys.list.count,
                    sizeof *corpus->filtered_rules);
    for (size_t i = 0; ok && i < keys.list.count; i++) {
        const char *key = ts_strings_at(&keys.list, i);
        size_t length = ts_strings_length(&keys.list, i);
        uint32_t number = ts_string_set_add(&corpus->filtered, key, length);
        ok = number != TS_NONE;
        if (ok)
            corpus->filtered_rules[number] = rules[ts_string_set_find(&corpus->keys, key, length)];
    }
    ts_string_set_clear(&keys);
    return ok;
}

bool ts_corpus_remove(struct ts_corpus *corpus, const enum ts_rule *rules, struct ts_tally *tally)
{
    uint32_t *numbers = ts_alloc(corpus->n_words, sizeof *numbers);
    uint32_t *old_words = ts_alloc(corpus->n_words, sizeof *old_words);
    bool ok = numbers && old_words && record_filtered(corpus, rules);
    for (size_t word = 0; ok && word < corpus->n_words; word++) {
        if (rules[word] == TS_KEPT)
            continue;
        numbers[word] = TS_NONE;
        ts_tally_add(tally, rules[word], ts_corpus_label(corpus, word), corpus->word_tokens[word]);
    }
    ok = ok && reorder_words(corpus, old_words, renumber_tokens(corpus, numbers, old_words));
    free(numbers);
    free(old_words);
    return ok;
}
