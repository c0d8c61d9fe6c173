/* The leading words of every topic, and their place in a table. */
#ifndef TS_CLI_REPORTS_WORDS_H
#define TS_CLI_REPORTS_WORDS_H

#include "cli/table.h"
#include "topicscope/ranking.h"

struct top_words {
    const struct ts_strings *labels;
    struct ts_ranked *ranked; /* topic k has counts[k] entries from k * limit */
    size_t *counts, limit;
};

/* Whatever the result, the caller clears `words`. */
enum ts_status top_words_find(struct top_words *words, const struct ts_snapshot *snapshot,
                              size_t limit, double lambda, enum ts_pole pole,
                              struct ts_error *error);
void top_words_clear(struct top_words *words);

/* Adds one cell with the topic's words. */
void top_words_add_cell(const struct top_words *words, size_t topic, struct table *table);

#endif
