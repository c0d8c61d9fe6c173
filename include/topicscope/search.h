/* Places in the documents' text: where a pattern matches, and where a word occurs. */
#ifndef TOPICSCOPE_SEARCH_H
#define TOPICSCOPE_SEARCH_H

#include "topicscope/model.h"
#include "topicscope/pattern.h"

struct ts_match {
    uint32_t doc;
    uint32_t offset, length; /* in bytes of its text */
};

/*
 * Other threads may read a search while it runs: the counts only grow, and entries below
 * `searched` and `listed` are final.
 */
struct ts_search {
    atomic_size_t searched; /* documents, from the first */
    bool *matched;          /* for each document; once the search has ended, usable as `keep` */
    uint32_t *doc_matches;  /* for each document, how many */

    atomic_size_t listed;
    struct ts_match *matches; /* the first `limit` of them, in order */

    atomic_size_t total, matched_docs;
    atomic_size_t abandoned_docs; /* where the pattern was too costly to finish */
    struct ts_search_input *input;
};

/* Fails as ts_pattern_compile does. Retains `documents`; copies `pattern` and `keep`. */
enum ts_status ts_search_create(struct ts_search **search, const struct ts_documents *documents,
                                const char *pattern, const bool *keep, size_t limit,
                                struct ts_error *error);
/* Call it once. Wakes `wake_fd`, as in job.h, at the first matches and now and then after. */
enum ts_status ts_search_run(struct ts_search *search, int wake_fd, struct ts_task *task);
void ts_search_destroy(struct ts_search *search);

/* Fills `matches` with the first `limit` occurrences of a word, and counts them all. */
size_t ts_word_occurrences(const struct ts_corpus *corpus, size_t word, const bool *keep,
                           struct ts_match *matches, size_t limit);

/* The document's first token that starts at or after the byte, or else the end of its tokens. */
size_t ts_corpus_token_from(const struct ts_corpus *corpus, size_t doc, size_t offset);

/*
 * Gives each match the topic of the first modelled word that it touches, or TS_NONE, and each topic
 * its share of all such words. Returns their number. The matches must be in order. The results are
 * incomplete if the task is cancelled.
 */
size_t ts_match_topics(const struct ts_snapshot *snapshot, const struct ts_match *matches,
                       size_t count, uint32_t *topics, float *mixture, const struct ts_task *task);

/* The match with up to so many characters on each side, as a range of its document's text. */
struct ts_range ts_match_context(const struct ts_documents *documents, struct ts_match match,
                                 size_t before, size_t after);

#endif
