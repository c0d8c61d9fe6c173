/* When a run reached each iteration. A snapshot holds no time, so that it can be made again. */
#ifndef TS_UI_SESSION_TIMELINE_H
#define TS_UI_SESSION_TIMELINE_H

#include <stdbool.h>
#include <stddef.h>

struct moment {
    unsigned iteration;
    double seconds;
};

/* A zeroed struct is empty. */
struct timeline {
    struct moment *moments; /* by rising iteration */
    size_t count, capacity;
};

/* Returns false when memory runs out. */
bool timeline_add(struct timeline *timeline, struct moment moment);
/* Along straight lines between the moments, from 0 seconds at iteration 0. */
double timeline_seconds(const struct timeline *timeline, unsigned iteration);
void timeline_clear(struct timeline *timeline);

#endif
