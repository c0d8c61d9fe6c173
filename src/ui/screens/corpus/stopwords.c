/* Common words that the current run spreads evenly over its topics. */
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/corpus/panes.h"
#include "ui/screens/parts.h"
#include "ui/widgets/bars.h"

enum { MAX_CANDIDATES = 100, FIGURE_WIDTH = 6 };

static enum ts_status find_candidates(struct answer *answer, struct ts_task *task)
{
    struct ts_ranked *top = answer_ranking(answer, MAX_CANDIDATES, task);
    if (top)
        answer->count = ts_stopword_candidates(answer->question.snapshot, top, MAX_CANDIDATES);
    return top ? TS_OK : TS_NO_MEMORY;
}

static const struct answer *candidates_of(struct view *view)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    return snapshot ? view_ask(view, (struct question){find_candidates, .snapshot = snapshot})
                    : NULL;
}

static double evenness(const struct view *view, size_t word)
{
    return 1 - ts_word_specificity(session_snapshot(view->session), word);
}

static const char *label_of(const struct view *view, size_t word)
{
    return ts_corpus_label(session_corpus(view->session), word);
}

static void draw_candidates(struct view *view, struct panel *panel)
{
    struct rect area = panel->area;
    if (!session_snapshot(view->session)) {
        list_update(panel, &(struct list_rows){0});
        draw_notice(area, "They are found from a run's topics.");
        return;
    }
    const struct answer *answer = candidates_of(view);
    list_update_ranked(panel, answer, 0);
    if (answer && !answer->count) {
        draw_notice(area, "None: the common words have topics of their own.");
        return;
    }
    struct rect heading = cut_top(&area, 1);
    cut_left(&heading, LIST_MARKER_WIDTH);
    draw_right(column_right(&heading, FIGURE_WIDTH), ROLE_DIM, "spread");
    draw_text(heading, ROLE_DIM, "word");
    for (struct list_row row = list_first(panel, area, 1); row.shown; list_next(panel, &row)) {
        draw_right(column_right(&row.area, FIGURE_WIDTH), ROLE_DIM,
                   phrase("%.2f", evenness(view, row.item)).text);
        draw_text(row.area, row.style, label_of(view, row.item));
    }
}

static struct phrase candidate_sentence(struct view *view)
{
    const struct ts_corpus *corpus = session_corpus(view->session);
    uint32_t word = list_item(view_list(view));
    if (word == TS_NONE)
        return (struct phrase){""};
    return phrase("\"%s\" is in %s of all documents and marks no topic out. d drops it.",
                  label_of(view, word),
                  format_share((double)corpus->word_docs[word] / (double)corpus->n_docs).text);
}

static void explain_candidates(struct view *view, struct page *page)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    page_heading(page, "Spread");
    page_text(page, "Among the commonest words, these say least about the topic. At 1 a word is "
                    "shared equally by all; at 0 it has one to itself. Drop those that mean "
                    "nothing for your question, once the run has settled.");
    if (snapshot && is_signed_model(snapshot))
        page_formula(page, "for LSA:  log(documents with the word) / log(all documents)");
    else
        page_formula(page, "−Σ P(k|w) log P(k|w) / log K");
}

static void tabulate_candidates(struct view *view, struct sheet *sheet)
{
    const struct list *list = view_list(view);
    sheet_columns(sheet, "word,spread");
    for (size_t place = 0; place < list->count; place++) {
        sheet_text(sheet, label_of(view, list->items[place]));
        sheet_number(sheet, evenness(view, list->items[place]));
    }
}

const struct pane stopwords_pane = {
    .name = "Likely stop words",
    .draw = draw_candidates,
    .list = SEARCH_WORDS,
    .sentence = candidate_sentence,
    .explain = explain_candidates,
    .tabulate = tabulate_candidates,
};
