/*
 * Files that appear whole or not at all. A replaced file keeps its permissions, a symbolic link is
 * followed, and a pipe or device is written to directly. Nothing that `inputs` reads (its corpus,
 * metadata, word lists and configuration) is ever replaced, except a model file. It may be NULL.
 */
#ifndef TOPICSCOPE_OUTPUT_H
#define TOPICSCOPE_OUTPUT_H

#include "topicscope/recipe.h"

/* One thread at a time may use it. */
struct ts_output;

/* Whether ts_output_create would succeed, to ask before long work. It changes nothing. */
enum ts_status ts_output_check(const char *path, const struct ts_recipe *inputs,
                               struct ts_error *error);
/* Makes a folder and its missing parents. */
enum ts_status ts_output_make_folder(const char *path, struct ts_error *error);

enum ts_status ts_output_create(struct ts_output **output, const char *path,
                                const struct ts_recipe *inputs, struct ts_error *error);
/* Before a commit, this discards what was written. */
void ts_output_destroy(struct ts_output *output);

/* A failure to write is kept, and reported by the commit. */
void ts_output_write(struct ts_output *output, const void *bytes, size_t size);
void ts_output_text(struct ts_output *output, const char *text);
void ts_output_printf(struct ts_output *output, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Puts the file in place. */
enum ts_status ts_output_commit(struct ts_output *output, struct ts_error *error);
/* Puts all the files in place, or on failure leaves all the old ones. */
enum ts_status ts_output_commit_all(struct ts_output *const *outputs, size_t count,
                                    struct ts_error *error);

/* Before the first cell of a file that is not all ASCII: without this mark, Excel garbles it. */
void ts_csv_mark_utf8(struct ts_output *output);
/* CSV, a cell at a time. Text that a spreadsheet would run as a formula gets an apostrophe. */
void ts_csv_text(struct ts_output *output, const char *text);
/* With the digits that give the value back exactly. NaN is an empty cell. */
void ts_csv_number(struct ts_output *output, double value);
void ts_csv_float(struct ts_output *output, float value);
void ts_csv_end_row(struct ts_output *output);

#endif
