/* Colours as themes write them, and the nearest that a terminal has. */
#ifndef TS_UI_TERMINAL_COLOUR_H
#define TS_UI_TERMINAL_COLOUR_H

#include <stdbool.h>

/* A colour is COLOUR_DEFAULT, a palette number up to 255, or COLOUR_RGB | 0xRRGGBB. */
enum { COLOUR_DEFAULT = -1, COLOUR_RGB = 1 << 24, COLOUR_PALETTE_SIZE = 256 };

/* Takes "default", a name such as "red" or "bright-red", a palette number, or "#rrggbb". */
bool colour_parse(const char *text, int *colour);
/* The number to give a terminal of `available` colours, or COLOUR_DEFAULT. */
int colour_for_terminal(int colour, int available);

#endif
