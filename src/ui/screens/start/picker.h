/* A pane that walks through folders and opens what is chosen. */
#ifndef TS_UI_SCREENS_START_PICKER_H
#define TS_UI_SCREENS_START_PICKER_H

#include "ui/files/paths.h"

/* A zeroed struct is at the working folder. */
struct picker {
    struct path folder; /* "", or ending in "/" */
    size_t visit;       /* when the folder was first drawn, to tell listings apart; else 0 */
};

/* It needs a state that starts with a struct picker. */
extern const struct pane picker_pane;

/* "4.9 MB", or "folder". */
struct phrase describe_file(const char *path);

#endif
