/* Where a document or a typed text lies among the topics. */
#ifndef TS_UI_SCREENS_BROWSE_MIXTURE_H
#define TS_UI_SCREENS_BROWSE_MIXTURE_H

#include "ui/view.h"

struct placed_text {
    struct ts_corpus *corpus; /* of the one text, with the model's word numbers */
    struct ts_span *spans;
    size_t span_count;
    float mixture[];
};

/* The view's typed text (see struct showing); NULL until it is known. */
const struct placed_text *placed_text(struct view *view);

#endif
