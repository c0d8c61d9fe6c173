/* Regular expressions (PCRE2) as people type them: case is ignored unless there is a capital. */
#ifndef TOPICSCOPE_PATTERN_H
#define TOPICSCOPE_PATTERN_H

#include <stddef.h>

#include "topicscope/error.h"

/* One thread at a time may use it. */
struct ts_pattern;

/* In bytes. */
struct ts_range {
    size_t start, end;
};

/* A bad pattern is TS_MISUSE, with PCRE2's message and the position. */
enum ts_status ts_pattern_compile(struct ts_pattern **pattern, const char *source,
                                  struct ts_error *error);
void ts_pattern_destroy(struct ts_pattern *pattern);

enum ts_found { TS_NOT_FOUND, TS_FOUND, TS_TOO_COSTLY, TS_NO_ROOM_TO_MATCH };

/*
 * Finds the next match from byte *from, and moves *from past it, so that a loop from 0 visits
 * every match. Both `from` and `match` may be NULL. Text that is not UTF-8 matches nothing.
 * This is for labels and screenfuls, and gives up quickly; search.h has the patient search.
 */
enum ts_found ts_pattern_find(struct ts_pattern *pattern, const char *text, size_t length,
                              size_t *from, struct ts_range *match);

#endif
