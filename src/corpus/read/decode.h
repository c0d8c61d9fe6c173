/* Bytes to UTF-8. */
#ifndef TS_CORPUS_READ_DECODE_H
#define TS_CORPUS_READ_DECODE_H

#include "base/buffer.h"
#include "topicscope/error.h"

/* Bytes that could not be decoded. Each sequence of them became U+FFFD. */
struct ts_strays {
    size_t count, first_line;
};

/* Whether ICU knows the encoding; NULL and "" mean UTF-8, here and below. */
enum ts_status ts_encoding_check(const char *encoding, struct ts_error *error);
/* Whether the bytes will be decoded as UTF-16 or UTF-32, whose NULs are no sign of a binary. */
bool ts_encoding_is_wide(const struct ts_buffer *bytes, const char *encoding);
/* A name of it that iconv, and so libarchive, knows; "" if none, or if no file name is in it. */
const char *ts_encoding_for_names(const char *encoding);

/*
 * Replaces the bytes by their text, decoded by the byte-order mark or else as `encoding`. NULs
 * become spaces and line ends "\n". The buffer's `bytes` is not NULL afterwards.
 */
enum ts_status ts_decode(struct ts_buffer *text, const char *encoding, struct ts_strays *strays,
                         struct ts_error *error);

/* `encoding` is the value of --encoding, or NULL for a file that the option does not apply to. */
enum ts_status ts_strays_refuse(const char *path, struct ts_strays strays, const char *encoding,
                                struct ts_error *error);

#endif
