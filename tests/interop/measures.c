/*
 * measures CORPUS ALGO TOPICS LAMBDA COLUMN: trains, and prints as JSON the model and what the
 * library makes of it. Words appear as their numbers.
 */
#include <json.h>
#include <stdio.h>

#include "support/corpora.h"
#include "support/testing.h"
#include "topicscope/groups.h"
#include "topicscope/map.h"
#include "topicscope/quality.h"

enum { RELEVANT_WORDS = 20 };

/* Appends to the list called `name`. */
static void put(json_object *report, const char *name, double value)
{
    if (!json_object_object_get(report, name))
        require(json_object_object_add(report, name, json_object_new_array()) == 0, "no memory");
    require(json_object_array_add(json_object_object_get(report, name),
                                  json_object_new_double(value)) == 0,
            "no memory");
}

static void put_model(json_object *report, const struct ts_snapshot *snapshot)
{
    const struct ts_corpus *corpus = snapshot->corpus;
    for (size_t token = 0; token < corpus->n_tokens; token++)
        put(report, "tokens", corpus->token_words[token]);
    for (size_t doc = 0; doc < corpus->n_docs; doc++)
        put(report, "doc_lengths", (double)ts_corpus_doc_length(corpus, doc));
    for (size_t cell = 0; cell < corpus->n_words * snapshot->n_topics; cell++)
        put(report, "word_topic", snapshot->word_topic[cell]);
    for (size_t cell = 0; cell < corpus->n_docs * snapshot->n_topics; cell++)
        put(report, "doc_topic", snapshot->doc_topic[cell]);
    for (size_t topic = 0; topic < snapshot->n_topics; topic++)
        put(report, "shares", snapshot->shares[topic]);
}

static void put_words(json_object *report, const char *name, const struct ts_snapshot *snapshot,
                      double lambda, size_t limit)
{
    struct ts_ranked top[RELEVANT_WORDS];
    for (size_t topic = 0; topic < snapshot->n_topics; topic++) {
        size_t count = ts_top_words(snapshot, topic, lambda, TS_POSITIVE, top, limit);
        for (size_t rank = 0; rank < count; rank++)
            put(report, name, top[rank].index);
    }
}

static void put_topics(json_object *report, const struct ts_snapshot *snapshot,
                       struct ts_task *task)
{
    struct ts_quality quality;
    struct ts_topic_quality *topics = ts_alloc(snapshot->n_topics, sizeof *topics);
    struct ts_map *map;
    require(topics, "no memory");
    assert_ok(ts_quality_measure(snapshot, &quality, topics, task), task);
    assert_ok(ts_map_create(&map, snapshot, NULL, task), task);
    for (size_t topic = 0; topic < snapshot->n_topics; topic++) {
        put(report, "npmi", topics[topic].coherence);
        put(report, "umass", topics[topic].umass);
        put(report, "map", map->points[topic].x);
        put(report, "map", map->points[topic].y);
    }
    ts_map_destroy(map);
    free(topics);
}

static void put_agreement(json_object *report, const struct ts_snapshot *snapshot, const char *name,
                          struct ts_task *task)
{
    const struct ts_strings *cells;
    struct ts_column *column;
    double agreement;
    assert_ok(ts_column_find(&cells, snapshot->corpus->documents, name, &task->error), task);
    assert_ok(ts_column_create(&column, cells, task), task);
    assert_ok(ts_label_agreement(snapshot, column, NULL, &agreement, &task->error), task);
    put(report, "agreement", agreement);
    ts_column_destroy(column);
}

int main(int argc, const char **argv)
{
    require(argc == 6, "usage: measures CORPUS ALGO TOPICS LAMBDA COLUMN");
    struct ts_task task;
    struct ts_documents *documents;
    struct ts_corpus *corpus;
    ts_task_init(&task, 0);
    assert_ok(ts_documents_read(&documents, argv + 1, 1, &(struct ts_read_options){0}, &task),
              &task);
    assert_ok(ts_corpus_build(&corpus, documents, &(struct ts_word_options){0}, &task), &task);
    struct ts_params params = params_for(argv[2], strtoul(argv[3], NULL, 10));
    params.holdout = 0;
    struct ts_snapshot *snapshot = train_with(corpus, &params, 0);

    json_object *report = json_object_new_object();
    require(report, "no memory");
    put_model(report, snapshot);
    put_words(report, "top_words", snapshot, TS_BY_WEIGHT, TS_COHERENCE_WORDS);
    put_words(report, "relevant_words", snapshot, strtod(argv[4], NULL), RELEVANT_WORDS);
    put_topics(report, snapshot, &task);
    put_agreement(report, snapshot, argv[5], &task);
    int written = puts(json_object_to_json_string(report));

    json_object_put(report);
    ts_snapshot_release(snapshot);
    ts_corpus_release(corpus);
    ts_documents_release(documents);
    ts_task_destroy(&task);
    return written == EOF;
}
