/* Documents as they were read: an id, the text and metadata for each. */
#ifndef TOPICSCOPE_DOCUMENTS_H
#define TOPICSCOPE_DOCUMENTS_H

#include "topicscope/strings.h"
#include "topicscope/task.h"

enum { TS_NAME_SIZE = 256, TS_PATH_SIZE = 4096 };

#define TS_MAX_DOCUMENTS 100000000u
#define TS_MAX_TOKENS 2000000000u
#define TS_MAX_DOCUMENT_BYTES (1u << 30)

/* What the files cannot tell. A zeroed struct means the defaults. */
struct ts_read_options {
    char format[TS_NAME_SIZE];
    char encoding[TS_NAME_SIZE];
    char text_column[TS_NAME_SIZE];
    char id_column[TS_NAME_SIZE];
    char metadata[TS_PATH_SIZE];
    char vocab[TS_PATH_SIZE];
    unsigned chunk; /* words in each piece of a long text; 0 keeps texts whole */
};

/* Immutable once read, so any thread may use it. Every string is valid UTF-8 without NULs. */
struct ts_documents {
    atomic_uint references;
    char name[TS_NAME_SIZE]; /* for titles: the file's or folder's name, without its path */
    size_t count;
    struct ts_strings ids, texts;
    struct ts_strings column_names;
    struct ts_strings *columns; /* for each name, a value for each document; "" when missing */
    /* From a count format: each text is its words separated by spaces, and is taken as it is. */
    bool prepared;
    struct ts_strings notes; /* the import report: what was read and how, a sentence each */
    bool needs_attention;    /* a note tells of input that was skipped, mended or is missing */
};

/* The values that `format` takes, from index 0; NULL past the last. */
const char *ts_format_name(size_t index);

/* Reads files, folders and archives; "-" is standard input. */
enum ts_status ts_documents_read(struct ts_documents **documents, const char *const *paths,
                                 size_t path_count, const struct ts_read_options *options,
                                 struct ts_task *task);
/* Reads `bytes` as the contents of a file called `name`. */
enum ts_status ts_documents_parse(struct ts_documents **documents, const char *name,
                                  const char *bytes, size_t size,
                                  const struct ts_read_options *options, struct ts_task *task);

/* An empty collection to fill before sharing it; NULL when memory runs out. */
struct ts_documents *ts_documents_create(const char *name);
/* `id` and `text` must be valid UTF-8 without NULs. */
enum ts_status ts_documents_add(struct ts_documents *documents, const char *id, const char *text,
                                size_t length, struct ts_error *error);

const struct ts_documents *ts_documents_retain(const struct ts_documents *documents);
void ts_documents_release(const struct ts_documents *documents);

#endif
