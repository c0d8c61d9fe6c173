/* Curves and points, in dots as fine as the glyph set allows. */
#ifndef TS_UI_WIDGETS_PLOT_H
#define TS_UI_WIDGETS_PLOT_H

#include "topicscope/strings.h"
#include "ui/drawing/draw.h"

/* A cell is about twice as tall as it is wide. */
#define CELL_SHAPE 2.0

struct point {
    double x, y;
};

/* An area with coordinates. What falls outside them, or is NaN, is not drawn. */
struct canvas {
    struct rect area;
    struct point least, most; /* y grows upwards */
};

void canvas_dot(const struct canvas *canvas, unsigned style, struct point point);
void canvas_line(const struct canvas *canvas, unsigned style, struct point from, struct point to);
/* A filled circle, `radius` cell widths across, that looks round. */
void canvas_disc(const struct canvas *canvas, unsigned style, struct point centre, double radius);
/* The point's cell and the rest of its row, for a label; empty if the point is outside. */
struct rect canvas_place(const struct canvas *canvas, struct point point);
/* The other way: the point in the middle of a cell of the screen. */
struct point canvas_point(const struct canvas *canvas, int x, int y);

enum { MAX_LABELS = 256 };

/* The labels drawn so far. Start with only `canvas` filled in. */
struct labels {
    const struct canvas *canvas;
    struct rect taken[MAX_LABELS];
    size_t count;
    size_t spared; /* so many of the first are points, not labels */
};

/* Before any label: keeps the labels beside other discs off this point. */
void canvas_spare(struct labels *labels, struct point point);
/*
 * Draws text beside a disc, or with no radius on the point itself, unless every such place is
 * outside the canvas or touches another label. Returns whether it did.
 */
bool canvas_label(struct labels *labels, unsigned style, struct point centre, double radius,
                  const char *text);

struct series {
    const char *label; /* beside the curve's last value; may be NULL */
    unsigned style;
    bool is_reference; /* a labelled dashed line, shown only where it falls within the other curves'
                          range */
    size_t count;
    /* Points come in rising x. One whose y is NaN is skipped. */
    struct point (*at)(const struct series *series, size_t index);
    const void *data; /* these two are for `at` */
    size_t column;
};

/* Where each series' value and label go. The margin keeps them off curves that run on further. */
enum readings { READINGS_AFTER_CURVES, READINGS_IN_MARGIN, READINGS_NOWHERE };

struct plot {
    const struct series *series; /* later ones are drawn on top */
    size_t count;
    double x_least, x_most;
    bool logarithmic; /* in y */
    bool has_cursor;  /* a rule at `cursor_x`, where the labels' values are then read */
    double cursor_x;
    /* The first points may lie off the y axis, if they would flatten the rest; a note gives them.
     */
    bool steep_start;
    double mark_x; /* a dotted rule, if it lies between the ends */
    enum readings readings;
    bool ticks_at_points;                /* of the first series, in place of round numbers */
    const struct ts_strings *tick_names; /* optional: what to call each of those points */
};

/* With labelled axes; or, in an area too low for them, as a labelled sparkline for each series. */
void draw_plot(struct rect area, const struct plot *plot);
/* One series as columns, without axes. */
void draw_sparkline(struct rect row, const struct plot *plot, const struct series *series);

#endif
