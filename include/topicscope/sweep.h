/*
 * One run for each number of topics and each seed. The caller trains rows[i].params in any way and
 * order, and records each result. One thread at a time records; others may read meanwhile.
 */
#ifndef TOPICSCOPE_SWEEP_H
#define TOPICSCOPE_SWEEP_H

#include "topicscope/quality.h"
#include "topicscope/recipe.h"

enum ts_sweep_state {
    TS_SWEEP_WAITING,
    TS_SWEEP_SKIPPED,
    TS_SWEEP_MEASURED, /* all but the stabilities may be read */
    TS_SWEEP_COMPARED, /* and those too, now that every seed is in */
};

struct ts_sweep_row {
    struct ts_params params;
    _Atomic enum ts_sweep_state state;

    size_t n_topics;
    struct ts_scores scores;
    struct ts_quality quality;
    struct ts_strings topic_words; /* for each topic, its top words separated by spaces */

    /* Mean cosine with the partner in each other seed's run; NaN when there is no other. */
    double *topic_stability;
    double stability; /* the mean over topics */

    const struct ts_snapshot *pending; /* private: retained until it has been compared */
};

struct ts_sweep {
    size_t count, seeds; /* rows come in groups of `seeds`, by rising number of topics */
    struct ts_sweep_row rows[];
};

/* A sweep for each of a recipe's algorithms, each of `rows` rows. */
struct ts_sweeps {
    struct ts_sweep *items[TS_MAX_LIST];
    size_t count, rows;
};

/* Over the recipe's numbers of topics and its seeds. A failure leaves nothing to clear. */
enum ts_status ts_sweeps_plan(struct ts_sweeps *sweeps, const struct ts_recipe *recipe,
                              struct ts_error *error);
void ts_sweeps_clear(struct ts_sweeps *sweeps);

static inline size_t ts_sweep_groups(const struct ts_sweep *sweep)
{
    return sweep->count / sweep->seeds;
}

/* Takes a waiting row's final snapshot, or NULL to skip the row. */
enum ts_status ts_sweep_record(struct ts_sweep *sweep, size_t row,
                               const struct ts_snapshot *snapshot, struct ts_task *task);

/* The means over the seeds recorded so far; NaN where there are none. */
struct ts_sweep_point {
    unsigned topics;
    size_t runs;
    double heldout_perplexity, coherence, diversity, stability;
};

/* `group` is below ts_sweep_groups. */
struct ts_sweep_point ts_sweep_point(const struct ts_sweep *sweep, size_t group);

#endif
