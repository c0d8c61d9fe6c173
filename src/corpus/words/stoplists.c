#include "corpus/words/stoplists.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "corpus/read/file.h"
#include "corpus/words/characters.h"
#include "corpus/words/lists.h"
#include "corpus/words/report.h"

/* Prose has about half its words on its language's list. */
static const double poor_fit = 0.1;
enum { TOKENS_TO_JUDGE_FIT = 1000 };

static enum ts_status refuse_name(const char *name, struct ts_error *error)
{
    struct ts_buffer names = {0};
    for (size_t language = 0; language < TS_LANGUAGE_COUNT; language++)
        ts_buffer_printf(&names, "%s, ", ts_languages[language].name);
    ts_error_set(error, TS_MISUSE, "--stopwords: \"%s\" is neither a file nor one of %sauto, none",
                 name, ts_buffer_text(&names));
    ts_buffer_clear(&names);
    return TS_MISUSE;
}

static enum ts_status read_file(struct ts_stoplists *lists, const char *path,
                                const struct ts_corpus *corpus, struct ts_error *error)
{
    if (!strpbrk(path, "./") && access(path, F_OK) != 0)
        return refuse_name(path, error);
    struct ts_buffer text = {0};
    enum ts_status status = ts_read_text(&text, path, NULL, error);
    const char *name = ts_base_name(path);
    if (status == TS_OK &&
        !(ts_list_parse(&lists->own, ts_buffer_text(&text), corpus->options.tokenized) &&
          ts_strings_add(&lists->files, name, strlen(name))))
        status = ts_fail_memory(error);
    ts_buffer_clear(&text);
    return status;
}

enum ts_status ts_stoplists_read(struct ts_stoplists *lists, const struct ts_corpus *corpus,
                                 struct ts_error *error)
{
    const struct ts_word_options *options = &corpus->options;
    *lists = (struct ts_stoplists){.choose = !options->tokenized};
    bool asked_to_choose = false;
    char items[TS_PATH_SIZE], *rest = NULL;
    snprintf(items, sizeof items, "%s", options->stopwords);
    /* One file may have commas in its name. */
    const char *separators = strchr(items, ',') && access(items, F_OK) == 0 ? "" : ",";

    enum ts_status status = TS_OK;
    for (char *item = strtok_r(items, separators, &rest); item && status == TS_OK;
         item = strtok_r(NULL, separators, &rest)) {
        item += strspn(item, " ");
        uint32_t language = ts_language_find(item);
        if (language != TS_NONE)
            lists->named[language] = true;
        if (language != TS_NONE || strcasecmp(item, "none") == 0)
            lists->choose = false;
        else if (strcasecmp(item, "auto") == 0)
            asked_to_choose = true;
        else
            status = read_file(lists, item, corpus, error);
    }
    lists->choose |= asked_to_choose;
    return status;
}

void ts_stoplists_clear(struct ts_stoplists *lists)
{
    ts_string_set_clear(&lists->own);
    ts_strings_clear(&lists->files);
}

static bool add_stopword(struct ts_stoplists *lists, struct ts_corpus *corpus,
                         const struct ts_strings *words, size_t word, uint32_t scope)
{
    size_t known = corpus->stopwords.list.count;
    if (!ts_reserve(&corpus->stopword_scopes, &lists->scope_capacity, known + 1,
                    sizeof *corpus->stopword_scopes))
        return false;
    corpus->stopword_scopes[known] = 0;
    uint32_t number = ts_string_set_add(&corpus->stopwords, ts_strings_at(words, word),
                                        ts_strings_length(words, word));
    if (number != TS_NONE)
        corpus->stopword_scopes[number] |= scope;
    return number != TS_NONE;
}

static bool add_stopwords(struct ts_stoplists *lists, struct ts_corpus *corpus,
                          const struct ts_strings *words, uint32_t scope)
{
    bool ok = true;
    for (size_t word = 0; ok && word < words->count; word++)
        ok = add_stopword(lists, corpus, words, word, scope);
    return ok;
}

static uint64_t count_listed(const struct ts_strings *words, const struct ts_stream *stream,
                             const uint32_t *counts)
{
    uint64_t listed = 0;
    for (size_t word = 0; word < words->count; word++) {
        uint32_t spelling = ts_string_set_find(&stream->spellings, ts_strings_at(words, word),
                                               ts_strings_length(words, word));
        listed += spelling == TS_NONE ? 0 : counts[spelling];
    }
    return listed;
}

static bool note_list(struct ts_corpus *corpus, const char *name, uint32_t scope)
{
    return ts_corpus_note(corpus, "Stop words: the %c%s list%s.", *name - 'a' + 'A', name + 1,
                          scope == TS_EVERYWHERE ? "" : ", in the documents that it fits");
}

