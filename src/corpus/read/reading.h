/* What the steps of one call of ts_documents_read share. */
#ifndef TS_CORPUS_READ_READING_H
#define TS_CORPUS_READ_READING_H

#include "corpus/read/decode.h"
#include "corpus/read/table.h"
#include "corpus/read/unpack.h"
#include "topicscope/documents.h"

/* The first columns of a table of documents. The rest are metadata. */
enum { TS_ID_COLUMN, TS_TEXT_COLUMN, TS_METADATA_COLUMNS };

struct ts_file {
    char *name; /* for ids and notes: UTF-8, and relative to what the user named */
    char *path; /* NULL for a member of an archive */
    bool named; /* by the user, rather than found in a folder or archive */
    bool loaded;
    struct ts_buffer text;
    const char *foreign; /* what it is, if not text */
    struct ts_strays strays;
    const struct ts_format *format; /* NULL if it is not part of the corpus */
};

struct ts_files {
    struct ts_file *items;
    size_t count, capacity;
};

/* Why a file was not read. */
enum ts_skip {
    TS_SKIP_HIDDEN,
    TS_SKIP_SPECIAL,
    TS_SKIP_BINARY,
    TS_SKIP_README,
    TS_SKIP_TABLE,
    TS_SKIP_BESIDE_DATA,
    TS_SKIP_OTHER_COUNTS,
    TS_SKIP_COUNT,
};

struct ts_reading {
    const struct ts_read_options *options;
    struct ts_task *task;
    struct ts_error *error; /* the task's */
    struct ts_expansion expansion;

    const struct ts_format *format; /* from --format, else NULL */
    struct ts_files files;
    bool from_folder;
    struct {
        size_t count;
        char first[TS_NAME_SIZE];
    } skipped[TS_SKIP_COUNT];

    struct ts_table documents;
    bool prepared;
    char text_column[TS_NAME_SIZE]; /* as chosen for the last table */
    struct ts_string_set notes;
    bool notes_failed, needs_attention;
};

/* Adds a sentence to the import report, once. It must hold no path but a ts_file's name. */
void ts_note(struct ts_reading *reading, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* The same, for input that was skipped, mended or is missing. */
#define ts_warn(reading, ...) ((reading)->needs_attention = true, ts_note(reading, __VA_ARGS__))
void ts_skip(struct ts_reading *reading, enum ts_skip reason, const char *name);
void ts_note_skipped(struct ts_reading *reading);

/* Gives an empty table the id and text columns. */
void ts_start_documents(struct ts_table *table);

/* What to call a file in an error. */
const char *ts_file_label(const struct ts_file *file);
void ts_file_clear(struct ts_file *file);
void ts_files_clear(struct ts_files *files);

#endif
