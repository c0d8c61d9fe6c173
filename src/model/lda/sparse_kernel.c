/*
 * With q_k = (n_kw + beta) / (n_k + V beta), a topic's weight is alpha_k q_k + n_dk q_k. Tokens
 * come word by word, so q and the sum of the first term change little from one to the next, and the
 * second term needs only the document's list. As in the dense kernel, eight tokens are drawn
 * together.
 */
#include "model/lda/sparse.h"

#include "model/lda/darts.h"

/* Recomputing q this often bounds the rounding in its sums, and shows it other streams' changes. */
enum { REFRESH_INTERVAL = 512 };
enum { GROUP_TOPICS = 8 * TS_LANES };
enum { LINE_BYTES = 64, PREFETCHED_LINES = 6, TOKENS_AHEAD = 64 };

struct stream {
    ts_floats prior_sums; /* of alpha_k q_k, for the topics of each lane */
    float *group_sums;    /* the same within each group of topics */
    float *q;
    int32_t *word_counts;
    struct ts_topic_list *list;
    struct ts_topic_chunk *chunks;
};

TS_INLINE void begin_word(struct stream *stream, const struct ts_gibbs_priors *priors)
{
    const int32_t *counts = stream->word_counts;
    float *restrict q = stream->q;
    ts_floats total = {0};
    for (size_t group = 0; group * GROUP_TOPICS < priors->stride; group++) {
        ts_floats sum = {0};
        size_t end = TS_MIN((group + 1) * GROUP_TOPICS, priors->stride);
        for (size_t k = group * GROUP_TOPICS; k < end; k += TS_LANES) {
            ts_floats weights =
                (load_counts(counts + k) + priors->beta) * ts_load(priors->inverse_totals + k);
            ts_store(q + k, weights);
            sum += weights * ts_load(priors->alpha + k);
        }
        ts_store(stream->group_sums + group * TS_LANES, sum);
        total += sum;
    }
    stream->prior_sums = total;
}

TS_INLINE void count_word(struct stream *stream, const struct ts_gibbs_block *block, size_t topic,
                          int32_t change)
{
    const struct ts_gibbs_priors *priors = &block->priors;
    block->totals[topic] += change;
    float q = ((float)(stream->word_counts[topic] += change) + priors->beta) *
              priors->inverse_totals[topic];
    float gain = (q - stream->q[topic]) * priors->alpha[topic];
    stream->prior_sums += ts_keep(ts_splat(gain), ts_equal(ts_lane_numbers(), topic % TS_LANES));
    stream->group_sums[topic / GROUP_TOPICS * TS_LANES + topic % TS_LANES] += gain;
    stream->q[topic] = q;
}

/* The lane totals without one count of `own`. The sums before each chunk go to `running`. */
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

/* Down one lane of the prior's term: first the group, then the topic. It may reach the padding. */
TS_INLINE size_t search_prior(const struct stream *stream, const struct ts_gibbs_priors *priors,
                              size_t lane, float remainder)
{
    size_t group = 0;
    float passed = 0, sum = 0;
    for (size_t next = 1; next * GROUP_TOPICS < priors->topics; next++) {
        sum += stream->group_sums[(next - 1) * TS_LANES + lane];
        uint32_t beyond = sum <= remainder;
        group += beyond;
        passed += stream->group_sums[(next - 1) * TS_LANES + lane] * (float)beyond;
    }
    size_t first = group * GROUP_TOPICS + lane, topic = first;
    for (size_t step = 0; step < GROUP_TOPICS - TS_LANES; step += TS_LANES) {
        size_t k = TS_MIN(first + step, priors->stride - 1);
        passed += priors->alpha[k] * stream->q[k];
        topic += (size_t)(passed <= remainder) * TS_LANES;
    }
    return topic;
}

/* The topic's entry, or the first unused one. */
TS_INLINE size_t find_entry(const struct stream *stream, size_t topic)
{
    for (size_t entry = 0; entry < stream->list->size; entry += TS_LANES) {
        uint32_t matches =
            ts_sign_bits(ts_equal(ts_widen(stream->chunks[entry / TS_LANES].topics), topic));
        if (matches)
            return entry + __builtin_ctz(matches);
    }
    return stream->list->size;
}

TS_INLINE void join_entry(const struct stream *stream, size_t entry, size_t topic)
{
    *ts_entry_topic(stream->chunks, entry) = topic;
    stream->list->size += (*ts_entry_count(stream->chunks, entry))++ == 0;
}

TS_INLINE void leave_entry(const struct stream *stream, size_t entry, size_t no_topic)
{
    /* An emptied entry takes the last one's place. Otherwise this rewrites what is there. */
    size_t emptied = --*ts_entry_count(stream->chunks, entry) == 0;
    size_t end = stream->list->size -= emptied, source = entry + ((end - entry) & -emptied);
    *ts_entry_count(stream->chunks, entry) = *ts_entry_count(stream->chunks, source);
    *ts_entry_topic(stream->chunks, entry) = *ts_entry_topic(stream->chunks, source);
    *ts_entry_count(stream->chunks, end) = 0;
    *ts_entry_topic(stream->chunks, end) = no_topic;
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
                3);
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

