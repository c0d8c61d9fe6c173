/* The documents of one group, ranked by the selected topic. */
#include <stdlib.h>

#include "ui/app.h"
#include "ui/screens/groups/groups.h"
#include "ui/screens/parts.h"
#include "ui/screens/topics/panes.h"

/* The group is kept as it was when opened, since a new filter would regroup the documents. */
struct members_state {
    const struct answer *grouping; /* retained */
};

static enum ts_status rank_members(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    const struct ts_groups *groups = ((const struct grouping *)asked->basis->result)->groups;
    size_t n_docs = asked->snapshot->corpus->n_docs;
    bool *is_member = ts_arena_alloc(&answer->arena, n_docs, sizeof *is_member);
    struct ts_ranked *top = answer_ranking(answer, asked->limit, task);
    if (answer->arena.failed)
        return ts_fail_memory(&task->error);
    for (size_t doc = 0; doc < n_docs; doc++)
        is_member[doc] = groups->doc_groups[doc] == (uint32_t)asked->choice;
    enum ts_pole pole = is_signed_model(asked->snapshot) ? TS_BOTH_POLES : TS_POSITIVE;
    answer->count =
        ts_top_documents(asked->snapshot, asked->item, pole, is_member, top, asked->limit);
    return TS_OK;
}

static const struct ts_groups *groups_of(const struct view *view)
{
    const struct members_state *state = view->state;
    return ((const struct grouping *)state->grouping->result)->groups;
}

static void draw_members(struct view *view, struct panel *panel)
{
    const struct members_state *state = view->state;
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    size_t topic = view->session->current->topic, total = groups_of(view)->docs[view->subject];
    const struct answer *answer = view_ask(
        view, (struct question){rank_members, .snapshot = snapshot, .basis = state->grouping,
                                .item = topic, .limit = list_limit(panel->list, total),
                                .choice = (int)view->subject});
    panel->title = phrase("Documents of %s, by topic %s",
                          ts_strings_at(&groups_of(view)->labels, view->subject),
                          session_topic_label(view->session, topic).text);
    list_update_ranked(panel, answer, total);
    for (struct list_row row = list_first(panel, panel->area, 1); row.shown; list_next(panel, &row))
        draw_document_row(panel, &row, snapshot, topic);
}

static const struct binding bindings[] = {
    {ACTION_OPEN, .run = open_document, .hint = "read", .applies = list_has_rows},
    {ACTION_PREVIOUS_TOPIC, .run = change_topic, .hint = "topic"},
    {0},
};

static const struct pane members_pane = {
    .name = "Documents",
    .draw = draw_members,
    .list = SEARCH_DOCUMENTS,
    .bindings = bindings,
    .sentence = document_sentence,
    .explain = explain_document,
    .tabulate = tabulate_documents,
};

static void close_members(struct view *view)
{
    answer_release(((struct members_state *)view->state)->grouping);
}

static struct phrase crumb(struct view *view)
{
    return phrase("%s", ts_strings_at(&groups_of(view)->labels, view->subject));
}

/* Its subject is a group. */
static const struct screen members_screen = {
    .name = "Documents",
    .needs = NEEDS_SNAPSHOT,
    .panes = {&members_pane},
    .state_size = sizeof(struct members_state),
    .close = close_members,
    .crumb = crumb,
};

void open_members(struct view *view, enum action action)
{
    (void)action;
    struct view *opened = app_open(view->app, &members_screen, selected_group(view));
    if (opened)
        ((struct members_state *)opened->state)->grouping = answer_retain(groups_answer(view));
}
