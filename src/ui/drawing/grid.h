/* The frame being drawn: draw.c fills it, and the terminal shows it. */
#ifndef TS_UI_DRAWING_GRID_H
#define TS_UI_DRAWING_GRID_H

#include <stdbool.h>
#include <stdint.h>
#include <wchar.h>

enum { CELL_CODES = 5 };

struct cell {
    /* A character, its combining marks, and a 0. Empty in the right half of a wide character. */
    wchar_t codes[CELL_CODES + 1];
    unsigned style;
    uint8_t dots;
    bool selected;
};

struct grid {
    struct cell *cells; /* row by row */
    size_t capacity;
    int width, height;
    int cursor_x, cursor_y; /* -1 while hidden */
    bool coloured;          /* whether topics differ in colour */
};

/* Starts a blank frame, which is 0 by 0 if memory runs out. */
const struct grid *grid_begin(int width, int height, bool coloured);
void grid_release(void);

#endif
