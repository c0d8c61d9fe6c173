/* A typed pattern, and which rows match it. Matching runs as a query, so it never blocks. */
#ifndef TS_UI_SESSION_SEARCH_H
#define TS_UI_SESSION_SEARCH_H

#include "topicscope/search.h"
#include "ui/drawing/glyphs.h"
#include "ui/session/query.h"

struct session;

/* Matches, or uses of a word, past these are counted, but not shown in context. */
enum { MAX_PLACES = 1 << 20 };

enum search_target {
    SEARCH_NOTHING,
    SEARCH_LINES,     /* lines of text that the caller supplies */
    SEARCH_WORDS,     /* the corpus's words */
    SEARCH_DOCUMENTS, /* their full text, or their metadata for a pattern such as year>1900 */
};

/* A zeroed struct has no pattern. */
struct search {
    struct phrase pattern; /* the last one that made sense */
};

/* Valid until the frame or the action ends. */
struct matches {
    const struct answer *answer; /* NULL when there is no pattern, or nothing is known yet */
    const bool *flags;           /* for each line, word or document below `known` */
    size_t known, count;
    const struct ts_search *places; /* where in the text; NULL for metadata */
    bool current;                   /* for this pattern, not the one before */
    struct query_state state;
};

/* A bad pattern leaves the search as it was. "" clears it. */
enum ts_status search_set(struct search *search, const struct session *session,
                          enum search_target target, const char *pattern, struct ts_error *error);

static inline bool search_is_on(const struct search *search)
{
    return search->pattern.text[0];
}

/* `lines` is for SEARCH_LINES: each item's text, ended by a line break. */
struct matches search_matches(struct session *session, const struct search *search,
                              enum search_target target, const char *lines);
/* The same for a search's own pattern, or a copy that stays in place. Only filtered documents
 * match. */
struct matches document_matches(struct session *session, const char *pattern);

/* The answer, if it may be a question's `basis`; else NULL. */
static inline const struct answer *matches_finished(const struct matches *matches)
{
    return matches->answer == matches->state.growing ? NULL : matches->answer;
}

static inline bool matches_include(const struct matches *matches, size_t item)
{
    return item < matches->known && matches->flags[item];
}

/* The item's first match, or NULL. */
const struct ts_match *matches_first_in(const struct matches *matches, size_t item);
/* "12 matches", "searching 40%", or what is wrong. */
struct phrase matches_summary(const struct matches *matches);

/* After `n` or `N`. */
void say_no_match(struct session *session, const struct search *search, bool pending);
void say_if_wrapped(struct session *session, size_t from, size_t to, int direction);

/* For a query's work: searches, and makes the ts_search the answer's result. */
enum ts_status answer_search(struct answer *answer, const struct ts_documents *texts,
                             const char *pattern, const bool *keep, struct ts_task *task);
/* The first listed match that ends after the place, or `listed`. */
size_t match_after(const struct ts_search *search, size_t doc, size_t offset);

/* The session's document filter as a question's `basis`: NULL when it is off or not yet known. */
const struct answer *filter_basis(struct session *session);
/* The library's `keep` for such a basis, on any thread. NULL keeps every document. */
const bool *filter_keep(const struct answer *basis);

#endif
