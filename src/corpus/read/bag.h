/* Word counts on their way to becoming texts: what the count formats share. */
#ifndef TS_CORPUS_READ_BAG_H
#define TS_CORPUS_READ_BAG_H

#include "corpus/read/format.h"

struct ts_bag {
    struct ts_input *input;
    struct ts_lines lines;
    struct ts_strings words; /* empty without a vocabulary */
    unsigned first_word;     /* the number that the format gives its first word */
    size_t documents;
    uint64_t tokens;
    struct ts_bag_entry *entries;
    size_t count, capacity;
};

/* Reads the vocabulary, has `parse` fill the bag from bag->lines, and writes out the texts. */
enum ts_status ts_bag_read(struct ts_input *input, unsigned first_word,
                           enum ts_status (*parse)(struct ts_bag *bag));
/* Adds a count from the current line. Documents and words are numbered from 0. */
enum ts_status ts_bag_add(struct ts_bag *bag, size_t document, double word, double count);

/* The sizes that a header claims. */
struct ts_bag_shape {
    double rows, columns, entries;
    bool transposed;     /* the rows are words */
    bool without_counts; /* each entry stands for one token */
};

/* Reads the other lines as "row column count", numbered from 1, and holds the header to them. */
enum ts_status ts_bag_read_entries(struct ts_bag *bag, struct ts_bag_shape shape);

/* Takes an unsigned number, and the blanks before it, off the front of a line. */
bool ts_take_number(struct ts_slice *line, double *number);
/* Whether the line is exactly `count` numbers. */
bool ts_line_of_numbers(struct ts_slice line, double *numbers, size_t count);

#endif
