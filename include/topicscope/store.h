/* A whole piece of work, and the model file that keeps it. docs/formats.md gives the layout. */
#ifndef TOPICSCOPE_STORE_H
#define TOPICSCOPE_STORE_H

#include "topicscope/recipe.h"

/* What a model saved without its documents still knows about them. */
struct ts_digest {
    size_t documents, tokens;
    double *coherence; /* for each topic */
};

/* It retains or owns all it points to. Threads may share it while none changes it. */
struct ts_workbook {
    const struct ts_corpus *corpus;
    const struct ts_snapshot *snapshot; /* over `corpus`; NULL for a corpus not yet trained */
    struct ts_recipe recipe;            /* what made it; from a model file, the saved one */
    char name[TS_NAME_SIZE];            /* the user's name for the run, or "" */
    struct ts_strings topic_names;      /* see ts_workbook_topic_name */
    /* NULL, unless the documents were left out: the corpus then has its words and no documents. */
    struct ts_digest *digest;
    char **paths; /* the copies that recipe.paths borrows */
};

/* A workbook of a trained model, with no names. */
enum ts_status ts_workbook_create(struct ts_workbook **workbook, const struct ts_recipe *recipe,
                                  const struct ts_snapshot *snapshot, struct ts_error *error);
/* Cheap: the corpus and snapshot are shared. For saving on another thread. */
enum ts_status ts_workbook_copy(struct ts_workbook **copy, const struct ts_workbook *workbook,
                                struct ts_error *error);
void ts_workbook_destroy(struct ts_workbook *workbook);

/* Retains a later snapshot and its corpus. The names stay. */
void ts_workbook_set_snapshot(struct ts_workbook *workbook, const struct ts_snapshot *snapshot);

/* "" for a topic without a name. Topics count from 0. */
const char *ts_workbook_topic_name(const struct ts_workbook *workbook, size_t topic);
enum ts_status ts_workbook_name_topic(struct ts_workbook *workbook, size_t topic, const char *name,
                                      struct ts_error *error);

/* The training corpus's size and each topic's NPMI coherence, with or without the documents. */
size_t ts_workbook_documents(const struct ts_workbook *workbook);
size_t ts_workbook_tokens(const struct ts_workbook *workbook);
enum ts_status ts_workbook_coherence(const struct ts_workbook *workbook, double *coherence,
                                     struct ts_task *task);
/* Fails if the documents were left out, saying that `work`, such as "training", needs them. */
enum ts_status ts_workbook_require_documents(const struct ts_workbook *workbook, const char *work,
                                             struct ts_error *error);

/*
 * Opens whatever the recipe names. A model file or a MALLET state, recognised by its contents,
 * comes with a snapshot; a corpus or a sample comes without one.
 */
enum ts_status ts_workbook_open(struct ts_workbook **workbook, const struct ts_recipe *recipe,
                                struct ts_task *task);
/* Opens a model file or a MALLET state, and refuses anything else. */
enum ts_status ts_workbook_load(struct ts_workbook **workbook, const char *path,
                                struct ts_task *task);
/* Whether the file begins as a model file or a MALLET state does. It reads little. */
bool ts_workbook_recognise(const char *path);

enum ts_contents { TS_WITH_DOCUMENTS, TS_WITHOUT_DOCUMENTS };

/* Writes a model file as output.h describes. The same result always gives the same bytes. */
enum ts_status ts_workbook_save(const struct ts_workbook *workbook, const char *path,
                                enum ts_contents contents, struct ts_task *task);

#endif
