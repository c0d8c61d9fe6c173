/* A workbook as files for other programs. docs/formats.md describes each. */
#ifndef TOPICSCOPE_EXPORT_H
#define TOPICSCOPE_EXPORT_H

#include "topicscope/store.h"

enum { TS_MAX_EXPORT_FILES = 8 };

struct ts_export {
    const char *name; /* "csv" */
    const char *help; /* a phrase */
    /* The names of its files; NULL ends the list. */
    const char *files[TS_MAX_EXPORT_FILES];
    const struct ts_export_ops *ops;
};

/* Ends with NULL. */
extern const struct ts_export *const ts_exports[];
const struct ts_export *ts_export_find(const char *name);

/* Where each file of "dat" stands in `files`. */
enum ts_dat_file {
    TS_DAT_WORDS,       /* wordidmap.dat */
    TS_DAT_THETA,       /* model_theta.dat */
    TS_DAT_PHI,         /* model_phi.dat */
    TS_DAT_PARAMETERS,  /* model_parameter.dat */
    TS_DAT_TOP_WORDS,   /* model_twords.dat */
    TS_DAT_ASSIGNMENTS, /* model_tassign.dat */
    TS_DAT_FILES,
};

/* Fails, saying why, if the format cannot hold a model of this algorithm. */
enum ts_status ts_export_check(const struct ts_export *format, const struct ts_algo *algo,
                               struct ts_error *error);

/*
 * Writes the format's files into `folder`: all of them or none. Missing folders are made. `top`
 * is how many words a list of top words has; 0 leaves that to the format.
 */
enum ts_status ts_export_to_folder(const struct ts_export *format,
                                   const struct ts_workbook *workbook, const char *folder,
                                   unsigned top, struct ts_task *task);
/* The same, with a path for each of format->files. */
enum ts_status ts_export_to_paths(const struct ts_export *format,
                                  const struct ts_workbook *workbook, const char *const *paths,
                                  unsigned top, struct ts_task *task);

#endif
