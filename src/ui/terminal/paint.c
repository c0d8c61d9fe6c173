/* Sends a frame to curses, in the theme's colours as nearly as the terminal has them. */
#include "ui/terminal/terminal.h"

#include <curses.h>

/* The theme, with each colour replaced by the terminal's number for it. */
static struct theme palette;

static void fit_look(struct look *look, int colours)
{
    int wanted = look->foreground;
    look->foreground = colour_for_terminal(wanted, colours);
    look->background = colour_for_terminal(look->background, colours);
    if (colours && wanted != COLOUR_DEFAULT && look->foreground == COLOUR_DEFAULT &&
        !(look->flags & STYLE_BOLD))
        look->flags |= STYLE_FAINT;
}

/* Among few colours, neighbouring topics would merge and a tinted row would not show. */
static void simplify_palette(void)
{
    enum { HUES = 5 };
    static const int on_dark[HUES] = {COLOR_CYAN, COLOR_YELLOW, COLOR_GREEN, COLOR_MAGENTA,
                                      COLOR_RED};
    static const int on_light[HUES] = {COLOR_BLUE, COLOR_RED, COLOR_GREEN, COLOR_MAGENTA,
                                       COLOR_BLACK};
    const int *hues = palette.roles[ROLE_TEXT].background == COLOR_WHITE ? on_light : on_dark;
    palette.topic_count = TS_MIN(palette.topic_count, HUES);
    for (size_t topic = 0; topic < palette.topic_count; topic++)
        palette.topics[topic] = (struct look){hues[topic], COLOUR_DEFAULT, 0};
    palette.roles[ROLE_SELECTION] = (struct look){COLOUR_DEFAULT, COLOUR_DEFAULT, STYLE_REVERSE};
}

void terminal_use_theme(const struct theme *theme)
{
    int colours = terminal_colours();
    palette = *theme;
    for (size_t role = 0; role < ROLE_COUNT; role++)
        fit_look(&palette.roles[role], colours);
    for (size_t topic = 0; topic < palette.topic_count; topic++)
        fit_look(&palette.topics[topic], colours);
    if (colours < COLOUR_PALETTE_SIZE)
        simplify_palette();
    terminal_repaint();
}

size_t terminal_topic_colours(void)
{
    return palette.topic_count;
}

void terminal_repaint(void)
{
    clearok(curscr, true);
}

/* Fills in what `look` leaves open from the look beneath it. */
static struct look look_over(struct look look, struct look beneath)
{
    if (look.foreground == COLOUR_DEFAULT)
        look.foreground = beneath.foreground;
    if (look.background == COLOUR_DEFAULT)
        look.background = beneath.background;
    look.flags |= beneath.flags;
    return look;
}

static struct look look_of(unsigned style, bool selected)
{
    unsigned role = style & STYLE_ROLE_BITS;
    struct look look = {COLOUR_DEFAULT, COLOUR_DEFAULT, 0};
    bool reversed = selected && palette.roles[ROLE_SELECTION].flags & STYLE_REVERSE;
    if (role < ROLE_COUNT && role != ROLE_TEXT)
        look = palette.roles[role];
    else if (role >= ROLE_COUNT && palette.topic_count)
        look = palette.topics[(role - ROLE_COUNT) % palette.topic_count];
    if (reversed)
        look = (struct look){COLOUR_DEFAULT, COLOUR_DEFAULT, look.flags & ~STYLE_FAINT};
    look.flags |= style & ~STYLE_ROLE_BITS;
    if (selected)
        look = look_over(look, palette.roles[ROLE_SELECTION]);
    return look_over(look, palette.roles[ROLE_TEXT]);
}

static void paint_cell(const struct cell *cell, bool selected, int x, int y)
{
    struct look look = look_of(cell->style, selected);
    attr_t attributes = (look.flags & STYLE_BOLD ? A_BOLD : 0) |
                        (look.flags & STYLE_FAINT ? A_DIM : 0) |
                        (look.flags & STYLE_UNDERLINE ? A_UNDERLINE : 0) |
                        (look.flags & STYLE_REVERSE ? A_REVERSE : 0);
    int pair = 0;
    if (look.foreground != COLOUR_DEFAULT || look.background != COLOUR_DEFAULT)
        pair = alloc_pair(look.foreground, look.background);
    pair = TS_MAX(pair, 0);
    cchar_t painted;
    if (setcchar(&painted, cell->codes, attributes, 0, &pair) == OK)
        mvadd_wchnstr(y, x, &painted, 1);
}

/* A selection in reverse video stops at the row's first bar, which it would make unreadable. */
static void paint_row(const struct cell *cells, int width, int y)
{
    bool reverses = palette.roles[ROLE_SELECTION].flags & STYLE_REVERSE, past_bar = false;
    for (int x = 0; x < width; x++) {
        past_bar = cells[x].selected && (past_bar || cells[x].style & STYLE_GRAPHIC);
        if (cells[x].codes[0])
            paint_cell(&cells[x], cells[x].selected && !(reverses && past_bar), x, y);
    }
}

void terminal_show(const struct grid *grid)
{
    erase();
    for (int y = 0; y < grid->height; y++)
        paint_row(&grid->cells[(size_t)y * grid->width], grid->width, y);
    curs_set(grid->cursor_x >= 0);
    move(TS_MAX(grid->cursor_y, 0), TS_MAX(grid->cursor_x, 0));
    refresh();
}
