/* One match of a concordance in its line of text. */
#ifndef TS_UI_SCREENS_BROWSE_CONTEXT_ROW_H
#define TS_UI_SCREENS_BROWSE_CONTEXT_ROW_H

#include "ui/screens/browse/concordance.h"

/* The text before a match, the match and the text after, with runs of white space as one space. */
enum { BEFORE, MATCH, AFTER, PARTS };

struct context {
    struct phrase parts[PARTS];
};

/* With up to so many characters on each side. */
void find_context(struct context *context, const struct concordance *found, size_t item,
                  size_t characters);

int context_label_width(const struct session *session, const struct concordance *found);
/* The topic, the text aligned on the match, and the document's id. */
void draw_context(const struct session *session, const struct concordance *found,
                  struct list_row row, int label_width);

#endif
