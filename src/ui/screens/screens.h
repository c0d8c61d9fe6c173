/* The screens that are not tabs, and the ways to open them. */
#ifndef TS_UI_SCREENS_SCREENS_H
#define TS_UI_SCREENS_SCREENS_H

#include "ui/view.h"

extern const struct screen start_screen;
/* Only for a session that has a sweep. */
extern const struct screen sweep_screen;
/* Its subject is a document. */
extern const struct screen reader_screen;

/* These open a screen over the view: the reader, with its cursor at the place; */
void open_place(struct view *view, struct ts_match place);
/* the selected word; */
void open_word(struct view *view, enum action action);
/* the matches of the pattern that a list of documents is searched or filtered by; */
void open_matches(struct view *view, enum action action);
bool has_text_pattern(struct view *view);
/* and a text that the user then types. */
void open_new_text(struct view *view, enum action action);

#endif
