/* `completion`: scripts for shells, written from the tables of commands and options. */
#ifndef TS_CLI_MANUALS_COMPLETION_H
#define TS_CLI_MANUALS_COMPLETION_H

#include <stddef.h>

/* The shells one by one, and NULL past the last. */
const char *completion_shell(size_t index);

#endif
