/* The filters that judge a word by its frequency in the whole corpus. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "corpus/words/characters.h"
#include "corpus/words/vocabulary.h"

/* A corpus with at least so many documents and tokens can spare the words in fewer than min_df. */
static const struct {
    size_t docs, tokens;
    unsigned min_df;
} scales[] = {{10000, 1000000, 5}, {1000, 100000, 3}, {100, 20000, 2}};

enum {
    /* By default, a word that is used this much needs only half as many documents. */
    TOKENS_PER_NOTABLE_USE = 5000,
    FEWEST_NOTABLE_USES = 10,
    TOKENS_TO_SPARE_CHARACTERS = 20000,
    TOKENS_PER_NOTABLE_CHARACTER = 300,
};

static unsigned default_min_df(const struct ts_corpus *corpus)
{
    size_t docs = corpus->n_docs - corpus->empty_docs;
    for (size_t i = 0; !corpus->options.tokenized && i < TS_COUNT(scales); i++)
        if (docs >= scales[i].docs && corpus->n_tokens >= scales[i].tokens)
            return scales[i].min_df;
    return 1;
}

static bool filter_rare(struct ts_corpus *corpus, enum ts_rule *rules)
{
    size_t notable = SIZE_MAX;
    bool ok = true;
    if (corpus->options.min_df == 0) {
        corpus->options.min_df = default_min_df(corpus);
        notable = TS_MAX(corpus->n_tokens / TOKENS_PER_NOTABLE_USE, (size_t)FEWEST_NOTABLE_USES);
        if (corpus->options.min_df > 1)
            ok = ts_corpus_note(corpus,
                                "A word needs %u documents, or %zu if it is used %zu times; "
                                "--min-df changes this.",
                                corpus->options.min_df, ts_divide_up(corpus->options.min_df, 2),
                                notable);
    }
    unsigned min_df = corpus->options.min_df;
    for (size_t word = 0; word < corpus->n_words; word++) {
        size_t fewest = corpus->word_tokens[word] < notable ? min_df : ts_divide_up(min_df, 2);
        if (rules[word] == TS_KEPT && corpus->word_docs[word] < fewest)
            rules[word] = TS_RULE_MIN_DF;
    }
    return ok;
}

/* There is no default: in a narrow corpus, the subject itself is in every document. */
static void filter_common(struct ts_corpus *corpus, enum ts_rule *rules)
{
    if (corpus->options.max_df == 0)
        corpus->options.max_df = 1;
    for (size_t word = 0; word < corpus->n_words; word++)
        if (corpus->word_docs[word] / (double)corpus->n_docs > corpus->options.max_df)
            rules[word] = TS_RULE_MAX_DF;
}

/*
 * Most single Chinese characters are affixes or the debris of rare words. They go only where
 * there are longer words to spare, and never if used enough to be the corpus's subject.
 */
static bool filter_fragments(struct ts_corpus *corpus, enum ts_rule *rules)
{
    if (corpus->options.tokenized || corpus->options.min_length ||
        corpus->n_tokens < TOKENS_TO_SPARE_CHARACTERS)
        return true;
    size_t notable = corpus->n_tokens / TOKENS_PER_NOTABLE_CHARACTER, removed = 0;
    for (size_t word = 0; word < corpus->n_words; word++) {
        const char *key = ts_strings_at(&corpus->keys.list, word);
        if (*key && ts_is_han(ts_code_next(&key)) && !*key && corpus->word_tokens[word] < notable) {
            rules[word] = TS_RULE_MIN_LENGTH;
            removed++;
        }
    }
    return removed == 0 || ts_corpus_note(corpus,
                                          "Single Chinese characters are left out unless used at "
                                          "least %zu times; --min-length 1 keeps them.",
                                          notable);
}

static int by_falling_use(const void *first, const void *second, void *context)
{
    const struct ts_corpus *corpus = context;
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    if (corpus->word_tokens[a] != corpus->word_tokens[b])
        return corpus->word_tokens[a] > corpus->word_tokens[b] ? -1 : 1;
    return strcmp(ts_strings_at(&corpus->keys.list, a), ts_strings_at(&corpus->keys.list, b));
}

static bool filter_surplus(struct ts_corpus *corpus, enum ts_rule *rules)
{
    if (corpus->options.max_words == 0)
        return true;
    uint32_t *words = ts_alloc(corpus->n_words, sizeof *words);
    if (!words)
        return false;
    size_t count = 0;
    for (uint32_t word = 0; word < corpus->n_words; word++)
        if (rules[word] == TS_KEPT)
            words[count++] = word;
    qsort_r(words, count, sizeof *words, by_falling_use, corpus);
    for (size_t rank = corpus->options.max_words; rank < count; rank++)
        rules[words[rank]] = TS_RULE_MAX_WORDS;
    free(words);
    return true;
}

enum ts_rule *ts_corpus_filter(struct ts_corpus *corpus)
{
    enum ts_rule *rules = ts_alloc(corpus->n_words, sizeof *rules);
    if (!rules)
        return NULL;
    filter_common(corpus, rules);
    if (filter_fragments(corpus, rules) && filter_rare(corpus, rules) &&
        filter_surplus(corpus, rules))
        return rules;
    free(rules);
    return NULL;
}
