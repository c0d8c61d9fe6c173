#include "model/weighting.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* Nearly all counts are small, and a table spares them the logarithm. */
enum { TABLED_COUNTS = 256 };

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

static double one_plus_log(double count)
{
    return 1 + log(count);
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

/* A cell is local(count) * global(word). With no `global`, every word's weight is 1. */
struct ts_scheme {
    double (*local)(double count);
    double (*term)(double count);
    double (*global)(struct word_sums word, double docs);
    bool unit_length;
};

static const struct ts_scheme schemes[] = {
    [TS_WEIGHT_LOGENTROPY] = {log1p, count_log_count, entropy_weight, true},
    [TS_WEIGHT_TFIDF] = {itself, one, inverse_document_frequency, true},
    [TS_WEIGHT_COUNT] = {itself, NULL, NULL, false},
};

const struct ts_scheme ts_sublinear_tfidf = {one_plus_log, one, inverse_document_frequency, true};

const struct ts_scheme *ts_scheme_for(enum ts_weighting weighting)
{
    return &schemes[weighting];
}

enum ts_status ts_scheme_learn(const struct ts_scheme *scheme, const struct ts_sparse *counts,
                               float *word_weights, struct ts_error *error)
{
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
    const struct ts_sparse *counts;
    const float *word_weights;
    struct count_function local;
    bool unit_length;
    struct ts_ranges ranges;
    double squares[TS_MAX_RANGES];
};

static inline double weighted(const struct application *work, size_t cell)
{
    return evaluate(&work->local, work->counts->values[cell]) *
           work->word_weights[work->counts->columns[cell]];
}

/* Returns the document's squared length. */
static double weigh_document(const struct application *work, size_t doc)
{
    size_t first = work->counts->starts[doc], end = work->counts->starts[doc + 1];
    double squares = 0;
    for (size_t cell = first; cell < end; cell++) {
        double value = weighted(work, cell);
        squares += value * value;
    }
    bool is_scaled = work->unit_length && squares > 0;
    double scale = is_scaled ? 1 / sqrt(squares) : 1;
    for (size_t cell = first; cell < end; cell++)
        work->counts->values[cell] = (float)(weighted(work, cell) * scale);
    return is_scaled ? 1 : squares;
}

static void weigh_range(void *context, size_t range, unsigned worker)
{
    (void)worker;
    struct application *work = context;
    double squares = 0;
    for (size_t doc = work->ranges.starts[range]; doc < work->ranges.starts[range + 1]; doc++)
        squares += weigh_document(work, doc);
    work->squares[range] = squares;
}

double ts_scheme_apply(const struct ts_scheme *scheme, const float *word_weights,
                       struct ts_sparse *counts, struct ts_task *task)
{
    struct application work = {counts, word_weights, .unit_length = scheme->unit_length};
    tabulate(&work.local, scheme->local);
    ts_ranges_divide(&work.ranges, counts->starts, counts->n_rows);
    ts_task_for(task, work.ranges.count, weigh_range, &work);
    double squares = 0;
    for (size_t range = 0; range < work.ranges.count; range++)
        squares += work.squares[range];
    return squares;
}
