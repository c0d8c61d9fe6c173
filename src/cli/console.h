/* Standard output for results, and standard error for everything else. */
#ifndef TS_CLI_CONSOLE_H
#define TS_CLI_CONSOLE_H

#include <stdbool.h>
#include <stddef.h>

#include "topicscope/error.h"

enum style { STYLE_PLAIN, STYLE_STRONG, STYLE_FAINT, STYLE_ACCENT };

void console_start(bool quiet);
/* Flushes. Fails if any output was lost, unless its reader had gone away. */
enum ts_status console_finish(struct ts_error *error);

bool console_is_quiet(void);
bool console_is_terminal(void);
/* In cells; 0 when standard output is not a terminal, and so has no edge. */
int console_width(void);
/* False once a write has failed, so that long listings can stop. */
bool console_is_open(void);

/* Writes bytes as they are. */
void console_write(const char *bytes, size_t size);
void console_text(const char *text);
void console_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Has an effect only on a terminal that wants it. */
void console_style(enum style style);

/* These make untrusted text safe, and end the line. */

void console_line(enum style style, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* On standard error, unless --quiet. */
void console_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* On standard error. */
void console_warn(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Suggests `topicscope BEFORE PATH AFTER`, unless --quiet. */
void console_suggest(const char *purpose, const char *before, const char *path, const char *after);

#endif
