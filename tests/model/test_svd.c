/* The sparse solver against LAPACK's dense SVD in double precision. */
#include <lapacke.h>
#include <sys/resource.h>

#include "base/blas.h"
#include "base/random.h"
#include "model/svd.h"
#include "support/testing.h"

#define TOLERANCE 1e-5

struct dense {
    size_t rows, columns;
    double *cells;
};

static struct dense zeros(size_t rows, size_t columns)
{
    struct dense matrix = {rows, columns, ts_alloc(rows * columns, sizeof(double))};
    require(matrix.cells, "out of memory");
    return matrix;
}

static double *at(struct dense matrix, size_t row, size_t column)
{
    return &matrix.cells[row * matrix.columns + column];
}

/* Counts of `length` words a row, the earlier columns being the likelier. */
static struct dense random_counts(size_t rows, size_t columns, size_t length)
{
    struct dense matrix = zeros(rows, columns);
    struct ts_random random = ts_random_seed(rows, columns);
    for (size_t token = 0; token < rows * length; token++)
        *at(matrix, token / length, (size_t)(pow(ts_random_unit(&random), 2) * columns)) += 1;
    return matrix;
}

/* Also rounds the dense matrix to the floats that the solver sees. */
static struct ts_sparse sparse_of(struct dense matrix)
{
    struct ts_sparse sparse = {
        .n_rows = matrix.rows,
        .n_columns = matrix.columns,
        .starts = ts_alloc(matrix.rows + 1, sizeof *sparse.starts),
        .columns = ts_alloc(matrix.rows * matrix.columns, sizeof *sparse.columns),
        .values = ts_alloc(matrix.rows * matrix.columns, sizeof *sparse.values),
    };
    require(sparse.starts && sparse.columns && sparse.values, "out of memory");
    for (size_t row = 0, cell = 0; row < matrix.rows; sparse.starts[++row] = cell)
        for (size_t column = 0; column < matrix.columns; column++)
            if (*at(matrix, row, column) != 0) {
                sparse.columns[cell] = column;
                sparse.values[cell] = (float)*at(matrix, row, column);
                *at(matrix, row, column) = sparse.values[cell++];
            }
    return sparse;
}

static struct ts_svd_factors decompose(const struct ts_sparse *matrix, size_t rank,
                                       unsigned threads)
{
    struct ts_task task;
    ts_task_init(&task, threads);
    struct ts_svd_factors factors;
    assert_ok(ts_svd_compute(&factors, matrix, rank, TOLERANCE, &task), &task);
    ts_task_destroy(&task);
    return factors;
}

static void check_orthonormal(const float *vectors, size_t rows, size_t rank)
{
    for (size_t i = 0; i < rank; i++)
        for (size_t j = i; j < TS_MIN(rank, i + 24); j++) {
            double product = 0;
            for (size_t row = 0; row < rows; row++)
                product += (double)vectors[row * rank + i] * vectors[row * rank + j];
            assert_near(product, i == j, 1e-3);
        }
}

/* X u = s v, and the largest entry of u is positive. */
static void check_triple(const struct ts_sparse *matrix, const struct ts_svd_factors *factors,
                         size_t k)
{
    double error = 0, highest = 0, lowest = 0;
    for (size_t row = 0; row < matrix->n_rows; row++) {
        double entry = -factors->values[k] * factors->doc_vectors[row * factors->rank + k];
        for (size_t cell = matrix->starts[row]; cell < matrix->starts[row + 1]; cell++)
            entry += (double)matrix->values[cell] *
                     factors->word_vectors[matrix->columns[cell] * factors->rank + k];
        error += entry * entry;
    }
    assert_near(sqrt(error), 0, 1e-5 * factors->values[0]);
    for (size_t word = 0; word < matrix->n_columns; word++) {
        highest = fmax(highest, factors->word_vectors[word * factors->rank + k]);
        lowest = fmin(lowest, factors->word_vectors[word * factors->rank + k]);
    }
    assert_true(highest >= -lowest);
}

/* Frees the matrix. */
static void check_against_lapack(struct dense matrix, size_t asked, size_t expected_rank)
{
    struct ts_sparse sparse = sparse_of(matrix);
    struct ts_svd_factors factors = decompose(&sparse, asked, 1);
    struct dense exact = zeros(1, matrix.rows);
    assert_int_equal(LAPACKE_dgesdd(LAPACK_COL_MAJOR, 'N', matrix.columns, matrix.rows,
                                    matrix.cells, matrix.columns, exact.cells, NULL, 1, NULL, 1),
                     0);
    assert_int_equal(factors.rank, expected_rank);
    for (size_t k = 0; k < factors.rank; k++) {
        assert_near(factors.values[k], exact.cells[k], TOLERANCE * exact.cells[k]);
        check_triple(&sparse, &factors, k);
    }
    check_orthonormal(factors.word_vectors, matrix.columns, factors.rank);
    check_orthonormal(factors.doc_vectors, matrix.rows, factors.rank);
    ts_svd_factors_clear(&factors);
    ts_sparse_clear(&sparse);
    free(exact.cells);
    free(matrix.cells);
}

