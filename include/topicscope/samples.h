/* The built-in sample corpora. */
#ifndef TOPICSCOPE_SAMPLES_H
#define TOPICSCOPE_SAMPLES_H

#include "topicscope/generate.h"

/* A long option without its dashes, and its value as typed; a switch has the value "true". */
struct ts_sample_setting {
    const char *option, *value;
};

struct ts_sample {
    const char *name;     /* for --sample */
    const char *title;    /* a few words */
    const char *look_for; /* one sentence, under 76 columns */
    /* What fits it, to apply unless the user gave that option; a NULL option ends the list. */
    const struct ts_sample_setting *settings;
    unsigned picture_width; /* above 0, its words are the pixels of a square this wide */
    const char *file;       /* in sample-corpora/; NULL when it is drawn from true topics */
};

/* A NULL name ends it. */
extern const struct ts_sample ts_samples[];
/* NULL when there is no such sample. */
const struct ts_sample *ts_sample_find(const char *name);

/* The documents take the sample's name. `options` may be NULL. The caller releases *documents. */
enum ts_status ts_sample_read(struct ts_documents **documents, const struct ts_sample *sample,
                              const struct ts_read_options *options, struct ts_task *task);
/* The topics it was drawn from, for the caller to destroy; *truth is NULL if it has none. */
enum ts_status ts_sample_truth(struct ts_truth **truth, const struct ts_sample *sample,
                               struct ts_error *error);

/* Where a word such as "r2c5" lies in the sample's picture, from 0; false if it is no pixel. */
bool ts_sample_pixel(const struct ts_sample *sample, const char *word, unsigned *row,
                     unsigned *column);

#endif
