/* Lists of words: between white space, with comments after "#" or "|". */
#ifndef TS_CORPUS_WORDS_LISTS_H
#define TS_CORPUS_WORDS_LISTS_H

#include "topicscope/documents.h"

/*
 * Each adds the folded words to a set, and returns false when memory runs out. Unless `tokenized`,
 * commas also separate words, and each is spelt as it would be in a document.
 */
bool ts_list_parse(struct ts_string_set *words, const char *text, bool tokenized);
/* The compiled-in src/corpus/FOLDER/NAME.txt. */
bool ts_list_load(struct ts_string_set *words, const char *folder, const char *name);

#endif
