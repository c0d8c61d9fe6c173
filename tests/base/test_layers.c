/* The layers of docs/architecture.md. */
#include <stdio.h>

#include "base/buffer.h"
#include "support/program.h"
#include "support/testing.h"

/* From the bottom, each with its public headers. */
static const struct layer {
    const char *folder, *headers;
} LAYERS[] = {
    {"base", "error|job|strings|task"},
    {"corpus", "corpus|documents|generate|samples"},
    {"model", "model"},
    {"analysis", "groups|map|matching|metadata|pattern|quality|ranking|search"},
    {"run", "recipe|run|sweep"},
    {"store", "export|output|store|topicscope"},
    {"ui", "none"},
    {"cli", "none"},
};

/* The lines of the layer's sources and public headers that match an extended regex. */
static const char *lines_in(const struct layer *layer, const char *pattern)
{
    struct outcome found = run_shell("cd \"$SOURCE\" && grep -rnE --include='*.[ch]' '%s' src/%s "
                                     "$(ls include/topicscope/* | grep -E '/(%s)[.]h')",
                                     pattern, layer->folder, layer->headers);
    require(!*found.err, "%s", found.err);
    return found.out;
}

static void includes_point_only_down(void **state)
{
    (void)state;
    for (size_t upper = 0; upper < TS_COUNT(LAYERS); upper++) {
        char pattern[TS_MESSAGE_SIZE];
        snprintf(pattern, sizeof pattern, "include \"([.][.]/|%s/|topicscope/(%s)[.]h)",
                 LAYERS[upper].folder, LAYERS[upper].headers);
        assert_string_not_equal(lines_in(&LAYERS[upper], pattern), "");
        for (size_t lower = 0; lower < upper; lower++)
            assert_string_equal(lines_in(&LAYERS[lower], pattern), "");
    }
}

static void every_public_header_has_a_layer(void **state)
{
    (void)state;
    struct ts_buffer names = {0};
    for (size_t i = 0; i < TS_COUNT(LAYERS); i++)
        ts_buffer_printf(&names, "%s%s", i ? "|" : "", LAYERS[i].headers);
    struct outcome unlisted = run_shell("ls \"$SOURCE\"/include/topicscope | grep -vxE '(%s)[.]h'",
                                        ts_buffer_text(&names));
    assert_string_equal(unlisted.out, "");
    assert_string_equal(unlisted.err, "");
    ts_buffer_clear(&names);
}

static void only_the_explorer_uses_curses(void **state)
{
    (void)state;
    for (size_t i = 0; i < TS_COUNT(LAYERS); i++) {
        const char *found = lines_in(&LAYERS[i], "include <.*(curses|term)[.]h>");
        require(!*found == (strcmp(LAYERS[i].folder, "ui") != 0), "in %s: %s", LAYERS[i].folder,
                found);
    }
    /* Nor may another layer get it through a header of the explorer's. */
    assert_string_equal(
        run_shell("grep -rlE --include='*.h' 'include <.*curses[.]h>' \"$SOURCE\"/src").out, "");
}

static void the_library_neither_prints_nor_exits(void **state)
{
    (void)state;
    const char *needed = run_ok("nm -uj \"${TOPICSCOPE%%/*}\"/libtopicscope.a | sort -u");
    assert_contains(needed, "\ncalloc\n");
    static const char *const names[] = {"\nstdout\n", "\nstderr\n", "\nprintf\n", "\nputs\n",
                                        "\nperror\n", "\nexit\n",   "\nabort\n"};
    for (size_t i = 0; i < TS_COUNT(names); i++)
        require(!strstr(needed, names[i]), "the library uses %s", names[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_point_only_down),
        cmocka_unit_test(every_public_header_has_a_layer),
        cmocka_unit_test(only_the_explorer_uses_curses),
        cmocka_unit_test(the_library_neither_prints_nor_exits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
