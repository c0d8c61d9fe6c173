/* Finding the separator and the header of a delimited file from its first rows. */
#ifndef TS_CORPUS_READ_CSV_LAYOUT_H
#define TS_CORPUS_READ_CSV_LAYOUT_H

#include "topicscope/documents.h"

struct ts_csv_layout {
    char separator;
    const char *start; /* of the header, or else of the first row */
    size_t line;       /* its number */
    size_t titles;     /* rows above it */
    size_t width;
    bool has_header;
    bool known_header; /* by its names, rather than by its looks */
    bool regular;      /* every sampled row is `width` wide */
    bool evident;      /* a table, whatever the file is called */
};

/* Tries each of `separators`; `options` may name columns. Returns false when memory runs out. */
bool ts_csv_find_layout(struct ts_csv_layout *layout, const char *text, const char *separators,
                        const struct ts_read_options *options);

#endif
