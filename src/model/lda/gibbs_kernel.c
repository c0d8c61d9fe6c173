/*
 * One draw is a long chain of dependent steps, so eight tokens are drawn together. Topic k lives in
 * lane k % 8. Each token keeps a running sum in every lane; the eight tokens' lane totals are then
 * transposed, so that one vector operation advances all eight searches. Nothing branches on data.
 */
#include "model/lda/gibbs.h"

#include "base/vector_math.h"

enum { UNIT_BITS = 24 };

struct token_batch {
    const int32_t *word_counts[TS_LANES], *doc_counts[TS_LANES];
};

TS_INLINE ts_floats load_counts(const int32_t *counts)
{
    ts_ints vector;
    memcpy(&vector, counts, sizeof vector);
    return ts_to_floats(vector);
}

/* (n_dk + alpha_k) (n_kw + beta) / (n_k + V beta), for the eight topics from k. */
TS_INLINE ts_floats weigh_topics(const struct ts_gibbs_priors *priors, const int32_t *word_counts,
                                 const int32_t *doc_counts, size_t k)
{
    return (load_counts(doc_counts + k) + ts_load(priors->alpha + k)) *
           ((load_counts(word_counts + k) + priors->beta) * ts_load(priors->inverse_totals + k));
}

/* Leaves each token's lane totals in `sums`, and the running sums before them in `running`. */
TS_INLINE void sum_lanes(const struct ts_gibbs_priors *priors, const struct token_batch *batch,
                         size_t width, float *restrict running, ts_floats sums[TS_LANES])
{
    /* Four tokens' rows are as many pointers as fit in registers. */
    size_t group = TS_MIN(width, 4);
    for (size_t first = 0; first < width; first += group) {
        for (size_t i = first; i < first + group; i++)
            sums[i] = weigh_topics(priors, batch->word_counts[i], batch->doc_counts[i], 0);
        for (size_t k = TS_LANES; k < priors->stride; k += TS_LANES)
            for (size_t i = first; i < first + group; i++) {
                ts_store(running + (k - TS_LANES) * width + i * TS_LANES, sums[i]);
                sums[i] += weigh_topics(priors, batch->word_counts[i], batch->doc_counts[i], k);
            }
    }
    for (size_t i = width; i < TS_LANES; i++)
        sums[i] = sums[0];
}

/* The lane in which each token's dart lands, and how far into that lane. */
TS_INLINE ts_ints pick_lanes(ts_floats sums[TS_LANES], ts_floats units, ts_floats *remainders)
{
    ts_transpose(sums);
    for (size_t lane = 1; lane < TS_LANES; lane++)
        sums[lane] += sums[lane - 1];
    ts_floats darts = units * sums[TS_LANES - 1];

    ts_ints lanes = (ts_ints){0} + (TS_LANES - 1);
    ts_bits nearest = (ts_bits)darts;
    for (size_t lane = 0; lane < TS_LANES - 1; lane++) {
        /* Read as unsigned bits, the least difference is the smallest that is not negative. */
        ts_bits beyond = (ts_bits)(darts - sums[lane]);
        lanes += (ts_ints)beyond >> 31;
        for (size_t i = 0; i < TS_LANES; i++)
            nearest[i] = TS_MIN(nearest[i], beyond[i]);
    }
    *remainders = (ts_floats)nearest;
    return lanes;
}

/* Draws a topic for each of `width` tokens, given a uniform number for each. */
TS_INLINE void draw(const struct ts_gibbs_priors *priors, const struct token_batch *batch,
                    size_t width, ts_floats units, float *restrict running, size_t topics[TS_LANES])
{
    ts_floats sums[TS_LANES], remainders;
    sum_lanes(priors, batch, width, running, sums);
    ts_ints lanes = pick_lanes(sums, units, &remainders);

    int32_t lane_of[TS_LANES], remainder_of[TS_LANES];
    memcpy(lane_of, &lanes, sizeof lanes);
    memcpy(remainder_of, &remainders, sizeof remainders);
    for (size_t i = 0; i < width; i++) {
        /* A binary search down the lane. Positive floats are ordered as their bits are. */
        const float *column = running + i * TS_LANES + lane_of[i];
        size_t k = 0;
        for (size_t left = priors->stride / TS_LANES; left > 1; left -= left / 2) {
            size_t middle = k + left / 2 * TS_LANES;
            int32_t before_middle;
            memcpy(&before_middle, column + (middle - TS_LANES) * width, sizeof before_middle);
            k = before_middle <= remainder_of[i] ? middle : k;
        }
        /* Rounding can carry a dart into the padding. */
        topics[i] = TS_MIN(k + lane_of[i], priors->topics - 1);
    }
}

