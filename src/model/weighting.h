/* Turns a documents-by-words matrix of counts into the matrix that LSA decomposes. */
#ifndef TS_MODEL_WEIGHTING_H
#define TS_MODEL_WEIGHTING_H

#include "corpus/counts.h"
#include "topicscope/model.h"

/* Fills in each word's global weight, from the training documents' counts. */
enum ts_status ts_weighting_learn(enum ts_weighting weighting, const struct ts_sparse *counts,
                                  float *word_weights, struct ts_error *error);
/* Weights counts in place, and returns the squared norm of the result. */
double ts_weighting_apply(enum ts_weighting weighting, const float *word_weights,
                          struct ts_sparse *counts, struct ts_task *task);

#endif
