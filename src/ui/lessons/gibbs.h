/* What the Gibbs lesson's words and its boxes share. */
#ifndef TS_UI_LESSONS_GIBBS_H
#define TS_UI_LESSONS_GIBBS_H

#include "ui/lessons/board.h"

enum gibbs_step { PICK, TAKE_OUT, ASK_DOCUMENT, ASK_WORD, MULTIPLY, DRAW, PUT_BACK, GIBBS_STEPS };

void draw_gibbs(const struct board *board, struct rect area, bool wide);

static inline const int32_t *counts_in_doc(const struct ts_worked_draw *draw, size_t doc)
{
    return draw->doc_counts + doc * draw->stride;
}

static inline const int32_t *counts_of_word(const struct ts_worked_draw *draw, size_t word)
{
    return draw->word_counts + word * draw->stride;
}

#endif
