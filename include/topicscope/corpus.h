/* Documents turned into word numbers: what a model is trained on. */
#ifndef TOPICSCOPE_CORPUS_H
#define TOPICSCOPE_CORPUS_H

#include "topicscope/documents.h"

/* A zeroed struct means the defaults, which scale with the corpus. */
struct ts_word_options {
    /*
     * Languages and files, comma-separated. Files add to the lists that fit the text ("auto"),
     * unless a language or "none" is named or the text is tokenized.
     */
    char stopwords[TS_PATH_SIZE];
    char dictionary[TS_PATH_SIZE];
    char stem[TS_NAME_SIZE];
    unsigned min_df, min_length, max_words;
    double max_df;
    bool phrases;
    bool tokenized;
};

/* What became of a token. */
enum ts_rule {
    TS_KEPT,
    TS_RULE_MARKUP,
    TS_RULE_NUMBER,
    TS_RULE_STOPWORD,
    TS_RULE_MIN_LENGTH,
    TS_RULE_MIN_DF,
    TS_RULE_MAX_DF,
    TS_RULE_MAX_WORDS,
    TS_RULE_DROPPED, /* by ts_corpus_drop */
    TS_RULE_UNKNOWN, /* by ts_corpus_apply: not in the model's vocabulary */
    TS_RULE_COUNT,
};

/* The rule's name in JSON, such as "min_df". */
const char *ts_rule_name(enum ts_rule rule);

/* Immutable once built, so any thread may use it. Words are numbered by first appearance. */
struct ts_corpus {
    atomic_uint references;
    const struct ts_documents *documents;
    size_t n_docs, n_words, n_tokens;

    uint64_t *doc_starts;    /* document d holds tokens doc_starts[d] up to doc_starts[d + 1] */
    uint32_t *token_words;   /* for each token, its word */
    uint32_t *token_offsets; /* for each token, its first byte in the document's text */

    struct ts_string_set keys; /* for each word, the folded or stemmed form that identifies it */
    struct ts_strings labels;  /* for each word, the form to show */
    uint32_t *word_tokens;     /* for each word, how often it occurs */
    uint32_t *word_docs;       /* for each word, in how many documents */

    /* All that tokenising another text in the same way needs, without reading any file. */
    struct ts_word_options options; /* with the defaults resolved, and naming no lists */
    struct ts_string_set joins;     /* runs of tokens that become one word, in byte order */
    struct ts_string_set stopwords; /* folded */
    uint32_t *stopword_scopes;      /* for each stop word, bits for the documents it applies in */
    struct ts_string_set filtered;  /* keys taken out of the vocabulary, except for being rare */
    uint32_t *filtered_rules;       /* for each of those, its enum ts_rule */
    struct ts_string_set dropped;   /* labels given to ts_corpus_drop */

    /* The import report. */
    size_t empty_docs, duplicate_docs;
    uint64_t rule_tokens[TS_RULE_COUNT];
    struct ts_strings rule_examples; /* for each rule, its commonest words separated by spaces */
    struct ts_strings notes;         /* the choices made, a sentence each */
};

static inline const char *ts_corpus_label(const struct ts_corpus *corpus, size_t word)
{
    return ts_strings_at(&corpus->labels, word);
}

static inline size_t ts_corpus_doc_length(const struct ts_corpus *corpus, size_t doc)
{
    return corpus->doc_starts[doc + 1] - corpus->doc_starts[doc];
}

/* A row of the import report: its tokens, their share of all, and its commonest words. */
uint64_t ts_corpus_rule_tokens(const struct ts_corpus *corpus, enum ts_rule rule);
double ts_corpus_rule_share(const struct ts_corpus *corpus, enum ts_rule rule);
const char *ts_corpus_rule_examples(const struct ts_corpus *corpus, enum ts_rule rule);

/* Tokenises and filters. The corpus retains `documents`. Fails when no token is left. */
enum ts_status ts_corpus_build(struct ts_corpus **corpus, const struct ts_documents *documents,
                               const struct ts_word_options *options, struct ts_task *task);
/* A copy of `base` without the words labelled so. To undo, call again with fewer labels. */
enum ts_status ts_corpus_drop(struct ts_corpus **corpus, const struct ts_corpus *base,
                              const struct ts_strings *labels, struct ts_task *task);
/* The corpus as it was before any ts_corpus_drop, from its text in memory: for a saved model's. */
enum ts_status ts_corpus_restore(struct ts_corpus **corpus, const struct ts_corpus *cleaned,
                                 struct ts_task *task);
/* Tokenises new documents with the rules and word numbers of `trained`. All may end up empty. */
enum ts_status ts_corpus_apply(struct ts_corpus **corpus, const struct ts_corpus *trained,
                               const struct ts_documents *documents, struct ts_task *task);

/* An empty corpus over `documents`, for a loader to fill with malloc'd arrays; NULL on failure. */
struct ts_corpus *ts_corpus_create(const struct ts_documents *documents);
const struct ts_corpus *ts_corpus_retain(const struct ts_corpus *corpus);
void ts_corpus_release(const struct ts_corpus *corpus);

/* A token of a document's text, kept or not. */
struct ts_span {
    uint32_t offset, length; /* in bytes */
    enum ts_rule rule;
    uint32_t token; /* index into token_words when kept, else TS_NONE */
};

/* Every token of one document, in order. The caller frees *spans. */
enum ts_status ts_corpus_spans(const struct ts_corpus *corpus, size_t doc, struct ts_span **spans,
                               size_t *count, struct ts_error *error);

#endif
