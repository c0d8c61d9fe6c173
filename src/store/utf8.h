/* Text that goes into files, or comes from them, as it is. */
#ifndef TS_STORE_UTF8_H
#define TS_STORE_UTF8_H

#include "base/text.h"

/* Turns each byte that is not UTF-8 into "?". */
void ts_utf8_mend(char *bytes, size_t size);
/* Fills `name` with the last part of `path`, cut to fit and mended. */
void ts_utf8_name(char *name, size_t size, const char *path);

/* Turns each white-space character of valid UTF-8 into "_", and returns the new length. */
size_t ts_utf8_join_words(char *text);

#endif
