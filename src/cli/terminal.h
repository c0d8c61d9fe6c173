/* What the batch commands need to know about a terminal. They do not use curses. */
#ifndef TS_CLI_TERMINAL_H
#define TS_CLI_TERMINAL_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80 };

/* Whether `fd` is a terminal that understands escape sequences. */
static inline bool terminal_is_capable(int fd)
{
    const char *name = getenv("TERM");
    return isatty(fd) && !(name && strcmp(name, "dumb") == 0);
}

static inline int terminal_columns(int fd)
{
    struct winsize size;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_COLUMNS;
}

#endif
