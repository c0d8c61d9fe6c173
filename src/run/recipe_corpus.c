/* The corpus that a recipe names. */

#include "run/portable.h"
#include "topicscope/recipe.h"
#include "topicscope/samples.h"

const char *ts_recipe_path(const struct ts_recipe *recipe, size_t index)
{
    const char *path = NULL;
    if (index < recipe->path_count)
        path = recipe->paths[index];
    else if (index == 0 && *recipe->path)
        path = recipe->path;
    return path && recipe->portable ? ts_portable_path(path) : path;
}

bool ts_recipe_has_corpus(const struct ts_recipe *recipe)
{
    return *recipe->sample || ts_recipe_path(recipe, 0);
}

static enum ts_status read_documents(const struct ts_recipe *recipe,
                                     struct ts_documents **documents, struct ts_task *task)
{
    const struct ts_sample *sample = ts_sample_find(recipe->sample);
    if (sample)
        return ts_sample_read(documents, sample, &recipe->read, task);
    if (recipe->path_count)
        return ts_documents_read(documents, recipe->paths, recipe->path_count, &recipe->read, task);
    const char *path = recipe->path;
    if (*path)
        return ts_documents_read(documents, &path, 1, &recipe->read, task);
    return ts_fail(&task->error, TS_MISUSE, "name a file or folder to read, or try --sample %s",
                   ts_samples[0].name);
}

enum ts_status ts_recipe_load(const struct ts_recipe *recipe, struct ts_corpus **corpus,
                              struct ts_task *task)
{
    *corpus = NULL;
    struct ts_documents *documents = NULL;
    enum ts_status status = read_documents(recipe, &documents, task);
    if (!status)
        status = ts_corpus_build(corpus, documents, &recipe->words, task);
    ts_documents_release(documents);
    return status;
}
