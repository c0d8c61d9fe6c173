/*
 * A token's three forms. Its spelling is what a reader is shown: "Straße" gives "straße". Its
 * folded form is what lists match: "strasse". Its key, the stem if there is one, identifies its
 * word.
 */
#ifndef TS_CORPUS_WORDS_FORMS_H
#define TS_CORPUS_WORDS_FORMS_H

#include "base/buffer.h"

/* Each replaces the contents of its buffer, whose `failed` also tells of a failure in ICU. */

/* In NFKC and lower case, without a possessive ending or an elided article. */
void ts_spell(struct ts_buffer *spelling, const char *token, size_t length);
void ts_fold(struct ts_buffer *folded, const char *spelling, size_t length);

struct sb_stemmer;
/* Stems each part of a joined word. */
void ts_stem(struct ts_buffer *key, struct sb_stemmer *stemmer, const char *folded, size_t length);

/* Appends the next part of a joined word: after "_", or directly in an unspaced script. */
void ts_append_part(struct ts_buffer *joined, const char *part, size_t length);

/* Whether it starts in a script written without spaces. */
bool ts_form_is_unspaced(const char *form);
/* Whether it starts with a Chinese character, kana or Hangul, two of which make a usual word. */
bool ts_form_is_dense(const char *form);
/* Such as "1999", "3rd", "10m" or "三十", but not "3d" or "mp3". */
bool ts_form_is_number(const char *folded, size_t length);
/* The fewest characters that a meaningful word of its script has. */
unsigned ts_form_default_length(const char *folded, size_t length);

#endif
