/* `make install` and its kin, and the installed library. Make passes its own settings down. */
#include "support/program.h"
#include "support/testing.h"

#define MAKE "make -s -C \"$SOURCE\" "

static int install(void **state)
{
    (void)state;
    run_ok(MAKE "install PREFIX=\"$PWD/prefix\"");
    return 0;
}

static void the_example_builds_and_agrees_with_the_program(void **state)
{
    (void)state;
    run_ok("export PKG_CONFIG_PATH=\"$PWD/prefix/lib/pkgconfig:$PKG_CONFIG_PATH\"; "
           "${CC:-cc} -std=c11 -Wall -Wextra -Werror $CFLAGS $LDFLAGS "
           "prefix/share/doc/topicscope/docs/example.c -o example "
           "$(pkg-config --cflags --libs topicscope)");
    run_ok("prefix/bin/topicscope generate -k 3 --documents 60 -o drawn.txt");
    assert_string_equal(run_ok("./example drawn.txt 3 | sed -n 's/^3: //p'"),
                        run_ok("prefix/bin/topicscope train drawn.txt -k 3 --top 8 --quiet | "
                               "sed -n '$s/.*  //p'"));
    assert_refused("./example missing.txt 3", 1, "missing.txt");
}

static void the_umbrella_header_includes_every_other(void **state)
{
    (void)state;
    assert_string_equal(run_ok("sed -n 's|^#include \"topicscope/\\(.*\\)\"|\\1|p' "
                               "prefix/include/topicscope/topicscope.h | sort"),
                        run_ok("ls prefix/include/topicscope | grep -v '^topicscope.h$' | sort"));
}

static void the_library_keeps_to_its_own_names_and_never_prints(void **state)
{
    (void)state;
    const char *foreign = run_ok("nm -g --defined-only prefix/lib/libtopicscope.a | "
                                 "awk 'NF == 3 && $3 !~ /^(ts_|__)/; END { print (NR > 0) }'");
    assert_string_equal(foreign, "1\n");
    assert_string_equal(run_shell("nm -u prefix/lib/libtopicscope.a | "
                                  "grep -Ew 'stdout|stderr|printf|puts|perror|exit'")
                            .out,
                        "");
}

static void uninstall_removes_what_was_staged_and_nothing_else(void **state)
{
    (void)state;
    scratch_text("the stage/opt/share/doc/topicscope/mine.txt", "");
    run_ok("umask 077; " MAKE "install PREFIX=/opt DESTDIR=\"$PWD/the stage\"");
    run_ok("cd 'the stage/opt' && grep -q '^.TH TOPICSCOPE' share/man/man1/topicscope.1 && "
           "test -s share/bash-completion/completions/topicscope && "
           "test -s share/zsh/site-functions/_topicscope && "
           "grep -qx libdir=/opt/lib lib/pkgconfig/topicscope.pc");
    assert_string_equal(run_ok("find 'the stage' -type f ! -perm -004"), "");
    run_ok(MAKE "uninstall PREFIX=/opt DESTDIR=\"$PWD/the stage\"");
    assert_string_equal(run_ok("find 'the stage' -type f"),
                        "the stage/opt/share/doc/topicscope/mine.txt\n");
}

static void the_tarball_holds_the_sources(void **state)
{
    (void)state;
    run_ok(MAKE "dist BUILD=\"$PWD/made\" && tar -xf made/topicscope-" TS_VERSION ".tar.gz && "
                "for part in Makefile src include docs sample-corpora; do "
                "diff -r \"$SOURCE/$part\" topicscope-" TS_VERSION "/$part || exit; done");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_builds_and_agrees_with_the_program),
        cmocka_unit_test(the_umbrella_header_includes_every_other),
        cmocka_unit_test(the_library_keeps_to_its_own_names_and_never_prints),
        cmocka_unit_test(uninstall_removes_what_was_staged_and_nothing_else),
        cmocka_unit_test(the_tarball_holds_the_sources),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}
