/* Keeps writes away from the files that a corpus is read from. */
#ifndef TS_STORE_OUTPUT_GUARD_H
#define TS_STORE_OUTPUT_GUARD_H

#include "corpus/read/file.h"
#include "topicscope/recipe.h"

/* Fails if the regular file at `path` belongs to the corpus of `inputs`, which may be NULL. */
enum ts_status ts_guard_inputs(const char *path, const struct ts_recipe *inputs,
                               struct ts_error *error);

#endif
