/* How often each count occurs in each column of a table: all that the Dirichlet terms need. */
#ifndef TS_MODEL_LDA_HISTOGRAM_H
#define TS_MODEL_LDA_HISTOGRAM_H

#include <stdint.h>

#include "base/isa.h"
#include "topicscope/task.h"

struct ts_histogram_column {
    struct ts_histogram_bin {
        int32_t count; /* above zero; a large one may have several bins */
        uint32_t rows;
    } * bins;
    size_t size, capacity;
    bool failed;
};

struct ts_histogram {
    size_t n_columns;
    struct ts_histogram_column *columns;
};

/* Replaces the contents of a zeroed or already filled histogram. */
enum ts_status ts_histogram_fill(struct ts_histogram *histogram, const int32_t *table, size_t rows,
                                 size_t columns, size_t stride, struct ts_task *task);
void ts_histogram_clear(struct ts_histogram *histogram);

/* Over a column's rows: the sum of lnGamma(n + prior) - lnGamma(prior), and the same of digamma. */
double ts_histogram_log_gamma(const struct ts_histogram *histogram, size_t column, double prior);
double ts_histogram_digamma(const struct ts_histogram *histogram, size_t column, double prior);

/* lnGamma(count + prior) - lnGamma(prior) */
double ts_log_rising(double prior, double count);
/* Its derivative: psi(count + prior) - psi(prior) */
double ts_digamma_rising(double prior, double count);

struct ts_table_cell {
    int32_t count;
    uint32_t column;
};

/* Lists the cells above zero in some rows' first `columns`, at most 32. Returns how many. */
typedef size_t ts_cell_finder(struct ts_table_cell *cells, const int32_t *table, size_t rows,
                              size_t columns, size_t stride);
TS_DECLARE_KERNEL(ts_cell_finder, ts_find_cells);

#endif
