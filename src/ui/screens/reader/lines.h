/*
 * The wrapped lines of a text of any size, found from any place in it without an index. Places are
 * byte offsets, and `length` is a place on the last line.
 */
#ifndef TS_UI_SCREENS_READER_LINES_H
#define TS_UI_SCREENS_READER_LINES_H

#include <stddef.h>

struct wrapping {
    const char *text;
    size_t length;
    int width;
};

/* Where the next line starts; `length` for the last one. */
size_t line_end(const struct wrapping *wrapping, size_t start);
/* The start of the line that is so many lines above the place's, or of the first. */
size_t line_above(const struct wrapping *wrapping, size_t place, size_t lines);
/* The start of the line so many below the one at `start`, or of the last. */
size_t line_below(const struct wrapping *wrapping, size_t start, size_t lines);

#endif
