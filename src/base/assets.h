/* The themes, stop lists and samples, compiled in from the repository's files. */
#ifndef TS_BASE_ASSETS_H
#define TS_BASE_ASSETS_H

#include <stddef.h>

struct ts_asset {
    const char *path;  /* in the repository, such as "themes/dark.ini" */
    const char *bytes; /* followed by a NUL */
    size_t size;
};

/* Sorted by path; a NULL path ends it. */
extern const struct ts_asset ts_assets[];

const struct ts_asset *ts_asset_find(const char *path);

#endif
