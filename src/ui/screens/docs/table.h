/* The Docs screen's table. It sets the document that the other panes show. */
#ifndef TS_UI_SCREENS_DOCS_TABLE_H
#define TS_UI_SCREENS_DOCS_TABLE_H

#include "ui/screens/browse/panes.h"

extern const struct pane document_table_pane;

#endif
