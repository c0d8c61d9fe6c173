#include "topicscope/sweep.h"

#include <stdlib.h>

#include "analysis/mean.h"
#include "base/buffer.h"
#include "base/memory.h"
#include "topicscope/matching.h"
#include "topicscope/ranking.h"

/* The recipe's runs of one algorithm, by rising number of topics; NULL when memory runs out. */
static struct ts_sweep *plan_sweep(const struct ts_recipe *recipe, size_t algo)
{
    size_t seeds = recipe->seeds.count, count = recipe->topics.count * seeds;
    struct ts_sweep *sweep = ts_alloc(1, sizeof *sweep + count * sizeof *sweep->rows);
    if (!sweep)
        return NULL;
    sweep->count = count;
    sweep->seeds = seeds;
    for (size_t run = 0; run < count; run++) {
        struct ts_params params = ts_recipe_run_params(recipe, algo * count + run);
        size_t group = 0;
        for (size_t other = 0; other < recipe->topics.count; other++)
            group += recipe->topics.values[other] < params.topics;
        sweep->rows[group * seeds + run % seeds].params = params;
    }
    return sweep;
}

enum ts_status ts_sweeps_plan(struct ts_sweeps *sweeps, const struct ts_recipe *recipe,
                              struct ts_error *error)
{
    *sweeps = (struct ts_sweeps){.rows = recipe->topics.count * recipe->seeds.count};
    for (; sweeps->count < recipe->algos.count; sweeps->count++)
        if (!(sweeps->items[sweeps->count] = plan_sweep(recipe, sweeps->count))) {
            ts_sweeps_clear(sweeps);
            return ts_fail_memory(error);
        }
    return TS_OK;
}

void ts_sweeps_clear(struct ts_sweeps *sweeps)
{
    while (sweeps->count > 0) {
        struct ts_sweep *sweep = sweeps->items[--sweeps->count];
        for (struct ts_sweep_row *row = sweep->rows; row < sweep->rows + sweep->count; row++) {
            ts_strings_clear(&row->topic_words);
            free(row->topic_stability);
            ts_snapshot_release(row->pending);
        }
        free(sweep);
    }
}

static bool list_top_words(struct ts_strings *lists, const struct ts_snapshot *snapshot)
{
    struct ts_ranked *top = ts_alloc(snapshot->n_topics, TS_COHERENCE_WORDS * sizeof *top);
    size_t *counts = ts_alloc(snapshot->n_topics, sizeof *counts);
    bool ok = top && counts;
    if (ok)
        ts_top_words_all(snapshot, TS_BY_WEIGHT, TS_POSITIVE, top, TS_COHERENCE_WORDS, counts);
    ts_strings_clear(lists);
    for (size_t topic = 0; ok && topic < snapshot->n_topics; topic++) {
        const struct ts_ranked *words = top + topic * TS_COHERENCE_WORDS;
        struct ts_buffer list = {0};
        for (size_t rank = 0; rank < counts[topic]; rank++)
            ts_buffer_printf(&list, "%s%s", rank > 0 ? " " : "",
                             ts_corpus_label(snapshot->corpus, words[rank].index));
        ok = !list.failed && ts_strings_add(lists, ts_buffer_text(&list), list.size);
        ts_buffer_clear(&list);
    }
    free(top);
    free(counts);
    return ok;
}

static enum ts_status measure_row(struct ts_sweep_row *row, const struct ts_snapshot *snapshot,
                                  struct ts_task *task)
{
    enum ts_status status = ts_quality_measure(snapshot, &row->quality, NULL, task);
    if (status != TS_OK)
        return status;
    if (!list_top_words(&row->topic_words, snapshot) ||
        !(row->topic_stability = ts_alloc(snapshot->n_topics, sizeof *row->topic_stability)))
        return ts_fail_memory(&task->error);
    row->n_topics = snapshot->n_topics;
    row->scores = snapshot->scores;
    row->pending = ts_snapshot_retain(snapshot);
    row->state = TS_SWEEP_MEASURED;
    return TS_OK;
}

