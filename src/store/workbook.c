#include "store/workbook.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "topicscope/quality.h"

static bool copy_paths(struct ts_workbook *workbook, const struct ts_recipe *recipe)
{
    workbook->paths = ts_alloc(recipe->path_count + 1, sizeof *workbook->paths);
    if (!workbook->paths)
        return false;
    for (size_t index = 0; index < recipe->path_count; index++)
        if (!(workbook->paths[index] = strdup(recipe->paths[index])))
            return false;
    if (recipe->paths)
        workbook->recipe.paths = (const char *const *)workbook->paths;
    return true;
}

enum ts_status ts_workbook_of_corpus(struct ts_workbook **workbook, const struct ts_recipe *recipe,
                                     const struct ts_corpus *corpus, struct ts_error *error)
{
    *workbook = NULL;
    struct ts_workbook *made = ts_alloc(1, sizeof *made);
    if (!made)
        return ts_fail_memory(error);
    made->corpus = ts_corpus_retain(corpus);
    made->recipe = *recipe;
    if (!copy_paths(made, recipe)) {
        ts_workbook_destroy(made);
        return ts_fail_memory(error);
    }
    *workbook = made;
    return TS_OK;
}

enum ts_status ts_workbook_create(struct ts_workbook **workbook, const struct ts_recipe *recipe,
                                  const struct ts_snapshot *snapshot, struct ts_error *error)
{
    enum ts_status status = ts_workbook_of_corpus(workbook, recipe, snapshot->corpus, error);
    if (status == TS_OK)
        ts_workbook_set_snapshot(*workbook, snapshot);
    return status;
}

bool ts_workbook_set_digest(struct ts_workbook *workbook, const struct ts_digest *digest)
{
    size_t bytes = workbook->snapshot->n_topics * sizeof *digest->coherence;
    workbook->digest = ts_alloc(1, sizeof *digest + bytes);
    if (!workbook->digest)
        return false;
    *workbook->digest = *digest;
    workbook->digest->coherence = memcpy(workbook->digest + 1, digest->coherence, bytes);
    return true;
}

/* Fills `names` with the first `count` of the workbook's, but `name` for topic `changed`. */
static bool copy_names(struct ts_strings *names, const struct ts_workbook *workbook, size_t count,
                       size_t changed, const char *name)
{
    for (size_t topic = 0; topic < count; topic++) {
        const char *text = topic == changed ? name : ts_workbook_topic_name(workbook, topic);
        if (!ts_strings_add(names, text, strlen(text)))
            return false;
    }
    return true;
}

enum ts_status ts_workbook_copy(struct ts_workbook **copy, const struct ts_workbook *workbook,
                                struct ts_error *error)
{
    enum ts_status status = ts_workbook_of_corpus(copy, &workbook->recipe, workbook->corpus, error);
    if (status != TS_OK || !workbook->snapshot)
        return status;
    ts_workbook_set_snapshot(*copy, workbook->snapshot);
    memcpy((*copy)->name, workbook->name, sizeof workbook->name);
    if (copy_names(&(*copy)->topic_names, workbook, workbook->topic_names.count, TS_NONE, "") &&
        (!workbook->digest || ts_workbook_set_digest(*copy, workbook->digest)))
        return TS_OK;
    ts_workbook_destroy(*copy);
    *copy = NULL;
    return ts_fail_memory(error);
}

void ts_workbook_destroy(struct ts_workbook *workbook)
{
    if (!workbook)
        return;
    ts_snapshot_release(workbook->snapshot);
    ts_corpus_release(workbook->corpus);
    ts_strings_clear(&workbook->topic_names);
    for (char **path = workbook->paths; path && *path; path++)
        free(*path);
    free(workbook->paths);
    free(workbook->digest);
    free(workbook);
}

void ts_workbook_set_snapshot(struct ts_workbook *workbook, const struct ts_snapshot *snapshot)
{
    const struct ts_snapshot *old_snapshot = workbook->snapshot;
    const struct ts_corpus *old_corpus = workbook->corpus;
    workbook->snapshot = ts_snapshot_retain(snapshot);
    workbook->corpus = ts_corpus_retain(snapshot->corpus);
    ts_recipe_set_params(&workbook->recipe, &snapshot->params);
    ts_snapshot_release(old_snapshot);
    ts_corpus_release(old_corpus);
}

const char *ts_workbook_topic_name(const struct ts_workbook *workbook, size_t topic)
{
    return topic < workbook->topic_names.count ? ts_strings_at(&workbook->topic_names, topic) : "";
}

enum ts_status ts_workbook_name_topic(struct ts_workbook *workbook, size_t topic, const char *name,
                                      struct ts_error *error)
{
    if (!workbook->snapshot || topic >= workbook->snapshot->params.topics)
        return ts_fail(error, TS_MISUSE, "there is no topic %zu", topic + 1);
    struct ts_strings names = {0};
    if (!copy_names(&names, workbook, TS_MAX(workbook->topic_names.count, topic + 1), topic,
                    name)) {
        ts_strings_clear(&names);
        return ts_fail_memory(error);
    }
    ts_strings_clear(&workbook->topic_names);
    workbook->topic_names = names;
    return TS_OK;
}

size_t ts_workbook_documents(const struct ts_workbook *workbook)
{
    return workbook->digest ? workbook->digest->documents : workbook->corpus->n_docs;
}

size_t ts_workbook_tokens(const struct ts_workbook *workbook)
{
    return workbook->digest ? workbook->digest->tokens : workbook->corpus->n_tokens;
}

enum ts_status ts_workbook_coherence(const struct ts_workbook *workbook, double *coherence,
                                     struct ts_task *task)
{
    size_t n_topics = workbook->snapshot->n_topics;
    if (workbook->digest) {
        memcpy(coherence, workbook->digest->coherence, n_topics * sizeof *coherence);
        return TS_OK;
    }
    struct ts_quality overall;
    struct ts_topic_quality *topics = ts_alloc(n_topics, sizeof *topics);
    if (!topics)
        return ts_fail_memory(&task->error);
    enum ts_status status = ts_quality_measure(workbook->snapshot, &overall, topics, task);
    for (size_t topic = 0; topic < n_topics; topic++)
        coherence[topic] = topics[topic].coherence;
    free(topics);
    return status;
}

enum ts_status ts_workbook_require_documents(const struct ts_workbook *workbook, const char *work,
                                             struct ts_error *error)
{
    if (!workbook->digest)
        return TS_OK;
    return ts_fail(error, TS_MISUSE,
                   "%s needs the documents, and this model was saved with --no-documents; "
                   "use a model saved without that option",
                   work);
}

enum ts_status ts_workbook_require_model(const struct ts_workbook *workbook, struct ts_error *error)
{
    if (workbook->snapshot)
        return TS_OK;
    return ts_fail(error, TS_MISUSE, "there is no model yet; train one first");
}