/* Eight xoshiro128+ generators (Blackman and Vigna, 2018). */
struct lane_random {
    ts_bits state[4];
};

TS_INLINE struct lane_random seed_lanes(struct ts_random random)
{
    struct lane_random lanes;
    for (size_t word = 0; word < 4; word++)
        for (size_t lane = 0; lane < TS_LANES; lane++)
            lanes.state[word][lane] = (uint32_t)ts_random_next(&random);
    return lanes;
}

TS_INLINE ts_floats to_units(ts_bits bits)
{
    return ts_to_floats((ts_ints)(bits >> (32 - UNIT_BITS))) * (1.0f / (1 << UNIT_BITS));
}

TS_INLINE ts_floats next_units(struct lane_random *random)
{
    ts_bits *s = random->state;
    ts_bits bits = s[0] + s[3], shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = s[3] << 11 | s[3] >> 21;
    return to_units(bits);
}

TS_INLINE void count_token(const struct ts_gibbs_block *block, const struct token_batch *batch,
                           size_t i, size_t topic, int32_t change, bool exact)
{
    ((int32_t *)batch->word_counts[i])[topic] += change;
    ((int32_t *)batch->doc_counts[i])[topic] += change;
    block->totals[topic] += change;
    if (exact)
        block->priors.inverse_totals[topic] =
            1 / ((float)block->totals[topic] + block->priors.beta_sum);
}

/* Redraws `width` tokens, `spacing` apart. */
TS_INLINE void redraw(const struct ts_gibbs_block *block, size_t first, size_t spacing,
                      size_t width, bool exact, struct lane_random *random)
{
    struct token_batch batch;
    for (size_t i = 0; i < width; i++) {
        struct ts_grid_token token = block->tokens[first + i * spacing];
        batch.word_counts[i] = block->word_counts + token.word_row * block->priors.stride;
        batch.doc_counts[i] = block->doc_counts + token.doc * block->priors.stride;
        count_token(block, &batch, i, block->assignments[first + i * spacing], -1, exact);
    }
    size_t topics[TS_LANES];
    draw(&block->priors, &batch, width, next_units(random), block->scratch, topics);
    for (size_t i = 0; i < width; i++) {
        block->assignments[first + i * spacing] = (uint16_t)topics[i];
        count_token(block, &batch, i, topics[i], +1, exact);
    }
}

TS_INLINE void sweep_block(const struct ts_gibbs_block *shared, size_t stride, bool exact)
{
    struct ts_gibbs_block block = *shared;
    block.priors.stride = stride;
    struct lane_random random = seed_lanes(block.random);
    size_t spacing = exact ? 0 : block.count / TS_LANES;
    for (size_t token = 0; token < spacing; token++)
        redraw(&block, token, spacing, TS_LANES, exact, &random);
    for (size_t token = spacing * TS_LANES; token < block.count; token++)
        redraw(&block, token, 0, 1, exact, &random);
}

static void sweep(const struct ts_gibbs_block *block)
{
    TS_WITH_CONSTANT_STRIDE(stride, block->priors.stride, sweep_block(block, stride, false));
}

static void sweep_exactly(const struct ts_gibbs_block *block)
{
    sweep_block(block, block->priors.stride, true);
}

/* One document's chain. Eight run side by side, and none depends on its neighbours. */
struct chain {
    size_t doc, token, end;
    unsigned sweep;
    struct ts_random random;
    int32_t *counts;
};

/* Starts on the next document that has tokens; false if there is none. */
static bool start_chain(struct chain *chain, const struct ts_gibbs_fold_in *work, size_t *next_doc,
                        size_t end_doc)
{
    const struct ts_corpus *corpus = work->corpus;
    while (*next_doc < end_doc && ts_corpus_doc_length(corpus, *next_doc) == 0)
        ++*next_doc;
    if (*next_doc == end_doc)
        return false;
    size_t doc = (*next_doc)++;
    *chain = (struct chain){doc, corpus->doc_starts[doc], corpus->doc_starts[doc + 1],
                            .counts = chain->counts};
    for (size_t token = chain->token; token < chain->end; token++)
        chain->random = ts_random_seed(chain->random.state, corpus->token_words[token]);

    memset(chain->counts, 0, work->priors.stride * sizeof *chain->counts);
    for (size_t token = chain->token; token < chain->end; token++) {
        work->assignments[token] = ts_random_below(&chain->random, work->priors.topics);
        chain->counts[work->assignments[token]]++;
    }
    return true;
}

