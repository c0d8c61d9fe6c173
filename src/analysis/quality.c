/* Coherence, exclusivity and diversity. */
#include "topicscope/quality.h"

#include <string.h>

#include "analysis/leaders.h"
#include "analysis/mean.h"
#include "analysis/rows.h"
#include "base/memory.h"

enum {
    CELL_BITS = 64,
    BLOCK_CELLS = 32,
    BLOCK_DOCS = BLOCK_CELLS * CELL_BITS,
};

/* Keeps logarithms finite; gensim's value. */
static const double EPSILON = 1e-12;

/* docs[i][j], for j <= i, counts the documents that hold a topic's i-th and j-th words. */
struct pair_counts {
    uint32_t docs[TS_COHERENCE_WORDS][TS_COHERENCE_WORDS];
};

struct scoring {
    const struct ts_snapshot *snapshot;
    struct ts_task *task;
    struct ts_ranked *top; /* TS_DIVERSITY_WORDS for each topic */
    size_t *top_counts;

    uint32_t *word_slots; /* 0, or from 1 for the words whose pairs are counted */
    size_t n_slots;
    uint64_t *presence;        /* for each worker and slot, a bit for each document of a block */
    struct pair_counts *pairs; /* for each worker and topic */
};

static const struct ts_ranked *top_of(const struct scoring *scoring, size_t topic)
{
    return scoring->top + topic * TS_DIVERSITY_WORDS;
}

static size_t scored_words(const struct scoring *scoring, size_t topic)
{
    return TS_MIN(scoring->top_counts[topic], TS_COHERENCE_WORDS);
}

/* Gives a slot to each distinct word among the first `depth` of every topic. */
static void assign_slots(struct scoring *scoring, size_t depth)
{
    const struct ts_snapshot *snapshot = scoring->snapshot;
    memset(scoring->word_slots, 0, snapshot->corpus->n_words * sizeof *scoring->word_slots);
    scoring->n_slots = 1;
    for (size_t topic = 0; topic < snapshot->n_topics; topic++)
        for (size_t rank = 0; rank < TS_MIN(scoring->top_counts[topic], depth); rank++) {
            uint32_t *slot = &scoring->word_slots[top_of(scoring, topic)[rank].index];
            if (*slot == 0)
                *slot = scoring->n_slots++;
        }
}

static double diversity(struct scoring *scoring)
{
    assign_slots(scoring, TS_DIVERSITY_WORDS);
    size_t listed = 0;
    for (size_t topic = 0; topic < scoring->snapshot->n_topics; topic++)
        listed += scoring->top_counts[topic];
    return listed > 0 ? (double)(scoring->n_slots - 1) / (double)listed : NAN;
}

static void mark_presence(const struct scoring *scoring, size_t first_doc, uint64_t *presence)
{
    const struct ts_corpus *corpus = scoring->snapshot->corpus;
    const uint32_t *slots = scoring->word_slots;
    memset(presence, 0, scoring->n_slots * BLOCK_CELLS * sizeof *presence);
    for (size_t i = 0; i < TS_MIN(BLOCK_DOCS, corpus->n_docs - first_doc); i++) {
        uint64_t *cells = presence + i / CELL_BITS, bit = (uint64_t)1 << i % CELL_BITS;
        size_t end = corpus->doc_starts[first_doc + i + 1];
        for (size_t token = corpus->doc_starts[first_doc + i]; token < end; token++)
            cells[slots[corpus->token_words[token]] * BLOCK_CELLS] |= bit;
    }
}

static void count_block(void *context, size_t block, unsigned worker)
{
    const struct scoring *scoring = context;
    if (!ts_task_advance(scoring->task, 1))
        return;
    const struct ts_row_ops *rows = TS_PICK_KERNEL(ts_row_ops);
    uint64_t *presence = scoring->presence + worker * scoring->n_slots * BLOCK_CELLS;
    mark_presence(scoring, block * BLOCK_DOCS, presence);

    size_t n_topics = scoring->snapshot->n_topics;
    for (size_t topic = 0; topic < n_topics; topic++) {
        struct pair_counts *pairs = &scoring->pairs[worker * n_topics + topic];
        const uint64_t *bits[TS_COHERENCE_WORDS];
        for (size_t i = 0; i < scored_words(scoring, topic); i++) {
            bits[i] = presence + scoring->word_slots[top_of(scoring, topic)[i].index] * BLOCK_CELLS;
            for (size_t j = 0; j <= i; j++)
                pairs->docs[i][j] += rows->common_bits(bits[i], bits[j], BLOCK_CELLS);
        }
    }
}

