/* Driving models step by step, and comparing what comes out. The caller releases each snapshot. */
#ifndef TS_TESTS_SNAPSHOTS_H
#define TS_TESTS_SNAPSHOTS_H

#include "topicscope/model.h"

/* Makes `steps` iterations from the start, or from `from`, and takes an exact snapshot. */
struct ts_snapshot *snapshot_after(const struct ts_corpus *corpus, const struct ts_params *params,
                                   const struct ts_snapshot *from, unsigned steps);
/* Bit for bit: estimates, assignments, scores and trace. */
void assert_same_snapshot(const struct ts_snapshot *a, const struct ts_snapshot *b);
/* A row for each line, for the caller to free. */
float *infer_lines(const struct ts_snapshot *snapshot, const char *lines, unsigned threads);
/* The topic in which the word is likeliest. */
size_t topic_of_word(const struct ts_snapshot *snapshot, const char *word);
/* Trains to the end, and sums the log-likelihood over the training tokens. */
double total_likelihood(const struct ts_corpus *corpus, const struct ts_params *params);

#endif
