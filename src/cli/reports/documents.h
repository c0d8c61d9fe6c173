/* Documents and their mixtures, as `docs` and `infer` print them. */
#ifndef TS_CLI_REPORTS_DOCUMENTS_H
#define TS_CLI_REPORTS_DOCUMENTS_H

#include "topicscope/ranking.h"
#include "topicscope/recipe.h"

struct documents_report {
    const struct ts_snapshot *model;
    const struct ts_corpus *corpus;
    const float *mixtures;          /* a row for each document of `corpus` */
    const struct ts_ranked *listed; /* NULL for the first `count`, in input order */
    size_t count;
    const struct ts_output_options *options;
    bool is_new; /* read after training, so that some words may be unknown */
};

enum ts_status documents_report_print(const struct documents_report *report,
                                      struct ts_error *error);

#endif
