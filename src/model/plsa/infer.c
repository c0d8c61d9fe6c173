/* Folding new documents into PLSA: EM on theta alone, from a uniform start. */
#include <math.h>
#include <string.h>

#include "base/lanes.h"
#include "model/plsa/plsa.h"

enum { MAX_STEPS = 200, SLICE_DOCS = 64 };

#define SETTLED_CHANGE 1e-5f

struct folding {
    const struct ts_snapshot *snapshot;
    const struct ts_mixture_kernel *kernel;
    struct ts_task *task;
    struct ts_sparse counts;
    size_t stride;
    float *phi, *floor, *mixtures;
    float *scratch; /* SCRATCH_ROWS for each worker */
};

/* Two are used; the others keep the workers' cache lines apart. */
enum { SCRATCH_ROWS = 8 };

static void fold_document(const struct folding *folding, size_t doc, float *scratch)
{
    size_t topics = folding->snapshot->n_topics, stride = folding->stride;
    float temper = (float)folding->snapshot->params.temper;
    float *theta = folding->mixtures + doc * topics, *own = scratch, *next = scratch + stride;
    struct ts_sparse row = folding->counts;
    row.starts += doc;
    row.n_rows -= doc;
    const struct ts_mixture_pass pass = {&row, stride, own, folding->phi, .expected = next};

    for (size_t k = 0; k < topics; k++)
        theta[k] = 1.0f / (float)topics;
    bool moving = true;
    for (int step = 0; step < MAX_STEPS && moving; step++) {
        memcpy(own, theta, topics * sizeof *own);
        if (temper < 1)
            folding->kernel->power(own, own, stride, temper);
        folding->kernel->pass(&pass, 0, 1);
        folding->kernel->normalise(next, 1, stride, NULL, folding->floor);
        moving = false;
        for (size_t k = 0; k < topics && !moving; k++)
            moving = fabsf(next[k] - theta[k]) > SETTLED_CHANGE;
        memcpy(theta, next, topics * sizeof *theta);
    }
}

static void fold_slice(void *context, size_t slice, unsigned worker)
{
    const struct folding *folding = context;
    size_t first = slice * SLICE_DOCS, end = TS_MIN(first + SLICE_DOCS, folding->counts.n_rows);
    if (!ts_task_advance(folding->task, end - first))
        return;
    for (size_t doc = first; doc < end; doc++)
        if (folding->counts.starts[doc + 1] > folding->counts.starts[doc])
            fold_document(folding, doc, folding->scratch + worker * SCRATCH_ROWS * folding->stride);
}

enum ts_status ts_plsa_infer(const struct ts_snapshot *snapshot, const struct ts_corpus *corpus,
                             float *mixtures, struct ts_task *task)
{
    size_t topics = snapshot->n_topics, stride = ts_padded(topics);
    struct ts_arena arena = {0};
    struct folding folding = {snapshot, TS_PICK_KERNEL(ts_mixture_kernel), task, .stride = stride};
    folding.mixtures = mixtures;
    folding.phi = ts_arena_alloc(&arena, corpus->n_words, stride * sizeof(float));
    folding.floor = ts_plsa_floor(topics, &arena);
    folding.scratch = ts_arena_alloc(&arena, task->threads * SCRATCH_ROWS, stride * sizeof(float));
    enum ts_status status = arena.failed ? ts_fail_memory(&task->error)
                                         : ts_counts_build(&folding.counts, corpus, NULL, task);
    if (status == TS_OK) {
        ts_plsa_copy_rows(folding.phi, stride, snapshot->word_topic, topics, corpus->n_words);
        if (snapshot->params.temper < 1)
            folding.kernel->power(folding.phi, folding.phi, corpus->n_words * stride,
                                  (float)snapshot->params.temper);
        ts_task_for(task, ts_divide_up(corpus->n_docs, SLICE_DOCS), fold_slice, &folding);
        ts_round_lone_topic(mixtures, corpus->n_docs, topics, topics);
    }
    ts_sparse_clear(&folding.counts);
    ts_arena_clear(&arena);
    return status;
}
