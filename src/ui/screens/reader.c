/* One document's original text. */
#include <stdlib.h>

#include "ui/screens/parts.h"
#include "ui/screens/screens.h"
#include "ui/widgets/bars.h"

struct reader {
    int width;      /* that the lines were wrapped to */
    size_t *starts; /* of the lines found so far, in bytes */
    size_t count, capacity;
    bool complete;
    size_t top, page;
};

static const struct ts_documents *documents_of(const struct view *view)
{
    return session_corpus(view->session)->documents;
}

/* Wraps only as far as has been asked for, so that a huge document opens at once. */
static void find_lines(struct view *view, size_t wanted)
{
    struct reader *reader = view->state;
    const char *text = ts_strings_at(&documents_of(view)->texts, view->subject);
    while (!reader->complete && reader->count < wanted) {
        size_t start = reader->count ? reader->starts[reader->count - 1] : 0;
        if (reader->count)
            start += text_wrap(text + start, SIZE_MAX, reader->width);
        reader->complete = !text[start] || !ts_reserve(&reader->starts, &reader->capacity,
                                                       reader->count + 1, sizeof start);
        if (!reader->complete)
            reader->starts[reader->count++] = start;
    }
}

static void draw_reader(struct view *view, struct panel *panel)
{
    struct reader *reader = view->state;
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    const char *text = ts_strings_at(&documents_of(view)->texts, view->subject);
    struct rect area = panel->area;
    panel->title = phrase("%s", ts_strings_at(&documents_of(view)->ids, view->subject));
    draw_mixture(cut_top(&area, 2), doc_weights(snapshot, view->subject), snapshot->n_topics,
                 TS_NONE, is_signed_model(snapshot));

    if (reader->width != area.width) {
        reader->width = area.width;
        reader->count = 0;
        reader->complete = false;
    }
    reader->page = area.height;
    find_lines(view, reader->top + 2 * reader->page + 1);
    reader->top = TS_MIN(reader->top, reader->count - TS_MIN(reader->count, reader->page));
    for (size_t line = reader->top; line < reader->count && !rect_is_empty(area); line++) {
        struct rect row = cut_top(&area, 1);
        const char *start = text + reader->starts[line];
        draw_span(&row, ROLE_TEXT, start, text_wrap(start, SIZE_MAX, reader->width));
    }
}

static void scroll(struct view *view, enum action action)
{
    struct reader *reader = view->state;
    if (action == ACTION_LAST)
        find_lines(view, SIZE_MAX);
    reader->top = action_move(action, reader->top, reader->count, reader->page);
}

static struct phrase reader_sentence(struct view *view)
{
    return phrase(
        "Mixture: %s.",
        describe_mixture(view->session, doc_weights(session_snapshot(view->session), view->subject))
            .text);
}

static struct phrase crumb(struct view *view)
{
    return phrase("%s", ts_strings_at(&documents_of(view)->ids, view->subject));
}

static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    (void)view, (void)roomy;
    areas[0] = body;
}

static void close_reader(struct view *view)
{
    free(((struct reader *)view->state)->starts);
}

static const struct binding bindings[] = {
    {ACTION_DOWN, .run = scroll, .hint = "scroll"},
    {ACTION_UP, .run = scroll},
    {ACTION_PAGE_DOWN, .run = scroll},
    {ACTION_PAGE_UP, .run = scroll},
    {ACTION_HALF_PAGE_DOWN, .run = scroll},
    {ACTION_HALF_PAGE_UP, .run = scroll},
    {ACTION_FIRST, .run = scroll},
    {ACTION_LAST, .run = scroll},
    {0},
};

static const struct pane text_pane = {
    .name = "Text", .draw = draw_reader, .bindings = bindings, .sentence = reader_sentence};

const struct screen reader_screen = {
    .name = "Reader",
    .needs = NEEDS_SNAPSHOT,
    .panes = {&text_pane},
    .layout = lay_out,
    .state_size = sizeof(struct reader),
    .close = close_reader,
    .crumb = crumb,
};
