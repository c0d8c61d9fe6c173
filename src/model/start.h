/* First guesses at theta and phi: at random, or from the corpus's own LSA. */
#ifndef TS_MODEL_START_H
#define TS_MODEL_START_H

#include "model/algo.h"
#include "model/mixture.h"

/* Fills zeroed factors, as params.init says, with positive values that are not normalised. */
enum ts_status ts_start_factors(const struct ts_factors *factors,
                                const struct ts_training *training, struct ts_task *task);

#endif
