/* The list of topics, with their words and figures. */
#include <math.h>

#include "ui/app.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/parts.h"
#include "ui/screens/topics/figures.h"
#include "ui/screens/topics/panes.h"
#include "ui/widgets/bars.h"

enum { FIGURE_WIDTH = 5, WIDE = 70, WIDE_BAR = 14, MAX_NAME = 20, SEARCHED_WIDTH = 100 };

/* A list's `sort` is 0 for topic number, else 1 + the figure. */
static const struct {
    const char *heading, *name;
} figure_names[FIGURE_COUNT] = {
    {"share", "share"}, {"coh.", "coherence"}, {"excl.", "exclusivity"}};

struct columns {
    int number, name;
    bool two_lines, all_figures;
    enum topic_figure leading; /* the figure to show when there is room for only one */
    double largest_share;
};

struct cells {
    struct rect number, name, bar, figures[FIGURE_COUNT], words;
};

static struct cells cells_of(struct rect row, const struct columns *columns)
{
    struct cells cells = {0};
    cells.number = column_left(&row, columns->number);
    if (columns->two_lines)
        cells.words = rect_row(row, 1);
    if (columns->name)
        cells.name = column_left(&row, columns->name);
    if (!columns->all_figures) {
        cells.figures[columns->leading] = column_left(&row, FIGURE_WIDTH);
        cells.words = row;
        return cells;
    }
    if (!columns->two_lines) {
        cells.words = row;
        row = column_left(&cells.words, WIDE_BAR + FIGURE_COUNT * (FIGURE_WIDTH + 1));
        cut_left(&cells.words, 1);
    }
    for (int figure = FIGURE_COUNT - 1; figure >= 0; figure--)
        cells.figures[figure] = column_right(&row, FIGURE_WIDTH);
    cells.bar = row;
    return cells;
}

static struct columns columns_for(const struct panel *panel, const struct topic_figures *figures)
{
    const struct ts_workbook *workbook = panel->list->view->session->current->workbook;
    size_t n_topics = workbook->snapshot->n_topics;
    struct columns columns = {
        .number = text_width(phrase("%zu", n_topics).text),
        .leading = TS_MAX(panel->list->sort - 1, 0),
        .two_lines = panel->area.width < WIDE && 2 * n_topics < (size_t)panel->area.height,
    };
    columns.all_figures = columns.two_lines || panel->area.width >= WIDE;
    for (size_t topic = 0; topic < n_topics; topic++) {
        columns.name = TS_MAX(columns.name, text_width(ts_workbook_topic_name(workbook, topic)));
        columns.largest_share = fmax(columns.largest_share, figures->shares[topic]);
    }
    columns.name = TS_MIN(columns.name, TS_MIN(MAX_NAME, panel->area.width / 4));
    return columns;
}

static void draw_headings(struct rect row, const struct columns *columns, int sort)
{
    cut_left(&row, LIST_MARKER_WIDTH);
    struct cells cells = cells_of(row, columns);
    draw_right(cells.number, ROLE_DIM, "#");
    draw_text(cells.name, ROLE_DIM, cells.name.width >= 4 ? "name" : "");
    draw_text(cells.words, ROLE_DIM, "top words");
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        draw_right(cells.figures[figure],
                   sort == figure + 1 ? ROLE_TEXT | STYLE_UNDERLINE : ROLE_DIM,
                   figure_names[figure].heading);
}

static struct phrase figure_text(const struct topic_figures *figures, enum topic_figure figure,
                                 size_t topic)
{
    double value = topic_figure(figures, figure, topic);
    if (figure == FIGURE_SHARE)
        return phrase("%s", format_share(value).text);
    return !figures->quality ? phrase("…") : isnan(value) ? phrase("n/a") : phrase("%.2f", value);
}

static void draw_row(struct session *session, const struct list_row *row,
                     const struct columns *columns, const struct topic_figures *figures)
{
    size_t topic = row->item;
    struct cells cells = cells_of(row->area, columns);
    draw_right(cells.number, style_topic(topic) | STYLE_BOLD, phrase("%zu", topic + 1).text);
    draw_text(cells.name, style_topic(topic) | STYLE_BOLD,
              ts_workbook_topic_name(session->current->workbook, topic));
    draw_text(cells.words, row->style, topic_words(session, topic, cells.words.width).text);
    for (int figure = 0; figure < FIGURE_COUNT; figure++)
        draw_right(cells.figures[figure],
                   figure == (int)columns->leading ? style_topic(topic) : ROLE_DIM,
                   figure_text(figures, figure, topic).text);
    draw_bar(cells.bar, style_topic(topic), figures->shares[topic] / columns->largest_share);
}

static double sort_score(struct view *view, size_t topic)
{
    struct topic_figures figures = topic_figures(view->session);
    return topic_figure(&figures, view->lists[TOPICS_LIST].sort - 1, topic);
}

