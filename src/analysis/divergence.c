/*
 * JS(i, j) = (M_ii + M_jj) / 2 - M_ij, where M_ij = sum_w m log m and m = (phi_iw + phi_jw) / 2.
 *
 * Nearly all of a topic's words share its lowest probability, its floor. So M_ij is V times the
 * term of the two floors, plus an excess from the few words above either. Each topic adds up the
 * excess of its own such words, taking half where the other topic will count the word too.
 */
#include "analysis/divergence.h"

#include <math.h>
#include <string.h>

#include "analysis/distance.h"
#include "base/lanes.h"
#include "base/memory.h"

enum { TILE_TOPICS = 8 };

/* The probability, over all words, that may be mistaken for the floor. */
static const double NEGLIGIBLE_MASS = 1e-7;

struct mixing {
    struct ts_topic_table topics;
    struct ts_task *task;
    size_t stride;
    float *floors, *bars; /* for each topic; a word is above the floor when it exceeds the bar */
    float *rows;          /* for each worker, a padded row */
    float *bases;         /* for each pair, the term of the floors */
    double *excess;       /* for each ordered pair */
};

static void find_floors(struct mixing *mixing)
{
    size_t n_words = mixing->topics.words->count, n_topics = mixing->topics.n_topics;
    const float *row = mixing->topics.word_topic;
    float *floors = mixing->floors;
    for (size_t word = 0; word < n_words; word++, row += n_topics)
        for (size_t topic = 0; topic < n_topics; topic++)
            floors[topic] = word > 0 && floors[topic] < row[topic] ? floors[topic] : row[topic];
    for (size_t topic = 0; topic < n_topics; topic++) {
        mixing->bars[topic] = (float)(floors[topic] + NEGLIGIBLE_MASS / (double)n_words);
        TS_PICK_KERNEL(ts_divergence_ops)
            ->terms(floors[topic], floors, mixing->bases + topic * mixing->stride, mixing->stride);
    }
}

static void mix_tile(void *context, size_t tile, unsigned worker)
{
    const struct mixing *mixing = context;
    const struct ts_divergence_ops *ops = TS_PICK_KERNEL(ts_divergence_ops);
    size_t n_topics = mixing->topics.n_topics, stride = mixing->stride;
    size_t first = tile * TILE_TOPICS, end = TS_MIN(first + TILE_TOPICS, n_topics);
    float *padded = mixing->rows + worker * stride;
    for (size_t word = 0; word < mixing->topics.words->count && !mixing->task->cancelled; word++) {
        const float *row = mixing->topics.word_topic + word * n_topics;
        bool copied = false;
        for (size_t topic = first; topic < end; topic++) {
            if (row[topic] <= mixing->bars[topic])
                continue;
            if (!copied)
                memcpy(padded, row, n_topics * sizeof *row);
            copied = true;
            ops->add_excess(row[topic], padded, mixing->bars, mixing->bases + topic * stride,
                            mixing->excess + topic * stride, stride);
        }
    }
    ts_task_advance(mixing->task, end - first);
}

static double mixed_sum(const struct mixing *mixing, size_t i, size_t j)
{
    size_t stride = mixing->stride;
    return (double)mixing->topics.words->count * mixing->bases[i * stride + j] +
           (mixing->excess[i * stride + j] + mixing->excess[j * stride + i]);
}

enum ts_status ts_topic_divergences(struct ts_topic_table topics, double *divergences,
                                    struct ts_task *task)
{
    struct ts_arena arena = {0};
    size_t n_topics = topics.n_topics, stride = ts_padded(n_topics);
    struct mixing mixing = {.topics = topics, .task = task, .stride = stride};
    mixing.floors = ts_arena_alloc(&arena, stride, sizeof(float));
    mixing.bars = ts_arena_alloc(&arena, stride, sizeof(float));
    mixing.rows = ts_arena_alloc(&arena, task->threads * stride, sizeof(float));
    mixing.bases = ts_arena_alloc(&arena, n_topics * stride, sizeof(float));
    mixing.excess = ts_arena_alloc(&arena, n_topics * stride, sizeof(double));
    if (!arena.failed) {
        find_floors(&mixing);
        ts_task_begin(task, "comparing topics", n_topics);
        ts_task_for(task, ts_divide_up(n_topics, TILE_TOPICS), mix_tile, &mixing);
        for (size_t i = 0; i < n_topics; i++)
            for (size_t j = 0; j < n_topics; j++) {
                double apart = (mixed_sum(&mixing, i, i) + mixed_sum(&mixing, j, j)) / 2;
                divergences[i * n_topics + j] = fmax(apart - mixed_sum(&mixing, i, j), 0);
            }
    }
    enum ts_status status = arena.failed ? ts_fail_memory(&task->error) : ts_task_check(task);
    ts_arena_clear(&arena);
    return status;
}
