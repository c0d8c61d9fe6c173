#include "store/output/guard.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "store/file/model_file.h"

/* A file about to be replaced. */
struct victim {
    char path[PATH_MAX]; /* absolute, without links */
    struct stat status;
};

static bool lies_in(const struct victim *victim, const char *folder)
{
    char real[PATH_MAX];
    if (!realpath(folder, real))
        return false;
    size_t length = strlen(real);
    return strncmp(victim->path, real, length) == 0 && victim->path[length] == '/';
}

static bool belongs_to(const struct victim *victim, const char *input)
{
    struct stat status;
    if (strcmp(input, "-") == 0)
        return fstat(STDIN_FILENO, &status) == 0 && ts_same_file(&status, &victim->status);
    /* A model file records only the name of its corpus, so a bare name counts in any folder. */
    if (strcmp(strrchr(victim->path, '/') + 1, input) == 0)
        return true;
    if (stat(input, &status) != 0)
        return false;
    return S_ISDIR(status.st_mode) ? lies_in(victim, input)
                                   : ts_same_file(&status, &victim->status);
}

static const char *input_holding(const struct victim *victim, const struct ts_recipe *inputs)
{
    const char *input;
    for (size_t index = 0; (input = ts_recipe_path(inputs, index)); index++)
        if (belongs_to(victim, input))
            return input;
    const char *const side_files[] = {inputs->read.metadata, inputs->read.vocab,
                                      inputs->words.dictionary, inputs->config};
    for (size_t index = 0; index < TS_COUNT(side_files); index++)
        if (belongs_to(victim, side_files[index]))
            return side_files[index];
    char lists[sizeof inputs->words.stopwords], *rest = lists;
    memcpy(lists, inputs->words.stopwords, sizeof lists);
    while ((input = strsep(&rest, ",")))
        if (belongs_to(victim, input + strspn(input, " ")))
            return inputs->words.stopwords;
    return NULL;
}

enum ts_status ts_guard_inputs(const char *path, const struct ts_recipe *inputs,
                               struct ts_error *error)
{
    if (!inputs)
        return TS_OK;
    struct victim victim;
    if (!realpath(path, victim.path) || stat(path, &victim.status) != 0)
        return ts_fail(error, TS_IO_FAILED, "cannot write %s: %s", path, strerror(errno));
    const char *input = input_holding(&victim, inputs);
    if (!input || ts_model_file_recognise(path))
        return TS_OK;
    return ts_fail(error, TS_MISUSE, "writing %s would replace input (%s); choose another path",
                   path, strcmp(input, "-") == 0 ? "standard input" : input);
}
