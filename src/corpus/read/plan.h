/* Which of the loaded files are the corpus, and in what format. */
#ifndef TS_CORPUS_READ_PLAN_H
#define TS_CORPUS_READ_PLAN_H

#include "corpus/read/format.h"

/* Sets each file's `format`, or leaves it NULL to skip the file. */
enum ts_status ts_plan_files(struct ts_reading *reading);

#endif
