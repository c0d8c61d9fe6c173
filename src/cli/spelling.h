/* The candidate that a mistyped word most likely meant. */
#ifndef TS_CLI_SPELLING_H
#define TS_CLI_SPELLING_H

#include <stddef.h>

/* Set `typed` and zero the rest. */
struct spelling {
    const char *typed;
    const char *best; /* NULL while no candidate is near enough */
    size_t distance;
};

void spelling_consider(struct spelling *spelling, const char *candidate);

#endif
