/* The algorithm table, and the parameters that every algorithm draws on. */
#include <string.h>

#include "base/lanes.h"
#include "base/memory.h"
#include "model/algo.h"

#define ADDRESS_OF(name) &ts_algo_##name,
const struct ts_algo *const ts_algos[] = {TS_ALGOS(ADDRESS_OF) NULL};

/* Products of two priors must stay well inside single precision. */
#define MIN_PRIOR 1e-9
#define MAX_PRIOR 1e6
#define MAX_HOLDOUT 0.5

const struct ts_algo *ts_algo_find(const char *name)
{
    const struct ts_algo *const *algo = ts_algos;
    while (*algo && strcmp((*algo)->name, name) != 0)
        algo++;
    return *algo;
}

bool ts_algo_uses(const struct ts_algo *algo, const char *option)
{
    for (const char *const *used = algo->options; *used; used++)
        if (strcmp(*used, option) == 0)
            return true;
    return false;
}

struct ts_params ts_params_default(void)
{
    return (struct ts_params){
        .algo = ts_algos[0],
        .topics = 10,
        .seed = 1,
        .alpha = 0.1,
        .beta = 0.01,
        .temper = 1,
        .tolerance = 1e-5,
    };
}

enum ts_status ts_params_check(const struct ts_params *params, struct ts_error *error)
{
    if (!params->algo)
        return ts_fail(error, TS_MISUSE, "no algorithm was chosen");
    if (params->fixed_priors && params->learn_beta)
        return ts_fail(error, TS_MISUSE,
                       "the priors are fixed; leave out --learn-beta, or give --fixed-priors=no");
    const struct {
        const char *option;
        double value, least, most;
    } ranges[] = {
        {"topics", params->topics, 1, TS_MAX_TOPICS},
        {"iterations", params->iterations, 0, TS_MAX_ITERATIONS},
        {"holdout", params->holdout == TS_HOLDOUT_AUTO ? 0 : params->holdout, 0, MAX_HOLDOUT},
        {"alpha", params->alpha, MIN_PRIOR, MAX_PRIOR},
        {"beta", params->beta, MIN_PRIOR, MAX_PRIOR},
        {"temper", params->temper, 0.01, 1},
        {"tolerance", params->tolerance, 0, 1},
    };
    for (size_t i = 0; i < TS_COUNT(ranges); i++)
        if (!(ranges[i].value >= ranges[i].least && ranges[i].value <= ranges[i].most))
            return ts_fail(error, TS_MISUSE, "--%s must be from %.9g to %.9g, not %.9g",
                           ranges[i].option, ranges[i].least, ranges[i].most, ranges[i].value);
    return TS_OK;
}

enum ts_status ts_check_model_memory(const struct ts_training *training, unsigned tables,
                                     unsigned token_bytes, struct ts_error *error)
{
    const struct ts_corpus *corpus = training->corpus;
    double table_bytes = (double)(corpus->n_docs + corpus->n_words) *
                         (double)(ts_padded(training->params.topics) * sizeof(float));
    return ts_memory_check(tables * table_bytes + (double)corpus->n_tokens * token_bytes,
                           "this model", "ask for fewer --topics, or set --max-words", error);
}
