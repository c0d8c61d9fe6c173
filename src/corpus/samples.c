#include "topicscope/samples.h"

#include <stdlib.h>
#include <string.h>

#include "base/assets.h"

enum { BARS_WIDTH = 5, BARS_PIXELS = BARS_WIDTH * BARS_WIDTH, BARS_TOPICS = 2 * BARS_WIDTH };

/* After Griffiths and Steyvers (2004). */
static const struct ts_generate_options bars_story = {
    .topics = BARS_TOPICS,
    .words = BARS_PIXELS,
    .documents = 500,
    .length = 100,
    .alpha = 1,
    .beta = 1,
    .seed = 1,
};

#define SETTINGS(...) ((const struct ts_sample_setting[]){__VA_ARGS__, {NULL, NULL}})
/* A count table: every word counts, and nothing is weighted, learned or held out. */
#define TEXTBOOK                                                                                   \
    {"tokenized", "true"}, {"weighting", "count"}, {"fixed-priors", "true"}, {"init", "random"},   \
    {                                                                                              \
        "holdout", "0"                                                                             \
    }

const struct ts_sample ts_samples[] = {
    {
        .name = "english",
        .title = "Short pieces on eight subjects",
        .look_for = "Eight clear topics; \"bank\", \"pitch\" and \"star\" each belong to two.",
        .settings = SETTINGS({"topics", "8"}),
        .file = "english.csv",
    },
    {
        .name = "chinese",
        .title = "Raw Chinese on six subjects",
        .look_for = "Words are found without spaces; the word for apple belongs to two topics.",
        .settings = SETTINGS({"topics", "6"}, {"beta", "0.1"}, {"init", "svd"}),
        .file = "chinese.csv",
    },
    {
        .name = "bars",
        .title = "Pictures made of ten bars",
        .look_for = "Five rows and five columns come out of the noise, one in each topic.",
        .settings = SETTINGS(TEXTBOOK, {"topics", "10"}, {"alpha", "1"}, {"beta", "1"}),
        .picture_width = BARS_WIDTH,
    },
    {
        .name = "river-bank",
        .title = "Two senses of one word",
        .look_for = "LDA splits \"bank\" between a money topic and a river topic.",
        .settings = SETTINGS(TEXTBOOK, {"topics", "2"}, {"iterations", "64"}),
        .file = "river-bank.csv",
    },
    {
        .name = "deerwester",
        .title = "The nine titles of the LSA paper",
        .look_for = "\"human\" and \"user\" never meet, yet at rank 2 they are neighbours.",
        .settings = SETTINGS(TEXTBOOK, {"algo", "lsa"}, {"topics", "2"}),
        .file = "deerwester.csv",
    },
    {
        .name = "li-hang",
        .title = "Nine book titles on investing",
        .look_for = "EM's likelihood only rises, but each seed may end on a different peak.",
        .settings = SETTINGS(TEXTBOOK, {"algo", "plsa"}, {"topics", "3"}),
        .file = "li-hang.csv",
    },
    {
        .name = "toy",
        .title = "The six documents of the lessons",
        .look_for = "Rivers, money and bread in 36 tokens: few enough to check on paper.",
        .settings = SETTINGS(TEXTBOOK, {"topics", "3"}, {"alpha", "0.5"}, {"beta", "0.1"}),
        .file = "toy.csv",
    },
    {0},
};

const struct ts_sample *ts_sample_find(const char *name)
{
    for (const struct ts_sample *sample = ts_samples; sample->name; sample++)
        if (strcmp(sample->name, name) == 0)
            return sample;
    return NULL;
}

bool ts_sample_pixel(const struct ts_sample *sample, const char *word, unsigned *row,
                     unsigned *column)
{
    if (strlen(word) != strlen("r1c1") || word[0] != 'r' || word[2] != 'c')
        return false;
    *row = (unsigned)(word[1] - '1');
    *column = (unsigned)(word[3] - '1');
    return *row < sample->picture_width && *column < sample->picture_width;
}

/* The rows, then the columns, each uniform over its pixels. */
static enum ts_status make_bars(struct ts_truth **truth, struct ts_error *error)
{
    struct ts_truth *bars = ts_truth_create(BARS_TOPICS, BARS_PIXELS);
    if (!bars)
        return ts_fail_memory(error);
    for (size_t pixel = 0; pixel < BARS_PIXELS; pixel++) {
        size_t row = pixel / BARS_WIDTH, column = pixel % BARS_WIDTH;
        const char word[] = {'r', (char)('1' + row), 'c', (char)('1' + column)};
        if (ts_string_set_add(&bars->words, word, sizeof word) == TS_NONE) {
            ts_truth_destroy(bars);
            return ts_fail_memory(error);
        }
        float *weights = &bars->word_topic[pixel * BARS_TOPICS];
        weights[row] = weights[BARS_WIDTH + column] = 1.0f / BARS_WIDTH;
    }
    *truth = bars;
    return TS_OK;
}

enum ts_status ts_sample_truth(struct ts_truth **truth, const struct ts_sample *sample,
                               struct ts_error *error)
{
    *truth = NULL;
    return sample->file ? TS_OK : make_bars(truth, error);
}

static enum ts_status read_drawn(struct ts_documents **documents, const struct ts_sample *sample,
                                 const struct ts_read_options *options, struct ts_task *task)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return ts_fail_memory(&task->error);

    struct ts_truth *truth = NULL;
    enum ts_status status = ts_sample_truth(&truth, sample, &task->error);
    if (status == TS_OK)
        status = ts_generate(stream, truth, &bars_story, task);
    if (fclose(stream) != 0 && status == TS_OK)
        status = ts_fail_memory(&task->error);
    if (status == TS_OK)
        status = ts_documents_parse(documents, sample->name, text, size, options, task);
    ts_truth_destroy(truth);
    free(text);
    return status;
}

static enum ts_status read_file(struct ts_documents **documents, const struct ts_sample *sample,
                                const struct ts_read_options *options, struct ts_task *task)
{
    char path[TS_NAME_SIZE];
    (void)snprintf(path, sizeof path, "sample-corpora/%s", sample->file);
    const struct ts_asset *asset = ts_asset_find(path);
    if (!asset)
        return ts_fail(&task->error, TS_INTERNAL, "this program was built without %s", path);
    return ts_documents_parse(documents, sample->file, asset->bytes, asset->size, options, task);
}

enum ts_status ts_sample_read(struct ts_documents **documents, const struct ts_sample *sample,
                              const struct ts_read_options *options, struct ts_task *task)
{
    static const struct ts_read_options defaults;
    if (!options)
        options = &defaults;
    *documents = NULL;
    enum ts_status status = sample->file ? read_file(documents, sample, options, task)
                                         : read_drawn(documents, sample, options, task);
    if (status == TS_OK)
        (void)snprintf((*documents)->name, sizeof(*documents)->name, "%s", sample->name);
    return status;
}
