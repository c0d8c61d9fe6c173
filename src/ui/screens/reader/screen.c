/* The reader: one document's original text, as the model sees it. */
#include "ui/app.h"
#include "ui/lessons/lessons.h"
#include "ui/screens/browse/concordance.h"
#include "ui/screens/reader/reader.h"
#include "ui/terminal/terminal.h"

enum { SIDE_WIDTH = 42, STRIP_BOX = 5 };

void reader_jump(struct reader *reader, size_t place)
{
    reader->cursor = place;
    reader->column = -1;
    reader->jumped = true;
    reader->seeking = false;
}

static void take_snapshot(struct view *view)
{
    struct reader *reader = view->state;
    const struct ts_snapshot *old = reader->showing.snapshot;
    reader->showing.snapshot = ts_snapshot_retain(session_snapshot(view->session));
    reader->run = view->session->current->number;
    ts_snapshot_release(old);
}

/* A place without a length stands for the first match of the search, if there is one. */
static void show_place(struct view *view, struct ts_match place)
{
    struct reader *reader = view->state;
    const struct ts_strings *texts = &session_corpus(view->session)->documents->texts;
    reader->showing.doc = view->subject = place.doc;
    reader->wrapping.text = ts_strings_at(texts, place.doc);
    reader->wrapping.length = ts_strings_length(texts, place.doc);
    reader->top = reader->origin = 0;
    reader_jump(reader, place.offset);
    reader->seeking = !place.offset && !place.length;
}

static void inherit_search(struct view *view)
{
    struct view *parent = view->parent;
    const char *pattern =
        selected_context(parent) ? showing(parent)->pattern : text_pattern(view_list(parent));
    if (pattern)
        ((struct reader *)view->state)->search.pattern = phrase("%s", pattern);
}

static void start_reading(struct view *view, struct ts_match place)
{
    show_place(view, place);
    inherit_search(view);
}

void open_place(struct view *view, struct ts_match place)
{
    struct view *opened = app_open(view->app, &reader_screen, place.doc);
    if (opened)
        start_reading(opened, place);
}

static void update(struct view *view)
{
    struct reader *reader = view->state;
    const struct ts_snapshot *kept = reader->showing.snapshot;
    const struct ts_snapshot *latest = session_snapshot(view->session);
    if (!reader->wrapping.text)
        start_reading(view, (struct ts_match){.doc = view->subject});
    if (!kept || kept->corpus != latest->corpus || kept->n_topics != latest->n_topics ||
        reader->run != view->session->current->number)
        take_snapshot(view);
    if (chosen_weight(view) != TS_NONE)
        view->session->current->topic = chosen_weight(view);
    reader->roomy = false;
    reader_spans(view);
    reader_seek(view);
}

static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    ((struct reader *)view->state)->roomy = roomy;
    if (roomy) {
        struct rect side = cut_right(&body, SIDE_WIDTH);
        areas[MIXTURE] = cut_top(&side, side.height / 3);
        areas[TOKEN] = cut_top(&side, side.height / 2);
        areas[SIMILAR] = side;
    }
    if (roomy || view->focus == STRIP)
        areas[STRIP] = cut_bottom(&body, STRIP_BOX);
    else if (view->focus != TEXT)
        areas[view->focus] = cut_bottom(&body, body.height * 2 / 5);
    areas[TEXT] = body;
}

static void step_in_corpus(struct view *view, int direction)
{
    const bool *keep = filter_keep(filter_basis(view->session));
    size_t n_docs = session_corpus(view->session)->n_docs, doc = view->subject + direction;
    while (doc < n_docs && keep && !keep[doc])
        doc += direction;
    if (doc < n_docs)
        show_place(view, (struct ts_match){.doc = doc});
    else
        session_say(view->session, "This is the %s document.", direction > 0 ? "last" : "first");
}

/* Through the list that the reader was opened from, if that is of documents or of places. */
static void step_document(struct view *view, enum action action)
{
    struct view *parent = view->parent;
    struct list *list = view_list(parent);
    take_snapshot(view);
    if (selected_context(parent)) {
        if (list_step(list, action))
            show_place(view, *selected_context(parent));
    } else if (list->pane->list == SEARCH_DOCUMENTS && list_item(list) == view->subject) {
        if (list_step(list, action))
            show_place(view, (struct ts_match){.doc = list_item(list)});
    } else {
        step_in_corpus(view, action_direction(action));
    }
}

static void refresh(struct view *view, enum action action)
{
    (void)action;
    take_snapshot(view);
    terminal_repaint();
}

static bool is_on_word(struct view *view)
{
    return view_pane(view)->word && reader_word(view) != TS_NONE && view->focus != STRIP;
}

static void open_lesson(struct view *view, enum action action)
{
    (void)action;
    lesson_open_token(view, showing(view)->snapshot, showing(view)->doc, reader_span(view)->token);
}

static void toggle_marks(struct view *view, enum action action)
{
    (void)action;
    struct reader *reader = view->state;
    reader->marks_toggled = !reader->marks_toggled;
}

static bool is_searching(struct view *view)
{
    return search_is_on(&((struct reader *)view->state)->search);
}

static bool has_own_search(struct view *view)
{
    return is_searching(view) && ((struct reader *)view->state)->own_search;
}

static void clear_search(struct view *view, enum action action)
{
    (void)action;
    struct reader *reader = view->state;
    reader->search = (struct search){0};
    reader->seeking = false;
}

static struct phrase crumb(struct view *view)
{
    return phrase("%s",
                  ts_strings_at(&session_corpus(view->session)->documents->ids, view->subject));
}

static void close_reader(struct view *view)
{
    ts_snapshot_release(showing(view)->snapshot);
}

static const struct binding bindings[] = {
    {ACTION_PREVIOUS_ITEM, .run = step_document, .hint = "document"},
    {ACTION_NEXT_ITEM, .run = step_document},
    {ACTION_SEARCH, .run = open_reader_search, .hint = "search"},
    {ACTION_NEXT_MATCH, .run = next_reader_match, .hint = "match", .applies = is_searching},
    {ACTION_PREVIOUS_MATCH, .run = next_reader_match, .applies = is_searching},
    {ACTION_BACK, .run = clear_search, .hint = "clear search", .applies = has_own_search},
    {ACTION_MARKS, .run = toggle_marks, .hint = "marks"},
    {ACTION_PREVIOUS_TOPIC, .run = change_topic, .hint = "topic"},
    {ACTION_EXPLAIN, .run = open_lesson, .hint = "arithmetic", .applies = is_on_word},
    {ACTION_REFRESH, .run = refresh},
    {0},
};

const struct screen reader_screen = {
    .name = "Reader",
    .needs = NEEDS_SNAPSHOT,
    .panes = {&text_pane, &mixture_pane, &token_pane, &similar_pane, &strip_pane},
    .layout = lay_out,
    .bindings = bindings,
    .state_size = sizeof(struct reader),
    .update = update,
    .close = close_reader,
    .crumb = crumb,
};