static enum ts_status count_pairs(struct scoring *scoring, struct ts_arena *arena)
{
    struct ts_task *task = scoring->task;
    assign_slots(scoring, TS_COHERENCE_WORDS);
    scoring->presence =
        ts_arena_alloc(arena, task->threads * scoring->n_slots * BLOCK_CELLS, sizeof(uint64_t));
    scoring->pairs = ts_arena_alloc(arena, task->threads * scoring->snapshot->n_topics,
                                    sizeof(struct pair_counts));
    if (arena->failed)
        return ts_fail_memory(&task->error);
    size_t blocks = ts_divide_up(scoring->snapshot->corpus->n_docs, BLOCK_DOCS);
    ts_task_begin(task, "scoring topics", blocks);
    ts_task_for(task, blocks, count_block, scoring);
    return ts_task_check(task);
}

static double docs_with_both(const struct scoring *scoring, size_t topic, size_t i, size_t j)
{
    double docs = 0;
    for (unsigned worker = 0; worker < scoring->task->threads; worker++)
        docs += scoring->pairs[worker * scoring->snapshot->n_topics + topic].docs[i][j];
    return docs;
}

/* The word's weight in the topic over its weight in all; for LSA, of squared loadings. */
static double word_exclusivity(const struct ts_snapshot *snapshot, struct ts_ranked word)
{
    const float *row = snapshot->word_topic + word.index * snapshot->n_topics;
    bool squared = !snapshot->params.algo->probabilistic;
    double total = 0;
    for (size_t topic = 0; topic < snapshot->n_topics; topic++)
        total += squared ? (double)row[topic] * row[topic] : row[topic];
    return (squared ? word.value * word.value : word.value) / total;
}

static struct ts_topic_quality score_topic(const struct scoring *scoring, size_t topic, double docs)
{
    struct ts_mean npmi = {0}, umass = {0}, exclusivity = {0};
    for (size_t i = 0; i < scored_words(scoring, topic); i++) {
        ts_mean_add(&exclusivity, word_exclusivity(scoring->snapshot, top_of(scoring, topic)[i]));
        for (size_t j = 0; docs > 0 && j < i; j++) {
            double p_i = docs_with_both(scoring, topic, i, i) / docs;
            double p_j = docs_with_both(scoring, topic, j, j) / docs;
            double p_ij = docs_with_both(scoring, topic, i, j) / docs + EPSILON;
            if (p_i == 0 || p_j == 0)
                continue;
            ts_mean_add(&npmi, log(p_ij / (p_i * p_j)) / -log(p_ij));
            ts_mean_add(&umass, log(p_ij / p_j));
        }
    }
    return (struct ts_topic_quality){ts_mean_value(npmi), ts_mean_value(umass),
                                     ts_mean_value(exclusivity)};
}

static struct ts_topic_quality score_topics(const struct scoring *scoring,
                                            struct ts_topic_quality *topics)
{
    const struct ts_corpus *corpus = scoring->snapshot->corpus;
    size_t docs = 0;
    for (size_t doc = 0; doc < corpus->n_docs; doc++)
        docs += ts_document_counts(corpus, NULL, doc);

    struct ts_mean npmi = {0}, umass = {0}, exclusivity = {0};
    for (size_t topic = 0; topic < scoring->snapshot->n_topics; topic++) {
        struct ts_topic_quality scores = score_topic(scoring, topic, (double)docs);
        ts_mean_add(&npmi, scores.coherence);
        ts_mean_add(&umass, scores.umass);
        ts_mean_add(&exclusivity, scores.exclusivity);
        if (topics)
            topics[topic] = scores;
    }
    return (struct ts_topic_quality){ts_mean_value(npmi), ts_mean_value(umass),
                                     ts_mean_value(exclusivity)};
}

enum ts_status ts_quality_measure(const struct ts_snapshot *snapshot, struct ts_quality *quality,
                                  struct ts_topic_quality *topics, struct ts_task *task)
{
    struct ts_arena arena = {0};
    struct scoring scoring = {.snapshot = snapshot, .task = task};
    size_t n_topics = snapshot->n_topics;
    scoring.top = ts_arena_alloc(&arena, n_topics * TS_DIVERSITY_WORDS, sizeof *scoring.top);
    scoring.top_counts = ts_arena_alloc(&arena, n_topics, sizeof *scoring.top_counts);
    scoring.word_slots = ts_arena_alloc(&arena, snapshot->corpus->n_words, sizeof(uint32_t));
    enum ts_status status = arena.failed ? ts_fail_memory(&task->error) : TS_OK;
    if (status == TS_OK) {
        ts_top_words_all(snapshot, TS_BY_WEIGHT, TS_POSITIVE, scoring.top, TS_DIVERSITY_WORDS,
                         scoring.top_counts);
        quality->diversity = diversity(&scoring);
        status = count_pairs(&scoring, &arena);
    }
    if (status == TS_OK)
        quality->mean = score_topics(&scoring, topics);
    ts_arena_clear(&arena);
    return status;
}
