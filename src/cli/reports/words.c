#include "cli/reports/words.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

enum ts_status top_words_find(struct top_words *words, const struct ts_snapshot *snapshot,
                              size_t limit, double lambda, enum ts_pole pole,
                              struct ts_error *error)
{
    words->labels = &snapshot->corpus->labels;
    words->limit = TS_MIN(limit, snapshot->corpus->n_words);
    words->ranked = ts_alloc(snapshot->n_topics * words->limit, sizeof *words->ranked);
    words->counts = ts_alloc(snapshot->n_topics, sizeof *words->counts);
    if (!words->ranked || !words->counts)
        return ts_fail_memory(error);
    ts_top_words_all(snapshot, lambda, pole, words->ranked, words->limit, words->counts);
    return TS_OK;
}

void top_words_clear(struct top_words *words)
{
    free(words->ranked);
    free(words->counts);
    *words = (struct top_words){0};
}

void top_words_add_cell(const struct top_words *words, size_t topic, struct table *table)
{
    const struct ts_ranked *ranked = words->ranked + topic * words->limit;
    const char *separator = " ";
    for (size_t i = 0; i < words->counts[topic]; i++)
        if (strchr(ts_strings_at(words->labels, ranked[i].index), ' '))
            separator = ", ";
    struct ts_buffer cell = {0};
    for (size_t i = 0; i < words->counts[topic]; i++)
        ts_buffer_printf(&cell, "%s%s", i ? separator : "",
                         ts_strings_at(words->labels, ranked[i].index));
    table->failed |= cell.failed;
    table_text(table, ts_buffer_text(&cell));
    ts_buffer_clear(&cell);
}
