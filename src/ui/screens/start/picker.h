/* A pane that walks through folders and opens what is chosen. */
#ifndef TS_UI_SCREENS_START_PICKER_H
#define TS_UI_SCREENS_START_PICKER_H

#include "ui/files/paths.h"

/* A zeroed struct is at the working folder. */
struct picker {
    struct path folder;  /* "", or ending in "/" */
    unsigned long visit; /* tells listings apart; 0 until the folder is first drawn */
};

/* It needs a state that starts with a struct picker. */
extern const struct pane picker_pane;

/* "4.9 MB", or "folder". */
struct phrase describe_file(const char *path);

#endif
