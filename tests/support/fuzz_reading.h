/* What the readers' fuzz targets share. */
#ifndef TS_TESTS_FUZZ_READING_H
#define TS_TESTS_FUZZ_READING_H

#include "topicscope/documents.h"

/* Reads the bytes as a file, and aborts if the result breaks a promise of documents.h. */
void fuzz_reading(const char *name, const void *bytes, size_t size,
                  const struct ts_read_options *options);

#endif
