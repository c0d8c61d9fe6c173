#include "ui/session.h"

#include <stdlib.h>
#include <string.h>

#include "topicscope/ranking.h"

struct opening {
    struct ts_recipe recipe;
    bool essential;
    struct ts_workbook *workbook;
};

void session_init(struct session *session, const struct ts_recipe *recipe, int wake_fd)
{
    *session = (struct session){
        .display = recipe->display,
        .threads = recipe->threads,
        .lambda = TS_BY_WEIGHT,
        .queries = {.wake_fd = wake_fd, .threads = recipe->threads},
    };
}

static void close_corpus(struct session *session)
{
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

void session_clear(struct session *session)
{
    chores_finish(session);
    close_corpus(session);
    queries_clear(&session->queries);
    chores_finish(session);
    free(session->runs);
}

void session_update(struct session *session)
{
    chores_collect(session);
    session_update_runs(session);
    queries_begin_frame(&session->queries);
    if (session->queries.failure.status != TS_OK)
        session_complain(session, &session->queries.failure);
    session->queries.failure.status = TS_OK;
}

bool session_busy(const struct session *session)
{
    return session->queries.training || chore_find(session, NULL) ||
           queries_busy(&session->queries);
}

void session_say(struct session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    session->message = phrase_from(format, arguments);
    va_end(arguments);
    session->message_style = ROLE_WARNING;
}

void session_complain(struct session *session, const struct ts_error *error)
{
    session_say(session, "%s", error->message);
    session->message_style = ROLE_ERROR;
}

void session_complain_of_memory(struct session *session)
{
    struct ts_error error;
    (void)ts_fail_memory(&error);
    session_complain(session, &error);
}

static enum ts_status load(void *context, struct ts_task *task)
{
    struct opening *opening = context;
    enum ts_status status = ts_workbook_open(&opening->workbook, &opening->recipe, task);
    if (status == TS_OK && opening->workbook->snapshot)
        status = ts_recipe_check_saved(&opening->recipe, &opening->workbook->recipe, &task->error);
    if (status != TS_OK)
        return status;
    return ts_workbook_require_documents(opening->workbook, "the explorer", &task->error);
}

static void install(struct session *session, struct opening *opening)
{
    close_corpus(session);
    session->source = opening->workbook;
    opening->workbook = NULL;
    session->corpus = ts_corpus_retain(session->source->corpus);
    session->openings++;

    struct ts_workbook *model;
    struct ts_error error;
    if (!session->source->snapshot)
        session_add_runs(session, &opening->recipe);
    else if (ts_workbook_copy(&model, session->source, &error) == TS_OK)
        session_adopt_run(session, model);
    else
        session_complain(session, &error);
}

static void finish_loading(struct session *session, void *context, const struct ts_error *outcome)
{
    struct opening *opening = context;
    if (outcome->status == TS_OK)
        install(session, opening);
    else if (outcome->status != TS_CANCELLED && opening->essential)
        session->fatal = *outcome;
    else if (outcome->status != TS_CANCELLED)
        session_complain(session, outcome);
    ts_workbook_destroy(opening->workbook);
    free(opening);
}

static const struct chore_type loading = {.label = "opening", .work = load, .done = finish_loading};

void session_open(struct session *session, const struct ts_recipe *recipe, bool essential)
{
    struct opening *opening = ts_alloc(1, sizeof *opening);
    if (!opening) {
        session_complain_of_memory(session);
        return;
    }
    opening->recipe = *recipe;
    opening->essential = essential;
    chores_cancel(session, &loading);
    chore_start(session, &loading, opening);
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

const struct ts_snapshot *session_snapshot(const struct session *session)
{
    const struct session_run *run = session->current;
    return run && run->workbook ? run->workbook->snapshot : NULL;
}

const struct ts_corpus *session_corpus(const struct session *session)
{
    const struct ts_snapshot *snapshot = session_snapshot(session);
    return snapshot ? snapshot->corpus : session->corpus;
}

struct ts_recipe session_recipe(const struct session *session)
{
    struct ts_recipe recipe = session->source->recipe;
    if (session->current)
        ts_recipe_set_params(&recipe, &session->current->params);
    return recipe;
}

struct phrase session_topic_label(const struct session *session, size_t topic)
{
    const char *name = ts_workbook_topic_name(session->current->workbook, topic);
    return phrase("%zu%s%s", topic + 1, *name ? " " : "", name);
}
