/* The mixture of a document or a typed text, and the documents nearest to it. */
#include "ui/screens/browse/mixture.h"

#include <stdlib.h>
#include <string.h>

#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/browse/panes.h"
#include "ui/screens/parts.h"
#include "ui/screens/topics/panes.h"
#include "ui/widgets/bars.h"

enum { BAR_FROM_ROWS = 6, MOST_BAR = 24 };

static void release_text(void *result)
{
    struct placed_text *placed = result;
    ts_corpus_release(placed->corpus);
    free(placed->spans);
}

static enum ts_status place_text(struct answer *answer, struct ts_task *task)
{
    const struct ts_snapshot *snapshot = answer->question.snapshot;
    const char *text = answer->question.text;
    struct placed_text *placed = answer->result =
        ts_arena_alloc(&answer->arena, 1, sizeof *placed + snapshot->n_topics * sizeof(float));
    struct ts_documents *documents = placed ? ts_documents_create("") : NULL;
    if (!documents)
        return ts_fail_memory(&task->error);
    answer->release = release_text;
    enum ts_status status = ts_documents_add(documents, "", text, strlen(text), &task->error);
    if (status == TS_OK)
        status = ts_corpus_apply(&placed->corpus, snapshot->corpus, documents, task);
    ts_documents_release(documents);
    if (status == TS_OK)
        status =
            ts_corpus_spans(placed->corpus, 0, &placed->spans, &placed->span_count, &task->error);
    return status == TS_OK ? ts_infer(snapshot, placed->corpus, placed->mixture, task) : status;
}

const struct placed_text *placed_text(struct view *view)
{
    const struct answer *answer =
        view_ask(view, (struct question){place_text, view, .snapshot = showing(view)->snapshot,
                                         .text = showing(view)->text});
    return answer ? answer->result : NULL;
}

/* NULL when nothing is shown, or it has no modelled word. */
static const float *shown_mixture(struct view *view)
{
    const struct showing *shown = showing(view);
    if (shown->text) {
        const struct placed_text *placed = placed_text(view);
        return placed && placed->corpus->n_tokens ? placed->mixture : NULL;
    }
    if (shown->doc == TS_NONE || ts_corpus_doc_length(shown->snapshot->corpus, shown->doc) == 0)
        return NULL;
    return doc_weights(shown->snapshot, shown->doc);
}

static void draw_shown_mixture(struct view *view, struct panel *panel)
{
    const struct ts_snapshot *snapshot = showing(view)->snapshot;
    const float *weights = shown_mixture(view);
    bool is_signed = is_signed_model(snapshot);
    if (is_signed)
        panel->title = phrase("Coordinates");
    if (!weights) {
        list_empty(panel->list);
        draw_notice(panel->area, "No modelled words.");
        return;
    }
    if (panel->area.height >= BAR_FROM_ROWS)
        draw_mixture(cut_top(&panel->area, 1), weights, snapshot->n_topics, TS_NONE, is_signed);
    draw_weights(panel, weights, is_signed, showing(view)->doc);
}

static struct phrase mixture_sentence(struct view *view)
{
    const float *weights = shown_mixture(view);
    if (!weights)
        return phrase("Without a modelled word there is no mixture.");
    return phrase("%s.", describe_mixture(view->session, weights).text);
}

static void explain_mixture(struct view *view, struct page *page)
{
    explain_document_weight(showing(view)->snapshot, page);
    explain_mixture_bar(showing(view)->snapshot, page);
}

static void tabulate_mixture(struct view *view, struct sheet *sheet)
{
    tabulate_weights(view, sheet, shown_mixture(view));
}

bool has_no_pattern(struct view *view)
{
    return !showing(view)->pattern;
}

const struct pane mixture_pane = {
    .name = "Mixture",
    .draw = draw_shown_mixture,
    .list = SEARCH_LINES,
    .line = topic_search_line,
    .bindings = weights_bindings,
    .sentence = mixture_sentence,
    .explain = explain_mixture,
    .tabulate = tabulate_mixture,
    .present = has_no_pattern,
};

/* Of the question's text, or else of its item. */
static enum ts_status find_similar(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    struct answer typed = {.question = *asked};
    enum ts_status status = *asked->text ? place_text(&typed, task) : TS_OK;
    struct ts_ranked *top = status == TS_OK ? answer_ranking(answer, asked->limit, task) : NULL;
    if (top) {
        const struct placed_text *placed = typed.result;
        const float *weights = placed ? placed->mixture : doc_weights(asked->snapshot, asked->item);
        answer->count = ts_nearest_documents(asked->snapshot, weights, asked->item,
                                             filter_keep(asked->basis), top, asked->limit);
    }
    if (typed.release)
        typed.release(typed.result);
    ts_arena_clear(&typed.arena);
    return top ? TS_OK : task->error.status;
}

static size_t documents_to_rank(struct view *view)
{
    const struct ts_corpus *corpus = showing(view)->snapshot->corpus;
    return corpus->n_docs - corpus->empty_docs - !showing(view)->text;
}

static const struct answer *ask_similar(struct view *view, struct list *list)
{
    const struct showing *shown = showing(view);
    if (!shown_mixture(view) || (shown->text && !*shown->text))
        return NULL;
    return view_ask(view, (struct question){find_similar, list, .snapshot = shown->snapshot,
                                            .basis = filter_basis(view->session),
                                            .text = shown->text, .item = shown->doc,
                                            .limit = list_limit(list, documents_to_rank(view))});
}

static void draw_similar(struct view *view, struct panel *panel)
{
    const struct answer *answer = ask_similar(view, panel->list);
    if (showing(view)->text)
        panel->title = phrase("Nearest documents");
    if (!shown_mixture(view))
        list_empty(panel->list);
    list_update_ranked(panel, answer, documents_to_rank(view));
    if (!answer)
        return;
    panel->note = phrase("cosine");
    const struct ts_snapshot *snapshot = answer->question.snapshot;
    const struct ts_documents *documents = snapshot->corpus->documents;
    for (struct list_row row = list_first(panel, panel->area, 1); row.shown;
         list_next(panel, &row)) {
        draw_cosine(&row, answer);
        draw_mixture(column_right(&row.area, TS_MIN(row.area.width / 3, MOST_BAR)),
                     doc_weights(snapshot, row.item), snapshot->n_topics, TS_NONE,
                     is_signed_model(snapshot));
        draw_document_text(panel, row, documents);
    }
}

static void explain_similar(struct view *view, struct page *page)
{
    page_heading(page, "Cosine");
    page_text(page,
              "How alike two documents are in their %s: 1 when they point the same way, and 0 "
              "when they have no topic in common. They need not share a single word.",
              has_poles(view) ? "coordinates" : "mixtures");
    page_formula(page, "Σ a(k) b(k) / (‖a‖ ‖b‖)");
}

static void tabulate_similar(struct view *view, struct sheet *sheet)
{
    tabulate_cosines(view_list(view), sheet, ask_similar(view, view_list(view)), "id",
                     &showing(view)->snapshot->corpus->documents->ids);
}

static const struct binding similar_bindings[] = {
    {ACTION_OPEN, .run = open_document, .hint = "read", .applies = list_has_rows},
    {0},
};

const struct pane similar_pane = {
    .name = "Similar documents",
    .draw = draw_similar,
    .list = SEARCH_DOCUMENTS,
    .bindings = similar_bindings,
    .sentence = document_sentence,
    .explain = explain_similar,
    .tabulate = tabulate_similar,
    .present = has_no_pattern,
};
