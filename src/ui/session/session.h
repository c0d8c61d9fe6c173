/* What every screen looks at: the corpus, its runs, and the choices that screens share. */
#ifndef TS_UI_SESSION_SESSION_H
#define TS_UI_SESSION_SESSION_H

#include "topicscope/quality.h"
#include "topicscope/samples.h"
#include "topicscope/store.h"
#include "ui/drawing/glyphs.h"
#include "ui/drawing/style.h"
#include "ui/session/chore.h"
#include "ui/session/query.h"
#include "ui/session/search.h"
#include "ui/session/timeline.h"

struct session_run {
    unsigned number;         /* from 1, never reused */
    struct ts_params params; /* as they were asked for */
    struct ts_run *run;      /* NULL while it waits its turn */
    struct ts_run_status status;
    struct ts_workbook *workbook; /* its latest snapshot and its names; NULL before the first */
    size_t topic;                 /* the selected one */

    struct timeline timeline;  /* of its training, after setting up */
    bool reopened;             /* so its times are unknown */
    struct ts_quality quality; /* NaN until the Runs screen has measured it */
    /* Its snapshots so far, and how many there were when it was last measured and swept. */
    unsigned long edition, measured_edition, swept_edition;

    char path[TS_PATH_SIZE]; /* the file it was opened from or last saved to, or "" */
    bool was_cleaned;        /* words were dropped or brought back on its way */
    bool unsaved_names;
    double saved_seconds; /* status.train_seconds when it was last saved */
};

struct session {
    struct ts_display_options display;
    unsigned threads;

    struct ts_workbook *source;     /* what was opened, with its recipe; NULL before that */
    const struct ts_corpus *corpus; /* retained; new runs train on it */
    bool has_files;                 /* unlike a pipe's or a model's, they can be read again */
    size_t saved_drops;             /* how many of the dropped words are safe in a file */
    unsigned openings;              /* grows when other documents are opened */
    struct ts_error fatal;          /* ends the explorer, unless its status is TS_OK */

    struct session_run **runs;
    size_t run_count, run_capacity;
    unsigned runs_made;
    struct session_run *current; /* NULL when there is no run */
    struct session_sweep *sweep; /* the latest, or NULL */

    double lambda;
    struct search filter; /* narrows the documents on every screen */

    struct queries queries;
    struct chore *chores;
    struct phrase message; /* for the sentence row, until the next key */
    unsigned message_style;
};

/* Takes the display options and threads from `recipe`, and opens nothing. */
void session_init(struct session *session, const struct ts_recipe *recipe, int wake_fd);
void session_clear(struct session *session);
/* Before each frame: takes in what the other threads have done. */
void session_update(struct session *session);
bool session_busy(const struct session *session);

/* Puts a message on the sentence row: in any style, as a warning, or as good news. */
void session_tell(struct session *session, unsigned style, struct phrase message);
#define session_say(session, ...) session_tell(session, ROLE_WARNING, phrase(__VA_ARGS__))
#define session_confirm(session, ...) session_tell(session, ROLE_GOOD, phrase(__VA_ARGS__))
void session_complain(struct session *session, const struct ts_error *error);
void session_complain_of_memory(struct session *session);

/* The current run's, or NULL. */
const struct ts_snapshot *session_snapshot(const struct session *session);
/* The snapshot's if there is one, so that word numbers agree; NULL before a corpus is open. */
const struct ts_corpus *session_corpus(const struct session *session);
/* The current run's recipe, or the corpus's if there is no run. Valid while the corpus is open. */
struct ts_recipe session_recipe(const struct session *session);
/* The corpus's name, made fit to start a file's: "news" for news.csv.gz. */
struct phrase session_stem(const struct session *session);
/* "3 river", or "3" for a topic without a name. */
struct phrase session_topic_label(const struct session *session, size_t topic);

/* open.c */

/*
 * Loads in the background; then replaces the corpus and its runs, without asking, and starts the
 * recipe's runs. A failure is `fatal` if `essential`; else it is reported and nothing changes.
 */
void session_open(struct session *session, const struct ts_recipe *recipe, bool essential);
/* The name of what is being opened, or NULL. */
const char *session_opening(const struct session *session);
/* As session_open, keeping the dropped words; unless `reread`, on the documents in memory. */
void session_reload(struct session *session, const struct ts_recipe *recipe, bool reread);
void session_cancel_opening(struct session *session);
void session_close_corpus(struct session *session);

/* runs.c */

/* The open sample, if its words are the pixels of a picture; else NULL. */
const struct ts_sample *session_pictures(const struct session *session);
/* The pace to give a run: `pace`, unless it is automatic and there are pictures to watch. */
double session_pace(const struct session *session, double pace);

/* Adds a run that waits until none is training, or until it is shown. NULL is reported. */
struct session_run *session_add_run(struct session *session, const struct ts_params *params);
/* Adds the recipe's runs and shows the first. A few train side by side; more take turns. */
void session_add_runs(struct session *session, const struct ts_recipe *recipe);
/* Adds and shows a trained model, at rest. Takes over the workbook. */
void session_adopt_run(struct session *session, struct ts_workbook *workbook);
/* NULL if there is none with that number. */
struct session_run *session_find_run(const struct session *session, size_t number);
void session_show_run(struct session *session, struct session_run *run);
void session_remove_run(struct session *session, struct session_run *run);
void session_update_runs(struct session *session);

/* NULL before the first, and for a NULL run. */
const struct ts_snapshot *run_snapshot(const struct session_run *run);
bool run_is_working(const struct session_run *run);
/* Whether discarding it would lose topic names or a long training. */
bool run_is_at_risk(const struct session_run *run);
bool session_has_run_at_risk(const struct session *session);

#endif
