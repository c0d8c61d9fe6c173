/*
 * Drives the real program through a pseudo-terminal, and reads its screen with libvterm. There is
 * one terminal at a time. Every wait fails the test after a long while, and prints the screen.
 */
#ifndef TS_TESTS_TERMINAL_H
#define TS_TESTS_TERMINAL_H

#include <stdbool.h>
#include <sys/types.h>

/*
 * Runs a shell line as program.h does, ending whatever ran before, with TERM=xterm-256color, a
 * UTF-8 locale and a home in the scratch folder. Start it with `exec` to signal the program.
 */
void tty_start(int width, int height, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
pid_t tty_process(void);

/* Types text. These are keys: <Enter> <Esc> <Tab> <S-Tab> <BS> <Up> <Down> <Left> <Right> <PgUp>
 * <PgDn> <Home> <End>, and <C-A> to <C-Z>. */
void tty_keys(const char *keys);
void tty_paste(const char *text);
/* Cells count from 0. Button 1 is the left one; 4 and 5 turn the wheel up and down. */
void tty_click(int x, int y, int button);
void tty_resize(int width, int height);
/* Waits until the program has read all that was typed. Returns false if it has ended. */
bool tty_catch_up(void);
/* Closes the terminal under the program. */
void tty_hang_up(void);

/* Each waits until the screen holds the text, or does not. */
void tty_expect(const char *text);
void tty_expect_gone(const char *text);
/* Types, and then waits for the text. */
void tty_press(const char *keys, const char *text);
/*
 * Waits until the screen equals tests/ui/snapshots/NAME.txt. With UPDATE_SNAPSHOTS=1 in the
 * environment, waits until it is still, and writes that file. Times read "#.# s".
 */
void tty_expect_snapshot(const char *name);
/* Returns whether the program wrote nothing for so long. */
bool tty_is_quiet(double seconds);
/* Waits for the end. Returns the status as a shell reports it. */
int tty_exit_status(void);
/* Quits with Ctrl-C and `y`, and requires a clean exit and a restored terminal. */
void tty_quit(void);
/* Whether echo, line editing, the cursor, the screen, the mouse and the title are as they were. */
bool tty_is_restored(void);

/* The rows without trailing spaces, valid until the next call here. */
const char *tty_screen(void);

enum { TTY_DEFAULT_COLOUR = -1 };

struct tty_cell {
    int x, y;
    int foreground, background; /* palette numbers; a direct colour is 1 << 24 | 0xRRGGBB */
    bool bold, underline, reverse;
};

struct tty_cell tty_cell_at(int x, int y);
/* Waits for the text, and gives the cell where it first starts. */
struct tty_cell tty_find(const char *text);

#endif
