/* Gives the lecture in docs/teaching.md at 80x24: its commands, its keys and what it says they
 * show. */
#include "support/program.h"
#include "ui/fixtures.h"

/* Cuts *text at the next `separator`, and returns what came before it; NULL at the end. */
static char *cut_at(char **text, const char *separator)
{
    char *start = *text, *end = start ? strstr(start, separator) : NULL;
    if (end)
        *end = '\0';
    *text = end ? end + strlen(separator) : NULL;
    return start;
}

/* Text in backticks is typed, and a word outside them names a key. */
static void press(char *cell)
{
    static const char *const keys[][2] = {{"Enter", "<Enter>"}, {"Shift-Tab", "<S-Tab>"}};
    while (cell) {
        char *rest, *names = cut_at(&cell, "`");
        for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
            size_t key = 0;
            while (key < TS_COUNT(keys) && strcmp(keys[key][0], name) != 0)
                key++;
            require(key < TS_COUNT(keys), "the lecture presses \"%s\", which is no key", name);
            tty_keys(keys[key][1]);
        }
        if (cell)
            tty_keys(cut_at(&cell, "`"));
    }
}

static void follow_row(char *row)
{
    cut_at(&row, "|");
    press(cut_at(&row, "|"));
    char *sights = cut_at(&row, "|");
    require(sights && strchr(sights, '`'), "a row of the lecture quotes nothing");
    while (cut_at(&sights, "`") && sights)
        tty_expect(cut_at(&sights, "`"));
}

/* `part` is a command, and everything up to the next one. Returns how many claims it checked. */
static size_t give_part(char *part)
{
    const char *command = cut_at(&part, "\n```\n");
    cut_at(&part, strstr(command, "--theme light") ? "|---|---|---|\n" : "```text\n");
    if (!strstr(command, "--theme light")) {
        const char *output = run_ok("%s", command);
        if (part)
            assert_contains(output, cut_at(&part, "\n```"));
        return part != NULL;
    }
    require(part, "no table follows %s", command);
    /* The pace never changes a result. */
    tty_start(80, 24, "exec %s --pace max", command);
    size_t rows = 0;
    for (; part && *part == '|'; rows++)
        follow_row(cut_at(&part, "\n"));
    tty_keys("<Esc>");
    tty_quit();
    return rows;
}

static void the_lecture_runs_as_written(void **state)
{
    (void)state;
    char *page = read_whole_file("docs/teaching.md", NULL), *rest = page;
    size_t claims = 0;
    cut_at(&rest, "```sh\n");
    while (rest)
        claims += give_part(cut_at(&rest, "```sh\n"));
    assert_true(claims >= 40);
    free(page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_lecture_runs_as_written)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
