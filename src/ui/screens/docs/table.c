/* Every document with its length, mixture and metadata, sorted by any of them. */
#include <float.h>
#include <math.h>

#include "analysis/leaders.h"
#include "topicscope/metadata.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/docs/table.h"
#include "ui/screens/parts.h"
#include "ui/screens/screens.h"
#include "ui/widgets/bars.h"

/* A list's `sort`. The metadata columns follow the last. */
enum { AS_READ, BY_ID, BY_LENGTH, BY_TOPIC, BY_METADATA };
enum {
    LENGTH_WIDTH = 7,
    WEIGHT_WIDTH = 5,
    TOPIC_WIDTH = 10,
    MOST_CELL = 24,
    LEAST_TEXT = 16,
    MOST_COLUMNS = 12
};
enum { MEASURED_DOCS = 50 };

/* NULL for an order that is not by text. */
static const struct ts_strings *cells_of(const struct ts_documents *documents, int order)
{
    if (order >= BY_METADATA)
        return &documents->columns[order - BY_METADATA];
    return order == BY_ID ? &documents->ids : NULL;
}

static const char *name_of(const struct ts_documents *documents, int order)
{
    return order == BY_ID ? "id" : ts_strings_at(&documents->column_names, order - BY_METADATA);
}

static void release_column(void *column)
{
    ts_column_destroy(column);
}

static enum ts_status read_column(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    struct ts_column *column = NULL;
    enum ts_status status =
        ts_column_create(&column, cells_of(asked->corpus->documents, asked->choice), task);
    answer->result = column;
    answer->release = release_column;
    return status;
}

/* Higher comes first. Documents without a value come last in either direction. */
static double score_of(const struct question *asked, size_t doc)
{
    const double missing = -DBL_MAX;
    size_t length = ts_corpus_doc_length(asked->corpus, doc);
    if (asked->basis) {
        uint32_t rank = ((const struct ts_column *)asked->basis->result)->ranks[doc];
        return rank == TS_NONE ? missing : -asked->dial * rank;
    }
    if (asked->choice == BY_TOPIC)
        return length ? asked->dial * doc_weights(asked->snapshot, doc)[asked->item] : missing;
    return asked->dial * (asked->choice == BY_LENGTH ? (double)length : -(double)doc);
}

/* The question's `choice` is the order, and its `dial` is 1, or -1 to reverse it. */
static enum ts_status sort_documents(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    struct ts_leaders leaders = {answer_ranking(answer, asked->limit, task), asked->limit, 0};
    if (!leaders.items)
        return TS_NO_MEMORY;
    for (size_t doc = 0; doc < asked->corpus->n_docs; doc++)
        ts_leaders_offer(&leaders, doc, score_of(asked, doc));
    answer->count = ts_leaders_sort(&leaders);
    return TS_OK;
}

static const struct answer *ask_order(struct view *view, struct list *list)
{
    const struct ts_corpus *corpus = showing(view)->snapshot->corpus;
    struct question question = {sort_documents,       list,
                                .corpus = corpus,     .limit = list_limit(list, corpus->n_docs),
                                .choice = list->sort, .dial = list->reversed ? -1 : 1};
    if (list->sort == BY_TOPIC) {
        question.snapshot = showing(view)->snapshot;
        question.item = view->session->current->topic;
    } else if (cells_of(corpus->documents, list->sort)) {
        question.basis = view_ask(
            view, (struct question){read_column, list, .corpus = corpus, .choice = list->sort});
        if (!question.basis || question.basis->question.choice != list->sort)
            return NULL;
    }
    return view_ask(view, question);
}

static struct phrase order_note(const struct answer *answer)
{
    static const char *const kinds[] = {
        [TS_COLUMN_TEXT] = "text", [TS_COLUMN_NUMBER] = "numbers", [TS_COLUMN_DATE] = "dates"};
    if (!answer || !answer->question.basis)
        return phrase("%s", "");
    const struct ts_column *column = answer->question.basis->result;
    return phrase("sorted as %s%s%s", kinds[column->kind], column->caveat ? ": " : "",
                  column->caveat ? column->caveat : "");
}

