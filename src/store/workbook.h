/* What the loaders and writers need of a workbook, beyond store.h. */
#ifndef TS_STORE_WORKBOOK_H
#define TS_STORE_WORKBOOK_H

#include "topicscope/store.h"

/* A workbook without a snapshot. */
enum ts_status ts_workbook_of_corpus(struct ts_workbook **workbook, const struct ts_recipe *recipe,
                                     const struct ts_corpus *corpus, struct ts_error *error);
/* Copies `digest` into a workbook that has a snapshot; false when memory runs out. */
bool ts_workbook_set_digest(struct ts_workbook *workbook, const struct ts_digest *digest);
enum ts_status ts_workbook_require_model(const struct ts_workbook *workbook,
                                         struct ts_error *error);

#endif
