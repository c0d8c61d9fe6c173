/* Small corpora for tests. The caller releases each. */
#ifndef TS_TESTS_CORPORA_H
#define TS_TESTS_CORPORA_H

#include "topicscope/model.h"

/* A document a line, words separated by spaces, nothing filtered. Ids count from "1". */
struct ts_corpus *corpus_of_lines(const char *lines);
/* Other lines, in the word numbers of `trained`. */
struct ts_corpus *corpus_applied(const struct ts_corpus *trained, const char *lines);
struct ts_corpus *corpus_without(const struct ts_corpus *corpus, const char *word);
/*
 * Document d mostly draws from subject d % subjects, whose words are "s<subject>w<rank>" with
 * falling frequencies; a fifth of its tokens come from one other subject.
 */
struct ts_corpus *corpus_of_subjects(unsigned subjects, unsigned words_each, unsigned docs,
                                     unsigned doc_length);

/* Deerwester et al. (1990); Li Hang, chapters 17 and 18; Steyvers and Griffiths (2007). */
struct ts_corpus *corpus_deerwester(void);
struct ts_corpus *corpus_li_hang(void);
struct ts_corpus *corpus_river_bank(void);

size_t word_number(const struct ts_corpus *corpus, const char *word);
struct ts_params params_for(const char *algo, unsigned topics);
struct ts_snapshot *train_with(const struct ts_corpus *corpus, const struct ts_params *params,
                               unsigned threads);

#endif
