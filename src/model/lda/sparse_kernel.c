/*
 * With q_k = (n_kw + beta) / (n_k + V beta), a topic's weight is alpha_k q_k + n_dk q_k. Tokens
 * come word by word, so q and the sum of the first term change little from one to the next, and the
 * second term needs only the document's list. As in the dense kernel, eight tokens are drawn
 * together.
 */
#include "model/lda/sparse.h"

#include "model/lda/darts.h"

/* Recomputing q this often bounds the rounding in its sums, and shows it other streams' changes. */
enum { REFRESH_INTERVAL = 128 };
enum { LINE_BYTES = 64, PREFETCHED_LINES = 8 };

struct stream {
    ts_floats prior_sums; /* of alpha_k q_k, for the topics of each lane */
    float *q;
    int32_t *word_counts;
    struct ts_topic_list *list;
    struct ts_topic_chunk *chunks;
};

TS_INLINE void begin_word(struct stream *stream, const struct ts_gibbs_priors *priors)
{
    ts_floats even = {0}, odd = {0};
    for (size_t k = 0; k < priors->stride; k += TS_LANES) {
        ts_floats q = (load_counts(stream->word_counts + k) + priors->beta) *
                      ts_load(priors->inverse_totals + k);
        ts_store(stream->q + k, q);
        ts_floats sum = even + q * ts_load(priors->alpha + k);
        even = odd;
        odd = sum;
    }
    stream->prior_sums = even + odd;
}

TS_INLINE void count_word(struct stream *stream, const struct ts_gibbs_block *block, size_t topic,
                          int32_t change)
{
    const struct ts_gibbs_priors *priors = &block->priors;
    block->totals[topic] += change;
    float q = ((float)(stream->word_counts[topic] += change) + priors->beta) *
              priors->inverse_totals[topic];
    stream->prior_sums += ts_keep(ts_splat((q - stream->q[topic]) * priors->alpha[topic]),
                                  ts_equal(ts_lane_numbers(), topic % TS_LANES));
    stream->q[topic] = q;
}

/* Returns the lane totals, leaving the sums before each chunk in `running`. `own` is not counted.
 */
TS_INLINE ts_floats sum_list(const struct stream *stream, size_t own, float *restrict running,
                             ts_floats *own_entry)
{
    ts_floats sums = stream->prior_sums;
    ts_ints entries = ts_lane_numbers(), found = {0};
    const float *q = stream->q;
    const struct ts_topic_chunk *chunk = stream->chunks;
    for (size_t entry = 0; entry < stream->list->size; entry += TS_LANES, chunk++) {
        ts_store(running + entry, sums);
        const uint16_t *k = chunk->topics;
        ts_ints counts, is_own = ts_equal(ts_widen(chunk->topics), own);
        memcpy(&counts, chunk->counts, sizeof counts);
        sums += ts_to_floats(counts + is_own) *
                (ts_floats){q[k[0]], q[k[1]], q[k[2]], q[k[3]], q[k[4]], q[k[5]], q[k[6]], q[k[7]]};
        found |= is_own & entries;
        entries += TS_LANES;
    }
    *own_entry = ts_to_floats(found);
    return sums;
}

/* How many of each token's running sums the dart has passed. None means the prior's term. */
TS_INLINE ts_ints count_passed(const float *running, ts_ints slots, ts_ints chunks,
                               uint32_t most_chunks, ts_floats remainders)
{
    ts_ints passed = {0};
    for (int32_t step = 1 << (31 - __builtin_clz(most_chunks)); step > 0; step /= 2) {
        ts_ints tried = (ts_ints)ts_min_bits((ts_bits)(passed + step), (ts_bits)chunks);
        ts_floats sums = ts_gather(running, slots + (tried - 1) * TS_LANES);
        passed += ~ts_less(remainders, sums) & (tried - passed);
    }
    return passed;
}

TS_INLINE size_t search_prior(const struct stream *stream, const struct ts_gibbs_priors *priors,
                              size_t lane, float remainder)
{
    size_t k = TS_MIN(lane, priors->topics - 1);
    for (; k + TS_LANES < priors->topics; k += TS_LANES) {
        remainder -= priors->alpha[k] * stream->q[k];
        if (remainder < 0)
            break;
    }
    return k;
}

/* The topic's entry, added if need be. `hint` is right unless another stream has moved it. */
TS_INLINE size_t find_entry(const struct stream *stream, size_t topic, size_t hint)
{
    if (*ts_entry_topic(stream->chunks, hint) == topic)
        return hint;
    for (size_t entry = 0; entry < stream->list->size; entry += TS_LANES) {
        uint32_t matches =
            ts_sign_bits(ts_equal(ts_widen(stream->chunks[entry / TS_LANES].topics), topic));
        if (matches)
            return entry + __builtin_ctz(matches);
    }
    *ts_entry_topic(stream->chunks, stream->list->size) = topic;
    return stream->list->size++;
}

