/* Tokenising a few texts and reading back the result. */
#ifndef TS_TESTS_WORDS_H
#define TS_TESTS_WORDS_H

#include "topicscope/corpus.h"

#define TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define OPTIONS(...) (&(const struct ts_word_options){__VA_ARGS__})
#define DEFAULTS OPTIONS(.min_df = 0)

/* A document for each text up to the NULL. The caller releases what these return. */
struct ts_documents *documents_of_texts(const char *const *texts);
struct ts_corpus *corpus_of_texts(const char *const *texts, const struct ts_word_options *options);

/* Options that name a new file with this text, after `before`. Valid until the next call. */
struct ts_word_options *with_stop_file(const char *before, const char *text);

/* The labels of the kept tokens, with " | " between documents, for the caller to free. */
char *kept_words(const struct ts_corpus *corpus);

#define assert_kept(corpus, expected) check_kept(corpus, expected, __FILE__, __LINE__)
#define assert_words(texts, options, expected)                                                     \
    check_words(texts, options, expected, __FILE__, __LINE__)
#define assert_refused(texts, options, status, message)                                            \
    check_refused(texts, options, status, message, __FILE__, __LINE__)

/* Also checks that the counts agree with the tokens, and each document's spans with both. */
void check_kept(const struct ts_corpus *corpus, const char *expected, const char *file, int line);
void check_words(const char *const *texts, const struct ts_word_options *options,
                 const char *expected, const char *file, int line);
void check_refused(const char *const *texts, const struct ts_word_options *options,
                   enum ts_status status, const char *message, const char *file, int line);
void check_consistent(const struct ts_corpus *corpus);

#endif
