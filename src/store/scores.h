/* The members of struct ts_scores, as files name and order them. */
#ifndef TS_STORE_SCORES_H
#define TS_STORE_SCORES_H

#include "topicscope/model.h"

struct ts_score_field {
    const char *name;
    size_t offset;
};

enum { TS_SCORE_COUNT = 6 };

extern const struct ts_score_field ts_score_fields[TS_SCORE_COUNT];

static inline double ts_score_at(const struct ts_scores *scores, size_t offset)
{
    return *(const double *)((const char *)scores + offset);
}

#endif
