/* True topics: their file, and their match with a corpus's words. */
#include "topicscope/generate.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define HEADER "topic,word,weight"

struct ts_truth *ts_truth_create(size_t n_topics, size_t max_words)
{
    struct ts_truth *truth = ts_alloc(1, sizeof *truth);
    if (!truth)
        return NULL;
    truth->n_topics = n_topics;
    truth->word_topic = ts_alloc(max_words, n_topics * sizeof *truth->word_topic);
    if (truth->word_topic)
        return truth;
    free(truth);
    return NULL;
}

void ts_truth_destroy(struct ts_truth *truth)
{
    if (!truth)
        return;
    ts_string_set_clear(&truth->words);
    free(truth->word_topic);
    free(truth);
}

enum ts_status ts_truth_write(FILE *file, const struct ts_truth *truth, struct ts_error *error)
{
    const struct ts_strings *words = &truth->words.list;
    bool written = fputs(HEADER "\n", file) >= 0;
    for (size_t topic = 0; written && topic < truth->n_topics; topic++)
        for (size_t word = 0; written && word < words->count; word++) {
            float weight = truth->word_topic[word * truth->n_topics + topic];
            if (weight > 0)
                written = fprintf(file, "%zu,%s,%.9g\n", topic + 1, ts_strings_at(words, word),
                                  weight) > 0;
        }
    if (!written || fflush(file) != 0)
        return ts_fail(error, TS_IO_FAILED, "cannot write the true topics: %s", strerror(errno));
    return TS_OK;
}

struct cell {
    uint32_t topic, word;
    float weight;
};

/* What has been read so far. */
struct reading {
    const char *path;
    size_t line_number, n_topics;
    struct ts_string_set words;
    struct cell *cells;
    size_t count, capacity;
};

static enum ts_status refuse_line(const struct reading *reading, struct ts_error *error)
{
    return ts_fail(error, TS_BAD_INPUT,
                   "%s, line %zu: expected " HEADER ", with topics counting up from 1 and weights "
                   "from 0 to 1; generate the corpus again, or remove this file",
                   reading->path, reading->line_number);
}

static enum ts_status read_line(struct reading *reading, char *line, struct ts_error *error)
{
    line[strcspn(line, "\r\n")] = '\0';
    if (++reading->line_number == 1)
        return strstr(line, HEADER) ? TS_OK : refuse_line(reading, error);
    if (!*line)
        return TS_OK;

    char *before_word, *end;
    unsigned long topic = strtoul(line, &before_word, 10);
    char *after_word = strrchr(line, ',');
    if (*before_word != ',' || after_word <= before_word + 1)
        return refuse_line(reading, error);
    float weight = strtof(after_word + 1, &end);
    bool is_weight = end > after_word + 1 && !*end && weight >= 0 && weight <= 1;
    if (!is_weight || topic < 1 || topic > reading->n_topics + 1)
        return refuse_line(reading, error);

    uint32_t word =
        ts_string_set_add(&reading->words, before_word + 1, (size_t)(after_word - before_word - 1));
    if (word == TS_NONE ||
        !ts_reserve(&reading->cells, &reading->capacity, reading->count + 1, sizeof(struct cell)))
        return ts_fail_memory(error);
    reading->cells[reading->count++] = (struct cell){(uint32_t)topic - 1, word, weight};
    reading->n_topics = TS_MAX(reading->n_topics, topic);
    return TS_OK;
}

static enum ts_status read_lines(struct reading *reading, FILE *file, struct ts_error *error)
{
    char *line = NULL;
    size_t capacity = 0;
    enum ts_status status = TS_OK;
    while (status == TS_OK && getline(&line, &capacity, file) >= 0)
        status = read_line(reading, line, error);
    if (status == TS_OK && !feof(file))
        status = ts_fail(error, TS_IO_FAILED, "cannot read %s: %s", reading->path, strerror(errno));
    free(line);
    if (status == TS_OK && reading->count == 0)
        return refuse_line(reading, error);
    return status;
}

static enum ts_status assemble(struct ts_truth **truth, struct reading *reading,
                               struct ts_error *error)
{
    size_t n_topics = reading->n_topics, n_words = reading->words.list.count;
    enum ts_status status =
        ts_memory_check((double)n_topics * (double)n_words * sizeof(float), "the true topics",
                        "move their file away from the corpus", error);
    if (status != TS_OK)
        return status;
    *truth = ts_truth_create(n_topics, n_words);
    if (!*truth)
        return ts_fail_memory(error);
    for (size_t index = 0; index < reading->count; index++) {
        struct cell cell = reading->cells[index];
        (*truth)->word_topic[cell.word * n_topics + cell.topic] = cell.weight;
    }
    (*truth)->words = reading->words;
    reading->words = (struct ts_string_set){0};
    return TS_OK;
}

enum ts_status ts_truth_read(struct ts_truth **truth, const char *corpus_path,
                             struct ts_error *error)
{
    *truth = NULL;
    char path[TS_PATH_SIZE + sizeof TS_TRUTH_SUFFIX];
    (void)snprintf(path, sizeof path, "%s" TS_TRUTH_SUFFIX, corpus_path);
    FILE *file = fopen(path, "re");
    if (!file && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG))
        return TS_OK;
    if (!file)
        return ts_fail(error, TS_IO_FAILED, "cannot open %s: %s", path, strerror(errno));

    struct reading reading = {.path = path};
    enum ts_status status = read_lines(&reading, file, error);
    (void)fclose(file);
    if (status == TS_OK)
        status = assemble(truth, &reading, error);
    ts_string_set_clear(&reading.words);
    free(reading.cells);
    return status;
}

float *ts_truth_align(const struct ts_truth *truth, const struct ts_corpus *corpus)
{
    size_t n_topics = truth->n_topics;
    float *aligned = ts_alloc(corpus->n_words, n_topics * sizeof *aligned);
    double *totals = ts_alloc(n_topics, sizeof *totals);
    if (!aligned || !totals) {
        free(aligned);
        free(totals);
        return NULL;
    }
    for (size_t word = 0; word < corpus->n_words; word++) {
        uint32_t known = ts_string_set_find(&truth->words, ts_corpus_label(corpus, word),
                                            ts_strings_length(&corpus->labels, word));
        for (size_t topic = 0; known != TS_NONE && topic < n_topics; topic++) {
            aligned[word * n_topics + topic] = truth->word_topic[known * n_topics + topic];
            totals[topic] += aligned[word * n_topics + topic];
        }
    }
    for (size_t word = 0; word < corpus->n_words; word++)
        for (size_t topic = 0; topic < n_topics; topic++)
            if (totals[topic] > 0)
                aligned[word * n_topics + topic] /= (float)totals[topic];
    free(totals);
    return aligned;
}
