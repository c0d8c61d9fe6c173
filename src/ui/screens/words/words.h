/* What the parts of the Words screen share. */
#ifndef TS_UI_SCREENS_WORDS_WORDS_H
#define TS_UI_SCREENS_WORDS_WORDS_H

#include "ui/screens/browse/panes.h"

struct words_state {
    struct showing showing;
    struct phrase key; /* of the shown word, whose number changes when another is dropped */
};

extern const struct pane vocabulary_pane, split_pane, nearest_words_pane;

/* `word` is a number in session_corpus(), or TS_NONE. */
void show_word(struct view *view, uint32_t word);
/* The word's split over the topics, as a stacked bar. */
void draw_word_split(struct rect row, const struct ts_snapshot *snapshot, size_t word);
/* How often the word occurs, and in which topics. */
struct phrase describe_word(struct view *view, uint32_t word);
void explain_split(struct view *view, struct page *page);

#endif
