#include "ui/screens/grouping.h"

#include <math.h>
#include <string.h>

static void release_grouping(void *result)
{
    ts_groups_destroy(((struct grouping *)result)->groups);
}

static void summarise(struct grouping *grouping)
{
    const struct ts_groups *groups = grouping->groups;
    for (size_t group = 0; group < groups->count; group++)
        grouping->docs += groups->docs[group];
    for (size_t group = 0; group < groups->count; group++)
        for (size_t topic = 0; topic < groups->n_topics; topic++) {
            double share = groups->shares[group * groups->n_topics + topic];
            grouping->overall[topic] +=
                share * (double)groups->docs[group] / (double)grouping->docs;
            grouping->peaks[topic] = fmax(grouping->peaks[topic], fabs(share));
            grouping->peak = fmax(grouping->peak, fabs(share));
        }
}

static enum ts_status group_documents(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    const struct ts_snapshot *snapshot = asked->snapshot;
    const bool *keep = filter_keep(asked->basis);
    struct grouping *grouping = ts_arena_alloc(&answer->arena, 1, sizeof *grouping);
    double *overall = ts_arena_alloc(&answer->arena, snapshot->n_topics, sizeof *overall);
    double *peaks = ts_arena_alloc(&answer->arena, snapshot->n_topics, sizeof *peaks);
    if (answer->arena.failed)
        return ts_fail_memory(&task->error);
    struct ts_column *column;
    enum ts_status status =
        ts_column_create(&column, &snapshot->corpus->documents->columns[asked->item], task);
    if (status != TS_OK)
        return status;

    *grouping = (struct grouping){
        .kind = column->kind, .caveat = column->caveat, .overall = overall, .peaks = peaks};
    answer->result = grouping;
    answer->release = release_grouping;
    status = ts_groups_create(&grouping->groups, snapshot, column, keep,
                              column->numbers ? (size_t)asked->choice : asked->limit, task);
    if (status == TS_OK) {
        summarise(grouping);
        status = ts_label_agreement(snapshot, column, keep, &grouping->agreement, &task->error);
    }
    ts_column_destroy(column);
    return status;
}

const struct answer *ask_grouping(struct view *view, size_t column, struct grouping_limits limits)
{
    struct session *session = view->session;
    const struct answer *answer =
        view_ask(view, (struct question){group_documents, view, .basis = filter_basis(session),
                                         .snapshot = session_snapshot(session), .item = column,
                                         .limit = limits.categories, .choice = (int)limits.ranges});
    return answer && answer->question.item == column ? answer : NULL;
}

bool has_metadata(struct view *view)
{
    return column_names(view)->count > 0;
}

void suggest_columns(struct view *view, const char *text, struct ts_strings *suggestions)
{
    const struct ts_documents *documents = view->session->corpus->documents;
    for (size_t column = 0; column < documents->column_names.count; column++) {
        const char *name = ts_strings_at(&documents->column_names, column);
        struct phrase line = phrase("%s\t%s", name, ts_strings_at(&documents->columns[column], 0));
        if (strcasestr(name, text) && !ts_strings_add(suggestions, line.text, strlen(line.text)))
            session_complain_of_memory(view->session);
    }
}

enum ts_status find_column(const struct view *view, const char *name, size_t *column,
                           struct ts_error *error)
{
    const struct ts_documents *documents = view->session->corpus->documents;
    const struct ts_strings *cells;
    enum ts_status status = ts_column_find(&cells, documents, name, error);
    if (status != TS_OK)
        return status;
    if (cells == &documents->ids)
        return ts_fail(error, TS_MISUSE, "no two documents share an id; choose another column");
    *column = cells - documents->columns;
    return TS_OK;
}
