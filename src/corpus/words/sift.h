/* From a judged stream to a corpus's tokens. */
#ifndef TS_CORPUS_WORDS_SIFT_H
#define TS_CORPUS_WORDS_SIFT_H

#include "corpus/words/judge.h"
#include "corpus/words/report.h"

/*
 * Moves the kept tokens into the corpus, whose keys are filled in, and tallies the rest. Unless the
 * words have labels, gives each its commonest spelling.
 */
enum ts_status ts_corpus_sift(struct ts_corpus *corpus, struct ts_stream *stream,
                              const struct ts_judge *judge, struct ts_tally *tally,
                              struct ts_task *task);

#endif
