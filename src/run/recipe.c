/* A recipe's defaults, and changing it so that its parts stay in step. */
#include "topicscope/recipe.h"

#include <string.h>

#include "run/option_types.h"
#include "topicscope/samples.h"

enum { DEFAULT_FPS = 10 };

static uint64_t bit_of(const struct ts_option *option)
{
    return (uint64_t)1 << (option - ts_options);
}

static void copy_value(const struct ts_option *option, struct ts_recipe *to,
                       const struct ts_recipe *from)
{
    memcpy((char *)to + option->offset, (const char *)from + option->offset, option->size);
}

/* Fills the fields that repeat others. */
static void keep_in_step(struct ts_recipe *recipe)
{
    struct ts_params *params = &recipe->params;
    params->algo = ts_algos[recipe->algos.values[0]];
    params->topics = recipe->generate.topics = recipe->topics.values[0];
    params->seed = recipe->generate.seed = recipe->seeds.values[0];
    recipe->generate.alpha = params->alpha;
    recipe->generate.beta = params->beta;
}

void ts_recipe_set_params(struct ts_recipe *recipe, const struct ts_params *params)
{
    size_t algo = 0;
    while (ts_algos[algo + 1] && ts_algos[algo] != params->algo)
        algo++;
    recipe->params = *params;
    recipe->algos = (struct ts_list){1, {algo}};
    recipe->topics = (struct ts_list){1, {params->topics}};
    recipe->seeds = (struct ts_list){1, {params->seed}};
    keep_in_step(recipe);
}

/* A sweep tries the default number of topics, or the sample's, between its half and its double. */
static void plan_sweep(struct ts_recipe *recipe)
{
    unsigned topics = recipe->params.topics;
    if (recipe->command == TS_FOR_SWEEP)
        recipe->topics = (struct ts_list){3, {(topics + 1) / 2, topics, (uint64_t)topics * 2}};
    keep_in_step(recipe);
}

void ts_recipe_init(struct ts_recipe *recipe, enum ts_command command)
{
    *recipe = (struct ts_recipe){
        .display = {.pace = TS_PACE_AUTO, .fps = DEFAULT_FPS},
        .output = {.lambda = 1},
        .generate = ts_generate_default(),
        .command = command,
    };
    struct ts_params params = ts_params_default();
    /* Whoever compares models needs held-out tokens; the final model should see them all. */
    params.holdout = command & (TS_FOR_OPEN | TS_FOR_SWEEP) ? TS_HOLDOUT_AUTO : 0;
    if (command == TS_FOR_GENERATE) {
        params.topics = recipe->generate.topics;
        params.alpha = recipe->generate.alpha;
        params.beta = recipe->generate.beta;
    }
    ts_recipe_set_params(recipe, &params);
    plan_sweep(recipe);
}

static enum ts_status parse_into(const struct ts_option *option, struct ts_recipe *recipe,
                                 const char *text, struct ts_error *error)
{
    enum ts_status status =
        option->type->parse(option, text, (char *)recipe + option->offset, error);
    if (status)
        return status;
    keep_in_step(recipe);
    return ts_params_check(&recipe->params, error);
}

/* The command's defaults, under the sample's settings if there is a sample. */
static enum ts_status make_defaults(struct ts_recipe *defaults, const struct ts_recipe *recipe,
                                    struct ts_error *error)
{
    ts_recipe_init(defaults, recipe->command);
    const struct ts_sample *sample = ts_sample_find(recipe->sample);
    enum ts_status status = TS_OK;
    for (size_t i = 0; sample && sample->settings[i].option && !status; i++)
        status = ts_recipe_suggest(defaults, sample->settings[i].option, sample->settings[i].value,
                                   error);
    if (defaults->topics.count == 1)
        plan_sweep(defaults);
    return status;
}

/* Gives its default to each option that was not given, among the bits of `which`. */
static enum ts_status restore_defaults(struct ts_recipe *recipe, uint64_t which,
                                       struct ts_error *error)
{
    struct ts_recipe defaults;
    enum ts_status status = make_defaults(&defaults, recipe, error);
    for (const struct ts_option *option = ts_options; option->name; option++)
        if (bit_of(option) & which & ~recipe->given)
            copy_value(option, recipe, &defaults);
    keep_in_step(recipe);
    return status;
}

/* A sample and a path replace each other, and a sample's settings come and go with it. */
static enum ts_status change_corpus(struct ts_recipe *recipe, const struct ts_option *chosen,
                                    bool had_sample, struct ts_error *error)
{
    const struct ts_option *sample = ts_option_find("sample");
    const struct ts_option *other = chosen == sample ? ts_option_find("input") : sample;
    if (recipe->given & bit_of(chosen)) {
        memset((char *)recipe + other->offset, 0, other->size);
        recipe->given &= ~bit_of(other);
        recipe->paths = NULL;
        recipe->path_count = 0;
        recipe->portable = false;
    }
    return had_sample || *recipe->sample ? restore_defaults(recipe, UINT64_MAX, error) : TS_OK;
}

enum ts_status ts_option_set(const struct ts_option *option, struct ts_recipe *recipe,
                             const char *text, struct ts_error *error)
{
    struct ts_recipe changed = *recipe;
    changed.given = *text ? changed.given | bit_of(option) : changed.given & ~bit_of(option);
    enum ts_status status = *text ? parse_into(option, &changed, text, error)
                                  : restore_defaults(&changed, bit_of(option), error);
    if (!status && (option == ts_option_find("sample") || option == ts_option_find("input")))
        status = change_corpus(&changed, option, *recipe->sample, error);
    if (!status)
        *recipe = changed;
    return status;
}

enum ts_status ts_recipe_set(struct ts_recipe *recipe, const char *name, const char *text,
                             struct ts_error *error)
{
    const struct ts_option *option = ts_option_find(name);
    if (!option)
        return ts_fail(error, TS_MISUSE, "there is no option --%.100s", name);
    return ts_option_set(option, recipe, text, error);
}

bool ts_recipe_given(const struct ts_recipe *recipe, const char *name)
{
    const struct ts_option *option = ts_option_find(name);
    return option && recipe->given & bit_of(option);
}

enum ts_status ts_recipe_suggest(struct ts_recipe *recipe, const char *name, const char *text,
                                 struct ts_error *error)
{
    if (ts_recipe_given(recipe, name))
        return TS_OK;
    uint64_t given = recipe->given;
    enum ts_status status = ts_recipe_set(recipe, name, text, error);
    recipe->given = given;
    return status;
}

enum ts_status ts_recipe_set_path(struct ts_recipe *recipe, const char *path,
                                  struct ts_error *error)
{
    return ts_recipe_set(recipe, "input", path, error);
}

size_t ts_recipe_run_count(const struct ts_recipe *recipe)
{
    return recipe->algos.count * recipe->topics.count * recipe->seeds.count;
}

struct ts_params ts_recipe_run_params(const struct ts_recipe *recipe, size_t run)
{
    struct ts_params params = recipe->params;
    params.seed = recipe->seeds.values[run % recipe->seeds.count];
    run /= recipe->seeds.count;
    params.topics = recipe->topics.values[run % recipe->topics.count];
    params.algo = ts_algos[recipe->algos.values[run / recipe->topics.count]];
    return params;
}
