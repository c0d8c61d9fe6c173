/* A corpus's words as a whole. The functions that return false do so when memory runs out. */
#ifndef TS_CORPUS_WORDS_VOCABULARY_H
#define TS_CORPUS_WORDS_VOCABULARY_H

#include "corpus/words/report.h"

/* Copies the keys, the labels, and the rules for tokenising. */
bool ts_corpus_inherit(struct ts_corpus *corpus, const struct ts_corpus *from);
/* Fills in word_tokens, word_docs and empty_docs. */
bool ts_corpus_count(struct ts_corpus *corpus);
/* For each counted word, the frequency filter that removes it, or TS_KEPT. The caller frees it. */
enum ts_rule *ts_corpus_filter(struct ts_corpus *corpus);
/* Removes and tallies the words whose rule is not TS_KEPT; numbers the rest by first appearance. */
bool ts_corpus_remove(struct ts_corpus *corpus, const enum ts_rule *rules, struct ts_tally *tally);

#endif
