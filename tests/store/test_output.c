/* Files appear whole or not at all, and never in place of an input. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/testing.h"
#include "support/workbooks.h"
#include "topicscope/output.h"

static struct ts_error error;

static struct ts_output *output_of(const char *path, const char *text)
{
    struct ts_output *output;
    require(ts_output_create(&output, path, NULL, &error) == TS_OK, "%s", error.message);
    ts_output_text(output, text);
    return output;
}

static void write_text(const char *path, const char *text)
{
    struct ts_output *output = output_of(path, text);
    require(ts_output_commit(output, &error) == TS_OK, "%s", error.message);
    ts_output_destroy(output);
}

static struct stat status_of(const char *path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status;
}

static void test_nothing_changes_before_the_commit(void **state)
{
    (void)state;
    const char *path = scratch_text("commit/file", "old");
    struct ts_output *output = output_of(path, "new");
    assert_file_holds(path, "old");
    ts_output_destroy(output);
    assert_file_holds(path, "old");
    write_text(path, "new");
    assert_file_holds(path, "new");
    assert_int_equal(folder_size(scratch_path("commit")), 1);
}

static void test_permissions_are_kept_or_follow_the_umask(void **state)
{
    (void)state;
    const char *old = scratch_text("private", "old"), *fresh = scratch_path("fresh");
    assert_int_equal(chmod(old, 0604), 0);
    mode_t mask = umask(027);
    write_text(old, "new");
    write_text(fresh, "new");
    umask(mask);
    assert_int_equal(status_of(old).st_mode & ACCESSPERMS, 0604);
    assert_int_equal(status_of(fresh).st_mode & ACCESSPERMS, 0640);
}

static void test_links_are_followed(void **state)
{
    (void)state;
    const char *real = scratch_text("far/real", "old");
    assert_int_equal(symlink("far/real", scratch_path("link")), 0);
    assert_int_equal(symlink("far/absent", scratch_path("dangling")), 0);
    assert_int_equal(symlink("loop", scratch_path("loop")), 0);
    write_text(scratch_path("link"), "new");
    write_text(scratch_path("dangling"), "made");
    assert_true(S_ISLNK(status_of(scratch_path("link")).st_mode));
    assert_file_holds(real, "new");
    assert_file_holds(scratch_path("far/absent"), "made");
    assert_int_equal(ts_output_check(scratch_path("loop"), NULL, &error), TS_IO_FAILED);
}

static void test_a_pipe_is_written_and_not_replaced(void **state)
{
    (void)state;
    const char *path = scratch_path("pipe");
    assert_int_equal(mkfifo(path, 0600), 0);
    assert_int_equal(ts_output_check(path, NULL, &error), TS_OK);
    int reader = open(path, O_RDONLY | O_NONBLOCK);
    write_text(path, "through");
    char received[16] = "";
    assert_int_equal(read(reader, received, sizeof received - 1), strlen("through"));
    assert_true(S_ISFIFO(status_of(path).st_mode));
    close(reader);
}

static void test_impossible_paths_say_why(void **state)
{
    (void)state;
    scratch_text("folder/file", "");
    assert_int_equal(ts_output_check(scratch_path("folder"), NULL, &error), TS_IO_FAILED);
    assert_contains(error.message, "is a folder");
    assert_int_equal(ts_output_check(scratch_path("absent/file"), NULL, &error), TS_IO_FAILED);
    assert_contains(error.message, "folder does not exist");
    assert_int_equal(ts_output_make_folder(scratch_path("folder/file/sub"), &error), TS_IO_FAILED);
    assert_contains(error.message, "a file is in the way");
    assert_int_equal(ts_output_make_folder(scratch_path("folder/a/b/"), &error), TS_OK);
    assert_int_equal(ts_output_check(scratch_path("folder/a/b/file"), NULL, &error), TS_OK);
    assert_int_equal(folder_size(scratch_path("folder/a/b")), 0);
}

/* A limit on the size of files fails a write just as a full disk does. */
static void test_a_full_disk_leaves_every_old_file(void **state)
{
    (void)state;
    const char *small = scratch_text("full/small", "old"),
               *large = scratch_text("full/large", "old");
    struct ts_output *outputs[] = {output_of(small, "new"), output_of(large, "far too long")};
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, usual.rlim_max}), 0);
    enum ts_status status = ts_output_commit_all(outputs, 2, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    ts_output_destroy(outputs[0]);
    ts_output_destroy(outputs[1]);

    assert_int_equal(status, TS_IO_FAILED);
    assert_contains(error.message, "full/large");
    assert_file_holds(small, "old");
    assert_file_holds(large, "old");
    assert_int_equal(folder_size(scratch_path("full")), 2);
}

