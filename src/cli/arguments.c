#include "cli/arguments.h"

#include <getopt.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/config.h"
#include "cli/spelling.h"

/* What getopt_long returns for an operand, and for the long name of ts_options[0]. */
enum { OPERAND = 1, FIRST_OPTION = 256 };

struct getopt_tables {
    struct option longs[TS_MAX_OPTIONS + 1];
    char shorts[2 * TS_MAX_OPTIONS + 3];
};

static void fill_tables(struct getopt_tables *tables)
{
    /* Keep operands in their order, and report a missing value apart from an unknown option. */
    *tables = (struct getopt_tables){.shorts = "-:"};
    char *letters = tables->shorts + strlen(tables->shorts);
    for (int i = 0; ts_options[i].name; i++) {
        const struct ts_option *option = &ts_options[i];
        int takes = option->syntax ? required_argument : optional_argument;
        tables->longs[i] = (struct option){option->name, takes, NULL, FIRST_OPTION + i};
        if (option->letter)
            *letters++ = option->letter;
        if (option->letter && option->syntax)
            *letters++ = ':';
    }
}

static const struct ts_option *option_of(int code)
{
    for (int i = 0; code && ts_options[i].name; i++)
        if (code == FIRST_OPTION + i || code == ts_options[i].letter)
            return &ts_options[i];
    return NULL;
}

/* The option nearest to `name` among those that `command` takes, or among all if it is NULL. */
static const char *likeliest_option(const char *name, const struct command *command)
{
    struct spelling spelling = {.typed = name};
    for (const struct ts_option *option = ts_options; option->name; option++) {
        if (command && !command_takes(command, option))
            continue;
        if (strlen(name) == 1 && (*name | ' ') == option->letter)
            return option->name;
        spelling_consider(&spelling, option->name);
    }
    return spelling.best;
}

static enum ts_status refuse_unknown(const char *argument, struct ts_error *error)
{
    char typed[TS_NAME_SIZE];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(argument, "="), argument);
    const char *meant = likeliest_option(typed + strspn(typed, "-"), NULL);
    if (meant)
        return ts_fail(error, TS_MISUSE, "unknown option %s; did you mean --%s?", typed, meant);
    return ts_fail(error, TS_MISUSE, "unknown option %s; see 'topicscope --help'", typed);
}

static enum ts_status refuse_valueless(const struct ts_option *option, struct ts_error *error)
{
    return ts_fail(error, TS_MISUSE, "--%s needs a value: --%s %s", option->name, option->name,
                   option->syntax ? option->syntax : "yes|no");
}

static void add_operand(struct request *request, const char *word, bool may_be_command)
{
    bool is_first = !request->named_command && !request->operand_count;
    if (is_first && may_be_command && command_find(word)) {
        request->command = command_find(word);
        request->named_command = true;
    } else {
        request->operands[request->operand_count++] = word;
    }
}

/* The value that getopt_long has just read, in an argument of its own or not; "" if missing. */
static const char *value_of(int code, bool stands_alone)
{
    if (!optarg)
        return code == ':' ? "" : "yes";
    /* In "-o --json" it was forgotten, and in "-k=5" the sign is no part of it. */
    if (stands_alone)
        return strncmp(optarg, "--", 2) == 0 ? "" : optarg;
    return optarg + (code < FIRST_OPTION && *optarg == '=');
}

/* A repeated option takes its last value, but whoever repeats these expects both to apply. */
static bool seems_cumulative(const struct ts_option *option)
{
    return ts_name_among(option->name, "stopwords dictionary metadata grep where config input");
}

/* Fills the operands and, for each row of ts_options, its last value or NULL. */
static enum ts_status split(struct request *request, const char **values, int argc, char **argv,
                            struct ts_error *error)
{
    struct getopt_tables tables;
    fill_tables(&tables);
    optind = 0;
    for (int code, current = 1;
         (code = getopt_long(argc, argv, tables.shorts, tables.longs, NULL)) != -1;
         current = optind) {
        const struct ts_option *option = option_of(code == ':' ? optopt : code);
        if (code == OPERAND) {
            add_operand(request, optarg, true);
        } else if (!option) {
            return refuse_unknown(argv[current], error);
        } else {
            const char *value = value_of(code, optind > current + 1);
            if (!*value)
                return refuse_valueless(option, error);
            if (values[option - ts_options] && seems_cumulative(option))
                return ts_fail(error, TS_MISUSE, "--%s is given twice; combine the two into one",
                               option->name);
            values[option - ts_options] = value;
        }
    }
    while (optind < argc)
        add_operand(request, argv[optind++], false);
    return TS_OK;
}

