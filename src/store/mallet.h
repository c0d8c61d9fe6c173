/* MALLET's sampling state: three lines of header, then a line for each token. */
#ifndef TS_STORE_MALLET_H
#define TS_STORE_MALLET_H

#include "topicscope/store.h"

#define TS_MALLET_HEADER "#doc source pos typeindex type topic"
#define TS_MALLET_ALPHA "#alpha :"
#define TS_MALLET_BETA "#beta :"
/* The source of a document that has none. */
#define TS_MALLET_NO_SOURCE "NA"

/* Whether a regular file, gzipped or not, starts with the header. */
bool ts_mallet_recognise(const char *path);
enum ts_status ts_mallet_load(struct ts_workbook **workbook, const char *path,
                              struct ts_task *task);
/* The same from the state's text, which it changes and which must end in a NUL. */
enum ts_status ts_mallet_parse(struct ts_workbook **workbook, char *text, size_t size,
                               const char *path, struct ts_task *task);

#endif
