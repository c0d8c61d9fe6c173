/* --metadata: more columns from another table, joined by id. */
#ifndef TS_CORPUS_READ_JOIN_H
#define TS_CORPUS_READ_JOIN_H

#include "corpus/read/reading.h"

enum ts_status ts_join_metadata(struct ts_reading *reading);

#endif
