/* The kinds of file that the explorer writes. write.c asks where, and runs them as chores. */
#ifndef TS_UI_FILES_OUTPUT_H
#define TS_UI_FILES_OUTPUT_H

#include "ui/files/files.h"
#include "ui/files/sheet.h"

/* One write, with its own copy of all that it needs. */
struct writing {
    struct app *app;
    struct writer asked;
    struct ts_workbook *workbook; /* NULL when no corpus is open */
    struct sheet sheet;
    double train_seconds; /* the run's, at the time */
};

struct output_kind {
    const char *label, *note; /* on the prompt */
    const char *if_exists;    /* the question to ask then */
    bool of_run;              /* it needs the run's model, and not just the corpus */
    bool of_pane;             /* it needs the pane's rows, in `sheet` */
    bool replaces_stoplist;   /* it may be written over the list that the corpus was read with */
    enum ts_status (*write)(const struct writing *writing, struct ts_task *task);
    void (*written)(struct session *session, const struct writing *writing);
};

/* Asks for a path, starting with `suggestion`. `format` makes it that export's folder. */
void ask_where(struct view *view, const struct output_kind *kind, const struct ts_export *format,
               const char *suggestion);
/* The run that was asked about, or NULL if it has gone. */
struct session_run *writer_run(const struct writer *writer, const struct session *session);

/* outputs.c */
void save_model(struct view *view, enum action action);
void export_pane(struct view *view, enum action action);
void export_model(struct view *view, enum action action);
void save_stopwords(struct view *view, enum action action);

#endif
