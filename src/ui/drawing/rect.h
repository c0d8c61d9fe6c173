/* Areas of the screen, in cells. Cutting never makes a size negative. */
#ifndef TS_UI_DRAWING_RECT_H
#define TS_UI_DRAWING_RECT_H

#include "base/memory.h"

struct rect {
    int x, y, width, height;
};

static inline int clamp(int value, int least, int most)
{
    return TS_MAX(least, TS_MIN(value, most));
}

static inline bool rect_is_empty(struct rect area)
{
    return area.width <= 0 || area.height <= 0;
}

static inline bool rect_contains(struct rect area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

/* Each takes a strip off one side of *area, and returns the strip. */
static inline struct rect cut_left(struct rect *area, int width)
{
    struct rect strip = {area->x, area->y, clamp(width, 0, area->width), area->height};
    area->x += strip.width;
    area->width -= strip.width;
    return strip;
}

static inline struct rect cut_right(struct rect *area, int width)
{
    struct rect strip = *area;
    *area = cut_left(&strip, strip.width - width);
    return strip;
}

static inline struct rect cut_top(struct rect *area, int height)
{
    struct rect strip = {area->x, area->y, area->width, clamp(height, 0, area->height)};
    area->y += strip.height;
    area->height -= strip.height;
    return strip;
}

static inline struct rect cut_bottom(struct rect *area, int height)
{
    struct rect strip = *area;
    *area = cut_top(&strip, strip.height - height);
    return strip;
}

/* A column of a table: the same, and one blank cell is dropped after it. */
static inline struct rect column_left(struct rect *area, int width)
{
    struct rect column = cut_left(area, width);
    cut_left(area, 1);
    return column;
}

static inline struct rect column_right(struct rect *area, int width)
{
    struct rect column = cut_right(area, width);
    cut_right(area, 1);
    return column;
}

static inline struct rect rect_inset(struct rect area, int across, int down)
{
    cut_left(&area, across);
    cut_right(&area, across);
    cut_top(&area, down);
    cut_bottom(&area, down);
    return area;
}

static inline struct rect rect_row(struct rect area, int row)
{
    cut_top(&area, row);
    return cut_top(&area, row >= 0);
}

static inline struct rect rect_centre(struct rect area, int width, int height)
{
    cut_left(&area, (area.width - width) / 2);
    cut_top(&area, (area.height - height) / 2);
    area = cut_left(&area, width);
    return cut_top(&area, height);
}

/* The first of `shown` places, out of `count`, that have `place` near their middle. */
static inline size_t first_in_sight(size_t place, size_t count, int shown)
{
    size_t room = TS_MIN((size_t)TS_MAX(shown, 1), count);
    return TS_MIN(place - TS_MIN(place, room / 2), count - room);
}

#endif
