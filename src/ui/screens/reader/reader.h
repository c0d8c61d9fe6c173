/* What the parts of the reader share. Places are byte offsets in the document's text. */
#ifndef TS_UI_SCREENS_READER_READER_H
#define TS_UI_SCREENS_READER_READER_H

#include "ui/screens/browse/panes.h"
#include "ui/screens/reader/lines.h"

struct reader {
    struct showing showing; /* its snapshot is retained, and kept while training goes on */
    unsigned run;           /* that the snapshot came from */

    struct wrapping wrapping;
    size_t top, rows; /* the first line in sight, and how many are */
    size_t cursor;    /* the selected word is the first that ends after it */
    int column;       /* that moving up and down aims for; -1 for the cursor's own */
    bool jumped;      /* so a cursor out of sight is brought to the middle, not to the edge */
    bool marks_toggled, roomy;
    struct rect area; /* where the text was last drawn */

    struct search search;
    bool own_search; /* typed here, not inherited from the list that the reader was opened from */
    bool seeking;    /* the first match from `origin`, once the matches are known */
    size_t origin;
};

enum { TEXT, MIXTURE, TOKEN, SIMILAR, STRIP };
extern const struct pane text_pane, token_pane, strip_pane;

void reader_jump(struct reader *reader, size_t place);

/* Valid until the frame or the action ends; empty until the document has been tokenised. */
struct spans {
    const struct ts_span *items;
    size_t count;
    const struct answer *answer; /* that holds them */
};

struct spans reader_spans(struct view *view);
/* The first span that ends after the place, or `count`. */
size_t span_after(struct spans spans, size_t place);
/* The selected word, or NULL. */
const struct ts_span *reader_span(struct view *view);
struct phrase span_text(const char *text, const struct ts_span *span);

/* token.c: for the panes that are about the selected word. */
uint32_t reader_word(struct view *view);
struct phrase token_sentence(struct view *view);
void explain_token(struct view *view, struct page *page);

/* search.c: the search in this document. Valid as spans are; NULL while there is none. */
const struct ts_search *reader_matches(struct view *view);
void reader_seek(struct view *view);
/* "match 2 of 7", "searching", or what is wrong. */
struct phrase reader_search_status(struct view *view);
void open_reader_search(struct view *view, enum action action);
void next_reader_match(struct view *view, enum action action);

#endif
