/* `manual`: the man page, written from the tables of commands and options. */
#include "cli/console.h"
#include "cli/manuals/help.h"

static const char description[] =
    ".SH DESCRIPTION\n"
    "topicscope finds the topics in a collection of documents with LSA, PLSA or LDA.\n"
    "Given only a path, it opens the explorer, which shows the model while it trains;\n"
    "press \\fB?\\fR there for the keys.\n"
    "The other commands do the same work in a script.\n"
    ".PP\n"
    "A \\fIPATH\\fR is a file, a folder, an archive, or \\fB\\-\\fR for standard input.\n"
    "A \\fIMODEL\\fR is a file that \\fBtrain \\-o\\fR or the explorer saved, or a MALLET state.\n"
    "The same corpus, options and seed give the same result at any number of threads.\n";

static const char ending[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B NO_COLOR\nWhen set and not empty, no colour is used.\n"
    ".TP\n.B XDG_CONFIG_HOME\nYour own themes are read from \\fItopicscope/themes\\fR under it.\n"
    ".TP\n.B XDG_STATE_HOME\nUnsaved work is kept under it when the terminal hangs up.\n"
    ".SH EXIT STATUS\n"
    "0 for success, 1 for failure, and 2 for a mistake in the command line or a config file.\n"
    ".SH SEE ALSO\n"
    "The full manual is installed in \\fIshare/doc/topicscope\\fR.\n";

/* Prints a line of text with its hyphens as the minus signs that a shell wants. */
static void print_roff(const char *before, const char *text, const char *after)
{
    console_text(before);
    for (; *text; text++) {
        if (*text == '-' || *text == '\\')
            console_text(*text == '-' ? "\\-" : "\\e");
        else
            console_write(text, 1);
    }
    console_text(after);
}

static void print_commands(void)
{
    console_text(".SH COMMANDS\n");
    for (const struct command *command = commands; command->name; command++) {
        console_printf(".TP\n\\fB%s\\fR \\fI%s\\fR\n%s:\n", command->name, command->operands,
                       command->summary);
        console_printf(".br\n\\fBtopicscope %s ", command->name);
        print_roff("", command->example, "\\fR\n");
    }
}

static void print_takers(const struct ts_option *option)
{
    const char *separator = ".br\nFor: ";
    for (const struct command *command = commands; command->name; command++) {
        if (option->commands & command->option_user) {
            console_printf("%s%s", separator, command->name);
            separator = ", ";
        }
    }
    console_text("\n");
}

static bool print_option(const struct ts_option *option)
{
    console_text(".TP\n");
    if (option->letter)
        console_printf("\\fB\\-%c\\fR, ", option->letter);
    print_roff("\\fB\\-\\-", option->name, "\\fR");
    if (option->syntax)
        console_printf(" \\fI%s\\fR", option->syntax);
    struct ts_buffer text = {0};
    help_describe(&text, option, command_first_taker(option));
    print_roff("\n", ts_buffer_text(&text), "\n");
    if (option->commands != TS_FOR_ALL)
        print_takers(option);
    bool printed = !text.failed;
    ts_buffer_clear(&text);
    return printed;
}

enum ts_status run_manual(const struct request *request, struct ts_task *task)
{
    (void)request;
    console_text(".TH TOPICSCOPE 1 \"\" \"topicscope " TS_VERSION "\" \"User Commands\"\n"
                 ".nh\n.ad l\n"
                 ".SH NAME\ntopicscope \\- " HELP_TAGLINE "\n"
                 ".SH SYNOPSIS\n"
                 "\\fBtopicscope\\fR [\\fICOMMAND\\fR] [\\fIOPTION\\fR...] [\\fIPATH\\fR...]\n");
    console_text(description);
    print_commands();
    console_text(".SH OPTIONS\n");
    for (const struct ts_option *option = ts_options; option->name; option++) {
        if (option == ts_options || option->group != option[-1].group)
            console_printf(".SS %s options\n", ts_option_group_titles[option->group]);
        if (!print_option(option))
            return ts_fail_memory(&task->error);
    }
    console_text(ending);
    return TS_OK;
}
