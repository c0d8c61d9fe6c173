#include "ui/widgets/plot.h"

#include <math.h>

#include "base/figures.h"
#include "ui/widgets/bars.h"

enum { LEAST_HEIGHT = 4, ROWS_PER_TICK = 3, CELLS_PER_TICK = 8, AXIS_WIDTH = 6, MAX_POINTS = 4000 };
enum { NAME_GAP = 4, VALUE_WIDTH = 7, MAX_MARKED = 64 /* the bits of a mask */ };

enum { LEAST_STEEP_POINTS = 6 };
/* A steep start's part of the x axis, and the room that it gets beside the rest's span in y. */
static const double START_PART = 0.025, START_ROOM = 0.25;

/* In plotted units, which are logarithms on a logarithmic plot. */
struct range {
    double least, most, step;
};

static struct point plotted(const struct plot *plot, const struct series *series, size_t index)
{
    struct point point = series->at(series, index);
    if (plot->logarithmic)
        point.y = log10(point.y);
    return point;
}

/* A very long series is thinned, keeping its last point. */
static size_t next_index(const struct series *series, size_t index)
{
    size_t next = index + ts_divide_up(series->count, MAX_POINTS);
    return index + 1 < series->count ? TS_MIN(next, series->count - 1) : series->count;
}

static void widen(struct range *range, const struct plot *plot, const struct series *series,
                  double from_x)
{
    for (size_t index = 0; index < series->count; index = next_index(series, index)) {
        struct point point = plotted(plot, series, index);
        if (isfinite(point.y) && point.x >= from_x) {
            range->least = fmin(range->least, point.y);
            range->most = fmax(range->most, point.y);
        }
    }
}

/* Where a steep start is over: a cell or so along the axis, and at most half way along the curve.
 */
static double end_of_start(const struct plot *plot, const struct series *series)
{
    if (!plot->steep_start || series->count < LEAST_STEEP_POINTS)
        return plot->x_least;
    double first = series->at(series, 0).x, last = series->at(series, series->count - 1).x;
    double end = first + fmin(START_PART * (plot->x_most - first), (last - first) / 2);
    return plot->has_cursor && plot->cursor_x < end ? plot->x_least : fmax(end, plot->x_least);
}

/* What the curves span, unless their starts would take more than half of it. */
static struct range span_of(const struct plot *plot, const struct series *series, size_t count)
{
    struct range whole = {INFINITY, -INFINITY, 1}, rest = whole;
    for (const struct series *end = series + count; series < end; series++) {
        if (series->is_reference)
            continue;
        widen(&whole, plot, series, plot->x_least);
        widen(&rest, plot, series, end_of_start(plot, series));
    }
    double span = rest.most - rest.least;
    if (!(span > 0) || whole.most - whole.least <= 2 * span)
        return whole;
    return (struct range){fmax(whole.least, rest.least - START_ROOM * span),
                          fmin(whole.most, rest.most + START_ROOM * span), 1};
}

/* Ends on round numbers, so that the axis seldom moves while a curve grows. */
static struct range y_range(const struct plot *plot)
{
    enum { STEPS = 14 };
    struct range range = span_of(plot, plot->series, plot->count);
    if (!(range.least <= range.most))
        return range;
    double least_span = fmax(fabs(range.most) * 1e-3, 1e-9);
    range.step = ts_round_step(fmax(range.most - range.least, least_span) / STEPS);
    if (plot->logarithmic && range.most - range.least > 2)
        range.step = ceil(range.step);
    range.least = floor(range.least / range.step) * range.step;
    range.most = fmax(ceil(range.most / range.step) * range.step, range.least + range.step);
    /* An even number of steps leaves a round label in the middle. */
    range.most += range.step * (double)(lround((range.most - range.least) / range.step) % 2);
    return range;
}

static struct phrase tick_label(double value, double step)
{
    if (fabs(value) >= 1e6 || step < 1e-4)
        return phrase("%.3g", value);
    int decimals = step >= 1 ? 0 : (int)ceil(-log10(step) - 1e-9);
    return phrase("%.*f", decimals, fabs(value) < step / 2 ? 0 : value);
}

