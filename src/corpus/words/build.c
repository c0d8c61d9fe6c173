/* Documents to a corpus: scan, choose stop words, join, judge each spelling, sift, filter. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "corpus/words/characters.h"
#include "corpus/words/joins.h"
#include "corpus/words/sift.h"
#include "corpus/words/stoplists.h"
#include "corpus/words/vocabulary.h"

/* A token with its space takes about six bytes as text, and eight in the stream. */
static const double memory_per_text_byte = 1.5;

struct builder {
    struct ts_corpus *corpus;
    struct ts_task *task;
    struct ts_stoplists stoplists;
    struct ts_stream stream;
    struct ts_judge judge;
    struct ts_tally tally;
};

static enum ts_status status_of(bool had_memory, struct builder *builder)
{
    return had_memory ? TS_OK : ts_fail_memory(&builder->task->error);
}

static enum ts_status check_options(struct builder *builder)
{
    const struct ts_word_options *options = &builder->corpus->options;
    struct ts_error *error = &builder->task->error;
    if (!(options->max_df >= 0 && options->max_df <= 1))
        return ts_fail(error, TS_MISUSE, "--max-df is a share of the documents, from 0 to 1");
    if (builder->corpus->documents->prepared && (options->phrases || *options->dictionary))
        return ts_fail(error, TS_MISUSE, "a file of counts has no word order; leave out --%s",
                       options->phrases ? "phrases" : "dictionary");
    return TS_OK;
}

static enum ts_status prepare_stemmer(struct builder *builder)
{
    return ts_judge_init(&builder->judge, &builder->corpus->options, &builder->task->error);
}

static enum ts_status read_lists(struct builder *builder)
{
    const struct ts_word_options *options = &builder->corpus->options;
    enum ts_status status =
        ts_stoplists_read(&builder->stoplists, builder->corpus, &builder->task->error);
    if (status == TS_OK && *options->dictionary)
        status = ts_joins_read(builder->corpus, options->dictionary, builder->task);
    return status;
}

static enum ts_status scan(struct builder *builder)
{
    const struct ts_documents *documents = builder->corpus->documents;
    double bytes = documents->count ? (double)documents->texts.starts[documents->count] : 0;
    enum ts_status status = ts_memory_check(memory_per_text_byte * bytes, "finding the words",
                                            "use a sample of the documents", &builder->task->error);
    if (status != TS_OK)
        return status;
    return ts_stream_scan(&builder->stream, &documents->texts, 0, documents->count,
                          builder->corpus->options.tokenized || documents->prepared, builder->task);
}

/* Segmentation may cut a stop word into pieces that are not stop words. */
static bool join_unspaced_stopwords(struct ts_corpus *corpus)
{
    const struct ts_strings *words = &corpus->stopwords.list;
    bool ok = true;
    for (size_t i = 0; ok && !corpus->options.tokenized && i < words->count; i++) {
        const char *word = ts_strings_at(words, i);
        size_t length = ts_strings_length(words, i);
        if (ts_form_is_unspaced(word) && ts_code_count(word, length) > 1)
            ok = ts_string_set_add(&corpus->joins, word, length) != TS_NONE;
    }
    return ok;
}

/* The user's stop words come last, so that listing dropped words changes no other word. */
static enum ts_status learn_rules(struct builder *builder)
{
    struct ts_corpus *corpus = builder->corpus;
    if (!ts_stoplists_add_built_in(&builder->stoplists, corpus, &builder->stream) ||
        !join_unspaced_stopwords(corpus))
        return ts_fail_memory(&builder->task->error);
    enum ts_status status = ts_joins_learn(corpus, &builder->stream, builder->task);
    if (status != TS_OK)
        return status;
    return status_of(ts_stoplists_add_own(&builder->stoplists, corpus) &&
                         join_unspaced_stopwords(corpus) && ts_string_set_sort(&corpus->joins),
                     builder);
}

static enum ts_status join(struct builder *builder)
{
    struct ts_stream *stream = &builder->stream;
    return ts_joins_apply(stream, stream->pieces, stream->piece_count, &builder->corpus->joins.list,
                          builder->task);
}

static enum ts_status find_new_words(struct builder *builder)
{
    struct ts_corpus *corpus = builder->corpus;
    if (!ts_stoplists_add_forms(&builder->stoplists, corpus, &builder->stream,
                                builder->judge.stemmer))
        return ts_fail_memory(&builder->task->error);
    return ts_judge_stream(&builder->judge, &builder->stream, corpus, &corpus->keys, builder->task);
}

static enum ts_status find_known_words(struct builder *builder)
{
    return ts_judge_stream(&builder->judge, &builder->stream, builder->corpus, NULL, builder->task);
}

static enum ts_status sift(struct builder *builder)
{
    enum ts_status status = ts_corpus_sift(builder->corpus, &builder->stream, &builder->judge,
                                           &builder->tally, builder->task);
    ts_stream_clear(&builder->stream);
    return status == TS_OK ? status_of(ts_corpus_count(builder->corpus), builder) : status;
}

static enum ts_status filter(struct builder *builder)
{
    enum ts_rule *rules = ts_corpus_filter(builder->corpus);
    bool ok = rules && ts_corpus_remove(builder->corpus, rules, &builder->tally);
    free(rules);
    return status_of(ok, builder);
}

static enum ts_status report(struct builder *builder)
{
    return status_of(ts_tally_write(&builder->tally, builder->corpus) &&
                         ts_corpus_count_duplicates(builder->corpus),
                     builder);
}

