#include "ui/drawing/draw.h"

#include <stdlib.h>

#include "ui/drawing/grid.h"

static const struct cell blank = {.codes = {' '}};
static struct grid grid;

const struct grid *grid_begin(int width, int height, bool coloured)
{
    if (!ts_reserve(&grid.cells, &grid.capacity, (size_t)width * height, sizeof *grid.cells))
        width = height = 0;
    grid.width = width;
    grid.height = height;
    grid.coloured = coloured;
    grid.cursor_x = grid.cursor_y = -1;
    for (size_t index = 0; index < (size_t)width * height; index++)
        grid.cells[index] = blank;
    return &grid;
}

void grid_release(void)
{
    free(grid.cells);
    grid = (struct grid){0};
}

bool draw_has_colour(void)
{
    return grid.coloured;
}

/* NULL outside the area or the screen. */
static struct cell *cell_at(struct rect area, int x, int y)
{
    x += area.x;
    y += area.y;
    if (!rect_contains(area, x, y) ||
        !rect_contains((struct rect){0, 0, grid.width, grid.height}, x, y))
        return NULL;
    return &grid.cells[(size_t)y * grid.width + x];
}

static void set_cell(struct cell *cell, unsigned style, wchar_t code)
{
    *cell = (struct cell){.codes = {code}, .style = style, .selected = cell->selected};
}

/* Writing over half of a wide character blanks its other half. */
static void overwrite(struct cell *cell, unsigned style, wchar_t code)
{
    struct cell *end = grid.cells + (size_t)grid.width * grid.height;
    if (!cell->codes[0])
        set_cell(cell - 1, ROLE_TEXT, ' ');
    else if (cell + 1 < end && !cell[1].codes[0])
        set_cell(cell + 1, ROLE_TEXT, ' ');
    set_cell(cell, style, code);
}

void draw_glyph(struct rect area, int x, int y, unsigned style, wchar_t glyph)
{
    struct cell *cell = cell_at(area, x, y);
    if (cell)
        overwrite(cell, style, glyph);
}

static void add_mark(struct cell *base, wchar_t mark)
{
    size_t count = wcslen(base->codes);
    if (count < CELL_CODES)
        base->codes[count] = mark;
}

void draw_span(struct rect *area, unsigned style, const char *text, size_t size)
{
    struct cell *base = NULL;
    for (size_t at = 0; at < size && text[at];) {
        struct text_char next = text_next(text + at, size - at);
        at += next.bytes;
        if (next.width == 0) {
            if (base)
                add_mark(base, next.code);
            continue;
        }
        base = cell_at(*area, 0, 0);
        if (!base || !cell_at(*area, next.width - 1, 0)) {
            cut_left(area, area->width);
            return;
        }
        overwrite(base, style, next.code);
        if (next.width > 1)
            overwrite(base + 1, style, 0);
        cut_left(area, next.width);
    }
}

static void draw_cut(struct rect *area, unsigned style, const char *text)
{
    size_t size = text_fit(text, SIZE_MAX, area->width);
    if (!text[size]) {
        draw_span(area, style, text, size);
        return;
    }
    struct phrase mark = phrase("…");
    draw_span(area, style, text, text_fit(text, size, area->width - text_width(mark.text)));
    draw_span(area, style, mark.text, SIZE_MAX);
    cut_left(area, area->width);
}

void draw_text(struct rect area, unsigned style, const char *text)
{
    draw_cut(&area, style, text);
}

void draw_right(struct rect area, unsigned style, const char *text)
{
    draw_text(cut_right(&area, text_width(text)), style, text);
}

void draw_centred(struct rect area, unsigned style, const char *text)
{
    draw_text(rect_centre(area, text_width(text), area.height), style, text);
}

void draw_next(struct rect *area, unsigned style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    draw_cut(area, style, phrase_from(format, arguments).text);
    va_end(arguments);
}

void draw_last(struct rect *area, unsigned style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct phrase made = phrase_from(format, arguments);
    va_end(arguments);
    draw_text(cut_right(area, text_width(made.text)), style, made.text);
}

