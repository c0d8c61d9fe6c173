#include "ui/app.h"

#include <stdlib.h>

enum { WHEEL_ROWS = 3 };

#define ADDRESS_OF(name) &name##_screen,
const struct screen *const tab_screens[TAB_COUNT] = {TABS(ADDRESS_OF)};

static void close_overlay(struct app *app, struct overlay *overlay)
{
    for (struct overlay **link = &app->overlay; *link; link = &(*link)->beneath)
        if (*link == overlay) {
            *link = overlay->beneath;
            break;
        }
    if (overlay->type->release)
        overlay->type->release(overlay);
    free(overlay);
}

void *overlay_open(struct view *view, const struct overlay_type *type, size_t size)
{
    struct overlay *overlay = ts_alloc(1, size);
    if (!overlay) {
        session_complain_of_memory(view->session);
        return NULL;
    }
    *overlay = (struct overlay){type, view, view->app->overlay};
    return view->app->overlay = overlay;
}

void app_go_back(struct app *app)
{
    struct view *closing = app->view;
    app->view = closing->parent;
    view_destroy(closing);
}

bool app_can_go_back(const struct app *app)
{
    return app->view->parent && (app->session.corpus || view_is_ready(app->view->parent));
}

static void close_opened_views(struct app *app)
{
    while (app->view && app->view->parent)
        app_go_back(app);
}

void app_close_views(struct app *app)
{
    while (app->overlay)
        close_overlay(app, app->overlay);
    close_opened_views(app);
    for (size_t tab = 0; tab < TAB_COUNT; tab++) {
        view_destroy(app->tabs[tab]);
        app->tabs[tab] = NULL;
    }
    app->view = NULL;
}

static size_t tab_of(const struct screen *screen)
{
    size_t tab = 0;
    while (tab + 1 < TAB_COUNT && tab_screens[tab] != screen)
        tab++;
    return tab;
}

struct view *app_go(struct app *app, const struct screen *tab_screen)
{
    size_t tab = tab_of(tab_screen);
    if (!app->tabs[tab])
        app->tabs[tab] = view_create(app, tab_screen, NULL);
    if (!app->tabs[tab])
        return NULL;
    close_opened_views(app);
    app->tab = tab;
    return app->view = app->tabs[tab];
}

void app_go_afresh(struct app *app, const struct screen *tab_screen)
{
    struct view **view = &app->tabs[tab_of(tab_screen)], *old = *view;
    *view = NULL;
    if (app_go(app, tab_screen))
        view_destroy(old);
    else
        *view = old;
}

struct view *app_open(struct app *app, const struct screen *screen, size_t subject)
{
    struct view *view = view_create(app, screen, app->view);
    if (!view)
        return NULL;
    view->subject = subject;
    if (app->session.current) {
        view->run = app->session.current->number;
        view->topic = app->session.current->topic;
    }
    return app->view = view;
}

size_t app_binding_tables(struct app *app, const struct binding *tables[MAX_BINDING_TABLES])
{
    const struct view *view = app->view;
    size_t count = 0;
    if (view_is_ready(view)) {
        if (view_pane(view)->bindings)
            tables[count++] = view_pane(view)->bindings;
        if (view_pane(view)->list)
            tables[count++] = list_bindings;
        if (view->screen->bindings)
            tables[count++] = view->screen->bindings;
    }
    tables[count++] = file_bindings;
    tables[count++] = run_bindings;
    tables[count++] = general_bindings;
    return count;
}

const struct binding *app_binding(struct app *app, enum action action)
{
    const struct binding *tables[MAX_BINDING_TABLES];
    size_t count = app_binding_tables(app, tables);
    for (size_t table = 0; table < count; table++)
        for (const struct binding *binding = tables[table]; binding->action; binding++)
            if (binding->action == action && (!binding->applies || binding->applies(app->view)))
                return binding;
    return NULL;
}

void app_act(struct app *app, enum action action)
{
    const struct binding *binding = app_binding(app, action);
    if (binding)
        binding->run(app->view, action);
    else
        session_say(&app->session, "\"%s\" does not apply here. Press ? for the keys that do.",
                    actions[action].help);
}

static void take_mouse(struct app *app, struct event event)
{
    for (size_t tab = 0; tab < TAB_COUNT; tab++)
        if (event.kind == EVENT_CLICK && rect_contains(app->tab_areas[tab], event.x, event.y)) {
            app_go(app, tab_screens[tab]);
            return;
        }
    struct view *view = app->view;
    size_t pane = 0;
    while (pane < MAX_PANES && !rect_contains(view->areas[pane], event.x, event.y))
        pane++;
    if (pane == MAX_PANES)
        return;

    bool had_focus = view->focus == pane;
    view->focus = pane;
    if (event.kind == EVENT_WHEEL) {
        enum action action = action_for_key(event.key);
        for (int row = 0; row < WHEEL_ROWS && app_binding(app, action); row++)
            app_act(app, action);
    } else if (view_pane(view)->click) {
        view_pane(view)->click(view, event.x, event.y);
    } else if (view_pane(view)->list) {
        bool again = list_click(view_list(view), event.y);
        if (again && had_focus && app_binding(app, ACTION_OPEN))
            app_act(app, ACTION_OPEN);
    }
}

void app_take(struct app *app, struct event event)
{
    enum action action = event.kind == EVENT_KEY ? action_for_key(event.key) : ACTION_NONE;
    struct overlay *overlay = app->overlay;
    app->session.message.text[0] = '\0';
    if (overlay && action != ACTION_REFRESH && action != ACTION_SUSPEND) {
        if (action == ACTION_QUIT)
            event.key = PRESS_ESCAPE;
        if (!overlay->type->take(overlay, event))
            close_overlay(app, overlay);
    } else if (event.kind == EVENT_CLICK || event.kind == EVENT_WHEEL) {
        take_mouse(app, event);
    } else if (event.kind == EVENT_PASTE) {
        session_say(&app->session, "Pasted text needs a prompt, such as /.");
    } else if (action) {
        app_act(app, action);
    } else {
        session_say(&app->session, "%s is not a key here. Press ? for the keys.",
                    key_name(event.key).text);
    }
}
