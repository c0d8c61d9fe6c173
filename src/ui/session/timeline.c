#include "ui/session/timeline.h"

#include <stdlib.h>

#include "base/memory.h"

/* Moments closer than this ratio are merged, so that a run of days keeps only a few hundred. */
#define LEAST_GROWTH 1.05

bool timeline_add(struct timeline *timeline, struct moment moment)
{
    size_t count = timeline->count;
    if (moment.iteration <= (count ? timeline->moments[count - 1].iteration : 0))
        return true;
    if (count >= 2 && timeline->moments[count - 1].iteration <
                          LEAST_GROWTH * timeline->moments[count - 2].iteration)
        count--;
    if (!ts_reserve(&timeline->moments, &timeline->capacity, count + 1, sizeof moment))
        return false;
    timeline->moments[count] = moment;
    timeline->count = count + 1;
    return true;
}

double timeline_seconds(const struct timeline *timeline, unsigned iteration)
{
    struct moment before = {0};
    for (size_t index = 0; index < timeline->count; index++) {
        struct moment after = timeline->moments[index];
        if (iteration <= after.iteration)
            return before.seconds + (after.seconds - before.seconds) *
                                        (iteration - before.iteration) /
                                        (after.iteration - before.iteration);
        before = after;
    }
    return before.seconds;
}

void timeline_clear(struct timeline *timeline)
{
    free(timeline->moments);
    *timeline = (struct timeline){0};
}
