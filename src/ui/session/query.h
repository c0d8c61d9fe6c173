/*
 * Slow questions, answered on worker threads. A screen asks on every frame and draws whatever it
 * gets: the answer, or the last good one while a newer is on its way. Work whose question has
 * changed, or is no longer asked, is cancelled. While a model trains, questions that differ only
 * in their snapshots are put again seldom enough to cost the training little.
 */
#ifndef TS_UI_SESSION_QUERY_H
#define TS_UI_SESSION_QUERY_H

#include "base/memory.h"
#include "topicscope/ranking.h"

struct answer;

/* Runs on a worker. It may read only answer->question, and write only the answer. */
typedef enum ts_status query_work(struct answer *answer, struct ts_task *task);

struct question {
    /* Together these two name the query. `owner` is any address, or NULL if askers share it. */
    query_work *work;
    const void *owner;

    /* The arguments, all optional. The query retains or copies them. */
    const struct ts_corpus *corpus;
    const struct ts_snapshot *snapshot, *other;
    const struct answer *basis; /* a finished answer to build on, such as the document filter */
    const char *text;
    size_t item, limit;
    int choice;
    double dial;

    bool parallel; /* the task gets every thread, not just one */
};

struct answer {
    struct question question;
    /* During the work only: the answer from earlier in the same training, to read; or NULL. */
    const struct answer *earlier;

    void *result;
    size_t count;
    struct ts_arena arena;         /* for the result; the query checks nothing in it */
    void (*release)(void *result); /* for a result that holds more than the arena's memory */
    atomic_bool usable_early;      /* set by work whose result may be read while it grows */
    int wake_fd;                   /* for such work to say that there is more */

    /* Only the drawing thread uses these. */
    unsigned long serial;  /* differs between any two answers */
    unsigned long edition; /* stays the same while only the snapshots move on */
    unsigned references;
    double cost; /* processor seconds */
};

/* A zeroed struct with `wake_fd` and `threads` filled in has no queries. */
struct queries {
    struct query *first;
    int wake_fd;
    unsigned threads;
    bool training;
    bool outdated; /* the corpus was closed, so the next frame keeps only what it asks for */
    unsigned long serial;
    struct ts_error failure; /* the latest, other than a misuse; for the session to report */
};

/*
 * NULL until there is an answer. An earlier answer is returned only if it is for the same corpus,
 * algorithm and number of topics, so its indices are safe; answer->question has the rest of what
 * it was asked. It is valid until the frame or the action ends.
 */
const struct answer *query_ask(struct queries *queries, const struct question *question);

/* For a query's work: makes room for a ranking as the result, or fills in the error. */
struct ts_ranked *answer_ranking(struct answer *answer, size_t count, struct ts_task *task);

/* For keeping an answer past the frame. Both accept NULL. */
const struct answer *answer_retain(const struct answer *answer);
void answer_release(const struct answer *shared);

/* More about a question that was just asked. */
struct query_state {
    bool pending;                 /* the arguments have changed since the last answer */
    const struct answer *growing; /* the unfinished answer, if it is usable early */
    const struct ts_error *error; /* why there will be no answer, or NULL */
    double progress;              /* from 0 to 1 while it is pending */
};

struct query_state query_state(struct queries *queries, const struct question *question);

/* Before each frame: takes in finished work. */
void queries_begin_frame(struct queries *queries);
/* After each frame: cancels and forgets what it did not ask for. */
void queries_end_frame(struct queries *queries);
/* Waits until ts_seconds() reaches `deadline` for work just begun; returns whether any ended. */
bool queries_wait(struct queries *queries, double deadline);
/* The same for work whose pane has no answer to show yet. It waits for each question once. */
bool queries_wait_for_blanks(struct queries *queries, double deadline);
/* Whether any question of this frame has yet to be answered, other than for a newer snapshot. */
bool queries_pending(const struct queries *queries);
bool queries_busy(const struct queries *queries);
/* Waits for all work to end. */
void queries_clear(struct queries *queries);

#endif
