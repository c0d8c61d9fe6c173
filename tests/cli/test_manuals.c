/* The docs, the man page and the completions agree with the program's tables. */
#include <stdio.h>

#include "cli/command.h"
#include "support/program.h"
#include "support/terminal.h"
#include "support/testing.h"

static void the_docs_list_every_command_and_option_with_its_default(void **state)
{
    (void)state;
    char *page = read_whole_file("docs/commands.md", NULL);
    char row[2 * TS_VALUE_SIZE], value[TS_VALUE_SIZE];
    for (const struct command *command = commands; command->name; command++) {
        snprintf(row, sizeof row, "| `topicscope %s%s%s` |", command->name,
                 *command->operands ? " " : "", command->operands);
        assert_contains(page, row);
    }
    for (const struct ts_option *option = ts_options; option->name; option++) {
        struct ts_recipe defaults;
        ts_recipe_init(&defaults, command_first_taker(option)->option_user);
        ts_option_format(option, &defaults, value);
        if (option->syntax)
            snprintf(row, sizeof row, " `--%s %s` | %s%s|", option->name, option->syntax, value,
                     *value ? " " : "");
        else
            snprintf(row, sizeof row, " `--%s` | |", option->name);
        assert_contains(page, row);
    }
    free(page);
}

static void the_docs_name_no_other_option(void **state)
{
    (void)state;
    const char *names = run_ok("grep -o -e '--[a-z][a-z-]*' \"$SOURCE/docs/commands.md\"");
    char name[TS_NAME_SIZE];
    int used;
    for (; sscanf(names, " --%255s%n", name, &used) == 1; names += used)
        require(ts_option_find(name), "the docs name --%s", name);
    assert_string_equal(names, "\n");
}

static void the_examples_in_the_docs_run_as_written(void **state)
{
    (void)state;
    run_ok("sed -n '/^```sh$/,/^```$/{/^```/!p}' \"$SOURCE/docs/commands.md\" >examples.sh && "
           "sh -e examples.sh && test -s results/doc_topics.csv && test -s data/tmp/model_phi.dat");
}

static void run_example(const char *line)
{
    static const char *const explorer_starts[] = {"topicscope -", "topicscope lesson",
                                                  "topicscope sample-corpora/"};
    for (size_t i = 0; i < TS_COUNT(explorer_starts); i++)
        if (strncmp(line, explorer_starts[i], strlen(explorer_starts[i])) == 0) {
            tty_start(120, 36, "exec %s", line);
            tty_expect("i explain");
            tty_quit();
            return;
        }
    run_ok("%s", line);
}

static void the_examples_on_the_other_pages_run_too(void **state)
{
    (void)state;
    const char *lines = run_ok(
        "ln -s \"$SOURCE/sample-corpora\" . && cd \"$SOURCE\" && "
        "sed -n '/^```sh$/,/^```$/{/^```/!p}' README.md sample-corpora/README.md docs/explorer.md "
        "docs/input.md docs/words.md docs/formats.md docs/models.md | sed '/^make /d; "
        "s,^build/,,'");
    char line[TS_VALUE_SIZE];
    int used, count = 0;
    for (; sscanf(lines, " %255[^\n]%n", line, &used) == 1; lines += used, count++)
        run_example(line);
    assert_true(count > 20);
}

static void help_and_completions_name_every_option(void **state)
{
    (void)state;
    const char *const texts[] = {
        run_ok("topicscope --help"),
        run_ok("topicscope manual | sed 's/\\\\-/-/g'"),
        run_ok("topicscope completion bash"),
        run_ok("topicscope completion zsh"),
    };
    for (const struct ts_option *option = ts_options; option->name; option++) {
        char flag[TS_NAME_SIZE];
        snprintf(flag, sizeof flag, "--%s", option->name);
        for (size_t i = 0; i < TS_COUNT(texts); i++)
            assert_contains(texts[i], flag);
    }
}

static const char *completed(const char *words)
{
    return run_ok(
        "bash -c 'eval \"$(topicscope completion bash)\"; COMP_WORDS=(topicscope \"$@\"); "
        "COMP_CWORD=$#; _topicscope topicscope \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; "
        "printf \"%%s;\" \"${COMPREPLY[@]}\"' bash %s",
        words);
}

static void bash_completes_commands_options_values_and_files(void **state)
{
    (void)state;
    scratch_text("my notes.txt", "");
    assert_string_equal(completed("tr"), "train;");
    assert_string_equal(completed("docs --g"), "--grep;");
    assert_string_equal(completed("train --g"), ";");
    assert_string_equal(completed("train --algo l"), "lda;lsa;");
    assert_string_equal(completed("train --algo = p"), "plsa;");
    assert_string_equal(completed("export --to h"), "html;");
    assert_string_equal(completed("lesson p"), "plsa;");
    assert_string_equal(completed("train my"), "my notes.txt;");
    assert_string_equal(completed("train -k my"), ";");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_docs_list_every_command_and_option_with_its_default),
        cmocka_unit_test(the_docs_name_no_other_option),
        cmocka_unit_test(the_examples_in_the_docs_run_as_written),
        cmocka_unit_test(the_examples_on_the_other_pages_run_too),
        cmocka_unit_test(help_and_completions_name_every_option),
        cmocka_unit_test(bash_completes_commands_options_values_and_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
