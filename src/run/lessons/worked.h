/*
 * Worked examples: one Gibbs draw, one EM step and a corner of the SVD, with every number on the
 * way. Each is computed by the code that trains, on a copy of a snapshot, and depends on its
 * arguments alone; so a lesson steps back by asking again.
 */
#ifndef TS_RUN_LESSONS_WORKED_H
#define TS_RUN_LESSONS_WORKED_H

#include "base/memory.h"
#include "topicscope/model.h"

/* Where a lesson begins. */
struct ts_example {
    const struct ts_snapshot *snapshot;
    size_t doc, word;
    size_t token; /* of that word in that document; only a sampler needs it */
    size_t rank;  /* how many layers LSA keeps */
};

/* The toy corpus, as the algorithm's lesson finds it. The caller releases the snapshot. */
enum ts_status ts_example_toy(struct ts_example *example, const struct ts_algo *algo,
                              struct ts_task *task);

struct ts_draw_request {
    size_t token;   /* the first to be drawn */
    size_t earlier; /* how many draws, token after token, come before the one to work out */
    double alpha_scale, beta_scale;
};

struct ts_worked_draw {
    const struct ts_corpus *corpus; /* the snapshot's */
    size_t topics, stride;
    size_t doc, token, word;
    size_t counted_tokens;
    uint32_t old_topic; /* TS_NONE for a held-out token, which is never counted */
    uint32_t new_topic;

    /* The state while the token is out of the counts. Rows have `stride` entries. */
    uint16_t *assignments;
    int32_t *doc_counts, *word_counts, *totals;

    float *alpha;
    double beta, alpha_sum, beta_sum;
    double doc_denominator; /* the document's other tokens + alpha_sum */
    /* For each topic. A weight is the product of the two factors. */
    float *doc_factors, *word_factors, *weights;
    double weight_sum;
    double dart; /* on [0, 1) */
};

/* Everything is allocated in `arena`. */
enum ts_status ts_work_draw(struct ts_worked_draw *draw, const struct ts_snapshot *snapshot,
                            struct ts_draw_request request, struct ts_arena *arena,
                            struct ts_task *task);

struct ts_doc_word {
    uint32_t word;
    uint32_t token; /* its first in the document */
    uint32_t count; /* without held-out tokens */
};

struct ts_worked_step {
    const struct ts_snapshot *before, *after;
    struct ts_doc_word *words; /* one document's, in order of appearance */
    size_t n_words;
};

/* Makes `earlier` steps of untempered EM and then one more. Clear it whatever the outcome. */
enum ts_status ts_work_step(struct ts_worked_step *step, const struct ts_snapshot *snapshot,
                            size_t doc, size_t earlier, struct ts_task *task);
void ts_worked_step_clear(struct ts_worked_step *step);

enum { TS_WINDOW_WORDS = 12, TS_WINDOW_DOCS = 9 };

/* Part of the matrix that LSA decomposed: all of a small one, else a cell and its neighbours. */
struct ts_window {
    size_t n_words, n_docs;
    uint32_t words[TS_WINDOW_WORDS], docs[TS_WINDOW_DOCS];
    double cells[TS_WINDOW_WORDS][TS_WINDOW_DOCS];
    double squared_norm; /* of the whole matrix */
};

enum ts_status ts_work_window(struct ts_window *window, const struct ts_snapshot *snapshot,
                              size_t doc, size_t word, struct ts_task *task);
/* A cell of the matrix rebuilt from its first `rank` layers: the sum of sigma u v. */
double ts_rebuild_cell(const struct ts_snapshot *snapshot, size_t doc, size_t word, size_t rank);
/* The squares of the first `rank` singular values, summed. */
double ts_kept_squares(const struct ts_snapshot *snapshot, size_t rank);
/* The norm of what the first `rank` layers leave of the whole matrix. */
double ts_rebuilding_error(const struct ts_window *window, const struct ts_snapshot *snapshot,
                           size_t rank);

#endif
