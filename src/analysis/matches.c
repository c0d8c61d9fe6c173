/* Between places in the text and the tokens that a model knows. */
#include <string.h>
#include <unicode/utf8.h>

#include "base/bisect.h"
#include "base/memory.h"
#include "corpus/words/characters.h"
#include "topicscope/search.h"

/* A place in a document's text, which may not pass `end`. */
struct cursor {
    const char *at, *end;
};

/* Moves past the next character if it is of that class. */
static inline bool take(struct cursor *text, enum ts_character_class wanted)
{
    if (text->at >= text->end)
        return false;
    if (ts_is_alnum(*text->at) || *text->at == ' ') {
        bool fits = wanted == (*text->at == ' ' ? TS_SEPARATOR : TS_LETTER);
        text->at += fits;
        return fits;
    }
    struct ts_character character = ts_character_at(text->at, text->end);
    bool fits = ts_character_class(character.code) == wanted;
    text->at += fits ? character.size : 0;
    return fits;
}

static bool take_apostrophe_and_letter(struct cursor *text)
{
    struct cursor ahead = *text;
    bool found = take(&ahead, TS_APOSTROPHE) && take(&ahead, TS_LETTER);
    if (found)
        *text = ahead;
    return found;
}

/* Moves past the next spaced word, or the next character of an unspaced script. */
static void take_part(struct cursor *text, enum ts_character_class kind)
{
    struct cursor ahead = *text;
    while (take(&ahead, TS_SEPARATOR) || take(&ahead, TS_APOSTROPHE))
        continue;
    if (!take(&ahead, kind))
        return;
    while (take(&ahead, TS_MARK) ||
           (kind == TS_LETTER && (take(&ahead, TS_LETTER) || take_apostrophe_and_letter(&ahead))))
        continue;
    *text = ahead;
}

/*
 * A corpus keeps only where tokens start, and tokenising a long document again is slow. A token may
 * be spelt unlike its word's label, but it has as many parts.
 */
static size_t token_end(const struct ts_corpus *corpus, size_t doc, size_t token)
{
    const struct ts_strings *texts = &corpus->documents->texts;
    const char *start = ts_strings_at(texts, doc);
    size_t word = corpus->token_words[token], offset = corpus->token_offsets[token];
    size_t label_length = ts_strings_length(&corpus->labels, word);
    size_t limit = token + 1 < corpus->doc_starts[doc + 1] ? corpus->token_offsets[token + 1]
                                                           : ts_strings_length(texts, doc);
    if (corpus->options.tokenized || corpus->documents->prepared)
        return TS_MIN(offset + TS_MAX(label_length, strcspn(start + offset, " \t\n\r")), limit);

    struct cursor text = {start + offset, start + limit}, label;
    label.at = ts_corpus_label(corpus, word);
    label.end = label.at + label_length;
    while (label.at < label.end) {
        enum ts_character_class kind =
            ts_character_class(ts_character_at(label.at, label.end).code);
        if (kind == TS_LETTER || kind == TS_UNSPACED) {
            take_part(&label, kind);
            take_part(&text, kind);
        } else {
            take(&label, kind);
        }
    }
    return text.at - start;
}

size_t ts_word_occurrences(const struct ts_corpus *corpus, size_t word, const bool *keep,
                           struct ts_match *matches, size_t limit)
{
    size_t count = 0;
    for (size_t doc = 0; doc < corpus->n_docs; doc++) {
        if (keep && !keep[doc])
            continue;
        size_t end = corpus->doc_starts[doc + 1];
        for (size_t token = corpus->doc_starts[doc]; token < end; token++) {
            if (corpus->token_words[token] != word || count++ >= limit)
                continue;
            uint32_t offset = corpus->token_offsets[token];
            matches[count - 1] =
                (struct ts_match){doc, offset, token_end(corpus, doc, token) - offset};
        }
    }
    return count;
}

size_t ts_corpus_token_from(const struct ts_corpus *corpus, size_t doc, size_t offset)
{
    size_t token;
    TS_BISECT(token, corpus->doc_starts[doc], corpus->doc_starts[doc + 1],
              corpus->token_offsets[token] < offset);
    return token;
}

struct tokens {
    size_t first, end;
};

static struct tokens tokens_touched(const struct ts_corpus *corpus, struct ts_match match)
{
    if (match.length == 0)
        return (struct tokens){0};
    struct tokens tokens;
    tokens.first = tokens.end = ts_corpus_token_from(corpus, match.doc, match.offset);
    while (tokens.end < corpus->doc_starts[match.doc + 1] &&
           corpus->token_offsets[tokens.end] < match.offset + match.length)
        tokens.end++;
    bool at_token =
        tokens.first < tokens.end && corpus->token_offsets[tokens.first] == match.offset;
    if (!at_token && tokens.first > corpus->doc_starts[match.doc] &&
        token_end(corpus, match.doc, tokens.first - 1) > match.offset)
        tokens.first--;
    return tokens;
}

size_t ts_match_topics(const struct ts_snapshot *snapshot, const struct ts_match *matches,
                       size_t count, uint32_t *topics, float *mixture, const struct ts_task *task)
{
    uint32_t topic_words[TS_MAX_TOPICS] = {0};
    size_t words = 0, uncounted = 0; /* several matches may touch one word */
    for (size_t i = 0; i < count && !task->cancelled; i++) {
        struct tokens tokens = tokens_touched(snapshot->corpus, matches[i]);
        topics[i] = TS_NONE;
        for (size_t token = tokens.first; token < tokens.end; token++) {
            size_t topic = ts_snapshot_token_topic(snapshot, matches[i].doc, token);
            if (token == tokens.first)
                topics[i] = topic;
            if (token < uncounted)
                continue;
            topic_words[topic]++;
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
