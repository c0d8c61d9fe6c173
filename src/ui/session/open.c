/* Loading a corpus or a model in the background, and putting it in the place of the open one. */
#include "ui/session/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "store/workbook.h"
#include "ui/session/sweep.h"

struct opening {
    struct ts_recipe recipe;
    bool essential;
    size_t named_runs;            /* whose unsaved names the user has agreed to lose */
    struct ts_workbook *previous; /* for a reload: the open corpus, and the recipe's paths */
    bool in_memory;               /* its documents serve again */

    struct ts_workbook *workbook;
    struct ts_corpus *cleaned; /* without the words dropped from the previous one, if any were */
};

void session_close_corpus(struct session *session)
{
    session_forget_sweep(session);
    while (session->run_count)
        session_remove_run(session, session->runs[session->run_count - 1]);
    ts_corpus_release(session->corpus);
    ts_workbook_destroy(session->source);
    session->corpus = NULL;
    session->source = NULL;
    session->filter = (struct search){0};
    session->runs_made = 0;
    session->queries.outdated = true;
}

static enum ts_status read_files(struct opening *opening, struct ts_task *task)
{
    enum ts_status status = ts_workbook_open(&opening->workbook, &opening->recipe, task);
    if (status == TS_OK && opening->workbook->snapshot)
        status = ts_recipe_check_saved(&opening->recipe, &opening->workbook->recipe, &task->error);
    if (status != TS_OK)
        return status;
    return ts_workbook_require_documents(opening->workbook, "the explorer", &task->error);
}

static enum ts_status tokenise_again(struct opening *opening, struct ts_task *task)
{
    struct ts_corpus *corpus;
    enum ts_status status = ts_corpus_build(&corpus, opening->previous->corpus->documents,
                                            &opening->recipe.words, task);
    if (status == TS_OK)
        status = ts_workbook_of_corpus(&opening->workbook, &opening->recipe, corpus, &task->error);
    ts_corpus_release(corpus);
    return status;
}

static enum ts_status load(void *context, struct ts_task *task)
{
    struct opening *opening = context;
    enum ts_status status = (opening->in_memory ? tokenise_again : read_files)(opening, task);
    if (status != TS_OK || !opening->previous || !opening->previous->corpus->dropped.list.count)
        return status;
    return ts_corpus_drop(&opening->cleaned, opening->workbook->corpus,
                          &opening->previous->corpus->dropped.list, task);
}

static bool can_be_read_again(const struct ts_recipe *recipe)
{
    const char *path;
    struct stat status;
    for (size_t index = 0; (path = ts_recipe_path(recipe, index)); index++)
        if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)))
            return false;
    return true;
}

static void adopt_model(struct session *session, const char *path)
{
    struct ts_workbook *model;
    struct ts_error error;
    if (ts_workbook_copy(&model, session->source, &error) == TS_OK)
        session_adopt_run(session, model);
    else
        session_complain(session, &error);
    if (session->current)
        snprintf(session->current->path, sizeof session->current->path, "%s", path);
}

static void install(struct session *session, struct opening *opening)
{
    session_close_corpus(session);
    session->source = opening->workbook;
    opening->workbook = NULL;
    session->corpus =
        ts_corpus_retain(opening->cleaned ? opening->cleaned : session->source->corpus);
    session->openings++;
    if (!opening->previous) {
        session->has_files = !session->source->snapshot && can_be_read_again(&opening->recipe);
        session->saved_drops = session->corpus->dropped.list.count;
    }
    if (session->source->snapshot)
        adopt_model(session, ts_recipe_path(&opening->recipe, 0));
    else
        session_add_runs(session, &opening->recipe);
}

static size_t count_named_runs(const struct session *session)
{
    size_t count = 0;
    for (size_t index = 0; index < session->run_count; index++)
        count += session->runs[index]->unsaved_names;
    return count;
}

static void finish_loading(struct session *session, void *context, const struct ts_error *outcome)
{
    struct opening *opening = context;
    if (outcome->status == TS_OK && count_named_runs(session) > opening->named_runs)
        session_say(session,
                    "Nothing was opened, because the names you have just given would be lost.");
    else if (outcome->status == TS_OK)
        install(session, opening);
    else if (outcome->status != TS_CANCELLED && opening->essential)
        session->fatal = *outcome;
    else if (outcome->status != TS_CANCELLED)
        session_complain(session, outcome);
    ts_workbook_destroy(opening->previous);
    ts_workbook_destroy(opening->workbook);
    ts_corpus_release(opening->cleaned);
    free(opening);
}

static const struct chore_type loading = {.label = "opening", .work = load, .done = finish_loading};

void session_cancel_opening(struct session *session)
{
    chores_cancel(session, &loading);
}

static void start(struct session *session, const struct opening *plan)
{
    struct opening *opening = ts_copy(plan, 1, sizeof *plan);
    if (!opening) {
        ts_workbook_destroy(plan->previous);
        session_complain_of_memory(session);
        return;
    }
    opening->named_runs = count_named_runs(session);
    session_cancel_opening(session);
    chore_start(session, &loading, opening);
}

void session_open(struct session *session, const struct ts_recipe *recipe, bool essential)
{
    start(session, &(struct opening){.recipe = *recipe, .essential = essential});
}

void session_reload(struct session *session, const struct ts_recipe *recipe, bool reread)
{
    struct ts_workbook *previous;
    struct ts_error error;
    if (ts_workbook_of_corpus(&previous, recipe, session->corpus, &error) == TS_OK)
        start(session,
              &(struct opening){previous->recipe, .previous = previous, .in_memory = !reread});
    else
        session_complain(session, &error);
}

const char *session_opening(const struct session *session)
{
    const struct chore *chore = chore_find(session, &loading);
    if (!chore)
        return NULL;
    const struct ts_recipe *recipe = &((const struct opening *)chore->context)->recipe;
    const char *path = ts_recipe_path(recipe, 0);
    return !path ? recipe->sample : strcmp(path, "-") == 0 ? "standard input" : path;
}
