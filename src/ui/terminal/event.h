/* What the user does. */
#ifndef TS_UI_TERMINAL_EVENT_H
#define TS_UI_TERMINAL_EVENT_H

/* A key is a Unicode character, a control character, or one of these. */
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 0x1b,
    PRESS_BACKSPACE = 0x7f,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_SHIFT_TAB,
};

#define PRESS_CONTROL(letter) ((letter) - '@')

enum event_kind {
    EVENT_KEY,
    EVENT_PASTE, /* a pasted character, which is text and never a command */
    EVENT_CLICK,
    EVENT_WHEEL, /* `key` is PRESS_UP or PRESS_DOWN */
};

struct event {
    enum event_kind kind;
    int key;
    int x, y;
};

#endif
