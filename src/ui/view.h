/* Screens and their panes. A screen is constant data; a view is one open copy of it. */
#ifndef TS_UI_VIEW_H
#define TS_UI_VIEW_H

#include "ui/actions/actions.h"
#include "ui/drawing/draw.h"
#include "ui/session/session.h"
#include "ui/widgets/list.h"

enum { MAX_PANES = 8 };

struct app;
struct page;
struct sheet;
struct view;

/* What an action does in one place. A zeroed row ends a table of them; the first that applies wins.
 */
struct binding {
    enum action action;
    void (*run)(struct view *view, enum action action);
    const char *hint;                   /* its word on the hint line, or NULL to leave it off */
    bool (*applies)(struct view *view); /* NULL for always */
};

/* A pane being drawn. Its border comes afterwards, with the title and note left here. */
struct panel {
    struct rect area; /* inside the border and its margin */
    bool focused;
    bool alone; /* zoomed, or the only pane that fits */
    struct list *list;
    struct phrase title, note;
};

/* All but `name` and `draw` are optional. The other functions are called for the focused pane. */
struct pane {
    const char *name;
    void (*draw)(struct view *view, struct panel *panel);
    bool bare; /* it has no border, and draws on its whole area */
    /* Makes it a list, which moves, scrolls, searches and filters without any binding. */
    enum search_target list;
    /* For SEARCH_LINES: appends the text to search in an item, through text_append. */
    void (*line)(struct view *view, size_t item, struct ts_buffer *text);
    size_t orders; /* how many sort orders list_sort goes through */
    const struct binding *bindings;
    struct phrase (*sentence)(struct view *view);             /* what the selection means */
    void (*explain)(struct view *view, struct page *page);    /* for `i` */
    void (*tabulate)(struct view *view, struct sheet *sheet); /* its rows, for export */
    void (*click)(struct view *view, int x, int y);           /* in screen cells */
    /* The selected word of session_corpus(), or TS_NONE, for `d`. SEARCH_WORDS lists need none. */
    uint32_t (*word)(struct view *view);
    bool (*present)(struct view *view); /* Tab passes over it while this is false */
};

/* Until it has what it needs, a screen's functions are not called and progress is shown instead. */
enum screen_needs { NEEDS_NOTHING, NEEDS_CORPUS, NEEDS_SNAPSHOT };

/* All but `name` and `panes` are optional. */
struct screen {
    const char *name;
    enum screen_needs needs;
    const struct pane *panes[MAX_PANES]; /* in Tab order */
    /*
     * Gives each pane an area of `body`. The terminal is at least 80x24, and `roomy` from 100x30.
     * A pane left without one is hidden, and takes the whole body while it has the focus.
     */
    void (*layout)(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES]);
    const struct binding *bindings; /* tried after the focused pane's */
    bool own_hints_first;           /* as in an opened view, training's hints come after its own */
    size_t state_size;
    void (*update)(struct view *view);         /* before each frame */
    void (*close)(struct view *view);          /* frees what the state holds */
    struct phrase (*crumb)(struct view *view); /* its part of the breadcrumbs; else its name */
    /* Draws the left of the second row, in place of the run or the breadcrumbs. */
    void (*subtitle)(struct view *view, struct rect row);
};

/* Every view is closed when other documents are opened. */
struct view {
    const struct screen *screen;
    struct app *app;
    struct session *session;
    struct view *parent; /* the view it was opened from; NULL for a tab's own */
    size_t subject;      /* what it was opened on, such as a document */
    unsigned run;        /* the current one when it was opened, or 0 */
    size_t topic;        /* selected then, and again on going back */
    void *state;         /* screen->state_size bytes, zeroed at first */

    size_t focus;
    bool zoomed;
    struct list lists[MAX_PANES];
    struct rect areas[MAX_PANES]; /* where each pane was last drawn, with its border */
};

/* NULL when memory runs out, which is reported. */
struct view *view_create(struct app *app, const struct screen *screen, struct view *parent);
void view_destroy(struct view *view);
bool view_is_ready(const struct view *view);
size_t view_pane_count(const struct view *view);
void view_draw(struct view *view, struct rect body);

static inline const struct pane *view_pane(const struct view *view)
{
    return view->screen->panes[view->focus];
}

static inline struct list *view_list(struct view *view)
{
    return &view->lists[view->focus];
}

/* The selected word of session_corpus(), or TS_NONE. */
uint32_t view_word(struct view *view);
bool has_selected_word(struct view *view);

/* Shorthand for query_ask on the session's queries. */
static inline const struct answer *view_ask(struct view *view, struct question question)
{
    return query_ask(&view->session->queries, &question);
}

/* Dim text in the middle of an area that has nothing else to show. */
void draw_notice(struct rect area, const char *text);

#endif
