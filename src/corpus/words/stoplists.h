/* From the stopwords option to a corpus's stop words. */
#ifndef TS_CORPUS_WORDS_STOPLISTS_H
#define TS_CORPUS_WORDS_STOPLISTS_H

#include "corpus/words/forms.h"
#include "corpus/words/languages.h"
#include "topicscope/corpus.h"

struct ts_stoplists {
    bool choose; /* by fit, besides those named */
    bool named[TS_LANGUAGE_COUNT];
    struct ts_string_set own; /* the folded words of the user's files */
    struct ts_strings files;  /* their names, without folders */
    size_t scope_capacity;    /* of the corpus being filled */
};

/* Reads the files that the corpus's option names. Clear the lists whatever the result. */
enum ts_status ts_stoplists_read(struct ts_stoplists *lists, const struct ts_corpus *corpus,
                                 struct ts_error *error);
void ts_stoplists_clear(struct ts_stoplists *lists);

/* These add to the corpus's stop words and notes, and return false when memory runs out. */
bool ts_stoplists_add_built_in(struct ts_stoplists *lists, struct ts_corpus *corpus,
                               const struct ts_stream *stream);
bool ts_stoplists_add_own(struct ts_stoplists *lists, struct ts_corpus *corpus);
/* Under stemming, a word of the user's stands for all its forms, as it does in ts_corpus_drop. */
bool ts_stoplists_add_forms(struct ts_stoplists *lists, struct ts_corpus *corpus,
                            const struct ts_stream *stream, struct sb_stemmer *stemmer);

/* The scope of a folded word; 0 when it is no stop word. */
uint32_t ts_stopword_scope(const struct ts_corpus *corpus, const char *folded, size_t length);

#endif
