/* Cosines between two tables' topics: a matrix product over the words they share. */
#include <cblas.h>
#include <math.h>
#include <string.h>

#include "analysis/distance.h"
#include "base/blas.h"
#include "base/memory.h"

enum { CHUNK_WORDS = 1024, TILE_TOPICS = 128 };

/* Smaller weights change no cosine, and their products would be slow subnormal numbers. */
static const float NEGLIGIBLE_WEIGHT = 1e-15F;

struct side {
    struct ts_topic_table table;
    uint32_t *words; /* the shared ones, in the same order on both sides */
    float *chunk;    /* the rows of CHUNK_WORDS of them */
    double *squares; /* for each topic, over its whole vocabulary */
};

struct product {
    struct side first, second;
    size_t chunk_words;
    float *partial;
    double *sums;
};

static struct side side_of(struct ts_topic_table table, struct ts_arena *arena)
{
    return (struct side){
        .table = table,
        .words = ts_arena_alloc(arena, table.words->count, sizeof(uint32_t)),
        .chunk = ts_arena_alloc(arena, CHUNK_WORDS * table.n_topics, sizeof(float)),
        .squares = ts_arena_alloc(arena, table.n_topics, sizeof(double)),
    };
}

static bool find_shared_words(struct side *first, struct side *second, size_t *count)
{
    const struct ts_strings *wanted = first->table.words, *offered = second->table.words;
    struct ts_string_set index = {0};
    bool ok = true;
    for (size_t word = 0; ok && wanted != offered && word < offered->count; word++)
        ok = ts_string_set_add(&index, ts_strings_at(offered, word),
                               ts_strings_length(offered, word)) == word;
    *count = 0;
    for (size_t word = 0; ok && word < wanted->count; word++) {
        uint32_t partner = wanted == offered
                               ? word
                               : ts_string_set_find(&index, ts_strings_at(wanted, word),
                                                    ts_strings_length(wanted, word));
        if (partner != TS_NONE) {
            first->words[*count] = word;
            second->words[(*count)++] = partner;
        }
    }
    ts_string_set_clear(&index);
    return ok;
}

static void sum_squares(struct side *side)
{
    const float *weight = side->table.word_topic;
    for (size_t word = 0; word < side->table.words->count; word++)
        for (size_t topic = 0; topic < side->table.n_topics; topic++, weight++)
            side->squares[topic] += (double)*weight * *weight;
}

static void gather_chunk(struct side *side, size_t start, size_t count, enum ts_signs signs)
{
    size_t n_topics = side->table.n_topics;
    for (size_t i = 0; i < count; i++) {
        const float *row = side->table.word_topic + side->words[start + i] * n_topics;
        for (size_t topic = 0; topic < n_topics; topic++) {
            float size = fabsf(row[topic]), weight = signs == TS_DROP_SIGNS ? size : row[topic];
            side->chunk[i * n_topics + topic] = weight * (float)(size > NEGLIGIBLE_WEIGHT);
        }
    }
}

static void multiply_tile(void *context, size_t tile, unsigned worker)
{
    const struct product *product = context;
    (void)worker;
    size_t n_rows = product->first.table.n_topics, width = product->second.table.n_topics;
    size_t start = tile * TILE_TOPICS, height = TS_MIN(TILE_TOPICS, n_rows - start);
    cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, (int)height, (int)width,
                (int)product->chunk_words, 1, product->first.chunk + start, (int)n_rows,
                product->second.chunk, (int)width, 0, product->partial + start * width, (int)width);
    for (size_t cell = start * width; cell < (start + height) * width; cell++)
        product->sums[cell] += product->partial[cell];
}

static enum ts_status multiply(struct product *product, size_t shared_words, enum ts_signs signs,
                               struct ts_task *task)
{
    size_t n_rows = product->first.table.n_topics, width = product->second.table.n_topics;
    memset(product->sums, 0, n_rows * width * sizeof *product->sums);
    ts_task_begin(task, "comparing topics", shared_words);
    for (size_t start = 0; start < shared_words && !task->cancelled; start += CHUNK_WORDS) {
        product->chunk_words = TS_MIN(CHUNK_WORDS, shared_words - start);
        gather_chunk(&product->first, start, product->chunk_words, signs);
        gather_chunk(&product->second, start, product->chunk_words, signs);
        ts_blas_for(task, ts_divide_up(n_rows, TILE_TOPICS), multiply_tile, product);
        ts_task_advance(task, product->chunk_words);
    }
    sum_squares(&product->first);
    sum_squares(&product->second);
    for (size_t row = 0; row < n_rows; row++)
        for (size_t column = 0; column < width; column++) {
            double lengths = sqrt(product->first.squares[row] * product->second.squares[column]);
            double *cosine = &product->sums[row * width + column];
            *cosine = lengths > 0 ? fmax(-1, fmin(*cosine / lengths, 1)) : 0;
        }
    return ts_task_check(task);
}

enum ts_status ts_topic_cosines(struct ts_topic_table first, struct ts_topic_table second,
                                enum ts_signs signs, double *cosines, size_t *shared_words,
                                struct ts_task *task)
{
    struct ts_arena arena = {0};
    struct product product = {.sums = cosines};
    product.first = side_of(first, &arena);
    product.second = side_of(second, &arena);
    product.partial = ts_arena_alloc(&arena, first.n_topics * second.n_topics, sizeof(float));
    enum ts_status status =
        !arena.failed && find_shared_words(&product.first, &product.second, shared_words)
            ? ts_blas_prepare(&task->error)
            : ts_fail_memory(&task->error);
    if (status == TS_OK)
        status = multiply(&product, *shared_words, signs, task);
    ts_arena_clear(&arena);
    return status;
}
