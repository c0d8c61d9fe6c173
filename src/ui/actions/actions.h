/* Everything that a key can ask for. A key has one meaning on every screen. */
#ifndef TS_UI_ACTIONS_ACTIONS_H
#define TS_UI_ACTIONS_ACTIONS_H

#include "ui/drawing/glyphs.h"
#include "ui/screens/tabs.h"

enum action {
    ACTION_NONE,

    ACTION_FIRST_TAB,
    ACTION_LAST_TAB = ACTION_FIRST_TAB + TAB_COUNT - 1,
    ACTION_NEXT_PANE,
    ACTION_PREVIOUS_PANE,
    ACTION_OPEN,
    ACTION_BACK,
    ACTION_CLOSE,

    ACTION_DOWN,
    ACTION_UP,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_PAGE_DOWN,
    ACTION_PAGE_UP,
    ACTION_HALF_PAGE_DOWN,
    ACTION_HALF_PAGE_UP,
    ACTION_FIRST,
    ACTION_LAST,
    ACTION_PREVIOUS_TOPIC,
    ACTION_NEXT_TOPIC,
    ACTION_PREVIOUS_ITEM,
    ACTION_NEXT_ITEM,
    ACTION_PREVIOUS_RUN,
    ACTION_NEXT_RUN,

    ACTION_SEARCH,
    ACTION_NEXT_MATCH,
    ACTION_PREVIOUS_MATCH,
    ACTION_FILTER,
    ACTION_CONTEXTS,
    ACTION_NEW_TEXT,

    ACTION_TRAIN,
    ACTION_SWEEP,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_STOP,
    ACTION_EXTEND,
    ACTION_PACE,
    ACTION_DROP_WORD,
    ACTION_UNDO,
    ACTION_OPTIONS,

    ACTION_SORT,
    ACTION_REVERSE,
    ACTION_DIAL_DOWN,
    ACTION_DIAL_UP,
    ACTION_COLUMN,
    ACTION_AXES,
    ACTION_ZOOM,
    ACTION_MARKS,
    ACTION_EXPLAIN,

    ACTION_RENAME,
    ACTION_MARK_RUN,
    ACTION_OPEN_FILE,
    ACTION_START,
    ACTION_WRITE,
    ACTION_EXPORT,
    ACTION_EXPORT_MODEL,
    ACTION_SAVE_STOPWORDS,
    ACTION_DISCARD,

    ACTION_HELP,
    ACTION_PALETTE,
    ACTION_THEME,
    ACTION_MOUSE,
    ACTION_REFRESH,
    ACTION_SUSPEND,
    ACTION_QUIT,

    ACTION_COUNT,
};

struct action_row {
    const char *name; /* for the `:` prompt */
    const char *keys; /* as key_name spells them, separated by spaces; "" for none */
    const char *help;
    const char *hint_keys; /* on the hint line, for both of a pair; NULL for its first key */
    const char *group;     /* the heading that starts at this row, or NULL */
};

extern const struct action_row actions[ACTION_COUNT];

/* "j", "Enter", "Ctrl-F" */
struct phrase key_name(int key);
enum action action_for_key(int key);
enum action action_named(const char *name);
struct phrase action_hint_keys(enum action action);
/* -1 for an action that goes up, left, back or lower; else 1. */
int action_direction(enum action action);
/* How far an action other than first or last moves, with `page` rows in sight. */
size_t action_distance(enum action action, size_t page);
/* Where a moving action takes `place`, among `count` places of which `page` are in sight. */
size_t action_move(enum action action, size_t place, size_t count, size_t page);
bool action_moves_rows(enum action action);
bool action_shows_tab(enum action action);

/* The next or previous of `count` places, going round at the ends. */
static inline size_t step_round(size_t place, int direction, size_t count)
{
    return (place + count + direction) % count;
}

#endif
