/* What the parts of the Docs screen share. */
#ifndef TS_UI_SCREENS_DOCS_DOCS_H
#define TS_UI_SCREENS_DOCS_DOCS_H

#include "ui/screens/browse/panes.h"

struct docs_state {
    struct showing showing;
    bool reversed; /* the table's order */
};

extern const struct pane document_table_pane;

#endif
