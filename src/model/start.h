/* First guesses at theta and phi: at random, or from the corpus's own LSA. */
#ifndef TS_MODEL_START_H
#define TS_MODEL_START_H

#include "model/mixture.h"
#include "topicscope/model.h"

/* Fills zeroed factors, as params->init says, with positive values that are not normalised. */
enum ts_status ts_start_factors(const struct ts_factors *factors, const struct ts_sparse *counts,
                                const struct ts_params *params, struct ts_task *task);

#endif
