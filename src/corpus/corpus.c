#include "topicscope/corpus.h"

#include <stdlib.h>

#include "base/memory.h"

const char *ts_rule_name(enum ts_rule rule)
{
    static const char *const names[TS_RULE_COUNT] = {
        [TS_KEPT] = "kept",
        [TS_RULE_MARKUP] = "markup",
        [TS_RULE_NUMBER] = "number",
        [TS_RULE_STOPWORD] = "stopword",
        [TS_RULE_MIN_LENGTH] = "min_length",
        [TS_RULE_MIN_DF] = "min_df",
        [TS_RULE_MAX_DF] = "max_df",
        [TS_RULE_MAX_WORDS] = "max_words",
        [TS_RULE_DROPPED] = "dropped",
        [TS_RULE_UNKNOWN] = "unknown",
    };
    return names[rule];
}

struct ts_corpus *ts_corpus_create(const struct ts_documents *documents)
{
    struct ts_corpus *corpus = ts_alloc(1, sizeof *corpus);
    if (!corpus)
        return NULL;
    corpus->references = 1;
    corpus->documents = ts_documents_retain(documents);
    corpus->n_docs = documents->count;
    return corpus;
}

const struct ts_corpus *ts_corpus_retain(const struct ts_corpus *corpus)
{
    ts_reference_add(&corpus->references);
    return corpus;
}

static void destroy(struct ts_corpus *corpus)
{
    ts_documents_release(corpus->documents);
    free(corpus->doc_starts);
    free(corpus->token_words);
    free(corpus->token_offsets);
    ts_string_set_clear(&corpus->keys);
    ts_strings_clear(&corpus->labels);
    free(corpus->word_tokens);
    free(corpus->word_docs);
    ts_string_set_clear(&corpus->joins);
    ts_string_set_clear(&corpus->stopwords);
    free(corpus->stopword_scopes);
    ts_string_set_clear(&corpus->filtered);
    free(corpus->filtered_rules);
    ts_string_set_clear(&corpus->dropped);
    ts_strings_clear(&corpus->rule_examples);
    ts_strings_clear(&corpus->notes);
    free(corpus);
}

void ts_corpus_release(const struct ts_corpus *corpus)
{
    if (corpus && ts_reference_remove(&corpus->references))
        destroy((struct ts_corpus *)corpus);
}
