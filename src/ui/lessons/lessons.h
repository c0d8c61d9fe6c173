/* The lessons: one Gibbs draw, one EM step and a rank-k SVD, a step at a time. */
#ifndef TS_UI_LESSONS_LESSONS_H
#define TS_UI_LESSONS_LESSONS_H

#include "topicscope/model.h"

struct view;

/* Each lesson's algorithm, NULL past the last; and its title, such as "one EM step". */
const struct ts_algo *lesson_algo(size_t index);
const char *lesson_title(size_t index);
bool has_lesson(const struct ts_algo *algo);

/*
 * Opens the lesson of the snapshot's algorithm over `view`, on a token of `doc`: an index into the
 * snapshot's corpus->token_words. The lesson retains the snapshot and never changes the run.
 */
void lesson_open_token(struct view *view, const struct ts_snapshot *snapshot, size_t doc,
                       size_t token);

#endif
