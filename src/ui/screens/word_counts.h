/* The vocabulary counted in the filtered documents, and put in order. */
#ifndef TS_UI_SCREENS_WORD_COUNTS_H
#define TS_UI_SCREENS_WORD_COUNTS_H

#include "ui/view.h"

struct word_counts {
    const uint32_t *uses, *docs;
    size_t words; /* that occur */
};

/* Its result is a struct word_counts for session_corpus(). */
const struct answer *ask_word_counts(struct view *view);

enum word_order { BY_USES, BY_DOCS, BY_TOPIC, BY_SPELLING, ORDERS };

/*
 * Ranks the words that occur. The question's `basis` is those counts, its `choice` the order, and
 * its `dial` 1, or -1 to reverse it. BY_TOPIC also needs a snapshot, and a topic as the `item`.
 */
query_work sort_words;

#endif
