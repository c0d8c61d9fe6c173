/*
 * The terminal: the only door to curses, for the drawing thread alone. It is restored on close, on
 * suspend and on any fatal signal.
 */
#ifndef TS_UI_TERMINAL_TERMINAL_H
#define TS_UI_TERMINAL_TERMINAL_H

#include "ui/drawing/grid.h"
#include "ui/drawing/rect.h"
#include "ui/terminal/event.h"
#include "ui/terminal/theme.h"

/* Keys come from /dev/tty when standard input is not a terminal. */
enum ts_status terminal_open(struct ts_error *error);
/* Gives the screen back to the shell. Signals are still caught, until terminal_close. */
void terminal_release(void);
void terminal_close(void);
/* The value of TERM if it was unknown and another description stands in for it; else NULL. */
const char *terminal_unknown_name(void);
int terminal_colours(void);
struct rect terminal_area(void);

/* Other threads write a byte here to end terminal_wait. It stays open until the process ends. */
int terminal_wake_fd(void);
/* Sleeps until there is input, a wake-up or a signal, or for `seconds`, which may be INFINITY. */
void terminal_wait(double seconds);
/*
 * The signal that has asked the program to end (SIGHUP when the terminal has gone), or 0. The
 * caller can first rescue work; a second SIGINT or SIGTERM ends the program at once.
 */
int terminal_ending_signal(void);
void terminal_suspend(void);

/* paint.c */
void terminal_use_theme(const struct theme *theme);
void terminal_show(const struct grid *grid);
/* How many topics get different colours, in that theme on this terminal. */
size_t terminal_topic_colours(void);
/* Makes the next frame send every cell. */
void terminal_repaint(void);

/* input.c */
/* For terminal_open, once curses has started. */
void terminal_prepare_input(void);
/* Takes the next event, if one is waiting. */
bool terminal_read(struct event *event);
void terminal_use_mouse(bool wanted);
bool terminal_has_mouse(void);

#endif
