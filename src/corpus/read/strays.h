/* Whether undecodable bytes are a few accidents or the sign of a wrong encoding. */
#ifndef TS_CORPUS_READ_STRAYS_H
#define TS_CORPUS_READ_STRAYS_H

#include "corpus/read/reading.h"

/* Reports a few in the files that are to be read, and refuses more. */
enum ts_status ts_judge_strays(struct ts_reading *reading);

#endif
