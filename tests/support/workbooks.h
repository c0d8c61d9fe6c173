/* Small trained workbooks, and what tests of files need. The caller destroys each workbook. */
#ifndef TS_TESTS_WORKBOOKS_H
#define TS_TESTS_WORKBOOKS_H

#include "topicscope/store.h"

/* Ten model-written notes on cooking and sailing, with a header; the fourth has no word left. */
#define NOTES_CSV "tests/store/data/notes.csv"
/* Models of them with two topics, in version 1 of the format. The last has no documents. */
#define LDA_FILE "tests/store/data/lda-1.model"
#define PLSA_FILE "tests/store/data/plsa-1.model"
#define LSA_FILE "tests/store/data/lsa-1.model"
#define BARE_FILE "tests/store/data/bare-1.model"

/* Trains on the file. `options` holds names and values in turn, and ends with NULL. */
struct ts_workbook *workbook_trained(const char *path, const char *const *options);
#define WORKBOOK_OF(path, ...) workbook_trained(path, (const char *const[]){__VA_ARGS__, NULL})

/* Saves it under a scratch name, and returns the path. */
const char *workbook_saved(const struct ts_workbook *workbook, const char *name,
                           enum ts_contents contents);
struct ts_workbook *workbook_loaded(const char *path);
/* The message with which the file is refused, valid until the next call. */
const char *workbook_refusal(const char *path);

/* Infers, trains on, saves and exports, for a sanitizer to watch. A fault aborts. */
void workbook_exercise(const struct ts_workbook *workbook);

void assert_file_holds(const char *path, const char *text);
void assert_same_files(const char *first, const char *second);
/* How many names a folder has, hidden ones included. */
size_t folder_size(const char *path);

#endif
