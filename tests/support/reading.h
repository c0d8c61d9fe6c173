/* Reading small inputs and comparing the documents with what they should be. */
#ifndef TS_TESTS_READING_H
#define TS_TESTS_READING_H

#include "base/buffer.h"
#include "support/testing.h"
#include "topicscope/documents.h"

#define OPTIONS(...) (&(const struct ts_read_options){__VA_ARGS__})
#define DEFAULTS OPTIONS(.chunk = 0)

/* What a reading gave, as text. Each call below overwrites the last one's result. */
struct read_result {
    enum ts_status status;
    const char *message;
    const char *documents; /* a line each: id|text|column=value|... */
    const char *notes;
    bool prepared, needs_attention;
};

struct read_result parse_bytes(const char *name, const void *bytes, size_t size,
                               const struct ts_read_options *options);
struct read_result parse_text(const char *name, const char *text,
                              const struct ts_read_options *options);
/* Reads names in the scratch folder, separated by spaces. */
struct read_result read_scratch(const char *names, const struct ts_read_options *options);

#define assert_documents(result, expected) check_documents(result, expected, __FILE__, __LINE__)
#define assert_failure(result, status, part) check_failure(result, status, part, __FILE__, __LINE__)

void check_documents(struct read_result result, const char *expected, const char *file, int line);
void check_failure(struct read_result result, enum ts_status status, const char *part,
                   const char *file, int line);

/*
 * Writes an archive in the scratch folder from pairs of a name and a text, ended by NULL. `format`
 * and `filter` are libarchive's names, such as "zip", "pax" or "raw", and "gzip" or NULL.
 */
const char *scratch_archive(const char *name, const char *format, const char *filter, ...);

#endif