/* Where each token is in its document's list, and where it is going. */
struct moves {
    ts_ints old_entries, new_entries;
    size_t topics[TS_LANES];
};

TS_INLINE void draw(struct moves *moves, const struct stream *streams, size_t width,
                    const struct ts_gibbs_block *block, const uint16_t *assignments,
                    ts_floats units)
{
    const struct ts_gibbs_priors *priors = &block->priors;
    ts_floats sums[TS_LANES], own_entries[TS_LANES], remainders;
    for (size_t i = 0; i < width; i++)
        sums[i] = sum_list(&streams[i], assignments[i], block->scratch + i * priors->stride,
                           &own_entries[i]);
    ts_ints chunks = {0};
    uint32_t most_chunks = 1;
    for (size_t i = 0; i < TS_LANES; i++) {
        size_t source = i < width ? i : 0;
        sums[i] = sums[source];
        own_entries[i] = own_entries[source];
        chunks[i] = (int32_t)ts_divide_up(streams[source].list->size, TS_LANES);
        most_chunks |= chunks[i];
    }
    moves->old_entries = __builtin_convertvector(ts_sum_each(own_entries), ts_ints);

    ts_ints lanes = pick_lanes(sums, units, &remainders);
    ts_ints slots = ts_lane_numbers() * (int32_t)priors->stride + lanes;
    ts_ints chunk = count_passed(block->scratch, slots, chunks, most_chunks, remainders) - 1;
    moves->new_entries = (chunk * TS_LANES + lanes) & ~(chunk >> 31);
    for (size_t i = 0; i < width; i++)
        moves->topics[i] = *ts_entry_topic(streams[i].chunks, moves->new_entries[i]);
    for (uint32_t in_prior = ts_sign_bits(chunk) & ((1u << width) - 1); in_prior;
         in_prior &= in_prior - 1) {
        size_t i = __builtin_ctz(in_prior);
        moves->topics[i] = search_prior(&streams[i], priors, lanes[i], remainders[i]);
        moves->new_entries[i] = (int32_t)find_entry(&streams[i], moves->topics[i]);
    }
}

TS_INLINE bool share_a_document(const struct ts_grid_token *tokens, size_t width)
{
    ts_ints docs, matches = {0};
    for (size_t i = 0; i < TS_LANES; i++)
        docs[i] = (int32_t)tokens[i < width ? i : 0].doc;
    for (size_t i = 0; i < width; i++)
        matches -= ts_equal(docs, tokens[i].doc);
    return ts_sign_bits(1 - matches);
}

TS_INLINE void redraw(struct stream *streams, size_t width, const struct ts_gibbs_block *block,
                      const struct ts_topic_lists *lists, size_t first, ts_floats units)
{
    uint16_t *assignments = block->assignments + first;
    size_t ahead = TS_MIN(first + TOKENS_AHEAD, block->count);
    __builtin_prefetch(block->tokens + ahead);
    __builtin_prefetch(block->assignments + ahead);
    for (size_t i = 0; i < width; i++)
        take_token(&streams[i], block, lists, first + i);
    struct moves moves;
    draw(&moves, streams, width, block, assignments, units);

    bool entries_may_move = share_a_document(block->tokens + first, width);
    for (size_t i = 0; i < width; i++) {
        struct stream *stream = &streams[i];
        size_t old = assignments[i], topic = moves.topics[i];
        /* Rounding can carry a dart into the padding; the token then stays. */
        if (topic < block->priors.topics) {
            join_entry(stream,
                       entries_may_move ? find_entry(stream, topic) : (size_t)moves.new_entries[i],
                       topic);
            leave_entry(stream,
                        entries_may_move ? find_entry(stream, old) : (size_t)moves.old_entries[i],
                        block->priors.stride);
            assignments[i] = topic;
        }
        count_word(stream, block, assignments[i], +1);
    }
}

void TS_KERNEL(ts_sparse_sweep)(const struct ts_gibbs_block *shared,
                                const struct ts_topic_lists *lists)
{
    const struct ts_gibbs_block block = *shared;
    size_t stride = block.priors.stride;
    struct lane_random random = seed_lanes(block.random);

    /* The scratch holds the running sums, then each stream's own. A q has zeros past its end. */
    struct stream streams[TS_LANES] = {0};
    float *unused = block.scratch + TS_LANES * stride;
    for (size_t i = 0; i < TS_LANES; i++) {
        streams[i].q = unused;
        streams[i].group_sums = unused + stride + TS_LANES;
        unused = streams[i].group_sums + ts_divide_up(stride, GROUP_TOPICS) * TS_LANES;
    }

    size_t first = 0;
    for (; first + TS_LANES <= block.count; first += TS_LANES)
        redraw(streams, TS_LANES, &block, lists, first, next_units(&random));
    for (; first < block.count; first++)
        redraw(streams, 1, &block, lists, first, next_units(&random));
}
