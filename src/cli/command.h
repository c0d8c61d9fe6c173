/* The commands. A new one is a file in commands/ and a row in command.c. */
#ifndef TS_CLI_COMMAND_H
#define TS_CLI_COMMAND_H

#include "topicscope/export.h"

/* What the user asked for, from the command line and any config file. */
struct request {
    const struct command *command;
    bool named_command; /* false for a bare path, or for no argument at all */
    /* Those after the command's name. recipe.paths borrows the ones that are a corpus. */
    const char **operands;
    size_t operand_count;
    struct ts_recipe recipe;
    /* Where the classic script's settings send its files; all "" otherwise. */
    char dat_paths[TS_DAT_FILES][TS_PATH_SIZE];
};

/* On failure, task->error says why. */
typedef enum ts_status command_main(const struct request *request, struct ts_task *task);

struct command {
    const char *name, *operands;
    const char *summary; /* a phrase */
    const char *example; /* the arguments of a typical use */
    command_main *run;
    size_t operand_count;        /* before any corpus */
    bool operands_optional;      /* and so may the corpus be */
    bool takes_corpus;           /* as further operands */
    bool takes_lists;            /* of algorithms, numbers of topics and seeds */
    bool is_interactive;         /* it draws its own progress */
    enum ts_command option_user; /* 0 if it takes the general options only */
    /* The words that its operand can be, as in struct ts_option; NULL for files. */
    const char *(*choice)(size_t index);
};

/* A NULL name ends it. The first is the default. */
extern const struct command commands[];

const struct command *command_find(const char *name);
bool command_takes(const struct command *command, const struct ts_option *option);
const struct command *command_first_taker(const struct ts_option *option);
/* Fails, with the likeliest command if there is one. */
enum ts_status command_refuse(const char *name, struct ts_error *error);

command_main run_open, run_lesson, run_train, run_corpus, run_topics, run_docs, run_infer,
    run_sweep, run_compare, run_export, run_generate, run_help, run_manual, run_completion;

#endif
