/* Line charts as inline SVG. */
#include <math.h>
#include <stdlib.h>

#include "base/figures.h"
#include "base/memory.h"
#include "store/export/html/markup.h"
#include "store/scores.h"
#include "topicscope/map.h"

/* The picture, and the edges of the plot within it. */
enum { WIDTH = 540, HEIGHT = 250, LEFT = 58, RIGHT = 522, TOP = 14, BOTTOM = 206 };
enum { TICKS = 5, MAX_LINES = 2, MAX_DOTTED_POINTS = 30 };

struct line {
    const char *label;
    /* The point at `index`, which is below the trace's rows or the topics; y is NaN for none. */
    struct ts_point (*point)(const struct ts_snapshot *snapshot, size_t index, size_t score);
    size_t score; /* an offset in struct ts_scores */
};

static struct ts_point traced(const struct ts_snapshot *snapshot, size_t row, size_t score)
{
    if (row >= snapshot->trace_count)
        return (struct ts_point){0, NAN};
    return (struct ts_point){snapshot->trace[row].iteration,
                             ts_score_at(&snapshot->trace[row].scores, score)};
}

static struct ts_point traced_log(const struct ts_snapshot *snapshot, size_t row, size_t score)
{
    struct ts_point point = traced(snapshot, row, score);
    return (struct ts_point){point.x, log10(point.y)};
}

/* The joint likelihood where there is one, since that is what a sampler climbs. */
static struct ts_point likelihood(const struct ts_snapshot *snapshot, size_t row, size_t score)
{
    size_t joint = offsetof(struct ts_scores, joint_log_likelihood);
    return traced(snapshot, row, snapshot->params.algo->samples ? joint : score);
}

static struct ts_point spectrum(const struct ts_snapshot *snapshot, size_t topic, size_t score)
{
    (void)score;
    bool known = snapshot->singular_values && topic < snapshot->n_topics;
    return (struct ts_point){(double)topic + 1, known ? snapshot->singular_values[topic] : NAN};
}

#define SCORE(member) offsetof(struct ts_scores, member)

/* A chart is drawn if any of its lines has a point. */
static const struct chart {
    const char *title, *x_label;
    struct line lines[MAX_LINES];
} charts[] = {
    {"Log-likelihood per token", "iteration", {{NULL, likelihood, SCORE(log_likelihood)}}},
    {"Perplexity",
     "iteration",
     {{"training", traced, SCORE(perplexity)}, {"held out", traced, SCORE(heldout_perplexity)}}},
    {"Singular values", "topic", {{NULL, spectrum, 0}}},
    {"Residual (log<sub>10</sub>)", "iteration", {{NULL, traced_log, SCORE(residual)}}},
};

static const char *const line_classes[MAX_LINES] = {"first", "second"};

struct axis {
    double least, most, step;
};

struct plot {
    struct ts_point *points[MAX_LINES];
    size_t counts[MAX_LINES];
    struct axis x, y;
};

/* Widens the axis to multiples of a round step, which is at least `finest`. */
static void round_axis(struct axis *axis, double finest)
{
    const double least_relative_span = 1e-4;
    double span = fmax(axis->most - axis->least, least_relative_span * fmax(fabs(axis->most), 1));
    axis->step = fmax(finest, ts_round_step(span / TICKS));
    axis->least = floor(axis->least / axis->step) * axis->step;
    axis->most = fmax(ceil(axis->most / axis->step) * axis->step, axis->least + axis->step);
}

static double place(const struct axis *axis, double value, double from, double to)
{
    return from + (to - from) * (value - axis->least) / (axis->most - axis->least);
}

static void include(struct axis *axis, double value)
{
    axis->least = fmin(axis->least, value);
    axis->most = fmax(axis->most, value);
}

static void gather(struct plot *plot, const struct chart *chart, const struct ts_snapshot *snapshot,
                   size_t limit)
{
    plot->x = plot->y = (struct axis){INFINITY, -INFINITY, 0};
    for (size_t index = 0; index < MAX_LINES; index++) {
        const struct line *line = &chart->lines[index];
        plot->counts[index] = 0;
        for (size_t at = 0; line->point && at < limit; at++) {
            struct ts_point point = line->point(snapshot, at, line->score);
            if (!isfinite((float)point.y))
                continue;
            plot->points[index][plot->counts[index]++] = point;
            include(&plot->x, point.x);
            include(&plot->y, point.y);
        }
    }
}

