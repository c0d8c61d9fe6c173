#include "cli/manuals/help.h"

#include <string.h>

#include "base/memory.h"
#include "cli/console.h"
#include "cli/terminal.h"
#include "ui/drawing/text.h"

enum { LABEL_CELLS = 26, NARROWEST_TEXT = 30, WIDEST_PAGE = 100 };

const char *help_choice(const struct ts_option *option, size_t index)
{
    if (option == ts_option_find("to"))
        return ts_exports[index] ? ts_exports[index]->name : NULL;
    return option->choice ? option->choice(index) : NULL;
}

static void append_algorithms(struct ts_buffer *text, const struct ts_option *option)
{
    size_t fitting = 0, all = 0;
    for (; ts_algos[all]; all++)
        fitting += ts_option_fits(option, ts_algos[all]);
    for (size_t i = 0; fitting < all && ts_algos[i]; i++)
        if (ts_option_fits(option, ts_algos[i]))
            ts_buffer_printf(text, "%s%s ", ts_algos[i]->title, --fitting ? "," : ":");
}

void help_describe(struct ts_buffer *text, const struct ts_option *option,
                   const struct command *command)
{
    append_algorithms(text, option);
    ts_buffer_printf(text, "%s", option->help);
    for (size_t i = 0; help_choice(option, i); i++)
        ts_buffer_printf(text, "%s%s", i ? ", " : ": ", help_choice(option, i));
    if (command->takes_lists && ts_option_takes_list(option))
        ts_buffer_printf(text, "; a list gives a run for each");

    struct ts_recipe defaults;
    char value[TS_VALUE_SIZE];
    ts_recipe_init(&defaults, command->option_user);
    ts_option_format(option, &defaults, value);
    if (option->syntax && *value)
        ts_buffer_printf(text, " (default %s)", value);
}

/* A label, and beside it text that wraps. */
static void print_entry(const char *label, const char *text)
{
    int page = console_width() ? TS_MIN(console_width(), WIDEST_PAGE) : USUAL_COLUMNS;
    int width = TS_MAX(page - LABEL_CELLS, NARROWEST_TEXT);
    console_style(STYLE_ACCENT);
    console_printf("  %-*s", LABEL_CELLS - 2, label);
    console_style(STYLE_PLAIN);
    while (*text) {
        size_t size = text_wrap(text, strlen(text), width);
        console_write(text, size - (text[size - 1] == ' '));
        text += size;
        console_printf("\n%*s", *text ? LABEL_CELLS : 0, "");
    }
}

static void print_option(const struct ts_option *option, const struct command *command)
{
    char letter[] = {'-', option->letter, ',', '\0'}, label[TS_NAME_SIZE];
    snprintf(label, sizeof label, "%-3s --%s %s", option->letter ? letter : "", option->name,
             option->syntax ? option->syntax : "");
    struct ts_buffer text = {0};
    help_describe(&text, option, command);
    print_entry(label, text.failed ? option->help : text.bytes);
    ts_buffer_clear(&text);
}

static void print_options(const struct command *command)
{
    enum ts_option_group group = TS_GROUP_COUNT;
    for (const struct ts_option *option = ts_options; option->name; option++) {
        if (command && !command_takes(command, option))
            continue;
        if (option->group != group) {
            group = option->group;
            console_text("\n");
            console_line(STYLE_STRONG, "%s options", ts_option_group_titles[group]);
        }
        print_option(option, command ? command : command_first_taker(option));
    }
}

static void print_overview(void)
{
    console_line(STYLE_STRONG, "topicscope: " HELP_TAGLINE);
    console_text("\n"
                 "  topicscope --sample english                    try it\n"
                 "  topicscope news.csv -k 20                      explore your own documents\n"
                 "  topicscope train news.csv -k 20 -o news.model  train without the explorer\n"
                 "\n");
    console_line(STYLE_STRONG, "Usage: topicscope [COMMAND] [OPTION...] [PATH...]");
    for (const struct command *command = commands; command->name; command++) {
        char label[TS_NAME_SIZE];
        snprintf(label, sizeof label, "%s %s", command->name, command->operands);
        print_entry(label, command->summary);
    }
}

static void print_footer(void)
{
    console_text("\nA PATH is a file, a folder, an archive, or - for standard input.\n"
                 "For one command's options: topicscope help COMMAND\n");
}

void help_print_commands(void)
{
    print_overview();
    print_footer();
}

void help_print(const struct command *command)
{
    if (!command) {
        print_overview();
        print_options(NULL);
        print_footer();
        return;
    }
    console_line(STYLE_STRONG, "topicscope %s: %s", command->name, command->summary);
    console_printf("\n  topicscope %s %s\n\n", command->name, command->example);
    console_line(STYLE_STRONG, "Usage: topicscope %s [OPTION...]%s%s", command->name,
                 *command->operands ? " " : "", command->operands);
    print_options(command);
}

enum ts_status run_help(const struct request *request, struct ts_task *task)
{
    const struct command *command =
        request->operand_count ? command_find(request->operands[0]) : NULL;
    if (request->operand_count && !command)
        return command_refuse(request->operands[0], &task->error);
    help_print(command);
    return TS_OK;
}
