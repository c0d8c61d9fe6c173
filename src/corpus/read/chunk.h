/* --chunk: long texts cut into pieces of a set number of words. */
#ifndef TS_CORPUS_READ_CHUNK_H
#define TS_CORPUS_READ_CHUNK_H

#include "corpus/read/reading.h"

/* Piece 2 of document "a" has the id "a#2", the same metadata, and "a" in the column "parent". */
enum ts_status ts_chunk_documents(struct ts_reading *reading);

#endif
