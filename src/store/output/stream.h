/* The buffer behind an output. Without a file it keeps all that is written, in memory. */
#ifndef TS_STORE_OUTPUT_STREAM_H
#define TS_STORE_OUTPUT_STREAM_H

#include "base/buffer.h"
#include "topicscope/output.h"

struct ts_output {
    struct ts_buffer pending;
    int descriptor; /* -1 without a file */
    int failure;    /* the first errno value */
    bool mid_row;   /* a CSV row has its first cell */
    struct ts_target *target;
};

#define TS_OUTPUT_IN_MEMORY ((struct ts_output){.descriptor = -1})

/* Hands the pending bytes to the file. */
void ts_output_flush(struct ts_output *output);

#endif
