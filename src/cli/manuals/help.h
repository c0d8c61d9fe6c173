/* --help, and the descriptions that the man page and the completions share with it. */
#ifndef TS_CLI_MANUALS_HELP_H
#define TS_CLI_MANUALS_HELP_H

#include "base/buffer.h"
#include "cli/command.h"

#define HELP_TAGLINE "watch topic models (LSA, PLSA, LDA) converge, and explore them"

/* One command and its options; with NULL, every command and option. */
void help_print(const struct command *command);
/* The short form: examples and commands. */
void help_print_commands(void);

/* As option->choice, which cannot name what lies in the layers above it. */
const char *help_choice(const struct ts_option *option, size_t index);
/* Appends the option's help, its choices, its algorithms and its default in `command`. */
void help_describe(struct ts_buffer *text, const struct ts_option *option,
                   const struct command *command);

#endif
