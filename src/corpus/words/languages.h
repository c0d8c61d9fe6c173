/* The languages that have a stop list, and which of them a text is written in. */
#ifndef TS_CORPUS_WORDS_LANGUAGES_H
#define TS_CORPUS_WORDS_LANGUAGES_H

#include "corpus/words/stream.h"

/* Only languages of one script can mistake each other's words. */
enum ts_script { TS_LATIN, TS_HAN, TS_CYRILLIC, TS_SCRIPT_COUNT };

struct ts_language {
    const char *name, *code; /* its list is src/corpus/stopwords/NAME.txt */
    enum ts_script script;
    const char *signs; /* very common words that give it away, each followed by a space */
};

enum { TS_LANGUAGE_COUNT = 10 };
extern const struct ts_language ts_languages[TS_LANGUAGE_COUNT];

/* By name or code, in any case; TS_NONE when there is none such. */
uint32_t ts_language_find(const char *name);

/*
 * A stop word applies in a passage when their scopes share a bit. So in a corpus of two languages,
 * German "war" is dropped and English "war" is kept. Model files hold these bits.
 */
enum { TS_EVERYWHERE = 1 };

/* A passage that shows no sign of any language of the script. */
static inline uint32_t ts_scope_unsure(enum ts_script script)
{
    return (uint32_t)TS_EVERYWHERE << (1 + script);
}

static inline uint32_t ts_scope_language(size_t language)
{
    enum { FIRST_LANGUAGE_BIT = 8 };
    return (uint32_t)1 << (FIRST_LANGUAGE_BIT + language);
}

/* For each spelling, the language it is a sign of, else TS_LANGUAGE_COUNT; NULL on failure. */
uint8_t *ts_language_signs(const struct ts_stream *stream);
uint32_t ts_passage_scope(const uint8_t *signs, const struct ts_token *tokens, size_t count);
/* The scope of each language's list in a corpus with these counts of spellings; 0 for unfit. */
void ts_languages_fit(uint32_t scopes[TS_LANGUAGE_COUNT], const struct ts_stream *stream,
                      const uint32_t *counts);

#endif