static void test_a_late_failure_takes_back_the_earlier_files(void **state)
{
    (void)state;
    const char *old = scratch_text("late/old", "old");
    struct ts_output *outputs[] = {output_of(old, "new"), output_of(scratch_path("late/added"), ""),
                                   output_of(scratch_path("late/blocked"), "")};
    scratch_text("late/blocked/by a folder", "");
    assert_int_equal(ts_output_commit_all(outputs, TS_COUNT(outputs), &error), TS_IO_FAILED);
    for (size_t index = 0; index < TS_COUNT(outputs); index++)
        ts_output_destroy(outputs[index]);
    assert_file_holds(old, "old");
    assert_int_equal(folder_size(scratch_path("late")), 2);
}

static void test_a_kill_leaves_the_old_file_and_no_litter(void **state)
{
    (void)state;
    const char *path = scratch_text("killed/file", "old");
    pid_t child = fork();
    if (child == 0) {
        struct ts_output *output = output_of(path, "");
        for (int line = 0; line < 200000; line++)
            ts_output_printf(output, "more than is buffered %d\n", line);
        raise(SIGKILL);
    }
    int result;
    assert_int_equal(waitpid(child, &result, 0), child);
    assert_true(WIFSIGNALED(result));
    assert_file_holds(path, "old");

    int nameless = open(scratch_path("killed"), O_TMPFILE | O_WRONLY, 0600);
    if (nameless < 0)
        skip();
    close(nameless);
    assert_int_equal(folder_size(scratch_path("killed")), 1);
}

static void assert_guarded(const char *option, const char *value, const char *path)
{
    struct ts_recipe recipe;
    ts_recipe_init(&recipe, TS_FOR_TRAIN);
    assert_int_equal(ts_recipe_set(&recipe, option, value, &error), TS_OK);
    assert_int_equal(ts_output_check(path, &recipe, &error), TS_MISUSE);
    assert_contains(error.message, "would replace input");
    assert_int_equal(ts_output_check(scratch_text("unrelated", ""), &recipe, &error), TS_OK);
    assert_int_equal(ts_output_check(scratch_path("texts/new"), &recipe, &error), TS_OK);
}

static void test_inputs_are_never_replaced(void **state)
{
    (void)state;
    const char *input = scratch_text("texts/deep/one.txt", "precious");
    assert_int_equal(symlink(input, scratch_path("soft")), 0);
    assert_int_equal(link(input, scratch_path("hard")), 0);
    assert_guarded("input", input, scratch_path("texts/deep/../deep/one.txt"));
    assert_guarded("input", input, scratch_path("soft"));
    assert_guarded("input", input, scratch_path("hard"));
    assert_guarded("input", scratch_path("texts"), input);
    assert_guarded("input", "one.txt", input);
    assert_guarded("metadata", input, input);
    assert_guarded("stopwords", "english,one.txt", input);

    assert_non_null(freopen(input, "r", stdin));
    assert_guarded("input", "-", input);
    assert_file_holds(input, "precious");
}

static void test_a_model_may_replace_itself(void **state)
{
    (void)state;
    size_t size;
    char *bytes = read_whole_file(LDA_FILE, &size);
    const char *path = scratch_file("again.model", bytes, size);
    struct ts_recipe recipe;
    ts_recipe_init(&recipe, TS_FOR_TRAIN);
    assert_int_equal(ts_recipe_set_path(&recipe, path, &error), TS_OK);
    assert_int_equal(ts_output_check(path, &recipe, &error), TS_OK);
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_nothing_changes_before_the_commit),
        cmocka_unit_test(test_permissions_are_kept_or_follow_the_umask),
        cmocka_unit_test(test_links_are_followed),
        cmocka_unit_test(test_a_pipe_is_written_and_not_replaced),
        cmocka_unit_test(test_impossible_paths_say_why),
        cmocka_unit_test(test_a_full_disk_leaves_every_old_file),
        cmocka_unit_test(test_a_late_failure_takes_back_the_earlier_files),
        cmocka_unit_test(test_a_kill_leaves_the_old_file_and_no_litter),
        cmocka_unit_test(test_inputs_are_never_replaced),
        cmocka_unit_test(test_a_model_may_replace_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
