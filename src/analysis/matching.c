#include "topicscope/matching.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/assignment.h"
#include "analysis/distance.h"
#include "base/memory.h"
#include "topicscope/ranking.h"

enum { MOST_COMPARED_WORDS = 256 };

static const struct {
    double least_cosine;
    const char *name;
} verdicts[] = {
    {0.9, "same"}, {TS_CLOSE_COSINE, "close"}, {TS_PARTIAL_COSINE, "partial"}, {0, "no match"}};

struct ts_topic_table ts_topics_of(const struct ts_snapshot *snapshot)
{
    return (struct ts_topic_table){&snapshot->corpus->keys.list, snapshot->word_topic,
                                   snapshot->n_topics};
}

static int compare_pairs(const void *first, const void *second)
{
    const struct ts_pair *one = first, *other = second;
    double cosine = fmax(one->cosine, -1), other_cosine = fmax(other->cosine, -1);
    if (cosine != other_cosine)
        return cosine > other_cosine ? -1 : 1;
    if (one->first != other->first)
        return one->first < other->first ? -1 : 1;
    return (one->second > other->second) - (one->second < other->second);
}

/* `cosines` has a row for each topic of the model with fewer, which is the second if `swapped`. */
static void list_pairs(struct ts_pairing *pairing, const double *cosines, size_t n_rows,
                       const uint32_t *column_rows, bool swapped)
{
    for (size_t column = 0; column < pairing->count; column++) {
        uint32_t row = column_rows[column];
        double cosine = row == TS_NONE ? NAN : cosines[row * pairing->count + column];
        pairing->pairs[column] = (struct ts_pair){
            .first = swapped ? column : row,
            .second = swapped ? row : column,
            .cosine = fabs(cosine),
            .opposed = cosine < 0,
        };
        if (row != TS_NONE)
            pairing->mean_cosine += fabs(cosine) / (double)n_rows;
    }
    qsort(pairing->pairs, pairing->count, sizeof *pairing->pairs, compare_pairs);
}

static enum ts_status fill_pairing(struct ts_pairing *pairing, struct ts_topic_table first,
                                   struct ts_topic_table second, struct ts_task *task)
{
    bool swapped = first.n_topics > second.n_topics;
    struct ts_topic_table fewer = swapped ? second : first, more = swapped ? first : second;
    size_t cells = fewer.n_topics * more.n_topics;
    enum ts_status status = ts_memory_check((double)cells * (sizeof(double) + sizeof(float)),
                                            "pairing the topics", "use fewer", &task->error);
    if (status != TS_OK)
        return status;
    pairing->count = more.n_topics;
    pairing->pairs = ts_alloc(pairing->count, sizeof *pairing->pairs);
    double *cosines = ts_alloc(cells, sizeof *cosines);
    uint32_t *column_rows = ts_alloc(more.n_topics, sizeof *column_rows);
    if (!pairing->pairs || !cosines || !column_rows)
        status = ts_fail_memory(&task->error);
    if (status == TS_OK)
        status =
            ts_topic_cosines(fewer, more, TS_KEEP_SIGNS, cosines, &pairing->shared_words, task);
    if (status == TS_OK)
        status = ts_assign(cosines, fewer.n_topics, more.n_topics, column_rows, task);
    if (status == TS_OK)
        list_pairs(pairing, cosines, fewer.n_topics, column_rows, swapped);
    free(cosines);
    free(column_rows);
    return status;
}

enum ts_status ts_pairing_create(struct ts_pairing **pairing, struct ts_topic_table first,
                                 struct ts_topic_table second, struct ts_task *task)
{
    struct ts_pairing *created = ts_alloc(1, sizeof *created);
    enum ts_status status =
        created ? fill_pairing(created, first, second, task) : ts_fail_memory(&task->error);
    *pairing = status == TS_OK ? created : NULL;
    if (status != TS_OK)
        ts_pairing_destroy(created);
    return status;
}

