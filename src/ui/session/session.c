#include "ui/session/session.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "topicscope/ranking.h"
#include "ui/session/sweep.h"

void session_init(struct session *session, const struct ts_recipe *recipe, int wake_fd)
{
    *session = (struct session){
        .display = recipe->display,
        .threads = recipe->threads,
        .lambda = TS_BY_WEIGHT,
        .queries = {.wake_fd = wake_fd, .threads = recipe->threads},
    };
}

void session_clear(struct session *session)
{
    chores_finish(session);
    session_close_corpus(session);
    queries_clear(&session->queries);
    chores_finish(session);
    free(session->runs);
}

void session_update(struct session *session)
{
    chores_collect(session);
    queries_begin_frame(&session->queries);
    session_update_runs(session);
    session_update_sweep(session);
    if (session->queries.failure.status != TS_OK)
        session_complain(session, &session->queries.failure);
    session->queries.failure.status = TS_OK;
}

bool session_busy(const struct session *session)
{
    return session->queries.training || chore_find(session, NULL) ||
           queries_busy(&session->queries);
}

void session_tell(struct session *session, unsigned style, struct phrase message)
{
    session->message = message;
    session->message_style = style;
}

void session_complain(struct session *session, const struct ts_error *error)
{
    session_tell(session, ROLE_ERROR, phrase("%s", error->message));
}

void session_complain_of_memory(struct session *session)
{
    struct ts_error error;
    (void)ts_fail_memory(&error);
    session_complain(session, &error);
}

const struct ts_snapshot *session_snapshot(const struct session *session)
{
    return run_snapshot(session->current);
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

struct phrase session_stem(const struct session *session)
{
    const char *name = session->corpus ? session->corpus->documents->name : "";
    struct phrase stem = phrase("%.*s", (int)strcspn(name, "."), name);
    for (unsigned char *at = (unsigned char *)stem.text; *at; at++)
        if (isascii(*at) && !isalnum(*at) && *at != '-')
            *at = '_';
    return *stem.text ? stem : phrase("topics");
}

struct phrase session_topic_label(const struct session *session, size_t topic)
{
    const char *name = ts_workbook_topic_name(session->current->workbook, topic);
    return phrase("%zu%s%s", topic + 1, *name ? " " : "", name);
}
