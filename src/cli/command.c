#include "cli/command.h"

#include <string.h>

#include "cli/manuals/completion.h"
#include "cli/spelling.h"
#include "ui/lessons/lessons.h"

static const char *command_choice(size_t index)
{
    return commands[index].name;
}

static const char *lesson_choice(size_t index)
{
    return lesson_algo(index) ? lesson_algo(index)->name : NULL;
}

/* clang-format off */
const struct command commands[] = {
    {"open", "[PATH...]", "explore a corpus while it trains, or a saved model",
     "--sample english --algo lda,plsa,lsa", run_open, .option_user = TS_FOR_OPEN,
     .takes_corpus = true, .operands_optional = true, .takes_lists = true, .is_interactive = true},
    {"train", "PATH...", "train a model, or continue one, and print its topics",
     "news.csv -k 20 -o news.model", run_train, .option_user = TS_FOR_TRAIN, .takes_corpus = true},
    {"corpus", "PATH...", "report what is read, and which words are dropped",
     "news.csv --min-df 5", run_corpus, .option_user = TS_FOR_CORPUS, .takes_corpus = true},
    {"topics", "MODEL", "print each topic's top words",
     "news.model --top 15", run_topics, .option_user = TS_FOR_TOPICS, .operand_count = 1},
    {"docs", "MODEL", "print the documents and their mixtures",
     "news.model --topic 3 --grep bank", run_docs, .option_user = TS_FOR_DOCS, .operand_count = 1},
    {"infer", "MODEL PATH...", "print the mixtures of new documents",
     "news.model today.txt --json", run_infer, .option_user = TS_FOR_INFER, .operand_count = 1,
     .takes_corpus = true},
    {"sweep", "PATH...", "train for each K and seed, and score the runs",
     "news.csv -k 5,10,20 --seed 1-3", run_sweep, .option_user = TS_FOR_SWEEP,
     .takes_corpus = true, .takes_lists = true},
    {"compare", "MODEL MODEL", "pair the topics of two models",
     "news.model other.model", run_compare, .option_user = TS_FOR_COMPARE, .operand_count = 2},
    {"export", "MODEL", "write a model as files for other programs",
     "news.model --to csv -o results", run_export, .option_user = TS_FOR_EXPORT,
     .operand_count = 1},
    {"lesson", "[ALGO]", "step through an algorithm's arithmetic",
     "plsa", run_lesson, .option_user = TS_FOR_LESSON, .operand_count = 1,
     .operands_optional = true, .is_interactive = true, .choice = lesson_choice},
    {"generate", "", "draw a corpus from LDA, and keep its true topics",
     "-k 8 --documents 2000 -o drawn.txt", run_generate, .option_user = TS_FOR_GENERATE},
    {"help", "[COMMAND]", "show a command's options",
     "train", run_help, .operand_count = 1, .operands_optional = true, .choice = command_choice},
    {"manual", "", "print the man page",
     "| man -l -", run_manual, .operand_count = 0},
    {"completion", "SHELL", "print a completion script for bash or zsh",
     "bash", run_completion, .operand_count = 1, .choice = completion_shell},
    {0},
};
/* clang-format on */

const struct command *command_find(const char *name)
{
    for (const struct command *command = commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

bool command_takes(const struct command *command, const struct ts_option *option)
{
    return option->commands & command->option_user || option->commands == TS_FOR_ALL;
}

const struct command *command_first_taker(const struct ts_option *option)
{
    const struct command *command = commands;
    while (!command_takes(command, option))
        command++;
    return command;
}

enum ts_status command_refuse(const char *name, struct ts_error *error)
{
    struct spelling spelling = {.typed = name};
    for (const struct command *command = commands; command->name; command++)
        spelling_consider(&spelling, command->name);
    if (spelling.best)
        return ts_fail(error, TS_MISUSE, "'%.200s' is not a command or a file; did you mean '%s'?",
                       name, spelling.best);
    return ts_fail(error, TS_MISUSE, "'%.200s' is not a command or a file; see 'topicscope --help'",
                   name);
}