TS_INLINE void leave_entry(const struct stream *stream, size_t entry, size_t no_topic)
{
    if (--*ts_entry_count(stream->chunks, entry) > 0)
        return;
    size_t last = --stream->list->size;
    *ts_entry_count(stream->chunks, entry) = *ts_entry_count(stream->chunks, last);
    *ts_entry_topic(stream->chunks, entry) = *ts_entry_topic(stream->chunks, last);
    *ts_entry_count(stream->chunks, last) = 0;
    *ts_entry_topic(stream->chunks, last) = no_topic;
}

TS_INLINE void prefetch_token(const struct ts_gibbs_block *block,
                              const struct ts_topic_lists *lists, size_t slot)
{
    if (slot + 2 * TS_LANES >= block->count)
        return;
    struct ts_grid_token next = block->tokens[slot + TS_LANES],
                         later = block->tokens[slot + 2 * TS_LANES];
    __builtin_prefetch(&lists->docs[later.doc]);
    const char *chunks = (const char *)(lists->chunks + lists->docs[next.doc].first_chunk);
    for (size_t line = 0; line < PREFETCHED_LINES; line++)
        __builtin_prefetch(chunks + line * LINE_BYTES);
    if (next.word_row != block->tokens[slot].word_row)
        for (size_t byte = 0; byte < block->priors.stride * sizeof(int32_t); byte += LINE_BYTES)
            __builtin_prefetch(
                (const char *)(block->word_counts + next.word_row * block->priors.stride) + byte, 0,
                2);
}

TS_INLINE void take_token(struct stream *stream, const struct ts_gibbs_block *block,
                          const struct ts_topic_lists *lists, size_t slot)
{
    struct ts_grid_token token = block->tokens[slot];
    int32_t *word_counts = block->word_counts + token.word_row * block->priors.stride;
    if (word_counts != stream->word_counts || slot / TS_LANES % REFRESH_INTERVAL == 0) {
        stream->word_counts = word_counts;
        begin_word(stream, &block->priors);
    }
    stream->list = &lists->docs[token.doc];
    stream->chunks = lists->chunks + stream->list->first_chunk;
    count_word(stream, block, block->assignments[slot], -1);
    prefetch_token(block, lists, slot);
}

TS_INLINE void redraw(struct stream *streams, size_t width, const struct ts_gibbs_block *block,
                      const struct ts_topic_lists *lists, size_t first, ts_floats units)
{
    const struct ts_gibbs_priors *priors = &block->priors;
    uint16_t *assignments = block->assignments + first;
    ts_floats sums[TS_LANES], own_entries[TS_LANES], remainders;
    uint32_t most_chunks = 1;
    for (size_t i = 0; i < width; i++)
        take_token(&streams[i], block, lists, first + i);
    for (size_t i = 0; i < width; i++) {
        sums[i] = sum_list(&streams[i], assignments[i], block->scratch + i * priors->stride,
                           &own_entries[i]);
    }
    ts_ints chunks = {0};
    for (size_t i = 0; i < TS_LANES; i++) {
        sums[i] = sums[i < width ? i : 0];
        own_entries[i] = own_entries[i < width ? i : 0];
        chunks[i] = (int32_t)ts_divide_up(streams[i < width ? i : 0].list->size, TS_LANES);
        most_chunks |= chunks[i];
    }
    ts_ints old_entries = __builtin_convertvector(ts_sum_each(own_entries), ts_ints);
    ts_ints lanes = pick_lanes(sums, units, &remainders);
    ts_ints passed =
        count_passed(block->scratch, ts_lane_numbers() * (int32_t)priors->stride + lanes, chunks,
                     most_chunks, remainders);

    size_t topics[TS_LANES], new_entries[TS_LANES];
    for (size_t i = 0; i < width; i++) {
        new_entries[i] = passed[i] ? (passed[i] - 1) * TS_LANES + lanes[i] : 0;
        topics[i] = passed[i] ? *ts_entry_topic(streams[i].chunks, new_entries[i])
                              : search_prior(&streams[i], priors, lanes[i], remainders[i]);
        /* Rounding can carry a dart into the padding. */
        topics[i] = topics[i] < priors->topics ? topics[i] : assignments[i];
    }
    for (size_t i = 0; i < width; i++) {
        struct stream *stream = &streams[i];
        ++*ts_entry_count(stream->chunks, find_entry(stream, topics[i], new_entries[i]));
        leave_entry(stream, find_entry(stream, assignments[i], old_entries[i]), priors->stride);
        assignments[i] = topics[i];
        count_word(stream, block, topics[i], +1);
    }
}

void TS_KERNEL(ts_sparse_sweep)(const struct ts_gibbs_block *shared,
                                const struct ts_topic_lists *lists)
{
    const struct ts_gibbs_block block = *shared;
    size_t stride = block.priors.stride;
    struct lane_random random = seed_lanes(block.random);
    /* The scratch rows hold the running sums, then each q, which has a zero past its end. */
    struct stream streams[TS_LANES] = {0};
    for (size_t i = 0; i < TS_LANES; i++)
        streams[i].q = block.scratch + TS_LANES * stride + i * (stride + TS_LANES);

    size_t first = 0;
    for (; first + TS_LANES <= block.count; first += TS_LANES)
        redraw(streams, TS_LANES, &block, lists, first, next_units(&random));
    for (; first < block.count; first++)
        redraw(streams, 1, &block, lists, first, next_units(&random));
}
