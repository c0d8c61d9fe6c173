/* How far every topic is from every other. Results are row-major. */
#ifndef TS_ANALYSIS_DISTANCE_H
#define TS_ANALYSIS_DISTANCE_H

#include "topicscope/matching.h"

enum ts_signs { TS_KEEP_SIGNS, TS_DROP_SIGNS };

/* Fills a row for each topic of `first`. A topic of zeros has cosine 0 with all. */
enum ts_status ts_topic_cosines(struct ts_topic_table first, struct ts_topic_table second,
                                enum ts_signs signs, double *cosines, size_t *shared_words,
                                struct ts_task *task);

/* Jensen-Shannon divergences, from 0 to log 2, between topics that are distributions. */
enum ts_status ts_topic_divergences(struct ts_topic_table topics, double *divergences,
                                    struct ts_task *task);

#endif
