/*
 * A list of any length that draws only the rows in sight. An item is a number, such as a word's;
 * the selection follows its item when the order changes. A pane draws one like this:
 *
 *     list_update(panel, &rows);
 *     for (struct list_row row = list_first(panel, area, 1); row.shown; list_next(panel, &row))
 *         draw_text(row.area, row.style, label_of(row.item));
 */
#ifndef TS_UI_WIDGETS_LIST_H
#define TS_UI_WIDGETS_LIST_H

#include "topicscope/ranking.h"
#include "ui/actions/actions.h"
#include "ui/drawing/rect.h"
#include "ui/session/search.h"

struct pane;
struct panel;
struct view;

struct list {
    struct view *view;
    const struct pane *pane;

    uint32_t *items; /* in order, without those that a filter hides */
    size_t count, capacity;
    size_t cursor, scroll; /* places in `items` */
    int sort;              /* the pane's own, for its sort order */
    bool reversed;         /* that order, in a pane that binds list_reverse */

    struct search search, own_filter; /* a list of documents has the session's filter instead */
    struct matches matches;           /* of `search`, during a frame */

    bool deep; /* list_limit gives every row */
    bool held; /* the order is older than the answer's */

    /* The rest is private. */
    size_t total, range, page, *selection;
    struct rect area;
    int row_height;
    bool anchored; /* the user has chosen a row, so the cursor follows its item */
    bool at_end;
    bool seeking; /* to the first match from `origin`, as the search finds them */
    size_t origin;
    const struct ts_corpus *vocabulary; /* retained: in a list of words, what numbers the items */
    size_t dropped;                     /* how many words had been dropped when it was last seen */
    struct list_version {
        uint64_t subject;
        unsigned long serial, edition, filter_serial;
        size_t filter_known;
        const struct ts_corpus *corpus;
        unsigned run;
    } version;
};

/* What the list shows now. The list copies what it needs. */
struct list_rows {
    const struct ts_ranked *ranked; /* the items in order; NULL for 0, 1, 2... */
    size_t count;
    size_t total; /* if `count` was cut to list_limit; else 0 */
    /* Where the order came from, so that it is copied only when it changes. NULL for a short list.
     */
    const struct answer *answer;
    uint64_t subject;  /* the cursor goes back to the top when this changes */
    size_t range;      /* for SEARCH_LINES, if only some of the items below this are listed */
    bool holds_still;  /* training does not reorder it while the user is in it */
    size_t *selection; /* optional: the selected item, shared with others who may change it */
};

struct list_row {
    bool shown; /* false past the last row in sight */
    size_t place, item;
    struct rect area; /* after the marker */
    bool selected, matched;
    unsigned style; /* for its label */
};

void list_init(struct list *list, struct view *view, const struct pane *pane);
void list_clear(struct list *list);

/* How many of `total` rows to rank: a few, until the user searches, filters or scrolls far. */
size_t list_limit(struct list *list, size_t total);
void list_update(struct panel *panel, const struct list_rows *rows);
/* The same for a short list, with the highest score first and NaN last; or with NULL, in order. */
typedef double list_score(struct view *view, size_t item);
void list_update_scored(struct panel *panel, size_t count, list_score *score, size_t *selection);
/*
 * The same for an answer, or NULL, whose result is a ranking of at most its `limit` among `total`
 * items. The order holds still, and the cursor goes to the top when the other arguments change.
 * Without an answer, the rows and the cursor stay.
 */
void list_update_ranked(struct panel *panel, const struct answer *answer, size_t total);
/* In place of either, when there is nothing to list. */
void list_empty(struct list *list);
/* The first cell of a row's area is this far from the left of the list's, for headings. */
enum { LIST_MARKER_WIDTH = 2 };
struct list_row list_first(struct panel *panel, struct rect area, int row_height);
void list_next(struct panel *panel, struct list_row *row);

/* TS_NONE when the list is empty. */
uint32_t list_item(const struct list *list);
/* Whether the list shares this selection, and its filter leaves the selected item out. */
bool list_hides(const struct list *list, const size_t *selection);
void list_select(struct list *list, size_t place);
/* Puts the cursor at the top, where it stays whatever the order. A shared selection stays. */
void list_rewind(struct list *list);
/* Moves the cursor for `<` or `>`. At an end, says so and returns false. */
bool list_step(struct list *list, enum action action);
/* Selects the row at screen row `y`. Returns whether it was already selected. */
bool list_click(struct list *list, int y);
/* The pane's own note, the search and the position: as many as fit in `width`. */
struct phrase list_note(struct list *list, const char *own, int width);
/* Marks the first row of *area, and cuts the marker's columns off. */
void draw_marker(struct rect *area, bool selected, bool focused);

/* A column's heading, with an arrow if the rows are in rising (1) or falling (-1) order of it. */
void draw_heading(struct rect cell, const char *name, bool at_right, int order);
/* The widest of the cells that belong to the items in sight. */
int widest_cell(const struct list *list, const struct ts_strings *cells);

/* list_keys.c */
bool list_has_rows(struct view *view);
/* To the next or previous of so many orders, in its usual direction. */
void list_change_sort(struct list *list, enum action action, size_t orders);
/* For bindings: the same through the pane's `orders`, and turning the order round. */
void list_sort(struct view *view, enum action action);
void list_reverse(struct view *view, enum action action);
struct search *list_filter(struct list *list);
/* `search` is the list's search or its filter. */
struct matches list_matches(struct list *list, const struct search *search);
void list_seek(struct list *list);

#endif