static enum ts_status refuse_misplaced(const struct ts_option *option,
                                       const struct command *command, struct ts_error *error)
{
    const char *meant = likeliest_option(option->name, command);
    if (meant)
        return ts_fail(error, TS_MISUSE, "'%s' does not take --%s; did you mean --%s?",
                       command->name, option->name, meant);
    return ts_fail(error, TS_MISUSE, "'%s' does not take --%s; 'topicscope %s' does", command->name,
                   option->name, command_first_taker(option)->name);
}

static enum ts_status set_options(struct request *request, const char *const *values,
                                  struct ts_error *error)
{
    enum ts_status status = TS_OK;
    for (size_t i = 0; ts_options[i].name && !status; i++) {
        if (values[i] && !command_takes(request->command, &ts_options[i]))
            return refuse_misplaced(&ts_options[i], request->command, error);
        if (values[i])
            status = ts_option_set(&ts_options[i], &request->recipe, values[i], error);
    }
    return status;
}

/* A first word with nothing of a path about it, and no such file, was meant as a command. */
static enum ts_status check_bare_path(const struct request *request, struct ts_error *error)
{
    if (request->named_command || !request->operand_count)
        return TS_OK;
    const char *word = request->operands[0];
    struct stat info;
    if (strpbrk(word, "./") || strcmp(word, "-") == 0 || lstat(word, &info) == 0)
        return TS_OK;
    return command_refuse(word, error);
}

static enum ts_status take_corpus(struct request *request, struct ts_error *error)
{
    const struct command *command = request->command;
    struct ts_recipe *recipe = &request->recipe;
    if (request->operand_count <= command->operand_count)
        return TS_OK;
    if (!command->takes_corpus)
        return ts_fail(error, TS_MISUSE, "unexpected argument '%.200s'; try: topicscope %s %s",
                       request->operands[command->operand_count], command->name, command->example);
    if (*recipe->path)
        return ts_fail(error, TS_MISUSE, "give either --input or a path, not both");
    recipe->paths = request->operands + command->operand_count;
    recipe->path_count = request->operand_count - command->operand_count;
    return TS_OK;
}

static enum ts_status check_complete(const struct request *request, struct ts_error *error)
{
    const struct command *command = request->command;
    bool lacks_corpus = command->takes_corpus && !ts_recipe_has_corpus(&request->recipe);
    if (lacks_corpus && !command->operands_optional && *request->recipe.config &&
        !command->operand_count)
        return ts_fail(error, TS_MISUSE, "%s names no corpus; give a path, or add 'input = PATH'",
                       request->recipe.config);
    if (!command->operands_optional &&
        (request->operand_count < command->operand_count || lacks_corpus))
        return ts_fail(error, TS_MISUSE, "'%s' needs %s, as in: topicscope %s %s", command->name,
                       command->operands, command->name, command->example);
    if (!command->takes_lists && ts_recipe_run_count(&request->recipe) > 1)
        return ts_fail(error, TS_MISUSE,
                       "'%s' takes one --algo, -k and --seed; for lists, use 'topicscope sweep'",
                       command->name);
    /* A saved model brings its own algorithm, so its options are checked once it is open. */
    const char *path = ts_recipe_path(&request->recipe, 0);
    if (path && !*request->recipe.sample && ts_workbook_recognise(path))
        return TS_OK;
    return command->option_user == TS_FOR_LESSON ? TS_OK : ts_recipe_check(&request->recipe, error);
}

enum ts_status arguments_read(struct request *request, int argc, char **argv,
                              struct ts_error *error)
{
    *request = (struct request){.command = commands};
    request->operands = ts_alloc(argc, sizeof *request->operands);
    if (!request->operands)
        return ts_fail_memory(error);

    const char *values[TS_MAX_OPTIONS] = {0};
    enum ts_status status = split(request, values, argc, argv, error);
    struct ts_recipe *recipe = &request->recipe;
    ts_recipe_init(recipe, request->command->option_user);
    if (!status)
        status = check_bare_path(request, error);
    if (!status)
        status = set_options(request, values, error);
    if (status || recipe->output.help || recipe->output.version)
        return status;

    status = take_corpus(request, error);
    if (!status && *recipe->config)
        status = config_read(request, error);
    return status ? status : check_complete(request, error);
}
