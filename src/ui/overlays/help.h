/* The action table as people see it: the help page, and the prompt that runs an action by name. */
#ifndef TS_UI_OVERLAYS_HELP_H
#define TS_UI_OVERLAYS_HELP_H

#include "ui/view.h"

void help_open(struct view *view, enum action action);
void palette_open(struct view *view, enum action action);

#endif
