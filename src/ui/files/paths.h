/* Paths as people type and browse them. */
#ifndef TS_UI_FILES_PATHS_H
#define TS_UI_FILES_PATHS_H

#include "ui/view.h"

struct path {
    char text[TS_PATH_SIZE];
};

/* As printf. One that is too long is "", which no file has. */
struct path path_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Reads a typed or pasted path: spaces and quotes around it go, and "~" is the home folder. */
enum ts_status path_read(struct path *path, const char *typed, struct ts_error *error);
bool path_is_file(const char *path);
bool paths_name_one_file(const char *first, const char *second);

/*
 * Fills `names` with the folder's entries that start with `prefix`, in byte order. A folder's name
 * ends in "/". Hidden entries need a prefix that asks for them.
 */
enum ts_status folder_list(struct ts_string_set *names, const char *folder, const char *prefix,
                           struct ts_error *error);
/* The same for all its entries; a folder that cannot be listed has none. */
void folder_list_if_any(struct ts_string_set *names, const char *folder);
/* For a prompt's `suggest`. */
void suggest_paths(struct view *view, const char *typed, struct ts_strings *suggestions);

#endif