/* The solver treats small matrices apart, so most tests run at a size on each side of that. */
static const size_t sides[] = {90, 420};

static void matches_on_wide_and_tall_matrices(void **state)
{
    (void)state;
    for (size_t i = 0; i < TS_COUNT(sides); i++) {
        check_against_lapack(random_counts(sides[i], sides[i] + 70, 30), 1, 1);
        check_against_lapack(random_counts(sides[i], sides[i] + 70, 30), 21, 21);
        check_against_lapack(random_counts(sides[i] + 70, sides[i], 30), 40, 40);
    }
}

static void finds_every_value_at_any_size(void **state)
{
    (void)state;
    for (size_t side = 1; side <= 26; side++) {
        check_against_lapack(random_counts(side, side + 3, 200), side, side);
        check_against_lapack(random_counts(side + 3, side, 200), side + 5, side);
    }
    check_against_lapack(random_counts(403, 600, 60), 403, 403);
}

static void lowers_the_rank(void **state)
{
    (void)state;
    for (size_t i = 0; i < TS_COUNT(sides); i++)
        for (size_t rank = 1; rank < 30; rank += 9) {
            struct dense distinct = random_counts(rank, sides[i] + 9, 50);
            struct dense matrix = zeros(sides[i], distinct.columns);
            /* Thirds do not round exactly, so the other values are small but not zero. */
            for (size_t row = 0; row < matrix.rows; row++)
                for (size_t column = 0; column < matrix.columns; column++)
                    *at(matrix, row, column) =
                        *at(distinct, row % rank, column) * (row % 7 + 1) / 3;
            check_against_lapack(matrix, 35, rank);
            free(distinct.cells);
        }
    check_against_lapack(zeros(5, 7), 3, 0);
}

/* Copies of one small matrix down the diagonal, each `growth` larger, then an unrelated one. */
static struct dense repeated_blocks(size_t side, size_t copies, double growth)
{
    struct dense matrix = zeros(side, side + 5);
    struct dense rest = random_counts(side - 2 * copies, matrix.columns - 2 * copies, 4);
    for (size_t copy = 0; copy < copies; copy++) {
        double scale = 1 + growth * copy;
        *at(matrix, 2 * copy, 2 * copy) = 9 * scale;
        *at(matrix, 2 * copy, 2 * copy + 1) = 2 * scale;
        *at(matrix, 2 * copy + 1, 2 * copy + 1) = 5 * scale;
    }
    for (size_t row = 0; row < rest.rows; row++)
        memcpy(at(matrix, 2 * copies + row, 2 * copies), at(rest, row, 0),
               rest.columns * sizeof(double));
    free(rest.cells);
    return matrix;
}

static void finds_more_copies_than_a_block_holds(void **state)
{
    (void)state;
    for (size_t i = 0; i < TS_COUNT(sides); i++) {
        check_against_lapack(repeated_blocks(sides[i], 8, 0), 12, 12);
        check_against_lapack(repeated_blocks(sides[i], 9, 0), 12, 12);
        check_against_lapack(repeated_blocks(sides[i], 30, 0), 20, 20);
        check_against_lapack(repeated_blocks(sides[i], 30, 0), 75, 75);
    }
}

static void tells_nearly_equal_values_apart(void **state)
{
    (void)state;
    for (int digits = 3; digits <= 7; digits++) {
        check_against_lapack(repeated_blocks(420, 30, pow(10, -digits)), 6, 6);
        check_against_lapack(repeated_blocks(420, 30, pow(10, -digits)), 36, 36);
    }
}

static void goes_on_when_the_blocks_run_out_of_directions(void **state)
{
    (void)state;
    for (size_t i = 0; i < TS_COUNT(sides); i++)
        for (size_t distinct = 1; distinct <= 3; distinct++) {
            struct dense matrix = zeros(sides[i], sides[i]);
            for (size_t row = 0; row < matrix.rows; row++)
                *at(matrix, row, row) = 1 + row % distinct;
            check_against_lapack(matrix, 50, 50);
        }
}

static void keeps_the_small_values_of_a_steep_spectrum(void **state)
{
    (void)state;
    static const double peaks[] = {300, 600, 3e3, 1e5, 3e6};
    for (size_t i = 0; i < TS_COUNT(sides); i++)
        for (size_t peak = 0; peak < TS_COUNT(peaks); peak++) {
            struct dense matrix = random_counts(sides[i] + peak % 2 * 40, sides[i] + 20, 30);
            for (size_t row = 0; row < 12; row++)
                *at(matrix, row, 3 * row) = round(peaks[peak] / pow(3, row));
            check_against_lapack(matrix, 30, 30);
        }
}

