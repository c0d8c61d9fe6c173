#include "corpus/words/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "corpus/words/key_table.h"

static bool outranks(const struct ts_example *example, const char *word, uint64_t tokens)
{
    return example->tokens != tokens ? example->tokens > tokens : strcmp(example->word, word) < 0;
}

void ts_tally_add(struct ts_tally *tally, enum ts_rule rule, const char *word, uint64_t tokens)
{
    tally->tokens[rule] += tokens;
    struct ts_example *examples = tally->examples[rule];
    size_t rank = TS_EXAMPLES;
    while (tokens && rank > 0 && !outranks(&examples[rank - 1], word, tokens))
        rank--;
    if (rank == TS_EXAMPLES || !*word || strlen(word) >= TS_EXAMPLE_SIZE)
        return;
    memmove(&examples[rank + 1], &examples[rank], (TS_EXAMPLES - rank - 1) * sizeof *examples);
    examples[rank].tokens = tokens;
    snprintf(examples[rank].word, TS_EXAMPLE_SIZE, "%s", word);
}

static bool add_examples(struct ts_strings *lists, const struct ts_example *examples,
                         const char *earlier)
{
    struct ts_buffer list = {0};
    for (size_t rank = 0; rank < TS_EXAMPLES && examples[rank].tokens; rank++)
        ts_buffer_printf(&list, "%s%s", rank ? " " : "", examples[rank].word);
    const char *text = list.size ? list.bytes : earlier;
    bool ok = !list.failed && ts_strings_add(lists, text, strlen(text));
    ts_buffer_clear(&list);
    return ok;
}

bool ts_tally_write(struct ts_tally *tally, struct ts_corpus *corpus)
{
    corpus->rule_tokens[TS_KEPT] = 0;
    for (size_t word = 0; word < corpus->n_words; word++)
        ts_tally_add(tally, TS_KEPT, ts_corpus_label(corpus, word), corpus->word_tokens[word]);
    struct ts_strings earlier = corpus->rule_examples;
    corpus->rule_examples = (struct ts_strings){0};
    bool ok = true;
    for (size_t rule = 0; ok && rule < TS_RULE_COUNT; rule++) {
        corpus->rule_tokens[rule] += tally->tokens[rule];
        ok = add_examples(&corpus->rule_examples, tally->examples[rule],
                          rule < earlier.count ? ts_strings_at(&earlier, rule) : "");
    }
    ts_strings_clear(&earlier);
    return ok;
}

bool ts_corpus_note(struct ts_corpus *corpus, const char *format, ...)
{
    char note[TS_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    return length >= 0 && ts_strings_add(&corpus->notes, note, strlen(note));
}

bool ts_corpus_count_duplicates(struct ts_corpus *corpus)
{
    const struct ts_strings *texts = &corpus->documents->texts;
    struct ts_key_table seen = {0};
    if (!ts_key_table_reserve(&seen, corpus->n_docs))
        return false;
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        const char *text = ts_strings_at(texts, doc);
        if (text[strspn(text, " \t\r\n")] == '\0')
            continue;
        struct ts_slot key = ts_slot_key(text, ts_strings_length(texts, doc));
        struct ts_slot *slot = ts_key_table_find(&seen, key);
        if (slot->value)
            corpus->duplicate_docs++;
        else
            ts_key_table_fill(&seen, slot, key, 1);
    }
    ts_key_table_clear(&seen);
    return true;
}

uint64_t ts_corpus_rule_tokens(const struct ts_corpus *corpus, enum ts_rule rule)
{
    return rule == TS_KEPT ? corpus->n_tokens : corpus->rule_tokens[rule];
}

double ts_corpus_rule_share(const struct ts_corpus *corpus, enum ts_rule rule)
{
    uint64_t all = 0;
    for (enum ts_rule each = TS_KEPT; each < TS_RULE_COUNT; each++)
        all += ts_corpus_rule_tokens(corpus, each);
    return all ? (double)ts_corpus_rule_tokens(corpus, rule) / (double)all : 0;
}

const char *ts_corpus_rule_examples(const struct ts_corpus *corpus, enum ts_rule rule)
{
    return rule < corpus->rule_examples.count ? ts_strings_at(&corpus->rule_examples, rule) : "";
}