enum ts_status ts_pairing_with_truth(struct ts_pairing **pairing, const struct ts_snapshot *model,
                                     const struct ts_truth *truth, struct ts_task *task)
{
    float *aligned = ts_truth_align(truth, model->corpus);
    if (!aligned)
        return ts_fail_memory(&task->error);
    struct ts_topic_table estimated = ts_topics_of(model);
    struct ts_topic_table drawn = {estimated.words, aligned, truth->n_topics};
    enum ts_status status = ts_pairing_create(pairing, estimated, drawn, task);
    free(aligned);
    return status;
}

void ts_pairing_destroy(struct ts_pairing *pairing)
{
    if (pairing)
        free(pairing->pairs);
    free(pairing);
}

const char *ts_pair_verdict(const struct ts_pair *pair)
{
    for (size_t i = 0; i < TS_COUNT(verdicts); i++)
        if (pair->cosine >= verdicts[i].least_cosine)
            return verdicts[i].name;
    return "left over";
}

/* One topic of a pair. A leftover's missing partner has no words. */
struct partner {
    const struct ts_snapshot *snapshot;
    uint32_t topic;
    struct ts_ranked top[MOST_COMPARED_WORDS];
    size_t count;
};

static uint32_t translate(const struct partner *from, uint32_t word, const struct partner *to)
{
    const struct ts_strings *keys = &from->snapshot->corpus->keys.list;
    return ts_string_set_find(&to->snapshot->corpus->keys, ts_strings_at(keys, word),
                              ts_strings_length(keys, word));
}

static double weight_in(const struct partner *partner, uint32_t word)
{
    const struct ts_snapshot *snapshot = partner->snapshot;
    return word == TS_NONE || partner->topic == TS_NONE
               ? 0
               : snapshot->word_topic[word * snapshot->n_topics + partner->topic];
}

static bool is_among_top(const struct partner *partner, size_t depth, uint32_t word)
{
    for (size_t rank = 0; rank < TS_MIN(depth, partner->count); rank++)
        if (partner->top[rank].index == word)
            return true;
    return false;
}

/* Words that the first topic favours come first, as they do in its own list. */
static int compare_words(const void *first, const void *second)
{
    const struct ts_word_weights *one = first, *other = second;
    if (one->first != other->first)
        return one->first > other->first ? -1 : 1;
    return (one->second < other->second) - (one->second > other->second);
}

size_t ts_pair_words(const struct ts_snapshot *first, const struct ts_snapshot *second,
                     const struct ts_pair *pair, struct ts_word_weights *words, size_t limit)
{
    struct partner sides[2] = {{.snapshot = first, .topic = pair->first},
                               {.snapshot = second, .topic = pair->second}};
    for (struct partner *side = sides; side < sides + TS_COUNT(sides); side++)
        if (side->topic != TS_NONE)
            side->count = ts_top_words(side->snapshot, side->topic, TS_BY_WEIGHT, TS_BOTH_POLES,
                                       side->top, TS_MIN(limit, MOST_COMPARED_WORDS));
    double signs[2] = {1, 1};
    if (pair->opposed)
        signs[second->params.algo->probabilistic ? 0 : 1] = -1;
    size_t count = 0;
    /* The sides take turns to give their next word. */
    for (size_t turn = 0; turn < TS_COUNT(sides) * MOST_COMPARED_WORDS && count < limit; turn++) {
        size_t rank = turn / 2, giver = turn % 2, other = 1 - giver;
        if (rank >= sides[giver].count)
            continue;
        uint32_t numbers[2];
        numbers[giver] = sides[giver].top[rank].index;
        numbers[other] = translate(&sides[giver], numbers[giver], &sides[other]);
        if (!is_among_top(&sides[other], rank + giver, numbers[other]))
            words[count++] = (struct ts_word_weights){
                .label = ts_strings_at(&sides[giver].snapshot->corpus->labels, numbers[giver]),
                .first = weight_in(&sides[0], numbers[0]) * signs[0],
                .second = weight_in(&sides[1], numbers[1]) * signs[1],
            };
    }
    if (count > 0)
        qsort(words, count, sizeof *words, compare_words);
    return count;
}
