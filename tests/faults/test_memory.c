/*
 * Fails each allocation in turn. Work must then say that memory ran out and keep old files whole,
 * or give its usual result. `make sanitize` also finds what it leaks on the way.
 */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "cli/console.h"
#include "support/corpora.h"
#include "support/program.h"
#include "support/shortage.h"
#include "support/snapshots.h"
#include "support/testing.h"
#include "support/workbooks.h"
#include "topicscope/groups.h"
#include "topicscope/map.h"

enum { MOST_WORDS = 32 };

static void expect_memory_message(const char *work, size_t granted, const struct ts_error *error)
{
    require(strstr(error->message, "memory"), "%s, after %zu allocations, says: %s", work, granted,
            error->message);
}

static int redirect(int stream, const char *path)
{
    fflush(NULL);
    int saved = dup(stream), file = open(path, O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    require(saved >= 0 && file >= 0 && dup2(file, stream) >= 0, "cannot redirect to %s", path);
    close(file);
    return saved;
}

static void restore(int stream, int saved)
{
    fflush(NULL);
    require(dup2(saved, stream) >= 0, "cannot restore a stream");
    close(saved);
}

/* As main does, but without the cost of a process. What it prints goes to the file "printed". */
static enum ts_status carry_out(const char *line, struct ts_error *error)
{
    char text[TS_PATH_SIZE], *words[MOST_WORDS] = {0}, *rest = text;
    snprintf(text, sizeof text, "topicscope %s", line);
    int count = 0;
    while (rest)
        words[count++] = strsep(&rest, " ");

    int out = redirect(STDOUT_FILENO, "printed");
    static struct request request;
    struct ts_task task;
    ts_task_init(&task, 2);
    enum ts_status status = arguments_read(&request, count, words, &task.error);
    console_start(true);
    if (!status)
        status = request.command->run(&request, &task);
    if (!status)
        status = console_finish(&task.error);
    *error = task.error;
    ts_task_destroy(&task);
    free(request.operands);
    restore(STDOUT_FILENO, out);
    return status;
}

/* `result` is the file that the line makes. */
static void starve_command(const char *line, const char *result)
{
    struct ts_error error;
    require(carry_out(line, &error) == TS_OK, "%s: %s", line, error.message);
    size_t usual_size, size, files = folder_size(".");
    char *usual = read_whole_file(result, &usual_size);
    bool refused = true;
    for (size_t attempt = 0; refused; attempt++) {
        size_t granted = attempt / 2;
        shortage_begin(granted, attempt % 2);
        enum ts_status status = carry_out(line, &error);
        refused = shortage_end();
        require(refused || (status == TS_OK && granted > 0), "%s was not starved", line);
        if (status != TS_OK)
            expect_memory_message(line, granted, &error);
        char *made = read_whole_file(result, &size);
        require((status != TS_OK && strcmp(result, "printed") == 0) ||
                    (size == usual_size && memcmp(made, usual, size) == 0),
                "%s, after %zu allocations, changed %s", line, granted, result);
        require(folder_size(".") == files, "%s, after %zu allocations, left a file", line, granted);
        free(made);
    }
    free(usual);
}

static int enter_scratch_folder(void **state)
{
    (void)state;
    run_ok("cp \"$SOURCE\"/tests/store/data/* . && echo butter >stop.txt && mkdir folder && "
           "echo '小船离开港口，小船回到港口。 new york' | tee folder/a.txt >folder/b.txt && "
           "gzip -k notes.csv && printf '[a]\\nk = 2\\ninput = notes.csv\\n' >study.ini && "
           "echo '{\"id\": 1, \"text\": \"the soup and the boat\", \"year\": 2020}' >new.jsonl && "
           "topicscope export lda-1.model --to mallet -o .");
    return chdir(scratch_path("."));
}

static void reading_survives_each_failure(void **state)
{
    (void)state;
    starve_command("corpus notes.csv.gz --stopwords english,stop.txt --stem english", "printed");
    starve_command("corpus folder --phrases --chunk 4 --json", "printed");
    starve_command("corpus --sample li-hang --tokens", "printed");
    starve_command("generate -k 2 --documents 5 --words 9 -o drawn.txt", "drawn.txt");
}

static void training_survives_each_failure(void **state)
{
    (void)state;
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
        char line[TS_PATH_SIZE];
        snprintf(line, sizeof line, "train --config study.ini --tokenized --algo %s%s -o a.model",
                 (*algo)->name, (*algo)->probabilistic ? " --init svd --iterations 3" : "");
        starve_command(line, "a.model");
    }
    starve_command("train state.gz --iterations 2 -o a.model --no-documents", "a.model");
    starve_command("sweep lda-1.model -k 2 --seed 1,2 --iterations 1", "printed");
}

static void reports_survive_each_failure(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "topics lsa-1.model",
        "topics bare-1.model --json",
        "docs lda-1.model --grep boat --where year>2019 --topic 1",
        "infer lda-1.model new.jsonl --json",
        "infer plsa-1.model new.jsonl",
        "infer lsa-1.model new.jsonl",
        "compare lda-1.model plsa-1.model",
    };
    for (size_t i = 0; i < TS_COUNT(lines); i++)
        starve_command(lines[i], "printed");
}

