/* Between places in the text and the tokens that a model knows. */
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/memory.h"
#include "topicscope/search.h"

/* Whether the character continues a word, in a script that has spaces between words. */
static bool continues_word(UChar32 character)
{
    if (character < 0x80)
        return u_isalnum(character);
    int line_break = u_getIntPropertyValue(character, UCHAR_LINE_BREAK);
    return U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_ND_MASK) &&
           line_break != U_LB_IDEOGRAPHIC && line_break != U_LB_COMPLEX_CONTEXT &&
           line_break != U_LB_CONDITIONAL_JAPANESE_STARTER;
}

/*
 * A corpus keeps only where tokens start. The end is found by reading along the word's label, which
 * carries it over the gaps in a phrase and through unspaced script, and then to the end of the
 * word, which the label of a stem may not reach.
 */
static size_t token_end(const struct ts_corpus *corpus, size_t doc, size_t token)
{
    const char *text = ts_strings_at(&corpus->documents->texts, doc);
    const char *label = ts_strings_at(&corpus->labels, corpus->token_words[token]);
    size_t end = corpus->token_offsets[token], label_at = 0;
    size_t limit = token + 1 < corpus->doc_starts[doc + 1]
                       ? corpus->token_offsets[token + 1]
                       : ts_strings_length(&corpus->documents->texts, doc);
    bool spaced = true;
    while (end < limit) {
        UChar32 character, expected = 0;
        size_t next = end;
        U8_NEXT_UNSAFE(text, next, character);
        if (label[label_at])
            U8_NEXT_UNSAFE(label, label_at, expected);
        if (expected && !continues_word(expected))
            spaced = false;
        else if (!continues_word(character) || (!expected && !spaced))
            break;
        else
            spaced = true;
        end = next;
    }
    return end;
}

size_t ts_word_occurrences(const struct ts_corpus *corpus, size_t word, const bool *keep,
                           struct ts_match *matches, size_t limit)
{
    size_t count = 0;
    for (size_t doc = 0; doc < corpus->n_docs && count < limit; doc++) {
        if (keep && !keep[doc])
            continue;
        size_t end = corpus->doc_starts[doc + 1];
        for (size_t token = corpus->doc_starts[doc]; token < end && count < limit; token++) {
            if (corpus->token_words[token] != word)
                continue;
            uint32_t offset = corpus->token_offsets[token];
            matches[count++] =
                (struct ts_match){doc, offset, token_end(corpus, doc, token) - offset};
        }
    }
    return count;
}

/* The document's first token that starts at or after the byte, or else the end of its tokens. */
static size_t first_token_from(const struct ts_corpus *corpus, size_t doc, size_t offset)
{
    size_t low = corpus->doc_starts[doc], high = corpus->doc_starts[doc + 1];
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (corpus->token_offsets[middle] < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct tokens {
    size_t first, end;
};

static struct tokens tokens_touched(const struct ts_corpus *corpus, struct ts_match match)
{
    if (match.length == 0)
        return (struct tokens){0};
    struct tokens tokens = {first_token_from(corpus, match.doc, match.offset),
                            first_token_from(corpus, match.doc, match.offset + match.length)};
    if (tokens.first > corpus->doc_starts[match.doc] &&
        token_end(corpus, match.doc, tokens.first - 1) > match.offset)
        tokens.first--;
    return tokens;
}

uint32_t ts_match_topic(const struct ts_snapshot *snapshot, struct ts_match match)
{
    struct tokens tokens = tokens_touched(snapshot->corpus, match);
    return tokens.first < tokens.end ? ts_snapshot_token_topic(snapshot, match.doc, tokens.first)
                                     : TS_NONE;
}

size_t ts_match_mixture(const struct ts_snapshot *snapshot, const struct ts_match *matches,
                        size_t count, float *mixture)
{
    uint32_t topic_words[TS_MAX_TOPICS] = {0};
    size_t words = 0, uncounted = 0; /* several matches may touch one word */
    for (size_t i = 0; i < count; i++) {
        struct tokens tokens = tokens_touched(snapshot->corpus, matches[i]);
        for (size_t token = TS_MAX(tokens.first, uncounted); token < tokens.end; token++) {
            topic_words[ts_snapshot_token_topic(snapshot, matches[i].doc, token)]++;
            words++;
            uncounted = token + 1;
        }
    }
    for (size_t topic = 0; topic < snapshot->n_topics; topic++)
        mixture[topic] = words > 0 ? (float)topic_words[topic] / (float)words : 0;
    return words;
}

struct ts_range ts_match_context(const struct ts_documents *documents, struct ts_match match,
                                 size_t before, size_t after)
{
    const char *text = ts_strings_at(&documents->texts, match.doc);
    struct ts_range range = {match.offset, match.offset + match.length};
    for (; before > 0 && range.start > 0; before--)
        U8_BACK_1_UNSAFE(text, range.start);
    for (; after > 0 && text[range.end]; after--)
        U8_FWD_1_UNSAFE(text, range.end);
    return range;
}