/* Returns whether the chain has more sweeps to make. */
static bool end_sweep(struct chain *chain, const struct ts_gibbs_fold_in *work)
{
    size_t topics = work->priors.topics;
    for (size_t k = 0; chain->sweep >= work->burn_in && k < topics; k++)
        work->count_sums[chain->doc * topics + k] += (float)chain->counts[k];
    chain->token = work->corpus->doc_starts[chain->doc];
    return ++chain->sweep < work->sweeps;
}

/* Advances `width` chains until one of them ends a sweep. */
TS_INLINE void advance_chains(const struct ts_gibbs_fold_in *shared, size_t stride,
                              struct chain *chains, size_t width)
{
    struct ts_gibbs_fold_in work = *shared;
    work.priors.stride = stride;
    const uint32_t *words = work.corpus->token_words;
    size_t steps = SIZE_MAX;
    for (size_t i = 0; i < width; i++)
        steps = TS_MIN(steps, chains[i].end - chains[i].token);

    for (; steps > 0; steps--) {
        struct token_batch batch;
        ts_bits bits = {0};
        for (size_t i = 0; i < width; i++) {
            batch.word_counts[i] = work.word_counts + words[chains[i].token] * stride;
            batch.doc_counts[i] = chains[i].counts;
            chains[i].counts[work.assignments[chains[i].token]]--;
            bits[i] = (uint32_t)ts_random_next(&chains[i].random);
        }
        size_t topics[TS_LANES];
        draw(&work.priors, &batch, width, to_units(bits), work.scratch, topics);
        for (size_t i = 0; i < width; i++) {
            work.assignments[chains[i].token++] = (uint16_t)topics[i];
            chains[i].counts[topics[i]]++;
        }
    }
}

static void fold_in(const struct ts_gibbs_fold_in *work, size_t first_doc, size_t end_doc)
{
    struct chain chains[TS_LANES];
    for (size_t i = 0; i < TS_LANES; i++)
        chains[i].counts = work->doc_counts + i * work->priors.stride;
    size_t live = 0;
    while (live < TS_LANES && start_chain(&chains[live], work, &first_doc, end_doc))
        live++;

    while (live > 0) {
        if (live == TS_LANES)
            TS_WITH_CONSTANT_STRIDE(stride, work->priors.stride,
                                    advance_chains(work, stride, chains, TS_LANES));
        else
            advance_chains(work, work->priors.stride, chains, 1);
        for (size_t i = live; i-- > 0;)
            if (chains[i].token == chains[i].end && !end_sweep(&chains[i], work) &&
                !start_chain(&chains[i], work, &first_doc, end_doc))
                chains[i] = chains[--live];
    }
}

static void weigh(const struct ts_gibbs_priors *priors, const int32_t *word_counts,
                  const int32_t *doc_counts, float *weights)
{
    for (size_t k = 0; k < priors->stride; k += TS_LANES)
        ts_store(weights + k, weigh_topics(priors, word_counts, doc_counts, k));
}

static void estimate_phi(const struct ts_gibbs_priors *priors, const int32_t *counts,
                         float *restrict phi)
{
    for (size_t k = 0; k < priors->topics; k++)
        phi[k] = ((float)counts[k] + priors->beta) * priors->inverse_totals[k];
}

static void estimate_theta(const struct ts_gibbs_priors *priors, const int32_t *counts,
                           float inverse_length, float *restrict theta)
{
    for (size_t k = 0; k < priors->topics; k++)
        theta[k] = ((float)counts[k] + priors->alpha[k]) * inverse_length;
}

const struct ts_gibbs_kernel TS_KERNEL(ts_gibbs_kernel) = {
    .sweep_exactly = sweep_exactly,
    .sweep = sweep,
    .fold_in = fold_in,
    .weigh = weigh,
    .estimate_phi = estimate_phi,
    .estimate_theta = estimate_theta,
};
