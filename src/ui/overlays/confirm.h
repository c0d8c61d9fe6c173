/* A question on the sentence row, answered yes or no. */
#ifndef TS_UI_OVERLAYS_CONFIRM_H
#define TS_UI_OVERLAYS_CONFIRM_H

#include "ui/view.h"

/* `y` calls `yes`; any other key but Enter closes it. */
void confirm_open(struct view *view, const char *question, void (*yes)(struct view *view));
/* Calls `go` at once, or if work is at risk after asking "... VERB and lose it?" */
void confirm_discarding(struct view *view, const char *verb, void (*go)(struct view *view));

#endif
