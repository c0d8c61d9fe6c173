/* Bars, each across the first row of its area, and the short forms of the numbers beside them. */
#ifndef TS_UI_WIDGETS_BARS_H
#define TS_UI_WIDGETS_BARS_H

#include "topicscope/model.h"
#include "ui/drawing/draw.h"

/* Fractions are of the row's width, and are clamped. NaN draws nothing. */
void draw_bar(struct rect row, unsigned style, double fraction);
/* From the right, in whole cells. */
void draw_leftward_bar(struct rect row, unsigned style, double fraction);
/* A bar, and a pale tail from its end to `whole`. */
void draw_shared_bar(struct rect row, unsigned style, double fraction, double whole);
/* Upright, filling the area's width. */
void draw_column(struct rect area, unsigned style, double fraction);
/* About a centre line, for a fraction from -1 to 1. */
void draw_signed_bar(struct rect row, unsigned style, double fraction);

/* One topic's stretch of a stacked bar, numbered if there is room. `shade` is for monochrome. */
void draw_part(struct rect part, size_t topic, int shade);
/*
 * A row of topic weights, stacked: topic `first` (unless it is TS_NONE), the largest others, then
 * the rest. Each part is coloured and numbered. Signed weights are stacked by their squares.
 */
void draw_mixture(struct rect row, const float *weights, size_t n_topics, size_t first,
                  bool is_signed);

/* "597,967", or where that is more than `width` cells, "598k" or "1.2M". */
struct text_number format_count(uint64_t count, int width);
/* "17%", "4.2%", "<.1%": at most 4 cells. NaN is "n/a" in each of these. */
struct text_number format_share(double share);
/* ".0610", ".0004", "12.5", and with `is_signed` "+.061": at most 5 cells and the sign. */
struct text_number format_weight(double weight, bool is_signed);
/* To four figures or so: "-6.311", "667.2", "2,948", "1.2e-05". */
struct text_number format_figure(double value);

#endif
