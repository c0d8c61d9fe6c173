/* The list of words that goes with a file of counts. */
#ifndef TS_CORPUS_READ_VOCABULARY_H
#define TS_CORPUS_READ_VOCABULARY_H

#include "corpus/read/format.h"

/* Reads --vocab or the vocabulary beside the input; `words` stays empty if there is neither. */
enum ts_status ts_read_vocabulary(struct ts_input *input, struct ts_strings *words);

/* Whether a file beside counts is, by its name, likely to be their vocabulary. */
bool ts_is_vocabulary_name(const char *name);

#endif
