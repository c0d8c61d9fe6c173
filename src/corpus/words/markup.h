/* What is not prose. Each function returns the end of what starts at `at`, or `at` for none. */
#ifndef TS_CORPUS_WORDS_MARKUP_H
#define TS_CORPUS_WORDS_MARKUP_H

#include <stdbool.h>
#include <stddef.h>

enum ts_markup {
    TS_MARKUP_TAG,
    TS_MARKUP_ENTITY,
    TS_MARKUP_COMMAND,
    TS_MARKUP_ADDRESS,
    TS_MARKUP_MAIL,
    TS_MARKUP_DATA,
    TS_MARKUP_COUNT,
};

/* Its name in the import report, which no word can equal. */
const char *ts_markup_name(enum ts_markup markup);

/* The markup that a word is left over from, as "http" is but "HTTP" is not; else the count. */
enum ts_markup ts_markup_remnant(const char *word, size_t length);

/* An HTML or XML tag, a comment, or a whole script or style element. */
const char *ts_skip_tag(const char *at, const char *end);
/* A web address that begins with its scheme, such as "https://". */
const char *ts_skip_link(const char *at, const char *end);
/* A mail address, or the name of a host or of a web file. Any other name ends at *name_end. */
const char *ts_skip_address(const char *at, const char *end, const char **name_end);
/* A user's name after "@". */
const char *ts_skip_mention(const char *at, const char *end);
/* A LaTeX command, or an escape such as \n or \xe2 left in the `text`, which holds `at`. */
const char *ts_skip_command(const char *text, const char *at, const char *end);
/* The part of speech that a tagger put after a Chinese word, as in "北京/ns ". */
const char *ts_skip_word_class(const char *at, const char *end);
/* A line of Base64 or uuencoded data. */
const char *ts_skip_data(const char *at, const char *end);

/* Where the scanner is in a mail or news message. */
struct ts_mail {
    bool is_message, in_header;
    bool in_prose_field; /* such as Subject, whose value is kept */
};

struct ts_mail ts_mail_begin(const char *text, const char *end);
/* The part of a line that is a header field or that introduces a quotation. */
const char *ts_skip_mail(struct ts_mail *mail, const char *at, const char *end);

#endif
