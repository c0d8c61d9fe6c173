/* Actions that work on every screen, other than those on runs. */
#include <stdio.h>
#include <string.h>

#include "ui/app.h"
#include "ui/overlays/confirm.h"
#include "ui/overlays/help.h"
#include "ui/overlays/page.h"
#include "ui/terminal/terminal.h"

static void go_to_tab(struct view *view, enum action action)
{
    app_go(view->app, tab_screens[action - ACTION_FIRST_TAB]);
}

static bool has_several_panes(struct view *view)
{
    return view_is_ready(view) && view_pane_count(view) > 1;
}

static void change_pane(struct view *view, enum action action)
{
    do
        view->focus = step_round(view->focus, action_direction(action), view_pane_count(view));
    while (view_pane(view)->present && !view_pane(view)->present(view));
}

static bool is_zoomed(struct view *view)
{
    return view->zoomed;
}

static void toggle_zoom(struct view *view, enum action action)
{
    (void)action;
    view->zoomed = !view->zoomed;
}

static bool was_opened(struct view *view)
{
    return app_can_go_back(view->app);
}

static void go_back(struct view *view, enum action action)
{
    (void)action;
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    struct session_run *run = view->session->current;
    if (snapshot && run->number == view->run && view->topic < snapshot->n_topics)
        run->topic = view->topic;
    app_go_back(view->app);
}

static bool is_filtered(struct view *view)
{
    return search_is_on(&view->session->filter);
}

static void clear_filter(struct view *view, enum action action)
{
    (void)action;
    view->session->filter = (struct search){0};
}

static void stay(struct view *view, enum action action)
{
    (void)action;
    session_say(view->session, "There is nothing to go back from. Press q to quit.");
}

static void leave(struct view *view)
{
    view->app->quitting = true;
}

static void quit(struct view *view, enum action action)
{
    (void)action;
    confirm_discarding(view, "Quit", leave);
}

static bool can_explain(struct view *view)
{
    return view_is_ready(view) && view_pane(view)->explain;
}

static void explain(struct view *view, enum action action)
{
    (void)action;
    struct page *page =
        page_open(view, phrase("Explain: %s", phrase_of(view_pane(view)->name).text).text);
    if (page)
        view_pane(view)->explain(view, page);
}

static void next_theme(struct view *view, enum action action)
{
    (void)action;
    struct app *app = view->app;
    if (app->colour_refused) {
        session_say(view->session, "Colour is off: %s.",
                    terminal_colours() ? "NO_COLOR is set" : "this terminal has none");
        return;
    }
    struct ts_string_set names = {0};
    if (!theme_list(&names)) {
        ts_string_set_clear(&names);
        session_complain_of_memory(view->session);
        return;
    }
    uint32_t current = ts_string_set_find(&names, app->theme.name, strlen(app->theme.name));
    const char *name =
        ts_strings_at(&names.list, current == TS_NONE ? 0 : (current + 1) % names.list.count);
    struct ts_error error;
    if (theme_load(&app->theme, name, &error) == TS_OK) {
        terminal_use_theme(&app->theme);
        session_say(view->session, "Theme %s. To start with it, give --theme %s.", name, name);
    } else {
        /* The colours stay, and the next press moves on past the bad file. */
        snprintf(app->theme.name, sizeof app->theme.name, "%s", name);
        session_complain(view->session, &error);
    }
    ts_string_set_clear(&names);
}

static void toggle_mouse(struct view *view, enum action action)
{
    (void)action;
    bool wanted = !terminal_has_mouse();
    terminal_use_mouse(wanted);
    session_say(view->session, "%s",
                terminal_has_mouse()
                    ? "Mouse on: click tabs, panes and rows. M gives back text selection."
                : wanted ? "This terminal does not report the mouse."
                         : "Mouse off.");
}

static void refresh_screen(struct view *view, enum action action)
{
    (void)view, (void)action;
    terminal_repaint();
}

static void suspend(struct view *view, enum action action)
{
    (void)view, (void)action;
    terminal_suspend();
}

#define BIND_TAB(name) {ACTION_FIRST_TAB + TAB_##name, .run = go_to_tab},

/* clang-format off */
const struct binding general_bindings[] = {
    TABS(BIND_TAB)
    {ACTION_NEXT_PANE, .run = change_pane, .hint = "pane", .applies = has_several_panes},
    {ACTION_PREVIOUS_PANE, .run = change_pane, .applies = has_several_panes},
    {ACTION_OPEN, .run = open_word, .hint = "word", .applies = has_selected_word},
    {ACTION_NEW_TEXT, .run = open_new_text, .applies = has_topics},
    {ACTION_BACK, .run = toggle_zoom, .hint = "unzoom", .applies = is_zoomed},
    {ACTION_BACK, .run = go_back, .applies = was_opened},
    {ACTION_BACK, .run = clear_filter, .hint = "clear filter", .applies = is_filtered},
    {ACTION_BACK, .run = stay},
    {ACTION_CLOSE, .run = go_back, .applies = was_opened},
    {ACTION_CLOSE, .run = quit},
    {ACTION_EXPLAIN, .run = explain, .hint = "explain", .applies = can_explain},
    {ACTION_ZOOM, .run = toggle_zoom, .applies = is_zoomed},
    {ACTION_ZOOM, .run = toggle_zoom, .hint = "zoom", .applies = has_several_panes},
    {ACTION_HELP, .run = help_open},
    {ACTION_PALETTE, .run = palette_open},
    {ACTION_THEME, .run = next_theme},
    {ACTION_MOUSE, .run = toggle_mouse},
    {ACTION_REFRESH, .run = refresh_screen},
    {ACTION_SUSPEND, .run = suspend},
    {ACTION_QUIT, .run = quit},
    {0},
};
/* clang-format on */