static struct phrase y_label(const struct plot *plot, double y, double step)
{
    if (!plot->logarithmic)
        return tick_label(y, step);
    double value = pow(10, y);
    return value >= 100 && value < 1e6    ? phrase("%.0f", value)
           : value < 0.01 || value >= 1e6 ? phrase("%.0e", value)
                                          : phrase("%.3g", value);
}

static void draw_y_axis(struct rect axis, const struct plot *plot, struct range range)
{
    struct rect line = cut_right(&axis, 1);
    cut_right(&axis, 1);
    draw_fill(line, ROLE_BORDER, glyphs()->border[BORDER_DOWN]);
    /* The most labels that divide the range evenly and still leave room between them. */
    int steps = (int)lround((range.most - range.least) / range.step);
    int gaps = clamp((axis.height - 1) / ROWS_PER_TICK, 1, steps);
    while (steps % gaps)
        gaps--;
    for (int tick = 0; tick <= gaps; tick++) {
        int row = TS_MIN(tick * axis.height / gaps, axis.height - 1);
        double y = range.most - (range.most - range.least) * tick / gaps;
        draw_right(rect_row(axis, row), ROLE_DIM, y_label(plot, y, range.step).text);
        draw_text(rect_row(line, row), ROLE_BORDER, phrase("┤").text);
    }
}

/* A label that would touch the one before is left out. */
static void draw_x_tick(struct rect row, const struct plot *plot, double value, struct phrase label,
                        int *free_from)
{
    struct canvas ruler = {row, {plot->x_least, 0}, {plot->x_most, 0}};
    int width = text_width(label.text);
    int x = canvas_place(&ruler, (struct point){value, 0}).x - width / 2;
    x = clamp(x, row.x, row.x + row.width - width);
    if (x >= *free_from && width <= row.width) {
        draw_text((struct rect){x, row.y, width, row.height}, ROLE_DIM, label.text);
        *free_from = x + width + (plot->tick_names ? NAME_GAP : 1);
    }
}

static void draw_x_axis(struct rect row, const struct plot *plot)
{
    double span = plot->x_most - plot->x_least;
    if (!(span > 0) || row.width < 1)
        return;
    double step = ts_round_step(span / TS_MAX(row.width / CELLS_PER_TICK, 1));
    bool whole_ends = plot->x_least == floor(plot->x_least) && plot->x_most == floor(plot->x_most);
    if (whole_ends)
        step = fmax(step, 1);
    int free_from = row.x;
    for (size_t index = 0; plot->ticks_at_points && index < plot->series->count; index++) {
        double x = plot->series->at(plot->series, index).x;
        draw_x_tick(row, plot, x,
                    plot->tick_names ? phrase("%s", ts_strings_at(plot->tick_names, index))
                                     : tick_label(x, 1),
                    &free_from);
    }
    for (long tick = lround(ceil(plot->x_least / step));
         !plot->ticks_at_points && (double)tick * step <= plot->x_most; tick++)
        draw_x_tick(row, plot, (double)tick * step, tick_label((double)tick * step, step),
                    &free_from);
}

static void draw_curve(const struct canvas *canvas, const struct plot *plot,
                       const struct series *series)
{
    struct point before = {NAN, NAN};
    double span = canvas->most.y - canvas->least.y;
    for (size_t index = 0; index < series->count; index = next_index(series, index)) {
        struct point point = plotted(plot, series, index);
        if (!isfinite(point.y) || point.x < plot->x_least)
            continue;
        /* A line from very far outside would not be drawn at all. */
        point.y = fmin(fmax(point.y, canvas->least.y - span), canvas->most.y + span);
        canvas_line(canvas, series->style, isnan(before.y) ? point : before, point);
        before = point;
    }
}

static void draw_reference(const struct canvas *canvas, const struct plot *plot,
                           const struct series *series)
{
    struct rect row =
        canvas_place(canvas, (struct point){plot->x_least, plotted(plot, series, 0).y});
    while (!rect_is_empty(row))
        draw_next(&row, series->style, "╌");
}

static void draw_rule(const struct canvas *canvas, double x, unsigned style, wchar_t glyph)
{
    struct rect place = canvas_place(canvas, (struct point){x, canvas->most.y});
    place.height = canvas->area.height;
    draw_fill(cut_left(&place, 1), style, glyph);
}

