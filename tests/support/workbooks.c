#include "support/workbooks.h"

#include <dirent.h>

#include "support/corpora.h"
#include "support/testing.h"
#include "topicscope/export.h"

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

static void exercise_inference(const struct ts_workbook *workbook, struct ts_task *task)
{
    struct ts_corpus *corpus;
    if (ts_corpus_apply(&corpus, workbook->corpus, workbook->corpus->documents, task) != TS_OK)
        return;
    float *mixtures = ts_alloc(corpus->n_docs, workbook->snapshot->n_topics * sizeof *mixtures);
    if (!mixtures || ts_infer(workbook->snapshot, corpus, mixtures, task) != TS_OK)
        abort();
    free(mixtures);
    ts_corpus_release(corpus);
}

static void exercise_training(const struct ts_snapshot *from, struct ts_task *task)
{
    struct ts_model *model;
    struct ts_snapshot *snapshot = NULL;
    if (ts_model_create(&model, from->corpus, &from->params, from, task) == TS_OK &&
        ts_model_step(model, task) == TS_OK)
        ts_model_snapshot(model, TS_EXACT, &snapshot, task);
    ts_snapshot_release(snapshot);
    ts_model_destroy(model);
}

void workbook_exercise(const struct ts_workbook *workbook)
{
    struct ts_task task;
    ts_task_init(&task, 1);
    exercise_inference(workbook, &task);
    exercise_training(workbook->snapshot, &task);
    for (size_t doc = 0; doc < workbook->corpus->n_docs; doc++) {
        struct ts_span *spans;
        size_t count;
        if (ts_corpus_spans(workbook->corpus, doc, &spans, &count, &task.error) == TS_OK)
            free(spans);
    }

    const char *nowhere[TS_MAX_EXPORT_FILES];
    for (size_t file = 0; file < TS_MAX_EXPORT_FILES; file++)
        nowhere[file] = "/dev/null";
    if (ts_workbook_save(workbook, nowhere[0], TS_WITH_DOCUMENTS, &task) != TS_OK)
        abort();
    for (const struct ts_export *const *format = ts_exports; *format; format++) {
        enum ts_status status = ts_export_to_paths(*format, workbook, nowhere, 0, &task);
        if (status != TS_OK && status != TS_MISUSE)
            abort();
    }
    ts_task_destroy(&task);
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
