/* Reading, unpacking and decoding the files that were gathered. */
#ifndef TS_CORPUS_READ_LOAD_H
#define TS_CORPUS_READ_LOAD_H

#include "corpus/read/reading.h"

/* Gives every file its text or marks it foreign. Members take the place of each named archive. */
enum ts_status ts_load_files(struct ts_reading *reading);
/* Loads a file that accompanies the corpus, as the one item of `files`, which the caller clears. */
enum ts_status ts_load_side_file(struct ts_reading *reading, struct ts_files *files,
                                 const char *path);

#endif