bool ts_stoplists_add_built_in(struct ts_stoplists *lists, struct ts_corpus *corpus,
                               const struct ts_stream *stream)
{
    uint32_t scopes[TS_LANGUAGE_COUNT] = {0}, *counts = NULL;
    if (lists->choose) {
        counts = ts_stream_count(stream, stream->pieces, stream->piece_count);
        if (!counts)
            return false;
        ts_languages_fit(scopes, stream, counts);
    }
    bool ok = true;
    uint64_t covered = 0;
    for (size_t language = 0; ok && language < TS_LANGUAGE_COUNT; language++) {
        bool named = lists->named[language];
        uint32_t scope = named ? TS_EVERYWHERE : scopes[language];
        struct ts_string_set words = {0};
        ok = !scope || ts_list_load(&words, "stopwords", ts_languages[language].name);
        uint64_t listed = counts ? count_listed(&words.list, stream, counts) : 0;
        covered += listed;
        if (ok && (named || listed))
            ok = add_stopwords(lists, corpus, &words.list, scope) &&
                 note_list(corpus, ts_languages[language].name, scope);
        ts_string_set_clear(&words);
    }
    free(counts);
    size_t length = ts_stream_length(stream);
    if (ok && lists->choose && lists->files.count == 0 && length >= TOKENS_TO_JUDGE_FIT &&
        (double)covered < poor_fit * (double)length)
        ok = ts_corpus_note(corpus, "Few words are on a built-in stop list; if function words fill "
                                    "the topics, give --stopwords FILE or --max-df.");
    return ok;
}

bool ts_stoplists_add_own(struct ts_stoplists *lists, struct ts_corpus *corpus)
{
    bool ok = add_stopwords(lists, corpus, &lists->own.list, TS_EVERYWHERE);
    for (size_t file = 0; ok && file < lists->files.count; file++)
        ok = ts_corpus_note(corpus, "Stop words: those in %s.", ts_strings_at(&lists->files, file));
    return ok;
}

bool ts_stoplists_add_forms(struct ts_stoplists *lists, struct ts_corpus *corpus,
                            const struct ts_stream *stream, struct sb_stemmer *stemmer)
{
    const struct ts_strings *own = &lists->own.list, *forms = &stream->folded;
    if (!stemmer || own->count == 0)
        return true;
    struct ts_string_set stems = {0};
    struct ts_buffer stem = {0};
    bool ok = true;
    for (size_t word = 0; ok && word < own->count; word++) {
        ts_stem(&stem, stemmer, ts_strings_at(own, word), ts_strings_length(own, word));
        ok = !stem.failed && ts_string_set_add(&stems, stem.bytes, stem.size) != TS_NONE;
    }
    struct ts_string_set found = {0};
    for (size_t form = 0; ok && form < forms->count; form++) {
        const char *text = ts_strings_at(forms, form);
        size_t length = ts_strings_length(forms, form);
        ts_stem(&stem, stemmer, text, length);
        ok = !stem.failed && (ts_string_set_find(&stems, stem.bytes, stem.size) == TS_NONE ||
                              ts_string_set_add(&found, text, length) != TS_NONE);
    }
    ok = ok && ts_string_set_sort(&found) &&
         add_stopwords(lists, corpus, &found.list, TS_EVERYWHERE);
    ts_string_set_clear(&found);
    ts_string_set_clear(&stems);
    ts_buffer_clear(&stem);
    return ok;
}

static uint32_t listed_scope(const struct ts_corpus *corpus, const char *start, const char *end)
{
    uint32_t number = ts_string_set_find(&corpus->stopwords, start, end - start);
    return number == TS_NONE ? 0 : corpus->stopword_scopes[number];
}

/* As "she'll" follows "she". */
static uint32_t contraction_scope(const struct ts_corpus *corpus, const char *start,
                                  const char *end)
{
    const char *apostrophe = memchr(start, '\'', end - start);
    if (!apostrophe || !ts_list_holds("ll re ve d m d've ", apostrophe + 1, end - apostrophe - 1))
        return 0;
    return listed_scope(corpus, start, apostrophe);
}

/* ICU's dictionary glues particles to other stop words, as in 也可以 and 可能是. */
static uint32_t glued_scope(const struct ts_corpus *corpus, const char *start, const char *end)
{
    static const char leading[] = "也 都 就 很 不 我 你 他 她 它 这 這 那 仍 曾 较 較 是 而 又 ";
    static const char trailing[] = "的 了 是 有 在 着 ";
    const char *second = start, *last = ts_code_start(end - 1);
    ts_code_next(&second);
    uint32_t scope = 0;
    if (ts_list_holds(leading, start, second - start))
        scope |= listed_scope(corpus, start, second) & listed_scope(corpus, second, end);
    if (ts_list_holds(trailing, last, end - last))
        scope |= listed_scope(corpus, start, last) & listed_scope(corpus, last, end);
    return scope;
}

uint32_t ts_stopword_scope(const struct ts_corpus *corpus, const char *folded, size_t length)
{
    const char *end = folded + length;
    uint32_t scope = listed_scope(corpus, folded, end);
    if (scope || corpus->options.tokenized)
        return scope;
    return ts_is_ascii(*folded) ? contraction_scope(corpus, folded, end)
                                : glued_scope(corpus, folded, end);
}
