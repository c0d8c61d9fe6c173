/* The import report: what each rule removed, and the choices made. */
#ifndef TS_CORPUS_WORDS_REPORT_H
#define TS_CORPUS_WORDS_REPORT_H

#include "topicscope/corpus.h"

enum { TS_EXAMPLES = 8, TS_EXAMPLE_SIZE = 64 };

/* For each rule, its tokens and its commonest words. A zeroed struct is empty. */
struct ts_tally {
    uint64_t tokens[TS_RULE_COUNT];
    struct ts_example {
        uint64_t tokens;
        char word[TS_EXAMPLE_SIZE];
    } examples[TS_RULE_COUNT][TS_EXAMPLES];
};

void ts_tally_add(struct ts_tally *tally, enum ts_rule rule, const char *word, uint64_t tokens);

/* Each returns false when memory runs out. */

/* Tallies the kept words too, and adds it all to the corpus's rule counts and examples. */
bool ts_tally_write(struct ts_tally *tally, struct ts_corpus *corpus);
bool ts_corpus_note(struct ts_corpus *corpus, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Counts the texts, other than blank ones, that repeat an earlier one. */
bool ts_corpus_count_duplicates(struct ts_corpus *corpus);

#endif
