/* The keys for cleaning and for files, which work on every screen. */
#include "ui/actions/cleaning.h"
#include "ui/app.h"
#include "ui/files/output.h"

static bool has_table(struct view *view)
{
    return view_is_ready(view) && view_pane(view)->tabulate;
}

static bool is_at_risk(struct view *view)
{
    return has_topics(view) &&
           (run_is_at_risk(view->session->current) || drops_at_risk(view->session));
}

static bool is_opening(struct view *view)
{
    return session_opening(view->session);
}

static bool has_other_screen(struct view *view)
{
    return view->screen != &start_screen;
}

static void show_start(struct view *view, enum action action)
{
    (void)action;
    app_open(view->app, &start_screen, 0);
}

static void cancel_opening(struct view *view, enum action action)
{
    (void)action;
    session_say(view->session, "Stopped opening %s.", session_opening(view->session));
    session_cancel_opening(view->session);
}

const struct binding file_bindings[] = {
    {ACTION_BACK, .run = cancel_opening, .hint = "cancel", .applies = is_opening},
    {ACTION_DROP_WORD, .run = drop_word, .hint = "drop", .applies = has_selected_word},
    {ACTION_DROP_WORD, .run = ask_to_drop, .applies = has_no_word_cursor},
    {ACTION_UNDO, .run = undo_drop, .hint = "undo", .applies = has_dropped_words},
    {ACTION_SAVE_STOPWORDS, .run = save_stopwords, .applies = has_dropped_words},
    {ACTION_OPTIONS, .run = ask_to_reload, .applies = has_corpus},
    {ACTION_OPEN_FILE, .run = ask_to_open},
    {ACTION_START, .run = show_start, .applies = has_other_screen},
    {ACTION_WRITE, .run = save_model, .hint = "save", .applies = is_at_risk},
    {ACTION_WRITE, .run = save_model, .applies = has_topics},
    {ACTION_EXPORT, .run = export_pane, .applies = has_table},
    {ACTION_EXPORT_MODEL, .run = export_model, .applies = has_topics},
    {0},
};
