/*
 * Drawing on the frame. Everything is clipped to its area and to the screen, so any size is safe,
 * and all text is treated as untrusted. Text goes on the first row of its area.
 */
#ifndef TS_UI_DRAWING_DRAW_H
#define TS_UI_DRAWING_DRAW_H

#include "ui/drawing/glyphs.h"
#include "ui/drawing/rect.h"
#include "ui/drawing/style.h"
#include "ui/drawing/text.h"

/* False in a monochrome theme, where only shades and numbers tell topics apart. */
bool draw_has_colour(void);

/* From the left; text that does not fit ends in "…". */
void draw_text(struct rect area, unsigned style, const char *text);
void draw_right(struct rect area, unsigned style, const char *text);
void draw_centred(struct rect area, unsigned style, const char *text);
/* Each draws at one end of *area and cuts off what it used. Formats are as for phrase(). */
void draw_next(struct rect *area, unsigned style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void draw_last(struct rect *area, unsigned style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* As draw_next, for `size` bytes of a longer text, and without a "…". */
void draw_span(struct rect *area, unsigned style, const char *text, size_t size);
/* Wraps the text, and cuts the rows it used off *area. */
void draw_paragraph(struct rect *area, unsigned style, const char *text);
/* Wraps all the text from row `y`, which may lie outside the area. Returns the row after it. */
int draw_wrapped(struct rect area, int y, unsigned style, const char *text);
/* Wraps the text over the bottom rows of the area, inside a margin, hiding what was there. */
void draw_above(struct rect area, unsigned style, const char *text);

void draw_fill(struct rect area, unsigned style, wchar_t glyph);
/* One glyph, at a place counted from the area's corner. */
void draw_glyph(struct rect area, int x, int y, unsigned style, wchar_t glyph);
/* Adds a dot. The area has glyphs()->dots_across by dots_down of them in each cell. */
void draw_dot(struct rect area, int x, int y, unsigned style);
/* Blanks the area, for drawing over other things. */
void draw_clear(struct rect area);
/* Marks the area as the selection, whatever is drawn there before or after. */
void draw_select(struct rect area);
/* Dims what is there, behind an overlay. */
void draw_dim(struct rect area);
void draw_cursor(struct rect area);

/* A border, with a title at the top left and a note at the bottom right. Either may be "". */
void draw_box(struct rect area, bool focused, const char *title, const char *note);

#endif
