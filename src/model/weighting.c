#include "model/weighting.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* Nearly all counts are small, and a table spares them the logarithm. */
enum { TABLED_COUNTS = 256 };
enum { PARTS = 64 };

struct count_function {
    double (*compute)(double count);
    double table[TABLED_COUNTS];
};

static void tabulate(struct count_function *function, double (*compute)(double))
{
    function->compute = compute;
    function->table[0] = 0;
    for (int count = 1; count < TABLED_COUNTS; count++)
        function->table[count] = compute(count);
}

static inline double evaluate(const struct count_function *function, float count)
{
    return count < TABLED_COUNTS ? function->table[(int)count] : function->compute(count);
}

/* Of one word: its tokens n(w), and the sum of the scheme's `term` over its counts. */
struct word_sums {
    double tokens, terms;
};

static double itself(double count)
{
    return count;
}

static double one(double count)
{
    (void)count;
    return 1;
}

static double count_log_count(double count)
{
    return count * log(count);
}

/* 1 + log((1 + D) / (1 + df)) */
static double inverse_document_frequency(struct word_sums word, double docs)
{
    return 1 + log((1 + docs) / (1 + word.terms));
}

/* 1 + sum_d p log p / log(1 + D), where sum_d p log p = sum_d n log n / n(w) - log n(w) */
static double entropy_weight(struct word_sums word, double docs)
{
    if (word.tokens == 0)
        return 1;
    return 1 + (word.terms / word.tokens - log(word.tokens)) / log1p(docs);
}

/* A cell is local(count) * global(word). With no `global`, the counts stay as they are. */
static const struct scheme {
    double (*local)(double count);
    double (*term)(double count);
    double (*global)(struct word_sums word, double docs);
    bool unit_length;
} schemes[] = {
    [TS_WEIGHT_LOGENTROPY] = {log1p, count_log_count, entropy_weight, true},
    [TS_WEIGHT_TFIDF] = {itself, one, inverse_document_frequency, true},
    [TS_WEIGHT_COUNT] = {itself, NULL, NULL, false},
};

enum ts_status ts_weighting_learn(enum ts_weighting weighting, const struct ts_sparse *counts,
                                  float *word_weights, struct ts_error *error)
{
    const struct scheme *scheme = &schemes[weighting];
    if (!scheme->global) {
        for (size_t word = 0; word < counts->n_columns; word++)
            word_weights[word] = 1;
        return TS_OK;
    }
    struct word_sums *sums = ts_alloc(counts->n_columns, sizeof *sums);
    if (!sums)
        return ts_fail_memory(error);
    struct count_function term;
    tabulate(&term, scheme->term);
    for (size_t cell = 0; cell < counts->starts[counts->n_rows]; cell++) {
        sums[counts->columns[cell]].tokens += counts->values[cell];
        sums[counts->columns[cell]].terms += evaluate(&term, counts->values[cell]);
    }
    for (size_t word = 0; word < counts->n_columns; word++)
        word_weights[word] = (float)scheme->global(sums[word], (double)counts->n_rows);
    free(sums);
    return TS_OK;
}

struct application {
    struct ts_sparse *counts;
    const float *word_weights;
    struct count_function local;
    bool unit_length;
    double squares[PARTS];
};

static inline double weighted(const struct application *application, size_t cell)
{
    const struct ts_sparse *counts = application->counts;
    return evaluate(&application->local, counts->values[cell]) *
           application->word_weights[counts->columns[cell]];
}

/* Returns the document's squared length. */
static double weigh_document(const struct application *application, size_t doc)
{
    struct ts_sparse *counts = application->counts;
    size_t first = counts->starts[doc], end = counts->starts[doc + 1];
    double squares = 0;
    for (size_t cell = first; cell < end; cell++) {
        double value = weighted(application, cell);
        squares += value * value;
    }
    if (!application->unit_length || squares == 0)
        return squares;
    double scale = 1 / sqrt(squares);
    for (size_t cell = first; cell < end; cell++)
        counts->values[cell] = (float)(weighted(application, cell) * scale);
    return 1;
}

static void weigh_part(void *context, size_t part, unsigned worker)
{
    (void)worker;
    struct application *application = context;
    size_t docs = application->counts->n_rows;
    double squares = 0;
    for (size_t doc = docs * part / PARTS; doc < docs * (part + 1) / PARTS; doc++)
        squares += weigh_document(application, doc);
    application->squares[part] = squares;
}

double ts_weighting_apply(enum ts_weighting weighting, const float *word_weights,
                          struct ts_sparse *counts, struct ts_task *task)
{
    struct application application = {
        .counts = counts,
        .word_weights = word_weights,
        .unit_length = schemes[weighting].unit_length,
    };
    tabulate(&application.local, schemes[weighting].local);
    ts_task_for(task, PARTS, weigh_part, &application);
    double squares = 0;
    for (size_t part = 0; part < PARTS; part++)
        squares += application.squares[part];
    return squares;
}
