#include "ui/lessons/board.h"

#include <math.h>
#include <string.h>

#include "ui/widgets/bars.h"

static struct phrase shorten(const char *text)
{
    enum { MAX_NAME = 16 };
    int size = (int)text_fit(text, SIZE_MAX, MAX_NAME);
    return text[size] ? phrase("%.*s…", size, text) : phrase("%s", text);
}

struct phrase word_name(const struct board *board, size_t word)
{
    return shorten(ts_corpus_label(board->example.snapshot->corpus, word));
}

struct phrase doc_name(const struct board *board, size_t doc)
{
    const char *id = ts_strings_at(&board->example.snapshot->corpus->documents->ids, doc);
    bool is_number = !id[strspn(id, "0123456789")];
    return phrase("%s%s", is_number ? "#" : "", shorten(id).text);
}

struct phrase format_decimals(double value, int decimals)
{
    if (value != 0 && fabs(value) < pow(10, 1 - decimals))
        return phrase("%.1e", value);
    return phrase("%.*f", decimals, value);
}

struct rect draw_frame_of(struct rect area, bool current, struct phrase title)
{
    draw_box(area, current, title.text, "");
    return rect_inset(area, 2, 1);
}

struct topic_rows fold_topics(const float *weights, size_t n_topics)
{
    struct topic_rows rows = {.n_topics = n_topics};
    if (n_topics <= MAX_TOPIC_ROWS) {
        for (; rows.count < n_topics; rows.count++)
            rows.topics[rows.count] = rows.count;
        return rows;
    }
    struct ts_ranked top[MAX_TOPIC_ROWS - 1];
    size_t found = ts_top_topics(weights, n_topics, top, TS_COUNT(top));
    for (; rows.count < found; rows.count++)
        rows.topics[rows.count] = top[rows.count].index;
    rows.topics[rows.count++] = TS_NONE;
    return rows;
}

static bool has_own_row(const struct topic_rows *rows, uint32_t topic)
{
    for (size_t row = 0; row < rows->count; row++)
        if (rows->topics[row] == topic)
            return true;
    return false;
}

void unfold_topic(struct topic_rows *rows, uint32_t topic, uint32_t spared)
{
    if (topic == TS_NONE || has_own_row(rows, topic))
        return;
    for (size_t row = rows->count; row-- > 0;)
        if (rows->topics[row] != TS_NONE && rows->topics[row] != spared) {
            rows->topics[row] = topic;
            return;
        }
}

double row_value(const struct topic_rows *rows, size_t row, const float *values)
{
    if (rows->topics[row] != TS_NONE)
        return values[rows->topics[row]];
    double sum = 0;
    for (uint32_t topic = 0; topic < rows->n_topics; topic++)
        sum += has_own_row(rows, topic) ? 0 : values[topic];
    return sum;
}

struct phrase row_label(const struct topic_rows *rows, size_t row)
{
    return rows->topics[row] == TS_NONE ? phrase("rest") : phrase("k%u", rows->topics[row] + 1);
}

unsigned row_style(const struct topic_rows *rows, size_t row)
{
    return rows->topics[row] == TS_NONE ? ROLE_DIM : style_topic(rows->topics[row]);
}

int topic_lines_width(const struct topic_rows *rows, const struct topic_lines *lines)
{
    int width = 0;
    for (size_t row = 0; row < rows->count; row++)
        width = TS_MAX(width, text_width(lines->texts[row].text));
    return width;
}

static bool is_double_spaced(struct rect area, const struct topic_rows *rows)
{
    return area.height > 2 * (int)rows->count;
}

struct rect topic_line(struct rect area, const struct topic_rows *rows, size_t row)
{
    return rect_row(area, ((int)row + 1) * (is_double_spaced(area, rows) ? 2 : 1));
}

void draw_topic_labels(struct rect *area, const struct topic_rows *rows)
{
    int width = 0;
    for (size_t row = 0; row < rows->count; row++) {
        struct phrase label = row_label(rows, row);
        draw_text(topic_line(*area, rows, row), row_style(rows, row) | STYLE_BOLD, label.text);
        width = TS_MAX(width, text_width(label.text));
    }
    column_left(area, width);
}

void draw_topic_lines(struct rect area, const struct topic_rows *rows,
                      const struct topic_lines *lines)
{
    enum { LEAST_BAR = 3 };
    int width = topic_lines_width(rows, lines);
    double longest = 0;
    for (size_t row = 0; row < rows->count; row++)
        longest = fmax(longest, fmax(lines->bars[row], lines->before[row]));

    draw_text(area, ROLE_DIM, lines->heading.text);
    for (size_t row = 0; row < rows->count; row++) {
        struct rect line = topic_line(area, rows, row);
        struct rect above = {line.x, line.y - 1, line.width, line.height};
        draw_right(column_left(&line, width), ROLE_TEXT, lines->texts[row].text);
        if (lines->has_before && *lines->texts[row].text) {
            struct phrase was = phrase("was %s", format_decimals(lines->before[row], 3).text);
            bool stacked = is_double_spaced(area, rows);
            draw_right(stacked ? column_left(&above, width)
                               : column_left(&line, text_width(" was 1.0e-10")),
                       ROLE_DIM, was.text);
            if (stacked)
                draw_shared_bar(above, ROLE_DIM, 0, lines->before[row] / longest);
        }
        if (line.width >= LEAST_BAR)
            draw_bar(line, row_style(rows, row), lines->bars[row] / longest);
    }
}
