/* `open` and `lesson`: the two ways into the explorer. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/manuals/help.h"
#include "ui/explorer.h"
#include "ui/lessons/lessons.h"

/* A mistyped path deserves its message without the screen flashing first. */
static enum ts_status check_paths(const struct ts_recipe *recipe, struct ts_error *error)
{
    const char *path;
    for (size_t i = 0; (path = ts_recipe_path(recipe, i)); i++)
        if (strcmp(path, "-") != 0 && access(path, R_OK) != 0)
            return ts_fail(error, TS_IO_FAILED, "cannot open %s: %s", path, strerror(errno));
    return TS_OK;
}

enum ts_status run_open(const struct request *request, struct ts_task *task)
{
    const struct ts_recipe *recipe = &request->recipe;
    enum ts_status status = check_paths(recipe, &task->error);
    if (status)
        return status;
    if (console_is_terminal())
        return explorer_run(recipe, NULL, &task->error);
    if (request->named_command || ts_recipe_has_corpus(recipe))
        return ts_fail(
            &task->error, TS_MISUSE,
            "the explorer needs a terminal; in a pipe or script, use 'topicscope train'");
    help_print_commands();
    return TS_OK;
}

enum ts_status run_lesson(const struct request *request, struct ts_task *task)
{
    struct ts_recipe recipe = request->recipe;
    const char *name = request->operand_count ? request->operands[0] : lesson_algo(0)->name;
    if (ts_recipe_set(&recipe, "algo", name, &task->error) || recipe.algos.count > 1 ||
        !has_lesson(recipe.params.algo))
        return ts_fail(&task->error, TS_MISUSE,
                       "there is no lesson '%.100s'; choose lda, plsa or lsa", name);
    enum ts_status status = ts_recipe_check(&recipe, &task->error);
    if (status)
        return status;
    if (!console_is_terminal())
        return ts_fail(&task->error, TS_MISUSE, "a lesson needs a terminal");
    return explorer_run(&recipe, recipe.params.algo, &task->error);
}