/* A chain of documents, each sharing a word with the next, has values 2 cos(k pi / (2 D + 2)). */
static void converges_on_a_flat_spectrum(void **state)
{
    (void)state;
    struct dense chain = zeros(1200, 1201);
    for (size_t row = 0; row < chain.rows; row++)
        *at(chain, row, row) = *at(chain, row, row + 1) = 1;
    struct ts_sparse sparse = sparse_of(chain);
    struct ts_svd_factors factors = decompose(&sparse, 10, 1);
    for (size_t k = 0; k < 10; k++)
        assert_near(factors.values[k], 2 * cos((k + 1) * M_PI / (2 * chain.rows + 2)), TOLERANCE);
    ts_svd_factors_clear(&factors);
    ts_sparse_clear(&sparse);
    free(chain.cells);
}

/*
 * Each document holds one word, and the words have different frequencies, so the squared values
 * are 0.01 times those. The long sums of equal terms are the worst case for rounding.
 */
static void stays_exact_over_very_many_documents(void **state)
{
    (void)state;
    enum { DOCS = 200000, WORDS = 450, RANK = 6 };
    static uint64_t starts[DOCS + 1];
    static uint32_t columns[DOCS];
    static float values[DOCS];
    double frequencies[WORDS] = {0};
    for (size_t doc = 0; doc < DOCS; doc++) {
        size_t word = __builtin_ctzll(doc + 1);
        columns[doc] = word < RANK ? word : RANK + doc / 2 % (WORDS - RANK);
        frequencies[columns[doc]]++;
        values[doc] = 0.1F;
        starts[doc + 1] = doc + 1;
    }
    struct ts_sparse matrix = {DOCS, WORDS, starts, columns, values};
    struct ts_svd_factors factors = decompose(&matrix, RANK, 2);
    for (size_t k = 0; k < RANK; k++) {
        assert_near(factors.values[k] / sqrt(0.01 * frequencies[k]), 1, TOLERANCE);
        assert_near(factors.word_vectors[k * RANK + k], 1, TOLERANCE);
        check_triple(&matrix, &factors, k);
    }
    ts_svd_factors_clear(&factors);
}

static void refuses_what_memory_cannot_hold(void **state)
{
    (void)state;
    enum { SIDE = 1000000 };
    static uint64_t starts[SIDE + 1];
    struct ts_sparse matrix = {SIDE, SIDE, .starts = starts};
    struct ts_task task;
    ts_task_init(&task, 1);
    struct ts_svd_factors factors;
    assert_int_equal(ts_svd_compute(&factors, &matrix, SIDE, TOLERANCE, &task), TS_OVER_LIMIT);
    assert_contains(task.error.message, "fewer topics");
    ts_task_destroy(&task);
}

static void refuses_when_openblas_would_hang(void **state)
{
    (void)state;
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_AS, &usual), 0);
    struct ts_error error;
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){100 << 20, usual.rlim_max}), 0);
    enum ts_status status = ts_blas_prepare(&error);
    assert_int_equal(setrlimit(RLIMIT_AS, &usual), 0);
    assert_int_equal(status, TS_OVER_LIMIT);
    assert_contains(error.message, "ulimit -v");
}

static void check_same(const struct ts_sparse *matrix, const struct ts_svd_factors *expected,
                       unsigned threads)
{
    struct ts_svd_factors factors = decompose(matrix, expected->rank, threads);
    assert_memory_equal(factors.values, expected->values, factors.rank * sizeof(double));
    assert_memory_equal(factors.word_vectors, expected->word_vectors,
                        matrix->n_columns * factors.rank * sizeof(float));
    assert_memory_equal(factors.doc_vectors, expected->doc_vectors,
                        matrix->n_rows * factors.rank * sizeof(float));
    ts_svd_factors_clear(&factors);
}

static void is_the_same_on_any_threads_and_instruction_set(void **state)
{
    (void)state;
    struct dense matrix = random_counts(2100, 2300, 100);
    struct ts_sparse sparse = sparse_of(matrix);
    struct ts_svd_factors expected = decompose(&sparse, 10, 1);
    check_same(&sparse, &expected, 2);
    check_same(&sparse, &expected, 5);
    setenv("TOPICSCOPE_ISA", "baseline", 1);
    check_same(&sparse, &expected, 1);
    unsetenv("TOPICSCOPE_ISA");
    ts_svd_factors_clear(&expected);
    ts_sparse_clear(&sparse);
    free(matrix.cells);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_on_wide_and_tall_matrices),
        cmocka_unit_test(finds_every_value_at_any_size),
        cmocka_unit_test(lowers_the_rank),
        cmocka_unit_test(finds_more_copies_than_a_block_holds),
        cmocka_unit_test(tells_nearly_equal_values_apart),
        cmocka_unit_test(goes_on_when_the_blocks_run_out_of_directions),
        cmocka_unit_test(keeps_the_small_values_of_a_steep_spectrum),
        cmocka_unit_test(converges_on_a_flat_spectrum),
        cmocka_unit_test(stays_exact_over_very_many_documents),
        cmocka_unit_test(refuses_what_memory_cannot_hold),
        cmocka_unit_test(refuses_when_openblas_would_hang),
        cmocka_unit_test(is_the_same_on_any_threads_and_instruction_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
