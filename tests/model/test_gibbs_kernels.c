/* Each Gibbs kernel's draws against the formula, and each schedule against the exact sampler. */
#include "base/lanes.h"
#include "model/lda/lda.h"
#include "model/scorer.h"
#include "support/corpora.h"
#include "support/testing.h"

enum kernel { EXACT, DENSE, DOCS_LISTED, WORDS_LISTED, DENSE_FOLD_IN, SPARSE_FOLD_IN, KERNELS };
enum { TOKENS = TS_FLIGHT + 3, ROUNDS = 3000 };

#define BETA 0.05f
#define BETA_SUM 40.0f

/* Tokens that share no row, each seeing the same counts, so that all have one distribution. */
struct bench {
    struct ts_arena arena;
    struct ts_gibbs_block block;
    struct ts_grid_token tokens[TOKENS];
    uint16_t assignments[TOKENS];
    struct ts_topic_lists lists;
    float *alpha, *memory;
};

static double other_word_count(size_t k)
{
    return k % 3 == 0 ? (double)(k % 7) : 0;
}

static double other_doc_count(size_t k)
{
    return k % 4 == 1 ? (double)(k % 5) : 0;
}

static double other_total(size_t k)
{
    return 1e5 * (double)(1 + k % 3);
}

static void set_up_bench(struct bench *bench, size_t topics, bool frozen)
{
    size_t stride = ts_padded(topics);
    struct ts_arena *arena = &bench->arena;
    bench->alpha = ts_arena_alloc(arena, stride, sizeof(float));
    bench->memory = ts_arena_alloc(arena, stride, sizeof(float[TS_LANES][TS_CHAIN_ROWS]));
    bench->block = (struct ts_gibbs_block){
        .priors = {topics, stride, bench->alpha, BETA, BETA_SUM,
                   ts_arena_alloc(arena, stride, sizeof(float))},
        .word_counts = ts_arena_alloc(arena, TOKENS * stride, sizeof(int32_t)),
        .doc_counts = ts_arena_alloc(arena, TOKENS * stride, sizeof(int32_t)),
        .totals = ts_arena_alloc(arena, stride, sizeof(int32_t)),
        .scratch = ts_arena_alloc(arena, TS_FLIGHT * stride, sizeof(float)),
        .tokens = bench->tokens,
        .assignments = bench->assignments,
        .count = TOKENS,
    };
    for (uint32_t i = 0; i < TOKENS; i++)
        bench->tokens[i] = (struct ts_grid_token){i, i};
    require(!arena->failed, "out of memory");

    for (size_t k = 0; k < topics; k++) {
        bench->alpha[k] = 0.1f * (float)(1 + k % 2);
        bench->block.totals[k] = (int32_t)other_total(k) + (k == 0 ? TOKENS : 0);
        bench->block.priors.inverse_totals[k] = 1 / ((float)other_total(k) + BETA_SUM);
        for (size_t i = 0; i < TOKENS; i++) {
            bench->block.word_counts[i * stride + k] =
                (int32_t)other_word_count(k) + (k == 0 && !frozen);
            bench->block.doc_counts[i * stride + k] = (int32_t)other_doc_count(k) + (k == 0);
        }
    }
}

/* Each token is a new document's next one, in batches of every width. */
static void fold_in(struct bench *bench, enum kernel kernel, unsigned round)
{
    const struct ts_gibbs_block *block = &bench->block;
    size_t stride = block->priors.stride;
    struct ts_gibbs_fold_in work = {block->priors, block->word_counts, .scratch = block->scratch};
    for (size_t first = 0; first < TOKENS; first += work.live) {
        work.live = TS_MIN(round % TS_LANES + 1, TOKENS - first);
        for (size_t i = 0, token = first; i < work.live; i++, token++)
            work.chains[i] = (struct ts_gibbs_chain){
                .words = &bench->tokens[token].word_row,
                .assignments = &bench->assignments[token],
                .length = 1,
                .random = ts_random_seed(round, token),
                .counts = block->doc_counts + token * stride,
                .memory = bench->memory + i * TS_CHAIN_ROWS * stride,
            };
        if (kernel == SPARSE_FOLD_IN)
            TS_PICK_KERNEL(ts_sparse_kernel)->fold_in(&work, 1, &bench->lists);
        else
            TS_PICK_KERNEL(ts_gibbs_kernel)->fold_in(&work, 1);
    }
}