/* The last point with a value, at the cursor or else at the end. */
static size_t reading_of(const struct plot *plot, const struct series *series)
{
    size_t index = series->count;
    while (index-- > 0) {
        struct point point = series->at(series, index);
        if (isfinite(point.y) &&
            (series->is_reference || !plot->has_cursor || point.x <= plot->cursor_x))
            return index;
    }
    return SIZE_MAX;
}

/* The row nearest to `wanted` that has no label yet, or -1. A bit of `taken` marks each row. */
static int free_row(int wanted, int rows, uint64_t *taken)
{
    rows = TS_MIN(rows, MAX_MARKED);
    for (int tried = 0; tried < 2 * rows; tried++) {
        int row = wanted + (tried % 2 ? -(tried + 1) / 2 : tried / 2);
        if (row >= 0 && row < rows && !(*taken >> row & 1)) {
            *taken |= UINT64_C(1) << row;
            return row;
        }
    }
    return -1;
}

/*
 * The value, and the label if there is room, after the curve's end or the cursor. `area` is the
 * canvas and the margin to its right. Returns whether a label had to be left out.
 */
static bool draw_reading(const struct canvas *canvas, struct rect area, const struct plot *plot,
                         const struct series *series, uint64_t *taken)
{
    size_t index = reading_of(plot, series);
    struct rect place =
        index == SIZE_MAX ? (struct rect){0} : canvas_place(canvas, plotted(plot, series, index));
    if (rect_is_empty(place))
        return false;
    struct rect row = rect_row(area, free_row(place.y - area.y, area.height, taken));
    struct text_number value = format_figure(series->at(series, index).y);
    if (series->is_reference) {
        draw_last(&row, series->style, " %s %s", series->label, value.text);
        return false;
    }
    cut_left(&row,
             plot->readings == READINGS_IN_MARGIN ? canvas->area.width : place.x - area.x + 1);
    draw_next(&row, series->style, " %s", value.text);
    draw_fill(cut_left(&row, 1), ROLE_TEXT, ' ');
    bool fits = series->label && text_width(series->label) <= row.width;
    if (fits)
        draw_text(row, series->style, series->label);
    return series->label && !fits;
}

/* Gives the first value of each curve that comes in from above or below the axis. */
static void draw_starts(const struct canvas *canvas, const struct plot *plot)
{
    struct rect area = canvas->area;
    cut_left(&area, (int)ceil(START_PART * area.width) + 1);
    struct rect edges[] = {rect_row(area, 0), rect_row(area, area.height - 1)};
    for (size_t index = plot->count; plot->steep_start && index-- > 0;) {
        const struct series *series = &plot->series[index];
        if (series->is_reference || series->count == 0 || series->at(series, 0).x < plot->x_least)
            continue;
        double y = plotted(plot, series, 0).y;
        struct rect *edge = &edges[y < canvas->least.y];
        if (!(y < canvas->least.y || y > canvas->most.y) || edge->width < area.width / 2)
            continue;
        if (edge->x == area.x)
            draw_next(edge, ROLE_DIM, " from ");
        draw_next(edge, series->style, "%s ", format_figure(series->at(series, 0).y).text);
    }
}

/* Whether the curves' readings lie below the middle, on average. */
static bool ends_low(const struct canvas *canvas, const struct plot *plot)
{
    double above = 0;
    for (const struct series *series = plot->series; series < plot->series + plot->count;
         series++) {
        size_t index = reading_of(plot, series);
        if (!series->is_reference && index != SIZE_MAX)
            above += plotted(plot, series, index).y - (canvas->least.y + canvas->most.y) / 2;
    }
    return above < 0;
}

/* Labels that do not fit beside their curves go in a legend, in the emptier right corner. */
static void draw_labels(const struct canvas *canvas, struct rect area, const struct plot *plot)
{
    uint64_t taken = 0;
    struct rect legend = {0};
    uint64_t unlabelled = 0;
    for (size_t index = plot->count; index-- > 0;)
        if (draw_reading(canvas, area, plot, &plot->series[index], &taken) && index < MAX_MARKED)
            unlabelled |= UINT64_C(1) << index;
    int corner = ends_low(canvas, plot) ? 0 : area.height - 1;
    for (size_t index = TS_MIN(plot->count, MAX_MARKED); index-- > 0;) {
        const struct series *series = &plot->series[index];
        if (!(unlabelled >> index & 1))
            continue;
        if (text_width(series->label) + 3 > legend.width)
            legend = rect_row(area, free_row(corner, area.height, &taken));
        draw_last(&legend, series->style, " ● %s", series->label);
    }
}

