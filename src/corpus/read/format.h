/* The formats of input. To add one, write its file and give it a row in TS_FORMATS. */
#ifndef TS_CORPUS_READ_FORMAT_H
#define TS_CORPUS_READ_FORMAT_H

#include "corpus/read/reading.h"

enum ts_format_kind {
    TS_FORMAT_TEXT,    /* fills the id and text columns of ts_start_documents */
    TS_FORMAT_COUNTS,  /* the same, with words in no order */
    TS_FORMAT_RECORDS, /* makes its own columns, from which the id and text are chosen */
};

/* One file on its way through a format. */
struct ts_input {
    struct ts_reading *reading;
    struct ts_file *file;
    struct ts_table table; /* the result */
    size_t consumed;
};

struct ts_format {
    const char *name;        /* for --format */
    const char *description; /* completes "Read 12 documents from a.csv as" */
    const char *endings;     /* separated by spaces */
    enum ts_format_kind kind;
    /* Whether the start of the text is clearly in this format. NULL if that cannot be told. */
    bool (*recognise)(const struct ts_buffer *text);
    enum ts_status (*read)(struct ts_input *input);
};

/* Each names a ts_format_NAME. Where several recognise a file, the first wins. */
/* clang-format off */
#define TS_FORMATS(ROW) \
    ROW(lines) \
    ROW(paragraphs) \
    ROW(files) \
    ROW(json) \
    ROW(jsonl) \
    ROW(uci) \
    ROW(matrix_market) \
    ROW(ldac) \
    ROW(csv) \
    ROW(tsv)
/* clang-format on */

#define TS_DECLARE_FORMAT(name) extern const struct ts_format ts_format_##name;
TS_FORMATS(TS_DECLARE_FORMAT)

enum ts_status ts_format_named(const struct ts_format **format, const char *name,
                               struct ts_error *error);
bool ts_has_format_ending(const struct ts_file *file);
/* By its ending and its contents; NULL for plain text. */
const struct ts_format *ts_format_of_file(const struct ts_file *file);
/* The length of a file's name without an ending such as ".gz". */
size_t ts_uncompressed_length(const char *name);

/* Runs a format over input->file and frees the file's text. The caller clears input->table. */
enum ts_status ts_input_read(struct ts_input *input, const struct ts_format *format);
/*
 * Says that the text before `position` is not needed again, which frees it and shows progress.
 * Fails if the task was cancelled or the table has failed.
 */
enum ts_status ts_input_advance(struct ts_input *input, const char *position);

/* Fails with "FILE, line N: ...". Workers may use it, with an error of their own. */
void ts_input_error(const struct ts_input *input, struct ts_error *error, size_t line,
                    const char *format, ...) __attribute__((format(printf, 4, 5)));
#define ts_input_fail(input, line, ...)                                                            \
    (ts_input_error(input, (input)->reading->error, line, __VA_ARGS__), TS_BAD_INPUT)

#endif
