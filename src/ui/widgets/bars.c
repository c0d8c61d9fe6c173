#include "ui/widgets/bars.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "topicscope/ranking.h"

/* More parts than this cannot be told apart; in monochrome there are shades for only three. */
enum { MAX_PARTS = 6 };

static int cells_for(int width, double fraction)
{
    return fraction > 0 ? (int)lround(width * fmin(fraction, 1)) : 0;
}

void draw_bar(struct rect row, unsigned style, double fraction)
{
    const wchar_t *widths = glyphs()->widths;
    int steps = (int)wcslen(widths), filled = cells_for(row.width * steps, fraction);
    row = rect_row(row, 0);
    draw_fill(cut_left(&row, filled / steps), style | STYLE_GRAPHIC, widths[steps - 1]);
    if (filled % steps)
        draw_glyph(row, 0, 0, style | STYLE_GRAPHIC, widths[filled % steps - 1]);
    else
        draw_glyph(row, 0, 0, style | STYLE_GRAPHIC, ' ');
}

void draw_leftward_bar(struct rect row, unsigned style, double fraction)
{
    row = rect_row(row, 0);
    draw_fill(cut_right(&row, cells_for(row.width, fraction)), style | STYLE_GRAPHIC,
              glyphs()->shades[SHADE_FULL]);
}

void draw_column(struct rect area, unsigned style, double fraction)
{
    const wchar_t *heights = glyphs()->heights;
    int steps = (int)wcslen(heights), filled = cells_for(area.height * steps, fraction);
    draw_fill(cut_bottom(&area, filled / steps), style | STYLE_GRAPHIC, heights[steps - 1]);
    if (filled % steps)
        draw_fill(cut_bottom(&area, 1), style | STYLE_GRAPHIC, heights[filled % steps - 1]);
}

void draw_shared_bar(struct rect row, unsigned style, double fraction, double whole)
{
    int solid = cells_for(row.width, fraction), pale = cells_for(row.width, whole) - solid;
    if (pale <= 0) {
        draw_bar(row, style, fraction);
        return;
    }
    row = rect_row(row, 0);
    draw_fill(cut_left(&row, solid), style | STYLE_GRAPHIC, glyphs()->shades[SHADE_FULL]);
    draw_fill(cut_left(&row, pale), ROLE_DIM | STYLE_GRAPHIC, glyphs()->shades[SHADE_LIGHT]);
}

void draw_signed_bar(struct rect row, unsigned style, double fraction)
{
    row = rect_row(row, 0);
    int half = (row.width - 1) / 2;
    struct rect left = cut_left(&row, half);
    draw_glyph(cut_left(&row, 1), 0, 0, ROLE_BORDER | STYLE_GRAPHIC, glyphs()->border[BORDER_DOWN]);
    draw_bar(cut_left(&row, half), style, fraction);
    draw_fill(left, ROLE_TEXT | STYLE_GRAPHIC, ' ');
    draw_fill(cut_right(&left, cells_for(half, -fraction)), ROLE_NEGATIVE | STYLE_GRAPHIC,
              glyphs()->shades[draw_has_colour() ? SHADE_FULL : SHADE_MEDIUM]);
}

static size_t order_parts(const float *weights, size_t n_topics, size_t first,
                          struct ts_ranked *parts, size_t limit)
{
    struct ts_ranked largest[MAX_PARTS];
    size_t found = ts_top_topics(weights, n_topics, largest, limit), count = 0;
    if (first < n_topics)
        parts[count++] = (struct ts_ranked){(uint32_t)first, weights[first]};
    for (size_t rank = 0; rank < found && count < limit; rank++)
        if (largest[rank].index != first)
            parts[count++] = largest[rank];
    return count;
}

static double size_of(double weight, bool is_signed)
{
    return is_signed ? weight * weight : weight;
}

void draw_part(struct rect part, size_t topic, int shade)
{
    unsigned style = style_topic(topic) | STYLE_GRAPHIC;
    struct phrase number = phrase("%zu", topic + 1);
    draw_fill(part, style, draw_has_colour() ? glyphs()->strip : glyphs()->shades[shade]);
    /* A number needs a cell of bar after it, or it would run into the next one. */
    if (text_width(number.text) < part.width)
        draw_text(part, style | STYLE_BOLD, number.text);
}

void draw_mixture(struct rect row, const float *weights, size_t n_topics, size_t first,
                  bool is_signed)
{
    double total = 0, stacked = 0;
    for (size_t topic = 0; topic < n_topics; topic++)
        total += size_of(weights[topic], is_signed);
    if (!(total > 0))
        return;
    struct ts_ranked parts[MAX_PARTS];
    size_t count =
        order_parts(weights, n_topics, first, parts, draw_has_colour() ? MAX_PARTS : SHADE_LIGHT);
    row = rect_row(row, 0);
    int width = row.width;
    for (size_t part = 0; part < count; part++) {
        stacked += size_of(parts[part].value, is_signed);
        int cells = cells_for(width, stacked / total) - (width - row.width);
        draw_part(cut_left(&row, cells), parts[part].index, (int)part);
    }
    draw_fill(row, ROLE_DIM | STYLE_GRAPHIC, glyphs()->shades[SHADE_LIGHT]);
}

struct text_number format_count(uint64_t count, int width)
{
    struct text_number number = text_thousands(count);
    double thousands = (double)count / 1000;
    if (text_width(number.text) <= width || thousands < 1)
        return number;
    if (thousands < 999.5)
        snprintf(number.text, sizeof number.text, "%.0fk", thousands);
    else
        snprintf(number.text, sizeof number.text, "%.1fM", thousands / 1000);
    return number;
}

struct text_number format_share(double share)
{
    struct text_number number = {"n/a"};
    double percent = 100 * share;
    if (percent > 0 && percent < 0.05)
        return (struct text_number){"<.1%"};
    if (isfinite(share))
        snprintf(number.text, sizeof number.text, "%.*f%%", percent > 0 && percent < 9.95, percent);
    return number;
}

struct text_number format_weight(double weight, bool is_signed)
{
    struct text_number number = {"n/a"};
    if (!isfinite(weight))
        return number;
    double size = fabs(weight);
    int decimals = size >= 99.95 ? 0 : size >= 9.995 ? 1 : size >= 0.9995 ? 2 : is_signed ? 3 : 4;
    struct phrase digits = phrase("%.*f", decimals, size);
    bool is_zero = !digits.text[strspn(digits.text, "0.")];
    const char *sign = weight < 0 && !is_zero ? "-" : is_signed ? "+" : "";
    snprintf(number.text, sizeof number.text, "%s%.16s", sign,
             digits.text + (digits.text[0] == '0'));
    return number;
}

struct text_number format_figure(double value)
{
    struct text_number number = {"n/a"};
    double size = fabs(value);
    if (value >= 999.95 && value < 1e9)
        return text_thousands((uint64_t)llround(value));
    if (isfinite(value))
        snprintf(number.text, sizeof number.text, size > 0 && size < 1e-3 ? "%.1e" : "%#.4g",
                 value);
    return number;
}
