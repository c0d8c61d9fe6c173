/* The `name = value` lines of an INI file, as people type them. */
#ifndef TS_UI_TERMINAL_SETTINGS_H
#define TS_UI_TERMINAL_SETTINGS_H

#include <stddef.h>

#include "topicscope/error.h"

/* `name` is in lower case with "-" for "_". `value` is without quotes or comment, and writable. */
typedef enum ts_status settings_handler(void *context, const char *section, const char *name,
                                        char *value, struct ts_error *error);

/* Stops at the first failure, and leaves its line, from 1, in *line. */
enum ts_status settings_parse(const char *text, settings_handler *handler, void *context,
                              size_t *line, struct ts_error *error);

#endif
