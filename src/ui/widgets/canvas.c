#include "ui/widgets/plot.h"

#include <math.h>

/* In dots from the top left corner. */
static struct point dot_of(const struct canvas *canvas, struct point point)
{
    double across = canvas->area.width * glyphs()->dots_across - 1;
    double down = canvas->area.height * glyphs()->dots_down - 1;
    struct point span = {canvas->most.x - canvas->least.x, canvas->most.y - canvas->least.y};
    return (struct point){
        span.x > 0 ? across * (point.x - canvas->least.x) / span.x : across / 2,
        span.y > 0 ? down * (canvas->most.y - point.y) / span.y : down / 2,
    };
}

static bool is_near(struct point dot)
{
    return fabs(dot.x) < TEXT_MAX_WIDTH && fabs(dot.y) < TEXT_MAX_WIDTH;
}

static void put_dot(const struct canvas *canvas, unsigned style, struct point dot)
{
    if (is_near(dot))
        draw_dot(canvas->area, (int)lround(dot.x), (int)lround(dot.y), style);
}

void canvas_dot(const struct canvas *canvas, unsigned style, struct point point)
{
    put_dot(canvas, style, dot_of(canvas, point));
}

void canvas_line(const struct canvas *canvas, unsigned style, struct point from, struct point to)
{
    from = dot_of(canvas, from);
    to = dot_of(canvas, to);
    if (!is_near(from) || !is_near(to))
        return;
    int steps = (int)ceil(fmax(1, fmax(fabs(to.x - from.x), fabs(to.y - from.y))));
    for (int step = 0; step <= steps; step++) {
        double part = (double)step / steps;
        put_dot(canvas, style,
                (struct point){from.x + part * (to.x - from.x), from.y + part * (to.y - from.y)});
    }
}

void canvas_disc(const struct canvas *canvas, unsigned style, struct point centre, double radius)
{
    centre = dot_of(canvas, centre);
    radius = fmin(radius, canvas->area.width);
    double across = radius * glyphs()->dots_across,
           down = radius * glyphs()->dots_down / CELL_SHAPE;
    put_dot(canvas, style, centre);
    for (int y = -(int)down; y <= (int)down; y++)
        for (int x = -(int)across; x <= (int)across; x++)
            if (hypot(x / across, y / down) <= 1)
                put_dot(canvas, style, (struct point){centre.x + x, centre.y + y});
}

struct rect canvas_place(const struct canvas *canvas, struct point point)
{
    struct point dot = dot_of(canvas, point);
    if (!is_near(dot) || lround(dot.x) < 0 || lround(dot.y) < 0)
        return (struct rect){0};
    struct rect row = rect_row(canvas->area, (int)lround(dot.y) / glyphs()->dots_down);
    cut_left(&row, (int)lround(dot.x) / glyphs()->dots_across);
    return row;
}

struct point canvas_point(const struct canvas *canvas, int x, int y)
{
    double across = (x - canvas->area.x + 0.5) / TS_MAX(canvas->area.width, 1);
    double down = (y - canvas->area.y + 0.5) / TS_MAX(canvas->area.height, 1);
    return (struct point){canvas->least.x + across * (canvas->most.x - canvas->least.x),
                          canvas->most.y - down * (canvas->most.y - canvas->least.y)};
}

void canvas_spare(struct labels *labels, struct point point)
{
    struct rect place = canvas_place(labels->canvas, point);
    if (labels->count < MAX_LABELS / 2)
        labels->taken[labels->count++] = cut_left(&place, 1);
    labels->spared = labels->count;
}

static bool is_free(const struct labels *labels, size_t from, struct rect place)
{
    struct rect area = labels->canvas->area;
    for (const struct rect *taken = labels->taken + from; taken < labels->taken + labels->count;
         taken++)
        if (taken->y == place.y && taken->x <= place.x + place.width &&
            place.x <= taken->x + taken->width)
            return false;
    return rect_contains(area, place.x, place.y) &&
           rect_contains(area, place.x + place.width - 1, place.y);
}

bool canvas_label(struct labels *labels, unsigned style, struct point centre, double radius,
                  const char *text)
{
    struct rect cell = canvas_place(labels->canvas, centre);
    if (rect_is_empty(cell) || labels->count == MAX_LABELS)
        return false;
    int width = text_width(text), middle = cell.x - width / 2;
    int across = (int)radius + 1, down = (int)(radius / CELL_SHAPE) + 1;
    const struct rect places[] = {
        {middle, cell.y, width, 1},
        {cell.x + across + 1, cell.y, width, 1},
        {cell.x - across - width, cell.y, width, 1},
        {middle, cell.y - down, width, 1},
        {middle, cell.y + down, width, 1},
    };
    size_t first = radius > 0, end = radius > 0 ? TS_COUNT(places) : 1;
    for (size_t index = first; index < end; index++)
        if (is_free(labels, radius > 0 ? 0 : labels->spared, places[index])) {
            draw_text(labels->taken[labels->count++] = places[index], style, text);
            return true;
        }
    return false;
}
