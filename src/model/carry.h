/* Moves a snapshot to a corpus of the same documents with words dropped or restored. */
#ifndef TS_MODEL_CARRY_H
#define TS_MODEL_CARRY_H

#include "topicscope/model.h"

/* Only what resuming reads is filled in. Restored tokens have no assignment. */
enum ts_status ts_snapshot_carry(struct ts_snapshot **carried, const struct ts_snapshot *from,
                                 const struct ts_corpus *corpus, struct ts_error *error);

#endif