static void exports_survive_each_failure(void **state)
{
    (void)state;
    for (const struct ts_export *const *format = ts_exports; *format; format++) {
        char line[TS_PATH_SIZE];
        snprintf(line, sizeof line, "export lda-1.model --to %s -o .", (*format)->name);
        starve_command(line, (*format)->files[0]);
    }
}

static enum ts_status drop_and_map(const struct ts_snapshot *snapshot, struct ts_task *task)
{
    struct ts_strings labels = {0};
    struct ts_corpus *cleaned = NULL;
    struct ts_model *model = NULL;
    struct ts_map *map = NULL;
    enum ts_status status = ts_strings_add(&labels, "boat", strlen("boat"))
                                ? ts_corpus_drop(&cleaned, snapshot->corpus, &labels, task)
                                : ts_fail_memory(&task->error);
    if (!status)
        status = ts_model_create(&model, cleaned, &snapshot->params, snapshot, task);
    if (!status)
        status = ts_map_create(&map, snapshot, NULL, task);
    ts_map_destroy(map);
    ts_model_destroy(model);
    ts_corpus_release(cleaned);
    ts_strings_clear(&labels);
    return status;
}

static enum ts_status group_by_each_column(const struct ts_snapshot *snapshot, struct ts_task *task)
{
    const struct ts_documents *documents = snapshot->corpus->documents;
    enum ts_status status = TS_OK;
    for (size_t i = 0; i < documents->column_names.count && !status; i++) {
        struct ts_column *column;
        struct ts_groups *groups = NULL;
        double agreement;
        status = ts_column_create(&column, &documents->columns[i], task);
        if (!status)
            status = ts_groups_create(&groups, snapshot, column, NULL, 2, task);
        if (!status)
            status = ts_label_agreement(snapshot, column, NULL, &agreement, &task->error);
        ts_groups_destroy(groups);
        ts_column_destroy(column);
    }
    return status;
}

static void what_only_the_explorer_does_survives_each_failure(void **state)
{
    (void)state;
    static const char *const files[] = {"lda-1.model", "plsa-1.model", "lsa-1.model"};
    struct ts_task task;
    ts_task_init(&task, 1);
    for (size_t i = 0; i < TS_COUNT(files); i++) {
        struct ts_workbook *workbook = workbook_loaded(files[i]);
        bool refused = true;
        for (size_t granted = 0; refused; granted++) {
            shortage_begin(granted, false);
            enum ts_status status = drop_and_map(workbook->snapshot, &task);
            if (!status)
                status = group_by_each_column(workbook->snapshot, &task);
            refused = shortage_end();
            assert_true(status == TS_OK || (refused && status == TS_NO_MEMORY));
        }
        ts_workbook_destroy(workbook);
    }
}

/* Returns whether an allocation failed. */
static bool starve_run(const struct ts_snapshot *expected, size_t granted)
{
    static const struct ts_run_settings settings = {
        .threads = 1, .fps = 1e-3, .wake_fd = -1, .paused = true};
    struct ts_run *run;
    struct ts_error error;
    assert_int_equal(
        ts_run_start(&run, expected->corpus, &expected->params, NULL, &settings, &error), TS_OK);
    ts_run_step(run);
    ts_run_wait(run, INFINITY);
    shortage_begin(granted, false);
    ts_run_resume(run);
    ts_run_wait(run, INFINITY);
    bool refused = shortage_end();
    assert_int_equal(ts_run_status(run).state, refused ? TS_RUN_FAILED : TS_RUN_DONE);

    ts_run_resume(run);
    ts_run_wait(run, INFINITY);
    const struct ts_snapshot *snapshot = ts_run_snapshot(run);
    assert_same_snapshot(snapshot, expected);
    ts_snapshot_release(snapshot);
    ts_run_destroy(run);
    return refused;
}

static void a_failed_run_resumes_to_its_usual_result(void **state)
{
    (void)state;
    struct ts_corpus *corpus = corpus_of_subjects(3, 10, 30, 20);
    for (const struct ts_algo *const *algo = ts_algos; *algo; algo++) {
        struct ts_params params = params_for((*algo)->name, 3);
        params.iterations = 20;
        struct ts_snapshot *expected = train_with(corpus, &params, 1);
        size_t granted = 0;
        while (starve_run(expected, granted))
            granted++;
        assert_true(granted > 0);
        ts_snapshot_release(expected);
    }
    ts_corpus_release(corpus);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_survives_each_failure),
        cmocka_unit_test(training_survives_each_failure),
        cmocka_unit_test(reports_survive_each_failure),
        cmocka_unit_test(exports_survive_each_failure),
        cmocka_unit_test(what_only_the_explorer_does_survives_each_failure),
        cmocka_unit_test(a_failed_run_resumes_to_its_usual_result),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
