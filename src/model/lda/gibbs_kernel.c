/*
 * One draw is a long chain of dependent steps, so eight tokens are drawn together. Topic k lives in
 * lane k % 8. Each token keeps a running sum in every lane; the eight tokens' lane totals are then
 * transposed, so that one vector operation advances all eight searches. Nothing branches on data.
 */
#include "model/lda/gibbs.h"

#include "model/lda/darts.h"

enum { MAX_BATCHES = TS_FLIGHT / TS_LANES };

struct token_batch {
    const int32_t *word_counts[TS_LANES], *doc_counts[TS_LANES];
};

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

/* Draws a topic for each of the `width` tokens of each batch, given a uniform number for each. */
TS_INLINE void draw(const struct ts_gibbs_priors *priors, const struct token_batch *batches,
                    size_t batch_count, size_t width, const ts_floats *units,
                    float *restrict running, uint16_t *topics)
{
    ts_ints lanes[MAX_BATCHES], vectors[MAX_BATCHES] = {0};
    ts_floats remainders[MAX_BATCHES];
    size_t batch_floats = priors->stride * width;
#pragma GCC unroll 1
    for (size_t batch = 0; batch < batch_count; batch++) {
        ts_floats sums[TS_LANES];
        sum_lanes(priors, &batches[batch], width, running + batch * batch_floats, sums);
        lanes[batch] = pick_lanes(sums, units[batch], &remainders[batch]);
    }

    /* A binary search down each token's lane. */
    const ts_ints tokens = ts_lane_numbers() & (int32_t)(width - 1);
    for (int32_t left = (int32_t)(priors->stride / TS_LANES); left > 1; left -= left / 2)
        for (size_t batch = 0; batch < batch_count; batch++) {
            ts_ints middle = vectors[batch] + left / 2;
            ts_ints slots = ((middle - 1) * (int32_t)width + tokens) * TS_LANES + lanes[batch];
            ts_floats before_middle = ts_gather(running + batch * batch_floats, slots);
            vectors[batch] += ~ts_less(remainders[batch], before_middle) & (left / 2);
        }

    /* Rounding can carry a dart into the padding. */
    const ts_bits last_topic = (ts_bits){0} + (uint32_t)(priors->topics - 1);
    for (size_t batch = 0; batch < batch_count; batch++) {
        ts_bits drawn =
            ts_min_bits((ts_bits)(vectors[batch] * TS_LANES + lanes[batch]), last_topic);
        ts_shorts narrow = __builtin_convertvector(drawn, ts_shorts);
        memcpy(topics + batch * width, &narrow, width * sizeof *topics);
    }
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

/* In a block sorted by document, each row is used for a few tokens only, and comes from afar. */
TS_INLINE void prefetch_docs(const struct ts_gibbs_block *block, size_t first)
{
    for (size_t slot = first; slot < TS_MIN(first + TS_FLIGHT, block->count); slot++)
        prefetch_row(block->doc_counts + block->tokens[slot].doc * block->priors.stride,
                     block->priors.stride);
}

/* Takes tokens out of the counts, draws their topics anew, and puts them back. */
TS_INLINE void redraw(const struct ts_gibbs_block *block, size_t first, size_t batch_count,
                      size_t width, bool exact, struct lane_random *random)
{
    struct token_batch batches[MAX_BATCHES];
    ts_floats units[MAX_BATCHES];
    for (size_t batch = 0; batch < batch_count; batch++) {
        units[batch] = next_units(random);
        for (size_t i = 0; i < width; i++) {
            size_t slot = first + batch * width + i;
            struct ts_grid_token token = block->tokens[slot];
            batches[batch].word_counts[i] =
                block->word_counts + token.word_row * block->priors.stride;
            batches[batch].doc_counts[i] = block->doc_counts + token.doc * block->priors.stride;
            count_token(block, &batches[batch], i, block->assignments[slot], -1, exact);
        }
    }
    draw(&block->priors, batches, batch_count, width, units, block->scratch,
         block->assignments + first);
    for (size_t batch = 0; batch < batch_count; batch++)
        for (size_t i = 0; i < width; i++)
            count_token(block, &batches[batch], i, block->assignments[first + batch * width + i],
                        +1, exact);
}

TS_INLINE void sweep_block(const struct ts_gibbs_block *shared, size_t stride, bool exact)
{
    struct ts_gibbs_block block = *shared;
    block.priors.stride = stride;
    struct lane_random random = seed_lanes(block.random);
    size_t first = 0;
    for (; !exact && first + TS_FLIGHT <= block.count; first += TS_FLIGHT) {
        if (block.by_doc)
            prefetch_docs(&block, first + TS_FLIGHT);
        redraw(&block, first, MAX_BATCHES, TS_LANES, exact, &random);
    }
    for (; first < block.count; first++)
        redraw(&block, first, 1, 1, exact, &random);
}

static void sweep(const struct ts_gibbs_block *block)
{
    TS_WITH_CONSTANT_STRIDE(stride, block->priors.stride, sweep_block(block, stride, false));
}

static void sweep_exactly(const struct ts_gibbs_block *block)
{
    sweep_block(block, block->priors.stride, true);
}

/* Advances `live` chains in a batch of `width`. */
TS_INLINE void advance_chains(const struct ts_gibbs_fold_in *work, size_t stride,
                              struct ts_gibbs_chain *chains, size_t live, size_t width,
                              size_t steps)
{
    struct ts_gibbs_priors priors = work->priors;
    priors.stride = stride;
    struct token_batch batch;
    for (size_t i = 0; i < width; i++)
        batch.word_counts[i] = batch.doc_counts[i] = chains[i < live ? i : 0].counts;

    for (; steps > 0; steps--) {
        for (size_t i = 0; i < width && i < live; i++) {
            batch.word_counts[i] = work->word_counts + chains[i].words[chains[i].next] * stride;
            chains[i].counts[chains[i].assignments[chains[i].next]]--;
        }
        uint16_t topics[TS_LANES];
        ts_floats units = chain_units(chains, TS_MIN(width, live));
        draw(&priors, &batch, 1, width, &units, work->scratch, topics);
        for (size_t i = 0; i < width && i < live; i++) {
            chains[i].assignments[chains[i].next++] = topics[i];
            chains[i].counts[topics[i]]++;
        }
    }
}

static void fold_in(struct ts_gibbs_fold_in *work, size_t steps)
{
    enum { LEAST_BATCH = 3 }; /* fewer chains are faster one by one */
    if (work->live >= LEAST_BATCH)
        TS_WITH_CONSTANT_STRIDE(
            stride, work->priors.stride,
            advance_chains(work, stride, work->chains, work->live, TS_LANES, steps));
    else
        for (size_t i = 0; i < work->live; i++)
            advance_chains(work, work->priors.stride, &work->chains[i], 1, 1, steps);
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
