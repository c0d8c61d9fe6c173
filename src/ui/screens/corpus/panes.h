/* The panes of the Corpus screen. */
#ifndef TS_UI_SCREENS_CORPUS_PANES_H
#define TS_UI_SCREENS_CORPUS_PANES_H

#include "ui/view.h"

extern const struct pane report_pane, lengths_pane, counts_pane, stopwords_pane, preview_pane;

struct corpus_state {
    size_t report_top, report_rows, report_page;
    size_t bin;
    size_t doc, token, top_line, preview_width, preview_lines;
};

/* For the screen's bindings: the preview's next or previous document that the filter keeps. */
void change_preview(struct view *view, enum action action);

#endif
