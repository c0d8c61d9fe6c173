/* Paths as a model file records them, and words as a shell reads them. */
#ifndef TS_RUN_PORTABLE_H
#define TS_RUN_PORTABLE_H

#include "base/buffer.h"

/* The last part of `path`, with any slashes that end it. */
const char *ts_portable_path(const char *path);

/* Appends a space and the word, quoted if need be, and so that it is not taken for an option. */
void ts_append_shell_word(struct ts_buffer *line, const char *word);

#endif
