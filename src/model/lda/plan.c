/* Choosing the grid and the kernel. A saved model resumes only under the same choice. */
#include <math.h>

#include "model/lda/lda.h"

/* A grid holds the topic totals still for a while, which is harmless only if they are large. */
enum { LEAST_TOKENS = 30000, LEAST_TOPIC_TOKENS = 100 };
enum { LEAST_SIDE = 4, BLOCK_TOKENS = 1 << 16 };

/* A sparse draw costs as much as a dense one over this many topics, plus so many for each listed.
 */
#define SPARSE_OVERHEAD 150.0
#define LISTED_TOPIC_COST 2.5
/* A document of n tokens keeps to about this times sqrt(n) topics. */
#define TOPICS_PER_ROOT 2.0

static bool sparse_is_faster(const struct ts_training *training)
{
    double topics = training->params.topics, listed = 0;
    for (size_t doc = 0; doc < training->corpus->n_docs; doc++) {
        double length = training->split->doc_lengths[doc];
        listed += length * fmin(topics, TOPICS_PER_ROOT * sqrt(length));
    }
    return SPARSE_OVERHEAD + LISTED_TOPIC_COST * listed / (double)training->split->train_tokens <
           topics;
}

struct ts_lda_plan ts_lda_choose_plan(const struct ts_training *training)
{
    uint64_t tokens = training->split->train_tokens;
    if (tokens < LEAST_TOKENS || tokens < (uint64_t)LEAST_TOPIC_TOKENS * training->params.topics)
        return (struct ts_lda_plan){.side = 1};
    size_t side = LEAST_SIDE;
    while (side < TS_MAX_GRID_SIDE && side * side * BLOCK_TOKENS < tokens)
        side *= 2;
    return (struct ts_lda_plan){side, sparse_is_faster(training)};
}
