/* What a run's curve says, and whether two runs' curves belong on one plot. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "topicscope/quality.h"

/* The recent stretch is the last tenth of the run, but not fewer iterations than this. */
enum { RECENT_PART = 10, SHORTEST_STRETCH = 10 };
static const double LEVEL_CHANGE = 0.005, OVERFITTING_RISE = 0.01;
/* A sampler's curve moves this many wobbles by chance: between two rows, and from its lowest. */
static const double LEVEL_WOBBLES = 3, OVERFITTING_WOBBLES = 6;

static double heldout_perplexity(const struct ts_scores *scores)
{
    return scores->heldout_perplexity;
}

static double training_perplexity(const struct ts_scores *scores)
{
    return scores->perplexity;
}

static double uncaptured_share(const struct ts_scores *scores)
{
    return 1 - scores->captured;
}

/* Lower is better in each. A run is judged by the first that it has. */
static const struct measure {
    const char *name;
    double (*of)(const struct ts_scores *scores);
} measures[] = {
    {"held-out perplexity", heldout_perplexity},
    {"perplexity", training_perplexity},
    {"uncaptured share", uncaptured_share},
};

static const struct measure *measure_for(const struct ts_scores *scores)
{
    const struct measure *measure = measures;
    while (measure + 1 < measures + TS_COUNT(measures) && isnan(measure->of(scores)))
        measure++;
    return measure;
}

/* The mean relative step that other steps undo: 0 for a curve that only rises or only falls. */
static double wobble_between(const struct measure *measure, const struct ts_trace_row *first,
                             const struct ts_trace_row *last)
{
    double rises = 0, falls = 0;
    for (const struct ts_trace_row *row = first; row < last; row++) {
        double step = log(measure->of(&row[1].scores) / measure->of(&row->scores));
        rises += fmax(step, 0);
        falls += fmax(-step, 0);
    }
    return first < last ? 2 * fmin(rises, falls) / (double)(last - first) : 0;
}

/* Dropping a word raises both perplexities; only overfitting raises the held-out one alone. */
static bool is_overfitting(const struct ts_scores *best, const struct ts_scores *latest,
                           double wobble)
{
    double rise = OVERFITTING_RISE + OVERFITTING_WOBBLES * wobble;
    return latest->heldout_perplexity > best->heldout_perplexity * (1 + rise) &&
           latest->perplexity < best->perplexity;
}

struct ts_trend ts_trend_of(const struct ts_snapshot *snapshot)
{
    struct ts_trend trend = {.measure = measure_for(&snapshot->scores)->name, .change = NAN};
    if (snapshot->trace_count == 0)
        return trend;
    const struct ts_trace_row *latest = &snapshot->trace[snapshot->trace_count - 1];
    const struct measure *measure = measure_for(&latest->scores);
    unsigned stretch = TS_MAX(latest->iteration / RECENT_PART, SHORTEST_STRETCH);

    const struct ts_trace_row *best = latest, *earlier = snapshot->trace;
    for (const struct ts_trace_row *row = snapshot->trace; row < latest; row++) {
        if (row->iteration >= snapshot->warmup &&
            measure->of(&row->scores) < measure->of(&best->scores))
            best = row;
        if (latest->iteration - row->iteration >= stretch)
            earlier = row;
    }
    trend.measure = measure->name;
    trend.best_iteration = best->iteration;
    trend.iterations = latest->iteration - earlier->iteration;
    if (earlier < latest && measure->of(&earlier->scores) > 0)
        trend.change = measure->of(&latest->scores) / measure->of(&earlier->scores) - 1;

    bool telling = trend.iterations >= stretch && earlier->iteration >= snapshot->warmup;
    double wobble = wobble_between(measure, earlier, latest);
    if (is_overfitting(&best->scores, &latest->scores, wobble))
        trend.state = TS_TREND_PAST_BEST;
    else if (snapshot->converged ||
             (telling && fabs(trend.change) <= LEVEL_CHANGE + LEVEL_WOBBLES * wobble))
        trend.state = TS_TREND_LEVEL;
    else if (telling && trend.change < 0)
        trend.state = TS_TREND_IMPROVING;
    return trend;
}

static bool same_array(const void *first, const void *second, size_t count, size_t size)
{
    return first == second || count == 0 || memcmp(first, second, count * size) == 0;
}

static bool same_vocabulary(const struct ts_corpus *first, const struct ts_corpus *second)
{
    const struct ts_strings *keys = &first->keys.list, *other = &second->keys.list;
    return keys->count == other->count &&
           (keys->count == 0 ||
            (keys->starts[keys->count] == other->starts[other->count] &&
             same_array(keys->bytes, other->bytes, keys->starts[keys->count], 1)));
}

/* A model saved without its documents still knows how often each word occurred. */
static bool same_tokens(const struct ts_corpus *first, const struct ts_corpus *second)
{
    if (!same_array(first->word_tokens, second->word_tokens, first->n_words, sizeof(uint32_t)))
        return false;
    if (first->n_docs == 0 || second->n_docs == 0)
        return true;
    return first->n_docs == second->n_docs &&
           same_array(first->doc_starts, second->doc_starts, first->n_docs + 1, sizeof(uint64_t)) &&
           same_array(first->token_words, second->token_words, first->n_tokens, sizeof(uint32_t));
}

const char *ts_perplexity_obstacle(const struct ts_snapshot *first,
                                   const struct ts_snapshot *second)
{
    if (!first->params.algo->probabilistic || !second->params.algo->probabilistic)
        return "LSA has no perplexity";
    if (!same_vocabulary(first->corpus, second->corpus))
        return "the vocabularies differ";
    if (!same_tokens(first->corpus, second->corpus))
        return "the documents differ";
    if (first->params.holdout != second->params.holdout)
        return "the held-out tokens differ";
    return NULL;
}
