/* One mechanism makes a word of adjacent tokens: for dictionaries, phrases and shattered words. */
#ifndef TS_CORPUS_WORDS_JOINS_H
#define TS_CORPUS_WORDS_JOINS_H

#include "corpus/words/stream.h"
#include "topicscope/corpus.h"

/* Whether nothing lies between two tokens of a passage but a hyphen or a little white space. */
bool ts_tokens_adjacent(const char *text, struct ts_token first, struct ts_token second);

/*
 * From the left, replaces each longest run of tokens whose folded form is in `joins`, a sorted
 * list. The pieces are the stream's own, or copies of some.
 */
enum ts_status ts_joins_apply(struct ts_stream *stream, struct ts_piece *pieces, size_t piece_count,
                              const struct ts_strings *joins, struct ts_task *task);

/* Adds the entries of a file, one a line, to the corpus's joins. */
enum ts_status ts_joins_read(struct ts_corpus *corpus, const char *path, struct ts_task *task);
/* Adds the Chinese words that segmentation shattered and, if the options ask, phrases. */
enum ts_status ts_joins_learn(struct ts_corpus *corpus, struct ts_stream *stream,
                              struct ts_task *task);

#endif