static enum ts_status require_tokens(struct builder *builder)
{
    static const char *const remedies[TS_RULE_COUNT] = {
        [TS_KEPT] = "the documents hold no words",
        [TS_RULE_MARKUP] = "the documents hold markup but no words; --tokenized keeps everything",
        [TS_RULE_NUMBER] = "the documents hold numbers but no words; --tokenized keeps them",
        [TS_RULE_STOPWORD] = "no word is left without the stop words; try --stopwords none",
        [TS_RULE_MIN_LENGTH] = "no word is left without the short ones; try --min-length 1",
        [TS_RULE_MIN_DF] = "no word is left without the rare ones; lower --min-df",
        [TS_RULE_MAX_DF] = "no word is left without the common ones; raise --max-df",
    };
    const struct ts_corpus *corpus = builder->corpus;
    if (corpus->n_tokens > 0)
        return TS_OK;
    enum ts_rule last = TS_RULE_MAX_DF;
    while (last > TS_KEPT && corpus->rule_tokens[last] == 0)
        last--;
    return ts_fail(&builder->task->error, TS_BAD_INPUT, "%s", remedies[last]);
}

/* The options are saved with a model, which must be the same wherever its files lay. */
static enum ts_status forget_paths(struct builder *builder)
{
    struct ts_word_options *options = &builder->corpus->options;
    memset(options->stopwords, 0, sizeof options->stopwords);
    memset(options->dictionary, 0, sizeof options->dictionary);
    return TS_OK;
}

/* Restored words were added last, and words are numbered by first appearance. */
static enum ts_status renumber(struct builder *builder)
{
    enum ts_rule *rules = ts_alloc(builder->corpus->n_words, sizeof *rules);
    builder->tally = (struct ts_tally){0}; /* what the other rules removed is already reported */
    bool ok = rules && ts_corpus_remove(builder->corpus, rules, &builder->tally);
    free(rules);
    return status_of(ok, builder);
}

typedef enum ts_status step(struct builder *builder);

/* Takes over the draft, and hands it on if every step succeeds. */
static enum ts_status run_steps(struct ts_corpus **corpus, struct ts_corpus *draft,
                                step *const *steps, struct ts_task *task)
{
    struct builder builder = {.corpus = draft, .task = task};
    enum ts_status status = status_of(draft, &builder);
    for (; status == TS_OK && *steps; steps++) {
        status = ts_task_check(task);
        if (status == TS_OK)
            status = (*steps)(&builder);
    }
    ts_stoplists_clear(&builder.stoplists);
    ts_stream_clear(&builder.stream);
    ts_judge_destroy(&builder.judge);
    *corpus = status == TS_OK ? draft : NULL;
    if (status != TS_OK)
        ts_corpus_release(draft);
    return status;
}

enum ts_status ts_corpus_build(struct ts_corpus **corpus, const struct ts_documents *documents,
                               const struct ts_word_options *options, struct ts_task *task)
{
    static step *const steps[] = {
        check_options,  prepare_stemmer, read_lists, scan,   learn_rules,
        join,           find_new_words,  sift,       filter, report,
        require_tokens, forget_paths,    NULL,
    };
    struct ts_corpus *draft = ts_corpus_create(documents);
    if (draft) {
        draft->options = *options;
        draft->options.tokenized |= documents->prepared;
    }
    return run_steps(corpus, draft, steps, task);
}

enum ts_status ts_corpus_apply(struct ts_corpus **corpus, const struct ts_corpus *trained,
                               const struct ts_documents *documents, struct ts_task *task)
{
    static step *const steps[] = {prepare_stemmer, scan, join, find_known_words, sift,
                                  report,          NULL};
    struct ts_corpus *draft = ts_corpus_create(documents);
    if (draft && !ts_corpus_inherit(draft, trained)) {
        ts_corpus_release(draft);
        draft = NULL;
    }
    return run_steps(corpus, draft, steps, task);
}

/* Takes the dropped keys back into the vocabulary. Sifting then chooses every label again. */
static bool readmit_dropped(struct ts_corpus *draft, const struct ts_corpus *cleaned)
{
    const struct ts_strings *filtered = &draft->filtered.list;
    bool ok = ts_strings_add_all(&draft->notes, &cleaned->notes);
    for (size_t index = 0; ok && index < filtered->count; index++)
        if (draft->filtered_rules[index] == TS_RULE_DROPPED) {
            draft->filtered_rules[index] = TS_KEPT;
            ok = ts_string_set_add(&draft->keys, ts_strings_at(filtered, index),
                                   ts_strings_length(filtered, index)) != TS_NONE;
        }
    for (size_t rule = 0; ok && rule < TS_MIN(cleaned->rule_examples.count, TS_RULE_DROPPED);
         rule++)
        ok = ts_strings_add(&draft->rule_examples, ts_strings_at(&cleaned->rule_examples, rule),
                            ts_strings_length(&cleaned->rule_examples, rule));
    memcpy(draft->rule_tokens, cleaned->rule_tokens, TS_RULE_DROPPED * sizeof *draft->rule_tokens);
    ts_string_set_clear(&draft->dropped);
    ts_strings_clear(&draft->labels);
    return ok;
}

enum ts_status ts_corpus_restore(struct ts_corpus **corpus, const struct ts_corpus *cleaned,
                                 struct ts_task *task)
{
    static step *const steps[] = {prepare_stemmer,  scan,           join,
                                  find_known_words, sift,           renumber,
                                  report,           require_tokens, NULL};
    struct ts_corpus *draft = ts_corpus_create(cleaned->documents);
    if (draft && !(ts_corpus_inherit(draft, cleaned) && readmit_dropped(draft, cleaned))) {
        ts_corpus_release(draft);
        draft = NULL;
    }
    return run_steps(corpus, draft, steps, task);
}
