#include "cli/config.h"

#include <string.h>

#include "base/memory.h"
#include "cli/spelling.h"
#include "corpus/read/file.h"
#include "ui/terminal/settings.h"

/* The classic script's keys. Each stands for an option, or else for one of its output files. */
static const struct classic_key {
    const char *name, *option;
    enum ts_dat_file file;
} classic_keys[] = {
    {"trainfile", .option = "input"},
    {"k", .option = "topics"},
    {"iter-times", .option = "iterations"},
    {"top-words-num", .option = "top"},
    {"wordidmapfile", .file = TS_DAT_WORDS},
    {"thetafile", .file = TS_DAT_THETA},
    {"phifile", .file = TS_DAT_PHI},
    {"paramfile", .file = TS_DAT_PARAMETERS},
    {"topnfile", .file = TS_DAT_TOP_WORDS},
    {"tassginfile", .file = TS_DAT_ASSIGNMENTS}, /* spelt so in the script */
    {"tassignfile", .file = TS_DAT_ASSIGNMENTS},
};

/* How the script reads and trains. */
static const char *const classic_defaults[][2] = {
    {"format", "lines"}, {"tokenized", "yes"}, {"fixed-priors", "yes"}, {"holdout", "0"}};

struct config {
    struct request *request;
    struct ts_recipe flags; /* as the command line left it */
    struct ts_recipe file;  /* as the file alone would have it */
    bool is_classic;
};

static const struct classic_key *find_classic_key(const char *name)
{
    for (size_t i = 0; i < TS_COUNT(classic_keys); i++)
        if (strcmp(classic_keys[i].name, name) == 0)
            return &classic_keys[i];
    return NULL;
}

static enum ts_status refuse_key(const char *name, struct ts_error *error)
{
    struct spelling spelling = {.typed = name};
    for (const struct ts_option *option = ts_options; option->name; option++)
        spelling_consider(&spelling, option->name);
    for (size_t i = 0; i < TS_COUNT(classic_keys); i++)
        spelling_consider(&spelling, classic_keys[i].name);
    if (spelling.best)
        return ts_fail(error, TS_MISUSE, "unknown setting '%s'; did you mean '%s'?", name,
                       spelling.best);
    return ts_fail(error, TS_MISUSE, "unknown setting '%s'; use the name of a long option", name);
}

static enum ts_status refuse_repeat(const char *name, struct ts_error *error)
{
    return ts_fail(error, TS_MISUSE, "'%s' is already set above; keep one of the two lines", name);
}

/* Such files travel from Windows. */
static void use_forward_slashes(char *path)
{
    while ((path = strchr(path, '\\')))
        *path = '/';
}

static enum ts_status take_dat_path(struct config *config, const struct classic_key *key,
                                    const char *path, struct ts_error *error)
{
    char *slot = config->request->dat_paths[key->file];
    if (*slot)
        return refuse_repeat(key->name, error);
    if (snprintf(slot, TS_PATH_SIZE, "%s", path) >= TS_PATH_SIZE)
        return ts_fail(error, TS_MISUSE, "the path of '%s' is too long", key->name);
    return TS_OK;
}

/* One file may serve several commands and algorithms, and the command line has the last word. */
static bool is_wanted(const struct config *config, const struct ts_option *option)
{
    const struct ts_recipe *flags = &config->flags;
    if (!command_takes(config->request->command, option) || ts_recipe_given(flags, option->name))
        return false;
    if (option == ts_option_find("input") || option == ts_option_find("sample"))
        return !ts_recipe_has_corpus(flags);
    return !ts_recipe_given(flags, "algo") || ts_recipe_fits(flags, option);
}

static enum ts_status take_option(struct config *config, const struct ts_option *option,
                                  const char *name, const char *value, struct ts_error *error)
{
    if (option == ts_option_find("config"))
        return ts_fail(error, TS_MISUSE, "a config file cannot name another");
    if (ts_recipe_given(&config->file, option->name))
        return refuse_repeat(name, error);
    enum ts_status status = ts_option_set(option, &config->file, value, error);
    if (status || !is_wanted(config, option))
        return status;
    return ts_option_set(option, &config->request->recipe, value, error);
}

static enum ts_status take_setting(void *context, const char *section, const char *name,
                                   char *value, struct ts_error *error)
{
    (void)section;
    struct config *config = context;
    const struct classic_key *key = find_classic_key(name);
    const struct ts_option *option = ts_option_find(key && key->option ? key->option : name);
    if (!key && !option)
        return refuse_key(name, error);
    if (!*value)
        return ts_fail(error, TS_MISUSE, "'%s' has no value; give one, or remove the line", name);
    if (!option || option->names_file)
        use_forward_slashes(value);
    config->is_classic |= strcmp(name, "trainfile") == 0;
    return option ? take_option(config, option, name, value, error)
                  : take_dat_path(config, key, value, error);
}

/* The six files make sense only together. */
static enum ts_status check_dat_paths(const struct request *request, struct ts_error *error)
{
    const char *named = NULL, *missing = NULL;
    for (size_t i = TS_COUNT(classic_keys); i-- > 0;)
        if (!classic_keys[i].option)
            *(*request->dat_paths[classic_keys[i].file] ? &named : &missing) = classic_keys[i].name;
    if (named && missing)
        return ts_fail(error, TS_MISUSE, "%s sets '%s' but not '%s'; name all six output files",
                       request->recipe.config, named, missing);
    return TS_OK;
}

enum ts_status config_apply(struct request *request, const char *text, struct ts_error *error)
{
    struct ts_recipe *recipe = &request->recipe;
    struct config config = {.request = request, .flags = *recipe};
    ts_recipe_init(&config.file, recipe->command);
    size_t line;
    enum ts_status status = settings_parse(text, take_setting, &config, &line, error);
    if (status)
        return ts_fail(error, status, "%s, line %zu: %s", recipe->config, line, error->message);
    for (size_t i = 0; config.is_classic && i < TS_COUNT(classic_defaults) && !status; i++)
        status = ts_recipe_suggest(recipe, classic_defaults[i][0], classic_defaults[i][1], error);
    return status ? status : check_dat_paths(request, error);
}

enum ts_status config_read(struct request *request, struct ts_error *error)
{
    const struct ts_recipe *recipe = &request->recipe;
    struct ts_buffer text = {0};
    enum ts_status status = ts_read_settings(&text, recipe->config, error);
    if (!status)
        status = config_apply(request, ts_buffer_text(&text), error);
    ts_buffer_clear(&text);
    return status;
}