static double chi_squared_of_draws(enum kernel kernel, size_t topics)
{
    struct bench bench = {0};
    set_up_bench(&bench, topics, kernel >= DENSE_FOLD_IN);
    struct ts_task task;
    ts_task_init(&task, 1);
    bench.lists = (struct ts_topic_lists){
        .listed = kernel == DOCS_LISTED ? TS_LIST_DOCS : TS_LIST_WORDS,
        .table = kernel == DOCS_LISTED ? bench.block.doc_counts : bench.block.word_counts,
        .rows = TOKENS,
        .stride = bench.block.priors.stride,
    };
    assert_ok(ts_topic_lists_build(&bench.lists, &bench.arena, &task), &task);
    double *drawn = ts_arena_alloc(&bench.arena, 2 * topics, sizeof *drawn),
           *weights = drawn + topics;
    require(drawn, "out of memory");

    for (unsigned round = 0; round < ROUNDS; round++) {
        bench.block.random = ts_random_seed(kernel, round);
        if (kernel >= DENSE_FOLD_IN)
            fold_in(&bench, kernel, round);
        else if (kernel >= DOCS_LISTED)
            TS_PICK_KERNEL(ts_sparse_kernel)->sweep(&bench.block, &bench.lists);
        else if (kernel == DENSE)
            TS_PICK_KERNEL(ts_gibbs_kernel)->sweep(&bench.block);
        else
            TS_PICK_KERNEL(ts_gibbs_kernel)->sweep_exactly(&bench.block);
        for (size_t i = 0; i < TOKENS; i++)
            drawn[bench.assignments[i]]++;
    }

    double sum = 0, chi_squared = 0;
    for (size_t k = 0; k < topics; k++)
        sum += weights[k] = (other_doc_count(k) + bench.alpha[k]) * (other_word_count(k) + BETA) /
                            (other_total(k) + BETA_SUM);
    for (size_t k = 0; k < topics; k++) {
        double expected = weights[k] / sum * TOKENS * ROUNDS;
        chi_squared += pow(drawn[k] - expected, 2) / expected;
    }
    ts_arena_clear(&bench.arena);
    return chi_squared;
}

static void every_kernel_draws_from_the_conditional(void **state)
{
    (void)state;
    const size_t topic_counts[] = {1, 2, 7, 8, 13, 24, 33, 100, 257};
    for (enum kernel kernel = EXACT; kernel < KERNELS; kernel++)
        for (size_t i = 0; i < TS_COUNT(topic_counts); i++) {
            double freedom = (double)topic_counts[i] - 1;
            assert_near(chi_squared_of_draws(kernel, topic_counts[i]), freedom,
                        5 * sqrt(2 * freedom));
        }
}

static double joint_after_sweeps(const struct ts_corpus *corpus, struct ts_lda_plan plan,
                                 uint64_t seed, struct ts_task *task)
{
    struct ts_split split;
    struct ts_scorer scorer;
    assert_ok(ts_split_create(&split, corpus, 0, &task->error), task);
    assert_ok(ts_scorer_create(&scorer, corpus, &split, task), task);
    struct ts_training training = {corpus, params_for("lda", 6), &split, .scorer = &scorer};
    /* Priors under which the chain mixes quickly, so that seeds differ by noise alone. */
    training.params.fixed_priors = true;
    training.params.alpha = 3;
    training.params.beta = 0.5;
    training.params.seed = seed;

    struct ts_lda *lda;
    assert_ok(ts_lda_create(&lda, &training, plan, NULL, task), task);
    for (; training.iteration < 60; training.iteration++)
        assert_ok(ts_algo_lda.ops->step(lda, task), task);
    struct ts_scores scores;
    assert_ok(ts_lda_score(lda, TS_QUICK, &scores, task), task);
    ts_algo_lda.ops->destroy(lda);
    ts_scorer_clear(&scorer);
    ts_split_clear(&split);
    return scores.joint_log_likelihood;
}

