/* A model training on its own thread. Any thread may call these; only destroy and wait block. */
#ifndef TOPICSCOPE_RUN_H
#define TOPICSCOPE_RUN_H

#include "topicscope/model.h"

/* As a pace: slow enough that a run on a small corpus lasts a few seconds; or no limit. */
#define TS_PACE_AUTO (-1.0)
#define TS_PACE_MAX 0.0

struct ts_run_settings {
    unsigned threads; /* 0 for all */
    double pace;      /* iterations a second, or one of the above */
    double fps;       /* at most so many snapshots a second while training; 0 for none */
    int wake_fd;      /* gets a byte for each new snapshot or state, as in job.h; or -1 */
    bool paused;      /* only set the model up, and publish its first snapshot */
};

enum ts_run_state {
    TS_RUN_PREPARING,
    TS_RUN_TRAINING,
    TS_RUN_PAUSED,
    TS_RUN_STOPPED, /* before it had finished; resuming goes on */
    TS_RUN_DONE,
    TS_RUN_FAILED, /* resuming tries again from the latest snapshot */
};

/* Paused, stopped and done runs use no processor time, and their snapshot is current and exact. */
struct ts_run_status {
    enum ts_run_state state;
    unsigned iteration, iterations;
    double pace;
    double setup_seconds, train_seconds; /* of work, without pauses and pacing */
    double seconds_left;                 /* NaN when unknown */
    struct ts_error error;               /* when failed */
};

struct ts_run;

/* Takes the arguments of ts_model_create, and retains `corpus` and `from`. */
enum ts_status ts_run_start(struct ts_run **run, const struct ts_corpus *corpus,
                            const struct ts_params *params, const struct ts_snapshot *from,
                            const struct ts_run_settings *settings, struct ts_error *error);
/* A run at rest that shows `snapshot`, and costs nothing until it is asked to train. */
enum ts_status ts_run_open(struct ts_run **run, const struct ts_snapshot *snapshot,
                           const struct ts_run_settings *settings, struct ts_error *error);
void ts_run_destroy(struct ts_run *run);

void ts_run_pause(struct ts_run *run);
void ts_run_resume(struct ts_run *run);
/* Makes one more iteration, past the end if need be, and pauses. */
void ts_run_step(struct ts_run *run);
void ts_run_stop(struct ts_run *run);
/* Adds to the iterations, and resumes. */
void ts_run_extend(struct ts_run *run, unsigned more);
void ts_run_set_pace(struct ts_run *run, double pace);
/* Goes on with a corpus from ts_corpus_drop. A done run trains a little more, to settle. */
void ts_run_set_corpus(struct ts_run *run, const struct ts_corpus *corpus);

struct ts_run_status ts_run_status(struct ts_run *run);
/* The latest snapshot, for the caller to release; before the first, `from`, which may be NULL. */
const struct ts_snapshot *ts_run_snapshot(struct ts_run *run);
/* Waits at most `seconds`; returns whether the run is at rest with every request carried out. */
bool ts_run_wait(struct ts_run *run, double seconds);

#endif
