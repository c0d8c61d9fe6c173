/* The characters that the program itself draws with, in the set that the terminal can show. */
#ifndef TS_UI_DRAWING_GLYPHS_H
#define TS_UI_DRAWING_GLYPHS_H

#include <stdarg.h>
#include <wchar.h>

#include "topicscope/recipe.h"

enum {
    BORDER_TOP_LEFT,
    BORDER_TOP_RIGHT,
    BORDER_BOTTOM_LEFT,
    BORDER_BOTTOM_RIGHT,
    BORDER_ACROSS,
    BORDER_DOWN
};
enum { SHADE_FULL, SHADE_DARK, SHADE_MEDIUM, SHADE_LIGHT };

struct glyphs {
    const wchar_t *border, *focused_border;
    const wchar_t *shades;
    const wchar_t *widths;  /* a cell filled from the left, in rising steps up to full */
    const wchar_t *heights; /* and from below */
    wchar_t strip;          /* a bar that leaves a gap between rows */
    int dots_across, dots_down;
    const wchar_t *dots; /* for each mask of dots; NULL for braille */
};

void glyphs_use(enum ts_glyph_choice choice);
const struct glyphs *glyphs(void);

/* A line of text, returned by value for use in an argument list: phrase("%d", n).text */
struct phrase {
    char text[1024];
};

/*
 * As printf. Symbols in the format, such as α × ▸ …, are spelt out where the glyph set lacks them
 * (glyphs.c lists them); the arguments, which may be a corpus's text, stay as they are.
 */
struct phrase phrase(const char *format, ...) __attribute__((format(printf, 1, 2)));
struct phrase phrase_from(const char *format, va_list arguments)
    __attribute__((format(printf, 1, 0)));
void phrase_add(struct phrase *start, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Spells out the symbols in the program's own text, such as a label from a table. */
struct phrase phrase_of(const char *text);
/* As phrase_add with "%s", but quick enough for every word of every topic. */
void phrase_append(struct phrase *start, const char *text);

#endif
