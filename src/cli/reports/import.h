/* How the documents were read, which a command says before its own results. */
#ifndef TS_CLI_REPORTS_IMPORT_H
#define TS_CLI_REPORTS_IMPORT_H

#include "topicscope/recipe.h"

/* With the results; or, beside --json, on standard error for a terminal or for a loss. */
void import_notes_print(const struct ts_corpus *corpus, const struct ts_output_options *options);

#endif
