/* Turns what curses reads into events: keys, pasted text and the mouse. */
#include "ui/terminal/terminal.h"

#include <curses.h>
#include <stdlib.h>
#include <wchar.h>

enum { ESCAPE_DELAY_MS = 25, KEY_PASTE_START = KEY_MAX + 1000, KEY_PASTE_END };

static struct {
    bool mouse, pasting;
    mbstate_t half_typed;
} input;

void terminal_prepare_input(void)
{
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MS);
    mouseinterval(0);
    define_key("\033[200~", KEY_PASTE_START);
    define_key("\033[201~", KEY_PASTE_END);
}

void terminal_use_mouse(bool wanted)
{
    enum { MOUSE_BUTTONS = 5 };
    /* After an event that was not asked for, such as a release, curses blocks until the next. */
    mmask_t events = REPORT_MOUSE_POSITION;
    for (int button = 1; button <= MOUSE_BUTTONS; button++)
        events |= NCURSES_MOUSE_MASK(button, NCURSES_BUTTON_PRESSED | NCURSES_BUTTON_RELEASED);
    input.mouse = mousemask(wanted ? events : 0, NULL);
}

bool terminal_has_mouse(void)
{
    return input.mouse;
}

static bool read_mouse(struct event *event)
{
    MEVENT mouse;
    do {
        if (getmouse(&mouse) != OK)
            return false;
    } while (!(mouse.bstate & (BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED)));
    /* Curses gives a burst newest first; the rest would turn up after a later event. */
    for (MEVENT older; getmouse(&older) == OK;)
        continue;
    *event = (struct event){EVENT_CLICK, 0, mouse.x, mouse.y};
    if (mouse.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED)) {
        event->kind = EVENT_WHEEL;
        event->key = mouse.bstate & BUTTON4_PRESSED ? PRESS_UP : PRESS_DOWN;
    }
    return true;
}

static bool read_special_key(int code, struct event *event)
{
    static const struct {
        int code;
        int key;
    } keys[] = {
        {KEY_UP, PRESS_UP},          {KEY_DOWN, PRESS_DOWN},     {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT},    {KEY_PPAGE, PRESS_PAGE_UP}, {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_HOME, PRESS_HOME},      {KEY_END, PRESS_END},       {KEY_DC, PRESS_DELETE},
        {KEY_BTAB, PRESS_SHIFT_TAB}, {KEY_ENTER, PRESS_ENTER},   {KEY_BACKSPACE, PRESS_BACKSPACE},
    };
    if (code == KEY_MOUSE)
        return read_mouse(event);
    if (code == KEY_PASTE_START || code == KEY_PASTE_END)
        input.pasting = code == KEY_PASTE_START;
    for (size_t index = 0; index < TS_COUNT(keys); index++)
        if (keys[index].code == code) {
            *event = (struct event){.kind = EVENT_KEY, .key = keys[index].key};
            return true;
        }
    return false;
}

/*
 * In place of get_wch, which drops a character whose bytes arrive apart, and after a stray byte all
 * the keys that are waiting.
 */
static bool read_byte(char byte, struct event *event)
{
    wchar_t code;
    size_t result = mbrtowc(&code, &byte, 1, &input.half_typed);
    if (result == (size_t)-1) {
        input.half_typed = (mbstate_t){0};
        result = mbrtowc(&code, &byte, 1, &input.half_typed);
    }
    if (result > 1)
        return false;
    /* Ctrl-C still works if the end of a paste was lost. */
    input.pasting &= code != PRESS_CONTROL('C');
    int key = code == '\n' ? PRESS_ENTER : code == '\b' ? PRESS_BACKSPACE : (int)code;
    *event = (struct event){.kind = input.pasting ? EVENT_PASTE : EVENT_KEY, .key = key};
    return true;
}

bool terminal_read(struct event *event)
{
    for (int code; (code = getch()) != ERR;)
        if (code >= KEY_MIN ? read_special_key(code, event) : read_byte((char)code, event))
            return true;
    return false;
}