void draw_sparkline(struct rect row, const struct plot *plot, const struct series *series)
{
    double lowest = 1.0 / (double)(wcslen(glyphs()->heights) * TS_MAX(row.height, 1));
    struct range range = span_of(plot, series, 1);
    double value = NAN,
           last_x = series->count ? series->at(series, series->count - 1).x : -INFINITY;
    double cell_span = (plot->x_most - plot->x_least) / TS_MAX(row.width, 1);
    size_t index = 0;
    for (int cell = 0; cell < row.width; cell++) {
        double start = plot->x_least + cell * cell_span;
        /* A cell shows the value at its middle, and the last cell the last value. */
        double until = cell + 1 < row.width ? start + cell_span / 2 : INFINITY;
        for (; index < series->count && series->at(series, index).x <= until; index++)
            if (isfinite(plotted(plot, series, index).y))
                value = plotted(plot, series, index).y;
        double part =
            range.most > range.least ? (value - range.least) / (range.most - range.least) : 0.5;
        struct rect column = {row.x + cell, row.y, 1, row.height};
        if (start > last_x || isnan(value))
            draw_text(cut_bottom(&column, 1), ROLE_BORDER, phrase("·").text);
        else
            draw_column(column, series->style, lowest + fmin(fmax(part, 0), 1) * (1 - lowest));
    }
}

static void draw_sparklines(struct rect area, const struct plot *plot)
{
    int label_width = 0;
    for (size_t index = 0; index < plot->count; index++)
        if (plot->series[index].label && !plot->series[index].is_reference)
            label_width = TS_MAX(label_width, text_width(plot->series[index].label));
    for (const struct series *series = plot->series; series < plot->series + plot->count;
         series++) {
        size_t index = reading_of(plot, series);
        if (series->is_reference || index == SIZE_MAX)
            continue;
        struct rect row = cut_top(&area, plot->count == 1 ? area.height : 1);
        if (label_width)
            draw_text(column_left(&row, label_width), ROLE_DIM, series->label ? series->label : "");
        draw_right(column_right(&row, VALUE_WIDTH), ROLE_TEXT,
                   format_figure(series->at(series, index).y).text);
        draw_sparkline(row, plot, series);
    }
}

static int margin_for(const struct plot *plot, int width)
{
    int labels = 0;
    for (size_t index = 0; plot->readings == READINGS_IN_MARGIN && index < plot->count; index++)
        labels = clamp(text_width(plot->series[index].label) + 1, labels, width / 3);
    return plot->readings == READINGS_NOWHERE ? 0 : VALUE_WIDTH + 1 + labels;
}

void draw_plot(struct rect area, const struct plot *plot)
{
    if (area.height < LEAST_HEIGHT) {
        draw_sparklines(area, plot);
        return;
    }
    struct rect x_axis = cut_bottom(&area, 1);
    struct range range = y_range(plot);
    if (!(range.least < range.most))
        return;
    int label_width = TS_MAX(text_width(y_label(plot, range.least, range.step).text),
                             text_width(y_label(plot, range.most, range.step).text));
    int axis_width = TS_MAX(AXIS_WIDTH, label_width + 2);
    draw_y_axis(cut_left(&area, axis_width), plot, range);
    cut_left(&x_axis, axis_width);
    struct rect with_margin = area;
    int margin = margin_for(plot, area.width);
    cut_right(&area, margin);
    cut_right(&x_axis, margin);
    draw_x_axis(x_axis, plot);

    struct canvas canvas = {area, {plot->x_least, range.least}, {plot->x_most, range.most}};
    if (plot->mark_x > plot->x_least && plot->mark_x < plot->x_most)
        draw_rule(&canvas, plot->mark_x, ROLE_BORDER, ':');
    if (plot->has_cursor)
        draw_rule(&canvas, plot->cursor_x, ROLE_DIM, glyphs()->border[BORDER_DOWN]);
    for (const struct series *series = plot->series; series < plot->series + plot->count; series++)
        (series->is_reference ? draw_reference : draw_curve)(&canvas, plot, series);
    draw_starts(&canvas, plot);
    if (plot->readings != READINGS_NOWHERE)
        draw_labels(&canvas, with_margin, plot);
}