/* Documents from all over the corpus are measured too, so that scrolling seldom changes it. */
static int column_width(const struct list *list, const struct ts_documents *documents, int order,
                        int most)
{
    const struct ts_strings *cells = cells_of(documents, order);
    int width = TS_MAX(text_width(name_of(documents, order)) + 1, widest_cell(list, cells));
    for (size_t sample = 0; sample < MEASURED_DOCS && width < most; sample++)
        width =
            TS_MAX(width, text_width(ts_strings_at(cells, sample * cells->count / MEASURED_DOCS)));
    return TS_MIN(width, most);
}

struct columns {
    int id_width, bar_width;
    int first, count; /* the metadata in sight, as orders */
    int widths[MOST_COLUMNS];
};

static void fit_metadata(struct columns *columns, const struct list *list,
                         const struct ts_documents *documents, int room)
{
    int end = BY_METADATA + (int)documents->column_names.count;
    for (columns->count = 0; columns->first + columns->count < end && columns->count < MOST_COLUMNS;
         columns->count++) {
        int width = column_width(list, documents, columns->first + columns->count, MOST_CELL) + 1;
        if (columns->count > 0 && width + 1 > room)
            return;
        columns->widths[columns->count] = width;
        room -= width + 1;
    }
}

/* The metadata moves sideways to keep the sorted column in sight. */
static struct columns fit_columns(const struct list *list, const struct ts_documents *documents,
                                  int width)
{
    struct columns columns = {column_width(list, documents, BY_ID, width / 4), width / 8,
                              .first = BY_METADATA};
    int room = width - columns.id_width - LENGTH_WIDTH - TOPIC_WIDTH - columns.bar_width;
    fit_metadata(&columns, list, documents, room - LEAST_TEXT);
    if (list->sort >= columns.first + columns.count) {
        columns.first = list->sort;
        fit_metadata(&columns, list, documents, room - LEAST_TEXT);
    }
    return columns;
}

static void draw_headings(const struct list *list, struct rect row, const struct columns *columns)
{
    const struct view *view = list->view;
    const struct ts_documents *documents = session_corpus(view->session)->documents;
    int order = list->sort, rising = list->reversed ? -1 : 1;
    size_t topic = view->session->current->topic;
    cut_left(&row, LIST_MARKER_WIDTH);
    draw_heading(column_left(&row, columns->id_width), "id", false, (order == BY_ID) * rising);
    draw_heading(column_left(&row, LENGTH_WIDTH), "tokens", true, (order == BY_LENGTH) * -rising);
    cut_left(&row, 1);
    draw_heading(column_left(&row, columns->bar_width), "mixture", false, 0);
    draw_heading(column_left(&row, TOPIC_WIDTH), phrase("topic %zu", topic + 1).text, false,
                 (order == BY_TOPIC) * -rising);
    for (int column = 0; column < columns->count; column++)
        draw_heading(column_left(&row, columns->widths[column]),
                     name_of(documents, columns->first + column), false,
                     (order == columns->first + column) * rising);
    int hidden = (int)documents->column_names.count - columns->count;
    if (hidden)
        draw_last(&row, ROLE_DIM, "+%d more", hidden);
    draw_text(row, ROLE_DIM, "text");
}

static void draw_row(struct panel *panel, struct list_row row, const struct columns *columns,
                     const struct ts_snapshot *snapshot)
{
    const struct ts_documents *documents = snapshot->corpus->documents;
    const float *weights = doc_weights(snapshot, row.item);
    size_t topic = panel->list->view->session->current->topic;
    size_t length = ts_corpus_doc_length(snapshot->corpus, row.item);
    draw_text(column_left(&row.area, columns->id_width), row.style,
              ts_strings_at(&documents->ids, row.item));
    draw_right(column_left(&row.area, LENGTH_WIDTH), ROLE_DIM,
               format_count(length, LENGTH_WIDTH).text);
    cut_left(&row.area, 1);
    struct rect bar = column_left(&row.area, columns->bar_width);
    struct rect weight = column_left(&row.area, TOPIC_WIDTH);
    if (length) {
        draw_right(cut_left(&weight, WEIGHT_WIDTH), style_topic(topic),
                   format_topic_weight(snapshot, weights[topic]).text);
        draw_mixture(bar, weights, snapshot->n_topics,
                     panel->list->sort == BY_TOPIC ? topic : TS_NONE, is_signed_model(snapshot));
    } else {
        draw_text(bar, ROLE_WARNING, "empty");
    }
    for (int column = 0; column < columns->count; column++) {
        struct rect cell = column_left(&row.area, columns->widths[column]);
        draw_text(cut_left(&cell, cell.width - 1), ROLE_TEXT,
                  ts_strings_at(cells_of(documents, columns->first + column), row.item));
    }
    draw_document_excerpt(panel, &row, documents);
}

