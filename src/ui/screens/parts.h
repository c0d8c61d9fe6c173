/* Pieces that several screens show: a topic's words, a document's row, a mixture in words. */
#ifndef TS_UI_SCREENS_PARTS_H
#define TS_UI_SCREENS_PARTS_H

#include "ui/view.h"

static inline bool is_signed_model(const struct ts_snapshot *snapshot)
{
    return !snapshot->params.algo->probabilistic;
}

static inline const float *doc_weights(const struct ts_snapshot *snapshot, size_t doc)
{
    return snapshot->doc_topic + doc * snapshot->n_topics;
}

static inline const float *word_weights(const struct ts_snapshot *snapshot, size_t word)
{
    return snapshot->word_topic + word * snapshot->n_topics;
}

/* A share, or for a signed model a signed weight. */
struct text_number format_topic_weight(const struct ts_snapshot *snapshot, double weight);
struct text_number format_part(double weight, bool is_signed);
/* "61% topic 3 river, 13% topic 5", from a row of the current run's topic weights. */
struct phrase describe_mixture(const struct session *session, const float *weights);
struct phrase describe_weights(const struct session *session, const float *weights, bool is_signed);

/* topic_words.c */

/*
 * The current run's leading words in a topic, at the session's λ: as many whole words as fit in
 * `width` cells. A signed topic gives both poles, as "+ a b  − c d". "" until they are known.
 */
struct phrase topic_words(struct session *session, size_t topic, int width);
/* The same for one pole, without its sign. */
struct phrase pole_words(struct session *session, size_t topic, enum ts_pole pole, int width);
/* The same for any run that has a snapshot. */
struct phrase run_topic_words(struct session *session, const struct session_run *run, size_t topic,
                              int width);
/* The topic's name, or else a word that is typical of it. */
struct phrase topic_caption(struct session *session, size_t topic);
/* The topic's number and name in `name_style`, and then its words. */
void draw_topic(struct session *session, const struct session_run *run, struct rect row,
                size_t topic, unsigned name_style, unsigned style);

/* document_rows.c */

/*
 * A row, one or two lines high, of a list of documents: id, text (around any match) and mixture.
 * `topic` comes first in the mixture; with TS_NONE the document's largest does.
 */
void draw_document_row(struct panel *panel, const struct list_row *row,
                       const struct ts_snapshot *snapshot, size_t topic);
/* Its parts: the text around any match, and the id followed by that. */
void draw_document_excerpt(struct panel *panel, const struct list_row *row,
                           const struct ts_documents *documents);
void draw_document_text(struct panel *panel, struct list_row row,
                        const struct ts_documents *documents);
/* Its id, mixture and length; "" for TS_NONE. */
struct phrase describe_document(const struct session *session, uint32_t doc);
/* For such a list's bindings and sentence. */
void open_document(struct view *view, enum action action);
struct phrase document_sentence(struct view *view);

/* explanations.c */

struct rule_text {
    const char *tag;     /* under a token of the preview */
    const char *name;    /* in the report */
    const char *meaning; /* follows "it is" */
};

extern const struct rule_text rule_texts[TS_RULE_COUNT];

/* "assigned to", "likeliest in" or "rebuilt most by": how a token comes to have a topic. */
const char *token_topic_verb(const struct ts_snapshot *snapshot);
void explain_token_topic(const struct ts_snapshot *snapshot, struct page *page);
void explain_document_weight(const struct ts_snapshot *snapshot, struct page *page);
void explain_mixture_bar(const struct ts_snapshot *snapshot, struct page *page);

#endif