static void write_ticks(struct ts_output *output, const struct axis *axis, bool vertical)
{
    int decimals = (int)fmax(0, -floor(log10(axis->step)));
    long steps = lround((axis->most - axis->least) / axis->step);
    for (long tick = 0; tick <= steps; tick++) {
        double value = axis->least + (double)tick * axis->step;
        if (vertical) {
            double y = place(axis, value, BOTTOM, TOP);
            ts_output_printf(output,
                             "<line x1='%d' x2='%d' y1='%.1f' y2='%.1f'/>"
                             "<text x='%d' y='%.1f' dx='-8' dy='4' text-anchor='end'>",
                             LEFT, RIGHT, y, y, LEFT, y);
        } else {
            ts_output_printf(output, "<text x='%.1f' y='%d' dy='19' text-anchor='middle'>",
                             place(axis, value, LEFT, RIGHT), BOTTOM);
        }
        ts_output_printf(output, "%.*f</text>\n", decimals, value);
    }
}

static void write_line(struct ts_output *output, const struct plot *plot, size_t line)
{
    const struct ts_point *points = plot->points[line], *end = points + plot->counts[line];
    ts_output_printf(output, "<g class='%s'><polyline points='", line_classes[line]);
    for (const struct ts_point *point = points; point < end; point++)
        ts_output_printf(output, "%.1f,%.1f ", place(&plot->x, point->x, LEFT, RIGHT),
                         place(&plot->y, point->y, BOTTOM, TOP));
    ts_output_text(output, "'/>");
    for (const struct ts_point *point = end - points > MAX_DOTTED_POINTS ? end - 1 : points;
         point < end; point++)
        ts_output_printf(output, "<circle cx='%.1f' cy='%.1f' r='3'/>",
                         place(&plot->x, point->x, LEFT, RIGHT),
                         place(&plot->y, point->y, BOTTOM, TOP));
    ts_output_text(output, "</g>\n");
}

static void write_chart(struct ts_output *output, const struct chart *chart, struct plot *plot)
{
    round_axis(&plot->x, 1);
    round_axis(&plot->y, 0);
    ts_output_printf(output, "<figure><figcaption><b>%s</b>", chart->title);
    for (size_t line = 0; line < MAX_LINES; line++)
        if (plot->counts[line] && chart->lines[line].label)
            ts_output_printf(output, "<small class='%s'>%s</small>", line_classes[line],
                             chart->lines[line].label);
    ts_output_printf(output, "</figcaption>\n<svg viewBox='0 0 %d %d' role='img'>\n", WIDTH,
                     HEIGHT);
    write_ticks(output, &plot->x, false);
    write_ticks(output, &plot->y, true);
    ts_output_printf(output, "<text x='%d' y='%d' dy='-6' text-anchor='middle'>%s</text>\n",
                     (LEFT + RIGHT) / 2, HEIGHT, chart->x_label);
    for (size_t line = 0; line < MAX_LINES; line++)
        if (plot->counts[line])
            write_line(output, plot, line);
    ts_output_text(output, "</svg></figure>\n");
}

bool ts_html_charts(struct ts_output *output, const struct ts_snapshot *snapshot)
{
    size_t limit = TS_MAX(snapshot->trace_count, snapshot->n_topics);
    struct ts_point *points = ts_alloc(MAX_LINES * limit, sizeof *points);
    if (!points)
        return false;
    struct plot plot;
    for (size_t line = 0; line < MAX_LINES; line++)
        plot.points[line] = points + line * limit;
    for (const struct chart *chart = charts; chart < charts + TS_COUNT(charts); chart++) {
        gather(&plot, chart, snapshot, limit);
        if (plot.x.least <= plot.x.most)
            write_chart(output, chart, &plot);
    }
    free(points);
    return true;
}
