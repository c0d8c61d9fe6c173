#include "model/scorer.h"

#include <math.h>

enum { SAMPLE_TOKENS = 1 << 16 };

static size_t token_count(const struct ts_sparse *tokens)
{
    return tokens->starts[tokens->n_rows];
}

static struct ts_sparse alloc_tokens(struct ts_scorer *scorer, size_t count)
{
    struct ts_sparse tokens = scorer->all;
    tokens.starts = ts_arena_alloc(&scorer->arena, tokens.n_rows + 1, sizeof *tokens.starts);
    tokens.columns = ts_arena_alloc(&scorer->arena, count, sizeof *tokens.columns);
    return tokens;
}

/* The sample is one training token in every `interval`. */
static void choose_tokens(struct ts_scorer *scorer, const struct ts_split *split, size_t interval)
{
    const struct ts_sparse *all = &scorer->all;
    size_t heldout = 0, sampled = 0, until_sampled = 1;
    for (size_t doc = 0; doc < all->n_rows; doc++) {
        for (size_t token = all->starts[doc]; token < all->starts[doc + 1]; token++) {
            if (ts_split_hides(split, token)) {
                scorer->heldout.columns[heldout++] = all->columns[token];
            } else if (--until_sampled == 0) {
                scorer->sample.columns[sampled++] = all->columns[token];
                until_sampled = interval;
            }
        }
        scorer->heldout.starts[doc + 1] = heldout;
        scorer->sample.starts[doc + 1] = sampled;
    }
}

static void fit_unigram(struct ts_scorer *scorer, const struct ts_corpus *corpus,
                        const struct ts_split *split)
{
    bool has_heldout = token_count(&scorer->heldout) > 0;
    double likelihood = 0, scored = 0;
    for (size_t word = 0; word < corpus->n_words; word++) {
        double trained = split->word_tokens[word];
        double probability = trained / (double)split->train_tokens;
        double count = has_heldout ? corpus->word_tokens[word] - trained : trained;
        scorer->unigram_floor[word] = probability * TS_UNIGRAM_SHARE / (1 - TS_UNIGRAM_SHARE);
        likelihood += count > 0 ? count * log(probability) : 0;
        scored += count;
    }
    scorer->unigram_perplexity = exp(-likelihood / scored);
}

enum ts_status ts_scorer_create(struct ts_scorer *scorer, const struct ts_corpus *corpus,
                                const struct ts_split *split, struct ts_task *task)
{
    *scorer = (struct ts_scorer){
        .all = {corpus->n_docs, corpus->n_words, corpus->doc_starts, corpus->token_words, NULL},
    };
    size_t interval = ts_divide_up(split->train_tokens, SAMPLE_TOKENS);
    scorer->heldout = alloc_tokens(scorer, corpus->n_tokens - split->train_tokens);
    scorer->sample = alloc_tokens(scorer, ts_divide_up(split->train_tokens, interval));
    scorer->unigram_floor = ts_arena_alloc(&scorer->arena, corpus->n_words, sizeof(float));
    if (scorer->arena.failed)
        return ts_fail_memory(&task->error);
    choose_tokens(scorer, split, interval);
    fit_unigram(scorer, corpus, split);
    return TS_OK;
}

void ts_scorer_clear(struct ts_scorer *scorer)
{
    ts_arena_clear(&scorer->arena);
}

static double log_likelihood(const struct ts_sparse *tokens, const struct ts_factors *factors,
                             const float *added, struct ts_task *task)
{
    const struct ts_mixture_pass pass = {
        .cells = tokens,
        .stride = factors->stride,
        .own = factors->doc_topic,
        .other = factors->word_topic,
        .added = added,
        .wants_likelihood = true,
    };
    return token_count(tokens) ? ts_mixture_run(&pass, task) : 0;
}

double ts_scorer_likelihood(const struct ts_scorer *scorer, const struct ts_factors *factors,
                            enum ts_scoring scoring, struct ts_task *task)
{
    size_t trained = token_count(&scorer->all) - token_count(&scorer->heldout);
    size_t sampled = token_count(&scorer->sample);
    if (scoring == TS_QUICK || sampled == trained)
        return log_likelihood(&scorer->sample, factors, NULL, task) / (double)sampled;
    return (log_likelihood(&scorer->all, factors, NULL, task) -
            log_likelihood(&scorer->heldout, factors, NULL, task)) /
           (double)trained;
}

void ts_scorer_complete(const struct ts_scorer *scorer, const struct ts_factors *factors,
                        bool mixes_unigram, struct ts_scores *scores, struct ts_task *task)
{
    scores->perplexity = exp(-scores->log_likelihood);
    size_t heldout = token_count(&scorer->heldout);
    if (heldout == 0)
        return;
    /* (1 - s) p + s u = (1 - s) (p + floor) */
    const float *floor = mixes_unigram ? scorer->unigram_floor : NULL;
    double mean = log_likelihood(&scorer->heldout, factors, floor, task) / (double)heldout;
    scores->heldout_perplexity = exp(-mean) / (mixes_unigram ? 1 - TS_UNIGRAM_SHARE : 1);
}
