/* `generate`: a corpus drawn from LDA, with its true topics beside it. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "store/output/guard.h"
#include "topicscope/output.h"
#include "ui/drawing/text.h"

enum { CORPUS, TRUTH, FILES };

static ssize_t write_to_output(void *output, const char *bytes, size_t size)
{
    ts_output_write(output, bytes, size);
    return (ssize_t)size;
}

static ssize_t write_to_console(void *unused, const char *bytes, size_t size)
{
    (void)unused;
    console_write(bytes, size);
    return console_is_open() ? (ssize_t)size : 0;
}

/* Writes one of the two files to `output`, or to standard output if that is NULL. */
static enum ts_status write_part(int part, struct ts_output *output, const struct ts_truth *truth,
                                 const struct ts_generate_options *options, struct ts_task *task)
{
    cookie_io_functions_t functions = {.write = output ? write_to_output : write_to_console};
    FILE *stream = fopencookie(output, "w", functions);
    if (!stream)
        return ts_fail_memory(&task->error);
    enum ts_status status = part == CORPUS ? ts_generate(stream, truth, options, task)
                                           : ts_truth_write(stream, truth, &task->error);
    /* A failure to write is kept by the output or the console, which report it themselves. */
    fclose(stream);
    return output || console_is_open() ? status : TS_OK;
}

static enum ts_status write_files(const char *const paths[FILES], const struct ts_truth *truth,
                                  const struct ts_recipe *recipe, struct ts_task *task)
{
    struct ts_output *outputs[FILES] = {0};
    enum ts_status status = TS_OK;
    interrupt_defer(task);
    for (int part = 0; part < FILES && !status; part++)
        status = ts_output_create(&outputs[part], paths[part], recipe, &task->error);
    for (int part = 0; part < FILES && !status; part++)
        status = write_part(part, outputs[part], truth, &recipe->generate, task);
    if (!status)
        status = ts_output_commit_all(outputs, FILES, &task->error);
    for (int part = 0; part < FILES; part++)
        ts_output_destroy(outputs[part]);
    interrupt_allow();
    return status;
}

static enum ts_status print_json(const char *const paths[FILES],
                                 const struct ts_generate_options *drawn, struct ts_error *error)
{
    struct json json;
    json_start(&json);
    json_text(&json, "corpus", paths[CORPUS]);
    json_text(&json, "truth", paths[TRUTH]);
    json_count(&json, "k", drawn->topics);
    json_count(&json, "seed", drawn->seed);
    json_count(&json, "documents", drawn->documents);
    json_count(&json, "tokens", (uint64_t)drawn->documents * drawn->length);
    return json_finish(&json, error);
}

static void print_summary(const char *const paths[FILES], const struct ts_generate_options *drawn)
{
    console_line(STYLE_STRONG, "%s: %s document%s of %s token%s", paths[CORPUS],
                 text_thousands(drawn->documents).text, ts_plural(drawn->documents),
                 text_thousands(drawn->length).text, ts_plural(drawn->length));
    console_printf("%u topic%s over %s word%s, alpha %g, beta %g, seed %llu\n", drawn->topics,
                   ts_plural(drawn->topics), text_thousands(drawn->words).text,
                   ts_plural(drawn->words), drawn->alpha, drawn->beta,
                   (unsigned long long)drawn->seed);
    console_line(STYLE_PLAIN, "The true topics are in %s", paths[TRUTH]);
    char options[TS_NAME_SIZE];
    snprintf(options, sizeof options, "--tokenized -k %u", drawn->topics);
    console_suggest("Recover them", "train", paths[CORPUS], options);
}

static enum ts_status generate_files(const struct ts_truth *truth, const struct ts_recipe *recipe,
                                     struct ts_task *task)
{
    char truth_path[TS_PATH_SIZE + sizeof TS_TRUTH_SUFFIX];
    snprintf(truth_path, sizeof truth_path, "%s" TS_TRUTH_SUFFIX, recipe->output.path);
    const char *const paths[FILES] = {[CORPUS] = recipe->output.path, [TRUTH] = truth_path};
    enum ts_status status = write_files(paths, truth, recipe, task);
    if (!status && recipe->output.json)
        return print_json(paths, &recipe->generate, &task->error);
    if (!status && !recipe->output.quiet)
        print_summary(paths, &recipe->generate);
    return status;
}

/* Such as /dev/stdout, beside which the true topics have no place. */
static bool is_stream(const char *path)
{
    struct stat file, out;
    if (stat(path, &file) != 0 || S_ISDIR(file.st_mode))
        return false;
    return !S_ISREG(file.st_mode) || (fstat(STDOUT_FILENO, &out) == 0 && ts_same_file(&file, &out));
}

enum ts_status run_generate(const struct request *request, struct ts_task *task)
{
    const struct ts_recipe *recipe = &request->recipe;
    bool to_files = *recipe->output.path && strcmp(recipe->output.path, "-") != 0;
    if (!to_files && recipe->output.json)
        return ts_fail(&task->error, TS_MISUSE, "--json needs a file for the corpus: add -o FILE");
    if (to_files && is_stream(recipe->output.path))
        return ts_fail(&task->error, TS_MISUSE,
                       "-o needs an ordinary file; for a pipe or device, use standard output");
    struct ts_truth *truth = NULL;
    enum ts_status status = ts_generate_check(&recipe->generate, &task->error);
    if (!status)
        status = ts_truth_draw(&truth, &recipe->generate, task);
    if (!status)
        status = to_files ? generate_files(truth, recipe, task)
                          : write_part(CORPUS, NULL, truth, &recipe->generate, task);
    if (!status && !to_files && console_is_terminal())
        console_note("To keep the corpus and its true topics, add -o FILE");
    ts_truth_destroy(truth);
    return status;
}
