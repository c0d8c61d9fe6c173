/* Keeps writes away from the files that a corpus is read from. */
#ifndef TS_STORE_OUTPUT_GUARD_H
#define TS_STORE_OUTPUT_GUARD_H

#include <sys/stat.h>

#include "topicscope/recipe.h"

static inline bool ts_same_file(const struct stat *first, const struct stat *second)
{
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

/* Fails if the regular file at `path` belongs to the corpus of `inputs`, which may be NULL. */
enum ts_status ts_guard_inputs(const char *path, const struct ts_recipe *inputs,
                               struct ts_error *error);

#endif
