/* The documents, ranked by the selected topic. */
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/parts.h"
#include "ui/screens/topics/panes.h"

enum { ONE_LINE_FROM_WIDTH = 70 };

static enum ts_status rank_documents(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    struct ts_ranked *top = answer_ranking(answer, asked->limit, task);
    if (top)
        answer->count =
            ts_top_documents(asked->snapshot, asked->item, asked->choice, NULL, top, asked->limit);
    return top ? TS_OK : TS_NO_MEMORY;
}

static void draw_documents(struct view *view, struct panel *panel)
{
    struct list *list = panel->list;
    const struct session *session = view->session;
    const struct ts_snapshot *snapshot = session_snapshot(session);
    size_t n_docs = snapshot->corpus->n_docs - snapshot->corpus->empty_docs;
    const struct answer *answer = view_ask(
        view, (struct question){rank_documents, list, .snapshot = snapshot,
                                .item = session->current->topic, .limit = list_limit(list, n_docs),
                                .choice = pole_of(list)});
    size_t topic = answer ? answer->question.item : session->current->topic;
    panel->title = phrase("Documents about topic %s", session_topic_label(session, topic).text);
    if (is_signed_model(snapshot))
        panel->note = phrase("%s", pole_name(pole_of(list)));
    list_update_ranked(panel, answer, n_docs);
    if (answer && !list->held)
        snapshot = answer->question.snapshot;
    int row_height = panel->area.width >= ONE_LINE_FROM_WIDTH ? 1 : 2;
    for (struct list_row row = list_first(panel, panel->area, row_height); row.shown;
         list_next(panel, &row))
        draw_document_row(panel, &row, snapshot, topic);
}

void explain_document(struct view *view, struct page *page)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    explain_document_weight(snapshot, page);
    if (is_signed_model(snapshot)) {
        page_heading(page, "The bar");
        page_text(page, "How closely the document points along this component, or against it: the "
                        "cosine, from −1 to 1.");
        return;
    }
    explain_mixture_bar(snapshot, page);
    page_heading(page, "Order");
    page_text(page, "By a smoothed share, so that a two-word document does not come first. That is "
                    "why the percentages are not strictly in order.");
    page_formula(page, "(tokens of d in k + 10) / (tokens of d + 10 K)");
}

static void fill_documents(struct sheet *sheet, const struct sheet_source *source)
{
    const struct ts_snapshot *snapshot = source->snapshot;
    sheet_columns(sheet, phrase("id,tokens,topic_%zu", source->subject + 1).text);
    for (size_t place = 0; place < source->count; place++) {
        size_t doc = source->items[place];
        sheet_text(sheet, ts_strings_at(&snapshot->corpus->documents->ids, doc));
        sheet_number(sheet, (double)ts_corpus_doc_length(snapshot->corpus, doc));
        sheet_number(sheet, doc_weights(snapshot, doc)[source->subject]);
    }
}

void tabulate_documents(struct view *view, struct sheet *sheet)
{
    const struct session *session = view->session;
    sheet_defer(
        sheet, fill_documents, view_list(view),
        (struct sheet_source){session_snapshot(session), .subject = session->current->topic});
}

static const struct binding bindings[] = {
    {ACTION_OPEN, .run = open_document, .hint = "read", .applies = list_has_rows},
    {ACTION_SORT, .run = list_sort, .hint = "pole", .applies = has_poles},
    {0},
};

const struct pane topic_documents_pane = {
    .name = "Documents",
    .draw = draw_documents,
    .list = SEARCH_DOCUMENTS,
    .orders = POLE_ORDERS,
    .bindings = bindings,
    .sentence = document_sentence,
    .explain = explain_document,
    .tabulate = tabulate_documents,
};
