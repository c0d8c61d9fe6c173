/* The Map screen: topics and documents as points in a plane. */
#include <math.h>
#include <string.h>

#include "ui/screens/map/map.h"
#include "ui/screens/parts.h"
#include "ui/screens/screens.h"

static void release_map(void *map)
{
    ts_map_destroy(map);
}

static enum ts_status make_map(struct answer *answer, struct ts_task *task)
{
    struct ts_map *map;
    enum ts_status status = ts_map_create(&map, answer->question.snapshot,
                                          answer->earlier ? answer->earlier->result : NULL, task);
    answer->result = map;
    answer->release = release_map;
    return status;
}

static struct question map_question(const struct session *session)
{
    return (struct question){make_map, .snapshot = session_snapshot(session),
                             .parallel = !session->queries.training};
}

const struct answer *ask_map(struct view *view)
{
    struct question question = map_question(view->session);
    return question.snapshot->n_topics > TS_MAX_MAP_TOPICS ? NULL : view_ask(view, question);
}

const struct answer *ask_map_to_draw(struct view *view, struct rect area)
{
    const struct answer *answer = ask_map(view);
    struct question question = map_question(view->session);
    if (question.snapshot->n_topics > TS_MAX_MAP_TOPICS)
        draw_notice(area, phrase("A map shows at most %d topics.", TS_MAX_MAP_TOPICS).text);
    else if (!answer)
        draw_notice(area, phrase("Measuring the distances between topics… %.0f%%",
                                 100 * query_state(&view->session->queries, &question).progress)
                              .text);
    return answer;
}

static void include(struct places *places, const struct ts_point *points, size_t count)
{
    for (const struct ts_point *point = points; point < points + count; point++) {
        places->least.x = fmin(places->least.x, point->x);
        places->least.y = fmin(places->least.y, point->y);
        places->most.x = fmax(places->most.x, point->x);
        places->most.y = fmax(places->most.y, point->y);
    }
}

static double stretched(double value, double least, double most)
{
    return most > least ? (value - least) / (most - least) : value - least + 0.5;
}

static void stretch(const struct places *places, struct ts_point *points, size_t count)
{
    for (struct ts_point *point = points; point < points + count; point++)
        *point = (struct ts_point){stretched(point->x, places->least.x, places->most.x),
                                   stretched(point->y, places->least.y, places->most.y)};
}

/* On the map that is the basis; or without one, with topics `item` and `limit` as the axes. */
static enum ts_status place_documents(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    size_t n_docs = asked->snapshot->corpus->n_docs, n_topics = asked->snapshot->n_topics;
    struct places *places = answer->result = ts_arena_alloc(&answer->arena, 1, sizeof *places);
    struct ts_point *points = ts_arena_alloc(&answer->arena, n_docs + n_topics, sizeof *points);
    uint32_t *largest = ts_arena_alloc(&answer->arena, n_docs, sizeof *largest);
    if (answer->arena.failed)
        return ts_fail_memory(&task->error);
    *places = (struct places){points, points + n_docs, .largest = largest};
    for (size_t doc = 0; doc < n_docs; doc++)
        largest[doc] = ts_document_topic(asked->snapshot, doc);
    if (asked->basis) {
        const struct ts_map *map = asked->basis->result;
        ts_map_documents(map, asked->snapshot, places->docs);
        memcpy(places->topics, map->points, n_topics * sizeof *points);
    } else {
        ts_plot_documents(asked->snapshot, asked->item, asked->limit, places->docs);
        include(places, places->docs, n_docs);
        places->topics[asked->item].x = places->most.x;
        places->topics[asked->limit].y = places->most.y;
    }
    include(places, points, n_docs + n_topics);
    stretch(places, points, n_docs + n_topics);
    return TS_OK;
}

const struct answer *ask_places(struct view *view)
{
    const struct map_state *state = view->state;
    struct question question = {place_documents, .snapshot = session_snapshot(view->session)};
    if (state->axes[0]) {
        question.item = state->axes[0] - 1;
        question.limit = state->axes[1] - 1;
    } else if ((question.basis = ask_map(view))) {
        question.snapshot = question.basis->question.snapshot;
    } else {
        return NULL;
    }
    return view_ask(view, question);
}

/* LSA's first component mostly measures how ordinary a document is, so the next two tell more. */
static void choose_axes(struct map_state *state, const struct ts_snapshot *snapshot)
{
    size_t first = !is_signed_model(snapshot) ? 0 : TS_MIN(snapshot->n_topics - 1, 2);
    state->axes[0] = first;
    state->axes[1] = first ? first + 1 : 0;
    state->cursor_moved = false;
    state->magnification = 0;
}

static void update(struct view *view)
{
    struct map_state *state = view->state;
    const struct session_run *run = view->session->current;
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    if (state->run != run->number || TS_MAX(state->axes[0], state->axes[1]) > snapshot->n_topics)
        choose_axes(state, snapshot);
    state->cursor_moved &= state->topic == run->topic;
    state->run = run->number;
    const struct answer *answer = ask_places(view);
    bool held = view->focus == MAP_NEARBY && state->topic == run->topic && run_is_working(run);
    if (answer && !state->cursor_moved && !held)
        state->cursor = point_of(((const struct places *)answer->result)->topics[run->topic]);
    state->topic = run->topic;
}

static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    enum { ROOMY_LIST = 9, SMALL_LIST = 5 };
    if (roomy) {
        struct rect topics = cut_left(&body, body.width / 2);
        areas[MAP_NEAREST] = cut_bottom(&topics, ROOMY_LIST);
        areas[MAP_TOPICS] = topics;
        areas[MAP_NEARBY] = cut_bottom(&body, ROOMY_LIST);
        areas[MAP_DOCUMENTS] = body;
        return;
    }
    bool documents = view->focus >= MAP_DOCUMENTS;
    areas[documents ? MAP_NEARBY : MAP_NEAREST] = cut_bottom(&body, SMALL_LIST);
    areas[documents ? MAP_DOCUMENTS : MAP_TOPICS] = body;
}

const struct screen map_screen = {
    .name = "Map",
    .needs = NEEDS_SNAPSHOT,
    .panes = {&topic_map_pane, &nearest_topics_pane, &document_map_pane, &nearby_pane},
    .layout = lay_out,
    .bindings = document_map_choices,
    .state_size = sizeof(struct map_state),
    .update = update,
};
