/* The explorer's state: the session, the open views, and the overlays above them. */
#ifndef TS_UI_APP_H
#define TS_UI_APP_H

#include "ui/files/files.h"
#include "ui/screens/screens.h"
#include "ui/terminal/event.h"
#include "ui/terminal/theme.h"

struct overlay;

struct overlay_type {
    /* `sentence` is the row under the body. */
    void (*draw)(struct overlay *overlay, struct rect body, struct rect sentence);
    /* Gets every event but Ctrl-C, Ctrl-L and Ctrl-Z. Returns whether the overlay stays open. */
    bool (*take)(struct overlay *overlay, struct event event);
    void (*release)(struct overlay *overlay); /* optional: frees what it holds */
    const char *hints; /* keys and their words in turn, each ended by a tab */
};

/* The first member of something that takes the keys until it closes, such as a prompt. */
struct overlay {
    const struct overlay_type *type;
    struct view *view; /* the one it was opened over */
    struct overlay *beneath;
};

struct app {
    struct session session;
    unsigned openings; /* the session's, when the views were made */

    struct view *tabs[TAB_COUNT]; /* made when first shown */
    size_t tab;
    struct view *view; /* the tab's, or the last one opened over it */
    struct overlay *overlay;
    struct rect tab_areas[TAB_COUNT];

    struct opener opener;
    struct writer writer;

    const struct ts_algo *lesson; /* the lesson to start on, or NULL */
    double alarm; /* a frame may lower it, to be drawn again when ts_seconds() gets there */
    struct theme theme;
    bool colour_refused; /* by NO_COLOR or by the terminal */
    bool quitting;
};

/* Shows a tab, closing the views opened over the last one. Returns its view, or NULL. */
struct view *app_go(struct app *app, const struct screen *tab_screen);
/* The same, with the tab as it was when first shown. */
void app_go_afresh(struct app *app, const struct screen *tab_screen);
/* Opens a screen over the current view. Returns the new view, or NULL. */
struct view *app_open(struct app *app, const struct screen *screen, size_t subject);
/* Closes the current view, which is not a tab's own. */
void app_go_back(struct app *app);
/* False on a tab's own view, and on the start screen when nothing lies behind it. */
bool app_can_go_back(const struct app *app);
void app_close_views(struct app *app);

/* A zeroed overlay of `size` bytes, on top of the others; NULL when memory runs out. */
void *overlay_open(struct view *view, const struct overlay_type *type, size_t size);

/* The binding tables in force, in the order they are tried. Returns how many. */
enum { MAX_BINDING_TABLES = 6 };
size_t app_binding_tables(struct app *app, const struct binding *tables[MAX_BINDING_TABLES]);
/* What the action would do now, or NULL. */
const struct binding *app_binding(struct app *app, enum action action);
/* Does it, or says on the sentence row that it does not apply. */
void app_act(struct app *app, enum action action);
void app_take(struct app *app, struct event event);

/* What works on every screen (actions/general.c, actions/runs.c) and in every list. */
extern const struct binding general_bindings[], run_bindings[], list_bindings[];
bool has_corpus(struct view *view);
bool has_topics(struct view *view);
/* Shows the session's sweep; or, if there is none or it is shown, asks for a new one. */
void open_sweep(struct view *view, enum action action);
/* Selects the next or previous topic. */
void change_topic(struct view *view, enum action action);
/* Asks for the selected topic's name. */
void rename_topic(struct view *view, enum action action);

#endif
