/* Finds the tokens of a text. */
#ifndef TS_CORPUS_WORDS_SCANNER_H
#define TS_CORPUS_WORDS_SCANNER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TS_OFFSET_BITS = 20,
    TS_LENGTH_BITS = 12,
    TS_PASSAGE_BYTES = 1 << TS_OFFSET_BITS, /* the most text scanned at once */
    TS_TOKEN_BYTES = (1 << TS_LENGTH_BITS) - 1,
};

struct ts_token {
    /* From the scanner, an enum ts_markup or TS_NONE; in a stream, a number in its lexicon. */
    uint32_t spelling;
    unsigned offset : TS_OFFSET_BITS, length : TS_LENGTH_BITS;
};

/* A zeroed struct is ready. Check `failed` once, after scanning. */
struct ts_scanner {
    struct ts_token *tokens;
    size_t count, capacity;
    bool failed;

    const char *text, *end;
    struct UBreakIterator *breaker; /* opened for the first unspaced run */
};

/*
 * Appends the tokens of up to TS_PASSAGE_BYTES of a NUL-terminated text: its words and markup or,
 * if `tokenized`, whatever lies between white space.
 */
void ts_scan(struct ts_scanner *scanner, const char *text, size_t length, bool tokenized);
void ts_scanner_clear(struct ts_scanner *scanner);

#endif