static void grids_reach_the_likelihood_of_one_block(void **state)
{
    (void)state;
    enum { SEEDS = 16 };
    const struct ts_lda_plan plans[] = {
        {1, TS_LIST_NOTHING, false}, {4, TS_LIST_NOTHING, false}, {8, TS_LIST_NOTHING, false},
        {4, TS_LIST_NOTHING, true},  {4, TS_LIST_DOCS, false},    {4, TS_LIST_WORDS, true},
    };
    struct ts_corpus *corpus = corpus_of_subjects(3, 100, 300, 100);
    struct ts_task task;
    ts_task_init(&task, 1);
    double means[TS_COUNT(plans)] = {0}, variances[TS_COUNT(plans)] = {0};
    for (size_t plan = 0; plan < TS_COUNT(plans); plan++) {
        double joints[SEEDS];
        for (size_t seed = 0; seed < SEEDS; seed++)
            means[plan] +=
                (joints[seed] = joint_after_sweeps(corpus, plans[plan], seed, &task)) / SEEDS;
        for (size_t seed = 0; seed < SEEDS; seed++)
            variances[plan] += pow(joints[seed] - means[plan], 2) / (SEEDS - 1);
        assert_near(means[plan], means[0], 3.5 * sqrt((variances[plan] + variances[0]) / SEEDS));
    }
    ts_corpus_release(corpus);
}

static void the_plan_follows_the_corpus_and_the_topics(void **state)
{
    (void)state;
    enum { MOST_ROWS = 100000 };
    static const struct {
        uint32_t docs, words, tokens;
        unsigned topics;
        struct ts_lda_plan plan;
    } cases[] = {
        {100, 1000, 10000, 20, {1, TS_LIST_NOTHING, false}},
        {100, 1000, 100000, 20, {4, TS_LIST_NOTHING, false}},
        {100, 1000, 100000, 500, {4, TS_LIST_WORDS, true}},
        {2000, 1000, 1000000, 20, {4, TS_LIST_NOTHING, false}},
        {100000, 1000, 1000000, 20, {4, TS_LIST_NOTHING, true}},
        {100, 1000, 100000, 5000, {1, TS_LIST_NOTHING, false}},
        {100000, 1000, 1000000, 500, {4, TS_LIST_DOCS, false}},
        {100, 100, 10000000, 300, {16, TS_LIST_NOTHING, false}},
        {100, 1000, 100000000, 20, {64, TS_LIST_NOTHING, false}},
    };
    static uint32_t lengths[MOST_ROWS], word_tokens[MOST_ROWS];
    for (size_t i = 0; i < TS_COUNT(cases); i++) {
        for (size_t row = 0; row < MOST_ROWS; row++) {
            lengths[row] = cases[i].tokens / cases[i].docs;
            word_tokens[row] = cases[i].tokens / cases[i].words;
        }
        const struct ts_corpus corpus = {.n_docs = cases[i].docs, .n_words = cases[i].words};
        const struct ts_split split = {
            .doc_lengths = lengths, .word_tokens = word_tokens, .train_tokens = cases[i].tokens};
        const struct ts_training training = {&corpus, params_for("lda", cases[i].topics),
                                             .split = &split};
        struct ts_lda_plan plan = ts_lda_choose_plan(&training);
        assert_int_equal(plan.side, cases[i].plan.side);
        assert_int_equal(plan.listed, cases[i].plan.listed);
        assert_int_equal(plan.by_doc, cases[i].plan.by_doc);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_draws_from_the_conditional),
        cmocka_unit_test(grids_reach_the_likelihood_of_one_block),
        cmocka_unit_test(the_plan_follows_the_corpus_and_the_topics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
