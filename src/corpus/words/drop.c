/* Takes words out of a corpus without reading its text again. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "corpus/words/vocabulary.h"

static bool copy_corpus(struct ts_corpus *copy, const struct ts_corpus *base)
{
    copy->n_docs = base->n_docs;
    copy->n_tokens = base->n_tokens;
    copy->duplicate_docs = base->duplicate_docs;
    memcpy(copy->rule_tokens, base->rule_tokens, sizeof base->rule_tokens);
    copy->doc_starts = ts_copy(base->doc_starts, base->n_docs + 1, sizeof *base->doc_starts);
    copy->token_words = ts_copy(base->token_words, base->n_tokens, sizeof *base->token_words);
    copy->token_offsets = ts_copy(base->token_offsets, base->n_tokens, sizeof *base->token_offsets);
    copy->word_tokens = ts_copy(base->word_tokens, base->n_words, sizeof *base->word_tokens);
    copy->word_docs = ts_copy(base->word_docs, base->n_words, sizeof *base->word_docs);
    return copy->doc_starts && copy->token_words && copy->token_offsets && copy->word_tokens &&
           copy->word_docs && ts_corpus_inherit(copy, base) &&
           ts_strings_add_all(&copy->rule_examples, &base->rule_examples) &&
           ts_strings_add_all(&copy->notes, &base->notes);
}

static bool remove_dropped(struct ts_corpus *corpus)
{
    enum ts_rule *rules = ts_alloc(corpus->n_words, sizeof *rules);
    if (!rules)
        return false;
    for (size_t word = 0; word < corpus->n_words; word++)
        if (ts_string_set_find(&corpus->dropped, ts_corpus_label(corpus, word),
                               ts_strings_length(&corpus->labels, word)) != TS_NONE)
            rules[word] = TS_RULE_DROPPED;
    struct ts_tally tally = {0};
    bool ok = ts_corpus_remove(corpus, rules, &tally) && ts_tally_write(&tally, corpus);
    free(rules);
    return ok;
}

enum ts_status ts_corpus_drop(struct ts_corpus **corpus, const struct ts_corpus *base,
                              const struct ts_strings *labels, struct ts_task *task)
{
    *corpus = NULL;
    ts_task_begin(task, "dropping words", 0);
    struct ts_corpus *copy = ts_corpus_create(base->documents);
    enum ts_status status;
    if (!copy || !copy_corpus(copy, base) || !ts_string_set_add_all(&copy->dropped, labels) ||
        !remove_dropped(copy))
        status = ts_fail_memory(&task->error);
    else if (copy->n_tokens == 0)
        status = ts_fail(&task->error, TS_MISUSE, "that would leave no words");
    else
        status = ts_task_check(task);
    if (status == TS_OK)
        *corpus = copy;
    else
        ts_corpus_release(copy);
    return status;
}
