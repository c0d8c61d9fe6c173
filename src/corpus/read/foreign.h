/* Files that are not text, and what to tell someone who offers one. */
#ifndef TS_CORPUS_READ_FOREIGN_H
#define TS_CORPUS_READ_FOREIGN_H

#include "base/buffer.h"

/* How much of a file ts_foreign_file looks at. */
enum { TS_HEAD_SIZE = 4096 };

/* What the file is and how to convert it, to follow "NAME is"; NULL for text. */
const char *ts_foreign_file(const struct ts_buffer *bytes, const char *encoding);
/* The same for a zip file, such as a workbook, that a member of this name gives away. */
const char *ts_foreign_container(const char *member);

#endif