static void draw_topics(struct view *view, struct panel *panel)
{
    struct topic_figures figures = topic_figures(view->session);
    struct columns columns = columns_for(panel, &figures);
    list_update_scored(panel, session_snapshot(view->session)->n_topics,
                       panel->list->sort ? sort_score : NULL, &view->session->current->topic);
    if (figures.filtered)
        panel->title = phrase("Topics in the filtered documents");
    if (panel->list->sort)
        panel->note = phrase("by %s", figure_names[panel->list->sort - 1].name);

    struct rect area = panel->area;
    if (columns.all_figures || panel->list->count < (size_t)area.height)
        draw_headings(cut_top(&area, 1), &columns, panel->list->sort);
    for (struct list_row row = list_first(panel, area, columns.two_lines ? 2 : 1); row.shown;
         list_next(panel, &row))
        draw_row(view->session, &row, &columns, &figures);
}

void topic_search_line(struct view *view, size_t topic, struct ts_buffer *text)
{
    text_append(text, phrase("%s %s", session_topic_label(view->session, topic).text,
                             topic_words(view->session, topic, SEARCHED_WIDTH).text)
                          .text);
}

static struct phrase topic_sentence(struct view *view)
{
    const struct ts_snapshot *snapshot = session_snapshot(view->session);
    size_t topic = view->session->current->topic;
    struct topic_figures figures = topic_figures(view->session);
    struct phrase sentence =
        phrase("Topic %s holds %s of %s", session_topic_label(view->session, topic).text,
               format_share(figures.shares[topic]).text,
               is_signed_model(snapshot) ? "the squared norm"
               : figures.filtered        ? "the filtered tokens"
                                         : "all tokens");
    if (figures.quality)
        phrase_add(&sentence, "; coherence %s, exclusivity %s",
                   figure_text(&figures, FIGURE_COHERENCE, topic).text,
                   figure_text(&figures, FIGURE_EXCLUSIVITY, topic).text);
    phrase_add(&sentence, ". %s", trend_sentence(snapshot).text);
    return sentence;
}

static void explain_topic(struct view *view, struct page *page)
{
    size_t topic = view->session->current->topic;
    struct topic_figures figures = topic_figures(view->session);
    bool is_signed = has_poles(view);
    page_heading(page, "Share of topic %zu: %s", topic + 1,
                 figure_text(&figures, FIGURE_SHARE, topic).text);
    if (is_signed) {
        page_text(page, "How much of the weighted word-document matrix X this component rebuilds.");
        page_formula(page, "σ(k)² / ‖X‖²");
    } else {
        page_text(page, "The part of the %straining tokens that the model puts in this topic.",
                  figures.filtered ? "filtered documents' " : "");
        page_formula(page, "tokens in topic k / all tokens");
    }
    page_heading(page, "Coherence (coh.): %s", figure_text(&figures, FIGURE_COHERENCE, topic).text);
    page_text(page,
              "Whether its top %d words turn up in the same documents: 1 if always, 0 if by "
              "chance, −1 if never. "
              "A low figure often marks a mixed or junk topic.",
              TS_COHERENCE_WORDS);
    page_formula(page, "mean over pairs of  log(P(a,b) / (P(a) P(b))) / −log P(a,b)");
    page_heading(page, "Exclusivity (excl.): %s",
                 figure_text(&figures, FIGURE_EXCLUSIVITY, topic).text);
    page_text(page, "How far its top words belong to it alone: 1 if no other topic uses them.");
    if (is_signed)
        page_formula(page, "mean over top words of  u(w,k)² / Σ u(w,j)²");
    else
        page_formula(page, "mean over top words of  P(w|k) / Σ P(w|j)");
}

static void tabulate_topics(struct view *view, struct sheet *sheet)
{
    const struct list *list = view_list(view);
    struct topic_figures figures = topic_figures(view->session);
    sheet_columns(sheet, "topic,name,share,coherence,exclusivity,words");
    for (size_t place = 0; place < list->count; place++) {
        size_t topic = list->items[place];
        sheet_number(sheet, (double)topic + 1);
        sheet_text(sheet, ts_workbook_topic_name(view->session->current->workbook, topic));
        for (int figure = 0; figure < FIGURE_COUNT; figure++)
            sheet_number(sheet, topic_figure(&figures, figure, topic));
        sheet_text(sheet, topic_words(view->session, topic, SEARCHED_WIDTH).text);
    }
}

static void go_to_words(struct view *view, enum action action)
{
    (void)action;
    app_act(view->app, ACTION_NEXT_PANE);
}

static const struct binding bindings[] = {
    {ACTION_RENAME, .run = rename_topic, .hint = "name"},
    {ACTION_SORT, .run = list_sort, .hint = "sort"},
    {ACTION_DIAL_DOWN, .run = turn_lambda, .hint = "λ", .applies = has_lambda},
    {ACTION_OPEN, .run = go_to_words},
    {0},
};

const struct pane topic_list_pane = {
    .name = "Topics",
    .draw = draw_topics,
    .list = SEARCH_LINES,
    .line = topic_search_line,
    .orders = FIGURE_COUNT + 1,
    .bindings = bindings,
    .sentence = topic_sentence,
    .explain = explain_topic,
    .tabulate = tabulate_topics,
};
