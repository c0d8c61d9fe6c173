/* From the paths that a user names to a list of files. */
#ifndef TS_CORPUS_READ_GATHER_H
#define TS_CORPUS_READ_GATHER_H

#include "corpus/read/reading.h"

/* Lists the files at or under each path in reading->files, without reading them. */
enum ts_status ts_gather_paths(struct ts_reading *reading, const char *const *paths, size_t count);

/* Adds a file called `prefix`/`name`, or `name` if the prefix is ""; NULL when memory runs out. */
struct ts_file *ts_files_add(struct ts_reading *reading, struct ts_files *files, const char *prefix,
                             const char *name, const char *path);
/* Sorts the files from `first` on by name. */
void ts_files_sort(struct ts_files *files, size_t first);
/* Whether any part of a relative path is one that file managers hide. */
bool ts_is_hidden(const char *path);
/* The last part of a path, for a title; `name` has room for TS_NAME_SIZE. */
bool ts_title_of_path(char *name, const char *path);

#endif
