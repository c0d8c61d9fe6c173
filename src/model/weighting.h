/* Turns a documents-by-words matrix of counts into the matrix that LSA decomposes. */
#ifndef TS_MODEL_WEIGHTING_H
#define TS_MODEL_WEIGHTING_H

#include "corpus/counts.h"
#include "topicscope/model.h"

/* A way to weight counts. */
struct ts_scheme;

const struct ts_scheme *ts_scheme_for(enum ts_weighting weighting);
/* tf-idf with 1 + log n in place of the count n. */
extern const struct ts_scheme ts_sublinear_tfidf;

/* Fills in each word's global weight, from the training documents' counts. */
enum ts_status ts_scheme_learn(const struct ts_scheme *scheme, const struct ts_sparse *counts,
                               float *word_weights, struct ts_error *error);
/* Replaces each count by its weight, and returns their squared norm. */
double ts_scheme_apply(const struct ts_scheme *scheme, const float *word_weights,
                       struct ts_sparse *counts, struct ts_task *task);

#endif
