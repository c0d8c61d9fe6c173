/* Where a word occurs or a pattern matches in the filtered documents, and in which topics. */
#ifndef TS_UI_SCREENS_BROWSE_CONCORDANCE_H
#define TS_UI_SCREENS_BROWSE_CONCORDANCE_H

#include "ui/view.h"

struct places {
    const struct ts_match *matches; /* in the order of the text */
    size_t count;
    size_t total;          /* more than `count` when there are too many to list */
    size_t abandoned_docs; /* where the pattern was too costly */
};

struct topic_group {
    uint32_t topic;      /* TS_NONE for the matches that touch no modelled word */
    size_t first, count; /* in `by_topic` */
};

struct concordance {
    struct places places;
    const struct question *asked; /* its `item` is the word, or its `text` the pattern */
    uint32_t *topics;             /* for each match */
    struct ts_ranked *by_topic;   /* the matches, group by group */
    struct topic_group *groups;   /* largest first, but TS_NONE last */
    size_t group_count;
    float *mixture; /* each topic's share of the modelled words that the matches touch */
    size_t words;
};

/*
 * Of `pattern`, or if that is NULL of `word`. The result is a struct concordance. While there is
 * none, or the pattern has failed, *why says so.
 */
const struct answer *concordance_ask(struct view *view, uint32_t word, const char *pattern,
                                     struct phrase *why);
/* "first 1,048,576 of 2,000,000", "too costly in 3 documents", both, or "". */
struct phrase concordance_gaps(const struct concordance *concordance);

/* The pattern of a list's search, or else of the filter, if that is on the documents' text. */
const char *text_pattern(struct list *list);
/* For a search of the documents' text: " · 20 words: 60% topic 3, 40% topic 1", or "". */
struct phrase senses_summary(struct view *view, const char *pattern);

#endif
