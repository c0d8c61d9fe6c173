/* What a lesson provides, and the parts that the lessons are drawn with. */
#ifndef TS_UI_LESSONS_BOARD_H
#define TS_UI_LESSONS_BOARD_H

#include "run/lessons/worked.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"

enum { MAX_DIALS = 2 };

/* A place in a lesson. All that it shows follows from this, so stepping back is exact. */
struct board {
    const struct lesson *lesson;
    struct ts_example example; /* its snapshot is retained */

    size_t round; /* tokens or iterations since the start */
    size_t step;
    size_t doc, word;     /* the selection */
    int dials[MAX_DIALS]; /* notches from where each began */
    size_t dial;          /* the one that turns */

    const void *worked; /* the lesson's result, until the frame or action ends; may be NULL */
};

struct lesson_step {
    const char *name;
    struct phrase (*narrate)(const struct board *board);
    const char *next; /* what follows it, for the sentence row */
};

/* Its functions, other than `ask` and `turn`, are called only when the board has its result. */
struct lesson {
    const char *algo, *title;
    const struct lesson_step *steps;
    size_t step_count;
    size_t telling_step; /* where it opens on a real token: the step that accounts for its topic */
    bool has_rounds;     /* after the last step it begins again, on the next token or iteration */

    struct question (*ask)(const struct board *board);
    struct phrase (*settings)(const struct board *board);
    /* `area` is `wide` if it has room for every box at once. */
    void (*draw)(const struct board *board, struct rect area, bool wide);
    void (*explain)(const struct board *board, struct page *page);
    void (*tabulate)(const struct board *board, struct sheet *sheet);
    /* Optional: move the selection, and turn the dial. */
    void (*move)(struct board *board, int direction);
    void (*turn)(struct board *board, int direction);
};

extern const struct lesson gibbs_lesson, em_lesson, svd_lesson;

/* A word's label or a document's id, cut short enough for a sentence. */
struct phrase word_name(const struct board *board, size_t word);
struct phrase doc_name(const struct board *board, size_t doc);
/* With so many decimals, or with an exponent if they would show less than two digits. */
struct phrase format_decimals(double value, int decimals);

/* Draws a box, heavy if it is the present step's, and returns its inside. */
struct rect draw_frame_of(struct rect area, bool current, struct phrase title);

enum { MAX_TOPIC_ROWS = 6 };

/* Every topic; or with more than fit, the heaviest few and a last row for the rest. */
struct topic_rows {
    size_t count, n_topics;
    uint32_t topics[MAX_TOPIC_ROWS]; /* TS_NONE for the rest */
};

struct topic_rows fold_topics(const float *weights, size_t n_topics);
/* Gives the topic a row of its own, in place of the lightest other than `spared`. */
void unfold_topic(struct topic_rows *rows, uint32_t topic, uint32_t spared);
/* The row's entry in a value for each topic, or the sum of the rest. */
double row_value(const struct topic_rows *rows, size_t row, const float *values);
struct phrase row_label(const struct topic_rows *rows, size_t row);
unsigned row_style(const struct topic_rows *rows, size_t row);

/* A sum and a bar for each row. The bars are scaled to the longest. */
struct topic_lines {
    struct phrase heading;
    struct phrase texts[MAX_TOPIC_ROWS];
    double bars[MAX_TOPIC_ROWS];
    bool has_before; /* each bar has an earlier value, to compare it with */
    double before[MAX_TOPIC_ROWS];
};

/* Where a row's line goes in an area that starts with the heading. */
struct rect topic_line(struct rect area, const struct topic_rows *rows, size_t row);
int topic_lines_width(const struct topic_rows *rows, const struct topic_lines *lines);
/* Cuts a column off *area and labels the rows in it, for lines drawn beside it. */
void draw_topic_labels(struct rect *area, const struct topic_rows *rows);
/* The heading takes the first row. Lines are double-spaced if there is room. */
void draw_topic_lines(struct rect area, const struct topic_rows *rows,
                      const struct topic_lines *lines);

#endif
