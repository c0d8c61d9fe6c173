#include "cli/manuals/completion.h"

#include <string.h>

#include "base/memory.h"
#include "cli/console.h"
#include "cli/manuals/help.h"

static void print_option_choices(const struct ts_option *option)
{
    for (size_t i = 0; help_choice(option, i); i++)
        console_printf("%s%s", i ? " " : "", help_choice(option, i));
}

static void print_operand_choices(const struct command *command)
{
    for (size_t i = 0; command->choice && command->choice(i); i++)
        console_printf("%s%s", i ? " " : "", command->choice(i));
}

static void print_bash_values(void)
{
    console_text("    case $previous in\n");
    for (const struct ts_option *option = ts_options; option->name; option++) {
        if (!option->syntax)
            continue;
        console_printf("    --%s", option->name);
        if (option->letter)
            console_printf(" | -%c", option->letter);
        console_text(") _topicscope_offer '");
        print_option_choices(option);
        console_printf("' %s; return ;;\n", option->names_file ? "files" : "no-files");
    }
    console_text("    esac\n");
}

static void print_bash_commands(void)
{
    console_text("    case ${COMP_WORDS[1]} in\n");
    /* The first command is also the default, so its pattern comes last. */
    size_t count = 0;
    while (commands[count].name)
        count++;
    while (count-- > 0) {
        const struct command *command = &commands[count];
        console_printf("    %s)\n        operands='", count ? command->name : "*");
        print_operand_choices(command);
        console_printf("' files=%s\n        options='",
                       *command->operands && !command->choice ? "files" : "no-files");
        for (const struct ts_option *option = ts_options; option->name; option++)
            if (command_takes(command, option))
                console_printf(" --%s", option->name);
        console_text("' ;;\n");
    }
    console_text("    esac\n");
}

static void print_bash(void)
{
    console_text("# shellcheck shell=bash\n"
                 "_topicscope_offer() {\n"
                 "    mapfile -t COMPREPLY < <(\n"
                 "        compgen -W \"$1\" -- \"$word\"\n"
                 "        [ \"$2\" = no-files ] || compgen -f -- \"$word\"\n"
                 "    )\n"
                 "}\n\n"
                 "_topicscope() {\n"
                 "    local word=$2 previous=$3 operands options files\n"
                 "    [ \"$previous\" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n");
    print_bash_values();
    print_bash_commands();
    console_text("    if [[ $word == -* ]]; then\n"
                 "        _topicscope_offer \"$options\" no-files\n"
                 "    elif ((COMP_CWORD > 1)); then\n"
                 "        _topicscope_offer \"$operands\" \"$files\"\n"
                 "    else\n"
                 "        _topicscope_offer '");
    print_operand_choices(command_find("help"));
    console_text("' files\n"
                 "    fi\n"
                 "}\n\n"
                 "complete -o filenames -F _topicscope topicscope\n");
}

/* The help texts hold no character that is special between double quotes. */
static void print_zsh_option(const struct ts_option *option, const char *name, const char *joint)
{
    console_printf(" \\\n            \"-%s%s[%s]", name, option->syntax ? joint : "", option->help);
    if (option->syntax)
        console_printf(":%s:%s", option->syntax, option->names_file ? "_files" : "");
    if (help_choice(option, 0)) {
        console_text("(");
        print_option_choices(option);
        console_text(")");
    }
    console_text("\"");
}

static void print_zsh_command(const struct command *command)
{
    console_printf("    %s)\n        _arguments -S", command->name);
    for (const struct ts_option *option = ts_options; option->name; option++) {
        if (!command_takes(command, option))
            continue;
        char name[TS_NAME_SIZE];
        snprintf(name, sizeof name, "-%s", option->name);
        print_zsh_option(option, name, "=");
        if (option->letter)
            print_zsh_option(option, (char[]){option->letter, '\0'}, "+");
    }
    if (command->choice) {
        console_text(" '1:name:(");
        print_operand_choices(command);
        console_text(")'");
    } else if (*command->operands) {
        console_text(" '*:file:_files'");
    }
    console_text(" ;;\n");
}

static void print_zsh(void)
{
    console_printf("#compdef topicscope\n\nlocal name=%s\nlocal -a described=(\n", commands->name);
    for (const struct command *command = commands; command->name; command++)
        console_printf("    \"%s:%s\"\n", command->name, command->summary);
    console_text(")\n");
    console_text("if ((CURRENT > 2 && ${described[(I)${(b)words[2]}:*]})); then\n"
                 "    name=$words[2]\n"
                 "    shift words\n"
                 "    ((CURRENT--))\n"
                 "elif ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then\n"
                 "    _describe command described\n"
                 "fi\n\n"
                 "case $name in\n");
    for (const struct command *command = commands; command->name; command++)
        print_zsh_command(command);
    console_text("esac\n");
}

static const struct {
    const char *name;
    void (*print)(void);
} shells[] = {{"bash", print_bash}, {"zsh", print_zsh}};

const char *completion_shell(size_t index)
{
    return index < TS_COUNT(shells) ? shells[index].name : NULL;
}

enum ts_status run_completion(const struct request *request, struct ts_task *task)
{
    for (size_t i = 0; i < TS_COUNT(shells); i++) {
        if (strcmp(shells[i].name, request->operands[0]) == 0) {
            shells[i].print();
            return TS_OK;
        }
    }
    return ts_fail(&task->error, TS_MISUSE,
                   "there is no completion for '%.100s'; choose bash or zsh", request->operands[0]);
}
