#include "corpus/words/languages.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

enum {
    /* A language counts when its script's commonest one has at most so many times its signs. */
    CORPUS_RATIO = 200,
    PASSAGE_RATIO = 4,
    /* A second language shows more than "Los Angeles" and "et al." do. */
    FEWEST_RIVAL_SIGNS = 3,
    TOKENS_PER_RIVAL_SIGN = 2000,
};

/* The first of each script is assumed when nothing tells. Add new rows at the end. */
const struct ts_language ts_languages[TS_LANGUAGE_COUNT] = {
    {"english", "en", TS_LATIN,
     "the of and to for that with this from have which they were you not it "},
    {"chinese", "zh", TS_HAN,
     "了 是 在 和 这 這 也 都 就 我们 我們 他们 他們 一个 一個 没有 沒有 "},
    {"spanish", "es", TS_LATIN, "el los las y pero muy más fue sus hay también están cuando "},
    {"french", "fr", TS_LATIN, "les et est une dans pour sur pas avec sont nous au aux cette "},
    {"german", "de", TS_LATIN, "der und ist nicht ein eine einen zu sich auf für dem wir auch "},
    {"japanese", "ja", TS_HAN, "の に は を が で と です ます "},
    {"italian", "it", TS_LATIN, "di che è della gli sono anche più nel nella delle questo "},
    {"portuguese", "pt", TS_LATIN, "não uma em são também foi ao pelo pela muito mas você é "},
    {"dutch", "nl", TS_LATIN, "het een niet zijn voor ook maar wordt naar ik bij dat "},
    {"russian", "ru", TS_CYRILLIC, "и в не на что это как по "},
};

uint32_t ts_language_find(const char *name)
{
    for (uint32_t language = 0; language < TS_LANGUAGE_COUNT; language++)
        if (strcasecmp(name, ts_languages[language].name) == 0 ||
            strcasecmp(name, ts_languages[language].code) == 0)
            return language;
    return TS_NONE;
}

/* Takes the next word off a list of signs and returns its spelling, or TS_NONE. */
static uint32_t next_sign(const char **signs, const struct ts_stream *stream)
{
    const char *sign = *signs;
    size_t length = strcspn(sign, " ");
    *signs += length + 1;
    return ts_string_set_find(&stream->spellings, sign, length);
}

uint8_t *ts_language_signs(const struct ts_stream *stream)
{
    uint8_t *languages = ts_alloc(stream->spellings.list.count, sizeof *languages);
    if (!languages)
        return NULL;
    memset(languages, TS_LANGUAGE_COUNT, stream->spellings.list.count);
    for (size_t language = 0; language < TS_LANGUAGE_COUNT; language++) {
        for (const char *signs = ts_languages[language].signs; *signs;) {
            uint32_t spelling = next_sign(&signs, stream);
            if (spelling != TS_NONE)
                languages[spelling] = language;
        }
    }
    return languages;
}

/* The language of the script that has the most signs. */
static size_t leader_of(enum ts_script script, const uint64_t *signs)
{
    size_t leader = TS_NONE;
    for (size_t language = 0; language < TS_LANGUAGE_COUNT; language++)
        if (ts_languages[language].script == script &&
            (leader == TS_NONE || signs[language] > signs[leader]))
            leader = language;
    return leader;
}

uint32_t ts_passage_scope(const uint8_t *signs, const struct ts_token *tokens, size_t count)
{
    uint64_t seen[TS_LANGUAGE_COUNT + 1] = {0};
    for (size_t i = 0; i < count; i++)
        seen[signs[tokens[i].spelling]]++;
    uint32_t scope = TS_EVERYWHERE;
    for (size_t language = 0; language < TS_LANGUAGE_COUNT; language++) {
        enum ts_script script = ts_languages[language].script;
        uint64_t most = seen[leader_of(script, seen)];
        if (most == 0)
            scope |= ts_scope_unsure(script);
        else if (seen[language] * PASSAGE_RATIO >= most)
            scope |= ts_scope_language(language);
    }
    return scope;
}

void ts_languages_fit(uint32_t scopes[TS_LANGUAGE_COUNT], const struct ts_stream *stream,
                      const uint32_t *counts)
{
    uint64_t seen[TS_LANGUAGE_COUNT] = {0};
    unsigned distinct[TS_LANGUAGE_COUNT] = {0};
    for (size_t language = 0; language < TS_LANGUAGE_COUNT; language++) {
        scopes[language] = 0;
        for (const char *signs = ts_languages[language].signs; *signs;) {
            uint32_t spelling = next_sign(&signs, stream);
            seen[language] += spelling == TS_NONE ? 0 : counts[spelling];
            distinct[language] += spelling != TS_NONE;
        }
    }
    size_t length = ts_stream_length(stream);
    for (enum ts_script script = 0; script < TS_SCRIPT_COUNT; script++) {
        size_t leader = leader_of(script, seen);
        scopes[leader] = TS_EVERYWHERE;
        for (size_t rival = 0; rival < TS_LANGUAGE_COUNT; rival++) {
            if (rival == leader || ts_languages[rival].script != script ||
                distinct[rival] < FEWEST_RIVAL_SIGNS || seen[rival] * CORPUS_RATIO < seen[leader] ||
                seen[rival] * TOKENS_PER_RIVAL_SIGN < length)
                continue;
            scopes[rival] = ts_scope_language(rival);
            scopes[leader] = ts_scope_language(leader) | ts_scope_unsure(script);
        }
    }
}
