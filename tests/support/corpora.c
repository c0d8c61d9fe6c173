#include "support/corpora.h"

#include <stdio.h>

#include "base/buffer.h"
#include "base/random.h"
#include "support/testing.h"

static struct ts_documents *documents_of_lines(const char *lines, struct ts_task *task)
{
    struct ts_documents *documents = ts_documents_create("test");
    require(documents, "out of memory");
    while (*lines) {
        char id[24];
        snprintf(id, sizeof id, "%zu", documents->count + 1);
        size_t length = strcspn(lines, "\n");
        assert_ok(ts_documents_add(documents, id, lines, length, &task->error), task);
        lines += length + (lines[length] == '\n');
    }
    return documents;
}

struct ts_corpus *corpus_applied(const struct ts_corpus *trained, const char *lines)
{
    static const struct ts_word_options as_they_are = {.tokenized = true};
    struct ts_task task;
    ts_task_init(&task, 1);
    struct ts_documents *documents = documents_of_lines(lines, &task);
    struct ts_corpus *corpus;
    assert_ok(trained ? ts_corpus_apply(&corpus, trained, documents, &task)
                      : ts_corpus_build(&corpus, documents, &as_they_are, &task),
              &task);
    ts_documents_release(documents);
    ts_task_destroy(&task);
    return corpus;
}

struct ts_corpus *corpus_of_lines(const char *lines)
{
    return corpus_applied(NULL, lines);
}

static struct ts_corpus *corpus_of_buffer(struct ts_buffer *lines)
{
    require(!lines->failed, "out of memory");
    struct ts_corpus *corpus = corpus_of_lines(ts_buffer_text(lines));
    ts_buffer_clear(lines);
    return corpus;
}

struct ts_corpus *corpus_of_subjects(unsigned subjects, unsigned words_each, unsigned docs,
                                     unsigned doc_length)
{
    struct ts_random random = ts_random_seed(subjects, docs);
    struct ts_buffer lines = {0};
    for (unsigned doc = 0; doc < docs; doc++) {
        unsigned other = ts_random_below(&random, subjects);
        for (unsigned token = 0; token < doc_length; token++) {
            unsigned subject = ts_random_unit(&random) < 0.2 ? other : doc % subjects;
            unsigned rank = (unsigned)(pow(ts_random_unit(&random), 2) * words_each);
            ts_buffer_printf(&lines, "s%uw%u%c", subject, rank,
                             token + 1 < doc_length ? ' ' : '\n');
        }
    }
    return corpus_of_buffer(&lines);
}

struct ts_corpus *corpus_deerwester(void)
{
    return corpus_of_lines("human interface computer\n"
                           "computer user system response time survey\n"
                           "interface user system eps\n"
                           "human system system eps\n"
                           "user response time\n"
                           "trees\n"
                           "trees graph\n"
                           "trees graph minors\n"
                           "survey graph minors\n");
}

struct ts_corpus *corpus_li_hang(void)
{
    return corpus_of_lines("guide investing market stock\n"
                           "dummies investing\n"
                           "book investing market stock\n"
                           "book investing value\n"
                           "investing value\n"
                           "dads guide investing rich rich\n"
                           "estate investing real\n"
                           "dummies investing stock\n"
                           "dads estate investing real rich\n");
}

struct ts_corpus *corpus_river_bank(void)
{
    static const char *const words[] = {"river", "stream", "bank", "money", "loan"};
    static const char *const counts[] = {"00466", "00574", "00754", "00763", "00727", "00934",
                                         "10465", "12643", "13642", "23614", "23731", "36610",
                                         "63601", "28600", "47500", "57400"};
    struct ts_buffer lines = {0};
    for (size_t doc = 0; doc < TS_COUNT(counts); doc++) {
        for (size_t word = 0; word < TS_COUNT(words); word++)
            for (int repeat = '0'; repeat < counts[doc][word]; repeat++)
                ts_buffer_printf(&lines, "%s ", words[word]);
        ts_buffer_append(&lines, "\n", 1);
    }
    return corpus_of_buffer(&lines);
}

size_t word_number(const struct ts_corpus *corpus, const char *word)
{
    uint32_t number = ts_string_set_find(&corpus->keys, word, strlen(word));
    require(number != TS_NONE, "\"%s\" is not in the vocabulary", word);
    return number;
}

struct ts_params params_for(const char *algo, unsigned topics)
{
    struct ts_params params = ts_params_default();
    params.algo = ts_algo_find(algo);
    params.topics = topics;
    require(params.algo, "no algorithm %s", algo);
    return params;
}

struct ts_snapshot *train_with(const struct ts_corpus *corpus, const struct ts_params *params,
                               unsigned threads)
{
    struct ts_task task;
    ts_task_init(&task, threads);
    struct ts_snapshot *snapshot;
    assert_ok(ts_train(&snapshot, corpus, params, &task), &task);
    ts_task_destroy(&task);
    return snapshot;
}

struct ts_corpus *corpus_without(const struct ts_corpus *corpus, const char *word)
{
    struct ts_task task;
    ts_task_init(&task, 1);
    struct ts_strings labels = {0};
    assert_true(ts_strings_add(&labels, word, strlen(word)));
    struct ts_corpus *cleaned;
    assert_ok(ts_corpus_drop(&cleaned, corpus, &labels, &task), &task);
    ts_strings_clear(&labels);
    return cleaned;
}