static void draw_table(struct view *view, struct panel *panel)
{
    struct list *list = panel->list;
    const struct ts_snapshot *snapshot = showing(view)->snapshot;
    const struct ts_corpus *corpus = snapshot->corpus;
    const struct answer *answer = ask_order(view, list);
    list_update_ranked(panel, answer, corpus->n_docs);
    showing(view)->doc = list_item(list);
    if (answer && answer->question.snapshot && !list->held)
        snapshot = answer->question.snapshot;
    panel->note = order_note(answer);
    if (corpus->empty_docs)
        phrase_add(&panel->title, " · %s empty", text_thousands(corpus->empty_docs).text);

    struct rect headings = cut_top(&panel->area, 1);
    struct list_row row = list_first(panel, panel->area, 1);
    struct columns columns =
        fit_columns(list, corpus->documents, headings.width - LIST_MARKER_WIDTH);
    draw_headings(list, headings, &columns);
    for (; row.shown; list_next(panel, &row))
        draw_row(panel, row, &columns, snapshot);
}

static void explain_table(struct view *view, struct page *page)
{
    page_heading(page, "Tokens");
    page_text(page, "The words of the document that the model sees. An empty document has none "
                    "left, and so has no mixture; the reader says why each word was dropped.");
    explain_document_weight(showing(view)->snapshot, page);
    explain_mixture_bar(showing(view)->snapshot, page);
}

static void fill_table(struct sheet *sheet, const struct sheet_source *source)
{
    const struct ts_snapshot *snapshot = source->snapshot;
    const struct ts_documents *documents = snapshot->corpus->documents;
    size_t topic = source->subject;
    sheet_column(sheet, "id");
    for (size_t column = 0; column < documents->column_names.count; column++)
        sheet_column(sheet, ts_strings_at(&documents->column_names, column));
    sheet_columns(sheet, phrase("tokens,main_topic,topic_%zu", topic + 1).text);
    for (size_t place = 0; place < source->count; place++) {
        size_t doc = source->items[place], main_topic = ts_document_topic(snapshot, doc);
        sheet_text(sheet, ts_strings_at(&documents->ids, doc));
        for (size_t column = 0; column < documents->column_names.count; column++)
            sheet_text(sheet, ts_strings_at(&documents->columns[column], doc));
        sheet_number(sheet, (double)ts_corpus_doc_length(snapshot->corpus, doc));
        sheet_number(sheet, main_topic == TS_NONE ? NAN : (double)main_topic + 1);
        sheet_number(sheet, main_topic == TS_NONE ? NAN : doc_weights(snapshot, doc)[topic]);
    }
}

static void tabulate_table(struct view *view, struct sheet *sheet)
{
    sheet_defer(
        sheet, fill_table, view_list(view),
        (struct sheet_source){showing(view)->snapshot, .subject = view->session->current->topic});
}

static void change_sort(struct view *view, enum action action)
{
    size_t columns = session_corpus(view->session)->documents->column_names.count;
    list_change_sort(view_list(view), action, BY_METADATA + columns);
}

static const struct binding bindings[] = {
    {ACTION_OPEN, .run = open_document, .hint = "read", .applies = list_has_rows},
    {ACTION_SORT, .run = change_sort, .hint = "sort"},
    {ACTION_NEW_TEXT, .run = open_new_text, .hint = "new text"},
    {ACTION_REVERSE, .run = list_reverse},
    {ACTION_LEFT, .run = change_sort},
    {ACTION_RIGHT, .run = change_sort},
    {0},
};

const struct pane document_table_pane = {
    .name = "Documents",
    .draw = draw_table,
    .list = SEARCH_DOCUMENTS,
    .bindings = bindings,
    .sentence = document_sentence,
    .explain = explain_table,
    .tabulate = tabulate_table,
};
