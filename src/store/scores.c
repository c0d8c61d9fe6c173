#include "store/scores.h"

#define SCORE(member) #member, offsetof(struct ts_scores, member)

const struct ts_score_field ts_score_fields[TS_SCORE_COUNT] = {
    {SCORE(log_likelihood)}, {SCORE(joint_log_likelihood)},
    {SCORE(perplexity)},     {SCORE(heldout_perplexity)},
    {SCORE(residual)},       {SCORE(captured)},
};

_Static_assert(sizeof(struct ts_scores) == TS_SCORE_COUNT * sizeof(double),
               "a new score needs a row here, and a new version of the model file");