/* Adds each pair's cosine to both of its topics. A leftover adds nothing. */
static enum ts_status add_cosines(struct ts_sweep_row *first, struct ts_sweep_row *second,
                                  struct ts_task *task)
{
    struct ts_pairing *pairing;
    enum ts_status status = ts_pairing_create(&pairing, ts_topics_of(first->pending),
                                              ts_topics_of(second->pending), task);
    for (size_t i = 0; status == TS_OK && i < TS_MIN(first->n_topics, second->n_topics); i++) {
        first->topic_stability[pairing->pairs[i].first] += pairing->pairs[i].cosine;
        second->topic_stability[pairing->pairs[i].second] += pairing->pairs[i].cosine;
    }
    ts_pairing_destroy(pairing);
    return status;
}

static void finish_row(struct ts_sweep_row *row, size_t others)
{
    struct ts_mean mean = {0};
    for (size_t topic = 0; topic < row->n_topics; topic++) {
        row->topic_stability[topic] =
            ts_mean_value((struct ts_mean){row->topic_stability[topic], others});
        ts_mean_add(&mean, row->topic_stability[topic]);
    }
    row->stability = ts_mean_value(mean);
    ts_snapshot_release(row->pending);
    row->pending = NULL;
    row->state = TS_SWEEP_COMPARED;
}

/* Once every seed is in, pairs the runs in a fixed order, whatever order they ended in. */
static enum ts_status compare_seeds(struct ts_sweep_row *rows, size_t seeds, struct ts_task *task)
{
    size_t measured = 0;
    for (size_t i = 0; i < seeds; i++) {
        if (rows[i].state == TS_SWEEP_WAITING)
            return TS_OK;
        measured += rows[i].state == TS_SWEEP_MEASURED;
    }
    enum ts_status status = TS_OK;
    for (size_t i = 0; i < seeds; i++)
        for (size_t j = i + 1; status == TS_OK && j < seeds; j++)
            if (rows[i].pending && rows[j].pending)
                status = add_cosines(&rows[i], &rows[j], task);
    for (size_t i = 0; status == TS_OK && i < seeds; i++)
        if (rows[i].pending)
            finish_row(&rows[i], measured - 1);
    return status;
}

enum ts_status ts_sweep_record(struct ts_sweep *sweep, size_t row,
                               const struct ts_snapshot *snapshot, struct ts_task *task)
{
    if (row >= sweep->count || sweep->rows[row].state != TS_SWEEP_WAITING)
        return ts_fail(&task->error, TS_MISUSE, "run %zu of the sweep is not waiting", row + 1);
    enum ts_status status = TS_OK;
    if (snapshot)
        status = measure_row(&sweep->rows[row], snapshot, task);
    else
        sweep->rows[row].state = TS_SWEEP_SKIPPED;
    if (status != TS_OK)
        return status;
    return compare_seeds(sweep->rows + row - row % sweep->seeds, sweep->seeds, task);
}

struct ts_sweep_point ts_sweep_point(const struct ts_sweep *sweep, size_t group)
{
    const struct ts_sweep_row *rows = sweep->rows + group * sweep->seeds;
    struct ts_mean perplexity = {0}, coherence = {0}, diversity = {0}, stability = {0};
    size_t runs = 0;
    for (const struct ts_sweep_row *row = rows; row < rows + sweep->seeds; row++) {
        enum ts_sweep_state state = row->state;
        if (state < TS_SWEEP_MEASURED)
            continue;
        runs++;
        ts_mean_add(&perplexity, row->scores.heldout_perplexity);
        ts_mean_add(&coherence, row->quality.mean.coherence);
        ts_mean_add(&diversity, row->quality.diversity);
        if (state == TS_SWEEP_COMPARED)
            ts_mean_add(&stability, row->stability);
    }
    return (struct ts_sweep_point){
        .topics = rows->params.topics,
        .runs = runs,
        .heldout_perplexity = ts_mean_value(perplexity),
        .coherence = ts_mean_value(coherence),
        .diversity = ts_mean_value(diversity),
        .stability = ts_mean_value(stability),
    };
}
