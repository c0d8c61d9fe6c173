/* One run, trained to its end at full speed. */
#ifndef TS_CLI_TRAINING_H
#define TS_CLI_TRAINING_H

#include "topicscope/run.h"

struct training {
    const struct ts_corpus *corpus;
    struct ts_params params;
    const struct ts_snapshot *from; /* or NULL */
    /* Once there is an iteration to lose, an interrupt is deferred and ends the training early. */
    bool defers_interrupt;

    /* The results. The caller releases the snapshot. */
    const struct ts_snapshot *snapshot;
    double setup_seconds, train_seconds;
};

/* What one run adds to its task's progress. */
enum { TRAINING_STEPS = TS_MAX_ITERATIONS };

enum ts_status training_run(struct training *training, struct ts_task *task);

#endif