void draw_paragraph(struct rect *area, unsigned style, const char *text)
{
    while (*text && !rect_is_empty(*area)) {
        struct rect row = cut_top(area, 1);
        size_t size = text_wrap(text, SIZE_MAX, row.width);
        draw_span(&row, style, text, size);
        text += size;
    }
}

int draw_wrapped(struct rect area, int y, unsigned style, const char *text)
{
    for (size_t size; *text; text += size) {
        struct rect row = rect_row(area, y++);
        size = text_wrap(text, SIZE_MAX, area.width);
        draw_span(&row, style, text, size);
    }
    return y;
}

void draw_above(struct rect area, unsigned style, const char *text)
{
    area = cut_bottom(&area, draw_wrapped((struct rect){.width = area.width - 2}, 0, style, text));
    draw_clear(area);
    draw_wrapped(rect_inset(area, 1, 0), 0, style, text);
}

void draw_fill(struct rect area, unsigned style, wchar_t glyph)
{
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            draw_glyph(area, x, y, style, glyph);
}

void draw_dot(struct rect area, int x, int y, unsigned style)
{
    enum { BRAILLE_BLANK = 0x2800 };
    static const uint8_t braille_bits[4][2] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    const struct glyphs *set = glyphs();
    struct cell *cell = cell_at(area, x / set->dots_across, y / set->dots_down);
    if (!cell || x < 0 || y < 0)
        return;
    int across = x % set->dots_across, down = y % set->dots_down;
    uint8_t dots = cell->dots | (set->dots ? 1 << down : braille_bits[down][across]);
    overwrite(cell, style, set->dots ? set->dots[dots] : BRAILLE_BLANK + dots);
    cell->dots = dots;
}

static void change_cells(struct rect area, void (*change)(struct cell *))
{
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++) {
            struct cell *cell = cell_at(area, x, y);
            if (cell)
                change(cell);
        }
}

static void clear_cell(struct cell *cell)
{
    overwrite(cell, ROLE_TEXT, ' ');
    cell->selected = false;
}

static void select_cell(struct cell *cell)
{
    cell->selected = true;
}

static void dim_cell(struct cell *cell)
{
    cell->style = ROLE_BORDER;
    cell->selected = false;
}

void draw_clear(struct rect area)
{
    change_cells(area, clear_cell);
}

void draw_select(struct rect area)
{
    change_cells(area, select_cell);
}

void draw_dim(struct rect area)
{
    change_cells(area, dim_cell);
}

void draw_cursor(struct rect area)
{
    if (cell_at(area, 0, 0)) {
        grid.cursor_x = area.x;
        grid.cursor_y = area.y;
    }
}

void draw_box(struct rect area, bool focused, const char *title, const char *note)
{
    const wchar_t *border = focused ? glyphs()->focused_border : glyphs()->border;
    unsigned style = focused ? ROLE_FOCUS : ROLE_BORDER;
    struct rect top = cut_top(&area, 1), bottom = cut_bottom(&area, 1);
    draw_fill(cut_left(&area, 1), style, border[BORDER_DOWN]);
    draw_fill(cut_right(&area, 1), style, border[BORDER_DOWN]);
    draw_fill(cut_left(&top, 1), style, border[BORDER_TOP_LEFT]);
    draw_fill(cut_right(&top, 1), style, border[BORDER_TOP_RIGHT]);
    draw_fill(cut_left(&bottom, 1), style, border[BORDER_BOTTOM_LEFT]);
    draw_fill(cut_right(&bottom, 1), style, border[BORDER_BOTTOM_RIGHT]);
    draw_fill(top, style, border[BORDER_ACROSS]);
    draw_fill(bottom, style, border[BORDER_ACROSS]);

    top = rect_inset(top, 1, 0);
    bottom = rect_inset(bottom, 1, 0);
    if (*title)
        draw_next(&top, focused ? ROLE_FOCUS | STYLE_BOLD : ROLE_TITLE, " %s ", title);
    if (*note)
        draw_last(&bottom, ROLE_DIM, " %s ", note);
}
