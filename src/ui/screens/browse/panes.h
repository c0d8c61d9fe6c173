/* Panes about one word, document, typed text or pattern, which several screens share. */
#ifndef TS_UI_SCREENS_BROWSE_PANES_H
#define TS_UI_SCREENS_BROWSE_PANES_H

#include "ui/view.h"

/* What the panes show. A screen that uses them starts its state with this, and fills it in. */
struct showing {
    const struct ts_snapshot *snapshot;
    uint32_t word, doc;  /* TS_NONE for none */
    const char *text;    /* in place of `doc`, or NULL */
    const char *pattern; /* in place of `word`, or NULL */

    const struct answer *concordance; /* retained while the contexts pane lists it */
};

static inline struct showing *showing(const struct view *view)
{
    return view->state;
}

/* For the screen's `update` and `close`, and a pane's `word`. */
void update_showing(struct view *view);
void close_showing(struct view *view);
uint32_t shown_word(struct view *view);

/* For the `present` of panes that give way to those of a pattern. */
bool has_no_pattern(struct view *view);

/* Of the document or the text. */
extern const struct pane mixture_pane, similar_pane;
/* Of the word or the pattern. */
extern const struct pane contexts_pane;
/* Of the pattern. */
extern const struct pane senses_pane;

/* The selected place, if the view's focus is on contexts_pane; else NULL. */
const struct ts_match *selected_context(struct view *view);

/* weights.c: a list of topics by their weight in something. Enter opens the topic. */

/* The cursor goes back to the top when `subject` changes. */
void draw_weights(struct panel *panel, const float *weights, bool is_signed, uint64_t subject);
void tabulate_weights(struct view *view, struct sheet *sheet, const float *weights);
/* The topic that the user has moved to, if the focus is on such a list; else TS_NONE. */
uint32_t chosen_weight(struct view *view);
extern const struct binding weights_bindings[];

/* cosines.c: for a list ordered by an answer that ranks by cosine. */

/* Cuts the figure off the end of the row. */
void draw_cosine(struct list_row *row, const struct answer *answer);
void tabulate_cosines(const struct list *list, struct sheet *sheet, const struct answer *answer,
                      const char *heading, const struct ts_strings *labels);

#endif
