/* One line of text being edited, with a shell's keys. */
#ifndef TS_UI_WIDGETS_FIELD_H
#define TS_UI_WIDGETS_FIELD_H

#include "ui/drawing/draw.h"
#include "ui/terminal/event.h"

struct field {
    char text[TS_VALUE_SIZE];
    size_t cursor; /* in bytes */
    bool selected; /* typing replaces all of it */
};

/* Starts with the text selected. */
void field_set(struct field *field, const char *text);
/* Returns whether the event was an editing one. */
bool field_take(struct field *field, struct event event);
/* Scrolls to keep the cursor in sight. */
void field_draw(const struct field *field, struct rect row);

#endif
