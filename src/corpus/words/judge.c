#include "corpus/words/judge.h"

#include <stdlib.h>
#include <string.h>

#include <libstemmer.h>

#include "base/memory.h"
#include "corpus/words/characters.h"
#include "corpus/words/stoplists.h"

enum { SPELLINGS_BETWEEN_CHECKS = 1 << 16 };

static enum ts_status refuse_stemmer(const char *name, struct ts_error *error)
{
    struct ts_buffer names = {0};
    for (const char **language = sb_stemmer_list(); *language; language++)
        ts_buffer_printf(&names, "%s%s", names.size ? ", " : "", *language);
    ts_error_set(error, TS_MISUSE, "--stem: no stemmer for \"%s\"; choose from %s", name,
                 ts_buffer_text(&names));
    ts_buffer_clear(&names);
    return TS_MISUSE;
}

enum ts_status ts_judge_init(struct ts_judge *judge, const struct ts_word_options *options,
                             struct ts_error *error)
{
    *judge = (struct ts_judge){0};
    struct ts_buffer name = {0};
    ts_fold(&name, options->stem, strlen(options->stem));
    enum ts_status status = name.failed ? ts_fail_memory(error) : TS_OK;
    if (status == TS_OK && name.size && strcmp(name.bytes, "none") != 0) {
        judge->stemmer = sb_stemmer_new(name.bytes, NULL);
        if (!judge->stemmer)
            status = refuse_stemmer(options->stem, error);
    }
    ts_buffer_clear(&name);
    return status;
}

void ts_judge_destroy(struct ts_judge *judge)
{
    sb_stemmer_delete(judge->stemmer);
    free(judge->verdicts);
    free(judge->signs);
    *judge = (struct ts_judge){0};
}

static bool is_too_short(const struct ts_word_options *options, const char *form, size_t length)
{
    unsigned fewest = options->min_length;
    if (fewest == 0 && !options->tokenized)
        fewest = ts_form_default_length(form, length);
    else if (fewest > 2 && ts_form_is_dense(form))
        fewest = 2;
    return ts_code_count(form, length) < fewest;
}

static struct ts_verdict judge_form(const struct ts_corpus *corpus, const struct ts_stream *stream,
                                    uint32_t spelling)
{
    const char *folded = ts_strings_at(&stream->folded, spelling);
    size_t length = ts_strings_length(&stream->folded, spelling);
    struct ts_verdict verdict = {.rule = TS_KEPT, .word = TS_NONE};
    if (ts_stream_is_markup(stream, spelling)) {
        verdict.rule = TS_RULE_MARKUP;
    } else if (!stream->tokenized && ts_form_is_number(folded, length)) {
        verdict.rule = TS_RULE_NUMBER;
    } else {
        verdict.scope = ts_stopword_scope(corpus, folded, length);
        if (verdict.scope & TS_EVERYWHERE)
            verdict.rule = TS_RULE_STOPWORD;
        else if (is_too_short(&corpus->options, ts_strings_at(&stream->spellings.list, spelling),
                              ts_strings_length(&stream->spellings.list, spelling)))
            verdict.rule = TS_RULE_MIN_LENGTH;
    }
    return verdict;
}

/* Why a key is not in the vocabulary. */
static enum ts_rule missing_rule(const struct ts_corpus *corpus, const char *key, size_t length)
{
    uint32_t filtered = ts_string_set_find(&corpus->filtered, key, length);
    if (filtered != TS_NONE && corpus->filtered_rules[filtered] != TS_KEPT)
        return corpus->filtered_rules[filtered];
    return TS_RULE_UNKNOWN;
}

enum ts_status ts_judge_stream(struct ts_judge *judge, const struct ts_stream *stream,
                               const struct ts_corpus *corpus, struct ts_string_set *new_keys,
                               struct ts_task *task)
{
    bool as_written = corpus->options.tokenized && !judge->stemmer, narrow = false;
    const struct ts_strings *forms = as_written ? &stream->spellings.list : &stream->folded;
    judge->verdicts = ts_alloc(forms->count, sizeof *judge->verdicts);
    struct ts_buffer stem = {0};
    bool ok = judge->verdicts;
    ts_task_begin(task, "sorting words", forms->count);
    for (uint32_t spelling = 0; ok && spelling < forms->count; spelling++) {
        if (spelling % SPELLINGS_BETWEEN_CHECKS == 0 &&
            !ts_task_advance(task, TS_MIN(spelling, (uint32_t)SPELLINGS_BETWEEN_CHECKS)))
            break;
        struct ts_verdict *verdict = &judge->verdicts[spelling];
        *verdict = judge_form(corpus, stream, spelling);
        narrow |= verdict->scope && !(verdict->scope & TS_EVERYWHERE);
        if (verdict->rule != TS_KEPT)
            continue;

        const char *key = ts_strings_at(forms, spelling);
        size_t length = ts_strings_length(forms, spelling);
        if (judge->stemmer) {
            ts_stem(&stem, judge->stemmer, key, length);
            key = ts_buffer_text(&stem);
            length = stem.size;
        }
        verdict->word = new_keys ? ts_string_set_add(new_keys, key, length)
                                 : ts_string_set_find(&corpus->keys, key, length);
        if (verdict->word == TS_NONE)
            verdict->rule = missing_rule(corpus, key, length);
        ok = !stem.failed && (!new_keys || verdict->word != TS_NONE);
    }
    ts_buffer_clear(&stem);
    if (ok && narrow)
        judge->signs = ts_language_signs(stream);
    return ok && (judge->signs || !narrow) ? ts_task_check(task) : ts_fail_memory(&task->error);
}

uint32_t ts_judge_scope(const struct ts_judge *judge, const struct ts_token *tokens, size_t count)
{
    return judge->signs ? ts_passage_scope(judge->signs, tokens, count) : TS_EVERYWHERE;
}
