#include "support/workbooks.h"

#include <dirent.h>

#include "support/corpora.h"
#include "support/testing.h"

struct ts_workbook *workbook_trained(const char *path, const char *const *options)
{
    struct ts_task task;
    struct ts_recipe recipe;
    struct ts_workbook *workbook;
    ts_task_init(&task, 1);
    ts_recipe_init(&recipe, TS_FOR_TRAIN);
    assert_ok(ts_recipe_set_path(&recipe, path, &task.error), &task);
    for (; *options; options += 2)
        assert_ok(ts_recipe_set(&recipe, options[0], options[1], &task.error), &task);
    assert_ok(ts_workbook_open(&workbook, &recipe, &task), &task);
    ts_task_destroy(&task);

    struct ts_snapshot *snapshot = train_with(workbook->corpus, &recipe.params, recipe.threads);
    ts_workbook_set_snapshot(workbook, snapshot);
    ts_snapshot_release(snapshot);
    return workbook;
}

const char *workbook_saved(const struct ts_workbook *workbook, const char *name,
                           enum ts_contents contents)
{
    struct ts_task task;
    const char *path = scratch_path(name);
    ts_task_init(&task, 1);
    assert_ok(ts_workbook_save(workbook, path, contents, &task), &task);
    ts_task_destroy(&task);
    return path;
}

struct ts_workbook *workbook_loaded(const char *path)
{
    struct ts_task task;
    struct ts_workbook *workbook;
    ts_task_init(&task, 1);
    assert_ok(ts_workbook_load(&workbook, path, &task), &task);
    ts_task_destroy(&task);
    return workbook;
}

const char *workbook_refusal(const char *path)
{
    static struct ts_task task;
    struct ts_workbook *workbook;
    ts_task_init(&task, 1);
    require(ts_workbook_load(&workbook, path, &task) != TS_OK, "%s was accepted", path);
    assert_null(workbook);
    ts_task_destroy(&task);
    return task.error.message;
}

void assert_file_holds(const char *path, const char *text)
{
    char *contents = read_whole_file(path, NULL);
    assert_string_equal(contents, text);
    free(contents);
}

void assert_same_files(const char *first, const char *second)
{
    size_t first_size, second_size;
    char *first_bytes = read_whole_file(first, &first_size);
    char *second_bytes = read_whole_file(second, &second_size);
    require(first_size == second_size && memcmp(first_bytes, second_bytes, first_size) == 0,
            "%s and %s differ", first, second);
    free(first_bytes);
    free(second_bytes);
}

size_t folder_size(const char *path)
{
    DIR *folder = opendir(path);
    require(folder, "cannot list %s", path);
    size_t names = 0;
    for (struct dirent *entry; (entry = readdir(folder));)
        names += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    closedir(folder);
    return names;
}
