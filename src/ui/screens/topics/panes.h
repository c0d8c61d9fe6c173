/* The panes of the Topics screen. They keep no state but their lists, so any screen may use them.
 */
#ifndef TS_UI_SCREENS_TOPICS_PANES_H
#define TS_UI_SCREENS_TOPICS_PANES_H

#include "ui/view.h"
#include "ui/widgets/plot.h"

enum { TOPICS_LIST, TOPICS_WORDS, TOPICS_DOCUMENTS, TOPICS_FIT, TOPICS_PERPLEXITY, TOPICS_TRUTH };

extern const struct pane topic_list_pane, topic_words_pane, topic_documents_pane;
/* Only for a corpus drawn from known topics. */
extern const struct pane truth_pane;
bool has_truth(struct view *view);
/* These two need a state that starts with a struct curves_state. */
extern const struct pane fit_pane, perplexity_pane;

struct curves_state {
    int skip; /* how much of the start the plots leave out */
    bool has_cursor;
    size_t row; /* of the trace, under the cursor */
};

/* For other lists of documents. */
void explain_document(struct view *view, struct page *page);
void tabulate_documents(struct view *view, struct sheet *sheet);

/* The dial that leaves out the start of a plot: the part it leaves out, and turning it. */
double skipped_part(int skip);
void turn_skip(int *skip, enum action action);

#define SCORE(name) offsetof(struct ts_scores, name)

/* One SCORE against the iteration. */
struct series trace_series(const struct ts_snapshot *snapshot, size_t score, const char *label,
                           unsigned style);

/* "Perplexity fell 0.6% over the last 50 iterations and is levelling off.", or "". */
struct phrase trend_sentence(const struct ts_snapshot *snapshot);

/* A topic's label and words, as the `line` of any list of topics. */
void topic_search_line(struct view *view, size_t topic, struct ts_buffer *text);

/* The relevance dial. */
void turn_lambda(struct view *view, enum action action);
bool has_lambda(struct view *view);

/* For a signed model, a list's `sort` is which pole it shows. */
enum { POLE_ORDERS = 3 };
enum ts_pole pole_of(const struct list *list);
const char *pole_name(enum ts_pole pole);
bool has_poles(struct view *view);

/* spectrum.c */
void draw_spectrum(struct view *view, struct panel *panel);
void explain_svd(struct page *page);
void tabulate_spectrum(struct view *view, struct sheet *sheet);

#endif
