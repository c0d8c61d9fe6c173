#include "ui/view.h"

#include <stdlib.h>

#include "ui/app.h"
#include "ui/header.h"

/* Of the body, which is the terminal less the frame's four rows. */
enum { SMALL_WIDTH = 80, SMALL_HEIGHT = 20, ROOMY_WIDTH = 100, ROOMY_HEIGHT = 26 };

struct view *view_create(struct app *app, const struct screen *screen, struct view *parent)
{
    struct view *view = ts_alloc(1, sizeof *view);
    void *state = ts_alloc(1, screen->state_size);
    if (!view || !state) {
        free(view);
        free(state);
        session_complain_of_memory(&app->session);
        return NULL;
    }
    view->screen = screen;
    view->app = app;
    view->session = &app->session;
    view->parent = parent;
    view->state = state;
    for (size_t pane = 0; pane < view_pane_count(view); pane++)
        list_init(&view->lists[pane], view, screen->panes[pane]);
    return view;
}

void view_destroy(struct view *view)
{
    if (!view)
        return;
    if (view->screen->close)
        view->screen->close(view);
    for (size_t pane = 0; pane < MAX_PANES; pane++)
        list_clear(&view->lists[pane]);
    free(view->state);
    free(view);
}

bool view_is_ready(const struct view *view)
{
    if (view->screen->needs == NEEDS_SNAPSHOT)
        return session_snapshot(view->session);
    return view->screen->needs == NEEDS_NOTHING || view->session->corpus;
}

size_t view_pane_count(const struct view *view)
{
    size_t count = 0;
    while (count < MAX_PANES && view->screen->panes[count])
        count++;
    return count;
}

uint32_t view_word(struct view *view)
{
    if (!view->session->corpus || !view_is_ready(view))
        return TS_NONE;
    const struct pane *pane = view_pane(view);
    if (pane->word)
        return pane->word(view);
    return pane->list == SEARCH_WORDS ? list_item(view_list(view)) : TS_NONE;
}

bool has_selected_word(struct view *view)
{
    return view_word(view) != TS_NONE;
}

void draw_notice(struct rect area, const char *text)
{
    enum { MAX_WIDTH = 64 };
    int width = TS_MIN(TS_MIN(text_width(text), MAX_WIDTH), area.width);
    int rows = width ? (text_width(text) + width - 1) / width : 0;
    cut_top(&area, (area.height - rows) / 2);
    area = rect_centre(area, width, area.height);
    draw_paragraph(&area, ROLE_DIM, text);
}

static void draw_waiting(const struct session *session, struct rect body)
{
    enum { PROGRESS_WIDTH = 48 };
    const struct session_run *run = session->current;
    const char *opening = session_opening(session);
    if (opening) {
        struct rect middle = rect_centre(body, body.width, 3);
        draw_centred(middle, ROLE_TEXT | STYLE_BOLD, phrase("Opening %s", opening).text);
        draw_chore(rect_centre(rect_row(middle, 2), PROGRESS_WIDTH, 1), chore_find(session, NULL));
    } else if (!session->corpus) {
        draw_notice(body, "No corpus is open.");
    } else if (!run) {
        draw_notice(body, "There is no run. Press t to start one.");
    } else if (run->status.state == TS_RUN_FAILED) {
        draw_notice(body, phrase("Run %u failed: %s\n\nPress t to try other settings.", run->number,
                                 run->status.error.message)
                              .text);
    } else if (!run->run) {
        draw_notice(body, phrase("Run %u is waiting its turn.", run->number).text);
    } else {
        draw_notice(body, phrase("Setting up %s…", run->params.algo->title).text);
    }
}

static void draw_pane(struct view *view, size_t index, bool alone)
{
    const struct pane *pane = view->screen->panes[index];
    struct rect area = view->areas[index];
    struct panel panel = {
        .area = pane->bare ? area : rect_inset(area, 2, 1),
        .focused = index == view->focus,
        .alone = alone,
        .list = &view->lists[index],
        .title = phrase_of(pane->name),
    };
    pane->draw(view, &panel);
    if (pane->list)
        panel.note = list_note(panel.list, panel.note.text, area.width - 6);
    if (!pane->bare)
        draw_box(area, panel.focused, panel.title.text, panel.note.text);
}

void view_draw(struct view *view, struct rect body)
{
    for (size_t pane = 0; pane < MAX_PANES; pane++)
        view->areas[pane] = (struct rect){0};
    if (!view_is_ready(view)) {
        draw_waiting(view->session, body);
        return;
    }
    if (view->screen->update)
        view->screen->update(view);

    struct rect areas[MAX_PANES] = {0};
    if (view->screen->layout && !view->zoomed && body.width >= SMALL_WIDTH &&
        body.height >= SMALL_HEIGHT)
        view->screen->layout(view, body, body.width >= ROOMY_WIDTH && body.height >= ROOMY_HEIGHT,
                             areas);
    bool alone = rect_is_empty(areas[view->focus]);
    for (size_t pane = 0; pane < view_pane_count(view); pane++) {
        if (alone ? pane != view->focus : rect_is_empty(areas[pane]))
            continue;
        view->areas[pane] = alone ? body : areas[pane];
        draw_pane(view, pane, alone);
    }
}
