/* How good a model's topics are, and how its training is going. */
#ifndef TOPICSCOPE_QUALITY_H
#define TOPICSCOPE_QUALITY_H

#include "topicscope/model.h"

/* How many of a topic's top words are scored. */
enum { TS_COHERENCE_WORDS = 10, TS_DIVERSITY_WORDS = 25 };

/* Higher is better. A figure that cannot be had is NaN, as coherence is without documents. */
struct ts_topic_quality {
    double coherence; /* NPMI */
    double umass;
    double exclusivity;
};

struct ts_quality {
    struct ts_topic_quality mean; /* over the topics that have each figure */
    double diversity;
};

/* `topics` gets an entry for each topic, unless it is NULL. */
enum ts_status ts_quality_measure(const struct ts_snapshot *snapshot, struct ts_quality *quality,
                                  struct ts_topic_quality *topics, struct ts_task *task);

enum ts_trend_state {
    TS_TREND_UNKNOWN, /* too few points, the warm-up is not over, or the curve jumped */
    TS_TREND_IMPROVING,
    TS_TREND_LEVEL,
    TS_TREND_PAST_BEST, /* held-out perplexity has risen from its lowest */
};

struct ts_trend {
    enum ts_trend_state state;
    const char *measure;     /* "held-out perplexity", "perplexity" or "uncaptured share" */
    double change;           /* relative: -0.006 is a fall of 0.6%; NaN with too few points */
    unsigned iterations;     /* the recent stretch over which it changed so */
    unsigned best_iteration; /* where the measure was lowest */
};

struct ts_trend ts_trend_of(const struct ts_snapshot *snapshot);

/* NULL when two models' perplexities can be compared; else why not, as a constant phrase. */
const char *ts_perplexity_obstacle(const struct ts_snapshot *first,
                                   const struct ts_snapshot *second);

#endif
