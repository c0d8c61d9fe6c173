/* The matrix of counts and its transpose, against dense tables. */
#include "corpus/counts.h"
#include "support/corpora.h"
#include "support/testing.h"

enum { DOCS = 700, WORDS = 4 * 150 };

/* Takes the matrix's cells from a table of the counts, which must leave it zero. */
static void check_cells(const struct ts_sparse *matrix, const uint32_t *order, bool transposed,
                        const struct ts_corpus *corpus, const bool *hidden)
{
    static int table[DOCS][WORDS];
    for (size_t doc = 0; doc < DOCS; doc++)
        for (size_t token = corpus->doc_starts[doc]; token < corpus->doc_starts[doc + 1]; token++)
            table[doc][corpus->token_words[token]] += !hidden[token];
    for (size_t stored = 0; stored < matrix->n_rows; stored++)
        for (size_t cell = matrix->starts[stored]; cell < matrix->starts[stored + 1]; cell++) {
            size_t row = order ? order[stored] : stored, column = matrix->columns[cell];
            int *count = transposed ? &table[column][row] : &table[row][column];
            assert_true(*count > 0 && *count == matrix->values[cell]);
            *count = 0;
            if (transposed && cell > matrix->starts[stored])
                assert_true(column > matrix->columns[cell - 1]);
        }
    static const int zeros[WORDS];
    for (size_t doc = 0; doc < DOCS; doc++)
        assert_memory_equal(table[doc], zeros, sizeof zeros);
}

static void counts_and_transposes_on_any_threads(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_of_subjects(4, WORDS / 4, DOCS, 90);
    bool *hidden = ts_alloc(corpus->n_tokens, sizeof *hidden);
    require(hidden, "out of memory");
    for (size_t token = 0; token < corpus->n_tokens; token++)
        hidden[token] = token % 7 == 0 || token / 1000 % 9 == 0;

    for (unsigned threads = 1; threads <= 5; threads += 2) {
        struct ts_task task;
        ts_task_init(&task, threads);
        struct ts_sparse counts, sorted;
        uint32_t order[WORDS];
        assert_ok(ts_counts_build(&counts, corpus, hidden, &task), &task);
        assert_ok(ts_sparse_transpose(&sorted, &counts, order, &task), &task);
        check_cells(&counts, NULL, false, corpus, hidden);
        check_cells(&sorted, order, true, corpus, hidden);
        ts_sparse_clear(&counts);
        ts_sparse_clear(&sorted);
        ts_task_destroy(&task);
    }
    free(hidden);
    ts_corpus_release(corpus);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(counts_and_transposes_on_any_threads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
