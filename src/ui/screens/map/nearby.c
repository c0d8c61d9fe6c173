/* The documents, from the nearest to the map's cursor outwards. */
#include <math.h>

#include "analysis/leaders.h"
#include "ui/overlays/page.h"
#include "ui/screens/map/map.h"
#include "ui/screens/parts.h"
#include "ui/screens/topics/panes.h"

/* The question holds the cursor in steps this fine: across in `item`, and up in `choice`. */
#define CURSOR_STEPS 4096.0

static enum ts_status rank_nearby(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    const struct places *places = asked->basis->result;
    struct ts_leaders nearest = {answer_ranking(answer, asked->limit, task), .limit = asked->limit};
    if (!nearest.items)
        return TS_NO_MEMORY;
    for (size_t doc = 0; doc < asked->snapshot->corpus->n_docs; doc++) {
        double across = places->docs[doc].x - (double)asked->item / CURSOR_STEPS;
        double up = places->docs[doc].y - asked->choice / CURSOR_STEPS;
        if (!isnan(across))
            ts_leaders_offer(&nearest, doc, -(across * across + up * up));
    }
    answer->count = ts_leaders_sort(&nearest);
    return TS_OK;
}

static void update_nearby(struct view *view, struct panel *panel)
{
    const struct map_state *state = view->state;
    const struct ts_corpus *corpus = session_corpus(view->session);
    const struct answer *places = ask_places(view), *answer = NULL;
    size_t total = corpus->n_docs - corpus->empty_docs;
    if (places)
        answer =
            view_ask(view, (struct question){rank_nearby, .basis = places,
                                             .snapshot = places->question.snapshot,
                                             .item = lround(state->cursor.x * CURSOR_STEPS),
                                             .choice = (int)lround(state->cursor.y * CURSOR_STEPS),
                                             .limit = list_limit(panel->list, total)});
    list_update_ranked(panel, answer, total);
}

uint32_t selected_document(struct view *view)
{
    /* The list holds the selection even while it is out of sight. */
    struct panel panel = {.list = &view->lists[MAP_NEARBY], .focused = view->focus == MAP_NEARBY};
    update_nearby(view, &panel);
    return list_item(panel.list);
}

static void draw_nearby(struct view *view, struct panel *panel)
{
    update_nearby(view, panel);
    for (struct list_row row = list_first(panel, panel->area, 1); row.shown; list_next(panel, &row))
        draw_document_row(panel, &row, session_snapshot(view->session), TS_NONE);
}

struct phrase nearby_sentence(struct view *view)
{
    return describe_document(view->session, selected_document(view));
}

void explain_places(struct view *view, struct page *page)
{
    const struct map_state *state = view->state;
    bool is_signed = is_signed_model(session_snapshot(view->session));
    page_heading(page, "A document's place");
    if (state->axes[0]) {
        page_text(page, "Across is its %s topic %zu, and up is the same for topic %zu.",
                  is_signed ? "coordinate on" : "share of", state->axes[0], state->axes[1]);
        page_formula(page, is_signed ? "Uᵀ x, for the document's weighted counts x" : "P(k|d)");
    } else {
        page_text(page, "A document about one topic lies on that topic's place in the topic map, "
                        "and a mixed one lies between. Different mixtures can land together, so "
                        "trust the colours and the text over nearness.");
        page_formula(page, "Σ weight(k)² place(k) / Σ weight(k)²");
    }
    page_heading(page, "Colours");
    page_text(page, "A cell takes the colour that most of its documents have. Grey dots are in "
                    "none of the largest groups, have no "
                    "value, or are outside the filter. Without colour, a cell shows the last "
                    "digit of its number in the legend.");
}

static const struct binding bindings[] = {
    {ACTION_OPEN, .run = open_document, .hint = "read", .applies = list_has_rows},
    {0},
};

const struct pane nearby_pane = {
    .name = "Documents at the cursor",
    .draw = draw_nearby,
    .list = SEARCH_DOCUMENTS,
    .bindings = bindings,
    .sentence = document_sentence,
    .explain = explain_places,
    .tabulate = tabulate_documents,
};
