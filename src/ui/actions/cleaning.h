/* Dropping words from the open corpus while its runs go on. No file is read. */
#ifndef TS_UI_ACTIONS_CLEANING_H
#define TS_UI_ACTIONS_CLEANING_H

#include "ui/view.h"

/*
 * The labels of the dropped words, oldest first, as the user has asked for them. The corpus and
 * then the runs catch up in the background. Valid until the frame or the action ends.
 */
const struct ts_string_set *dropped_words(const struct session *session);
/* Whether a word of session_corpus() is among them, and so about to go. */
bool word_is_leaving(const struct session *session, size_t word);
/* Whether the run's snapshot is yet to catch up. */
bool run_awaits_cleaning(const struct session *session, const struct session_run *run);
/* How many are in no file, if that is enough to ask before losing them; else 0. */
size_t drops_at_risk(const struct session *session);

/* For bindings. */
bool has_no_word_cursor(struct view *view);
bool has_dropped_words(struct view *view);
void drop_word(struct view *view, enum action action);
void ask_to_drop(struct view *view, enum action action);
void undo_drop(struct view *view, enum action action);

#endif
