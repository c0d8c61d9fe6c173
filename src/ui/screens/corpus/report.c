/* The import report: what was read, the tokens that each rule removed, and the command for it. */
#include <stdlib.h>

#include "base/text.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/corpus/panes.h"
#include "ui/screens/parts.h"
#include "ui/widgets/bars.h"

enum { NAME_WIDTH = 14, COUNT_WIDTH = 11, SHARE_WIDTH = 4, BAR_WIDTH = 8 };

/* Rows that are written from the top, of which those in `area` are drawn. */
struct scroll {
    struct rect area;
    int row; /* the next, counted from the area's first */
};

static struct rect next_row(struct scroll *scroll)
{
    return rect_row(scroll->area, scroll->row++);
}

static void add_paragraph(struct scroll *scroll, unsigned style, const char *text)
{
    scroll->row = draw_wrapped(scroll->area, scroll->row, style, text);
}

static void add_notes(struct scroll *scroll, unsigned style, const struct ts_strings *notes)
{
    for (size_t index = 0; index < notes->count; index++)
        add_paragraph(scroll, style, ts_strings_at(notes, index));
}

static void add_rule(struct scroll *scroll, const struct ts_corpus *corpus, enum ts_rule rule)
{
    struct rect row = next_row(scroll);
    double share = ts_corpus_rule_share(corpus, rule);
    draw_text(column_left(&row, NAME_WIDTH), ROLE_TEXT, rule_texts[rule].name);
    draw_right(column_left(&row, COUNT_WIDTH), ROLE_TEXT,
               format_count(ts_corpus_rule_tokens(corpus, rule), COUNT_WIDTH).text);
    draw_right(column_left(&row, SHARE_WIDTH + 1), ROLE_DIM, format_share(share).text);
    draw_bar(column_left(&row, BAR_WIDTH), rule == TS_KEPT ? ROLE_GOOD : ROLE_DIM, share);
    draw_text(row, ROLE_DIM, ts_corpus_rule_examples(corpus, rule));
}

static void add_rules(struct scroll *scroll, const struct ts_corpus *corpus)
{
    struct rect row = next_row(scroll);
    draw_text(column_left(&row, NAME_WIDTH), ROLE_TITLE, "rule");
    draw_right(column_left(&row, COUNT_WIDTH), ROLE_TITLE, "tokens");
    draw_right(column_left(&row, SHARE_WIDTH + 1), ROLE_TITLE, "share");
    column_left(&row, BAR_WIDTH);
    draw_text(row, ROLE_TITLE, "commonest");
    for (enum ts_rule rule = TS_KEPT; rule < TS_RULE_COUNT; rule++)
        if (ts_corpus_rule_tokens(corpus, rule))
            add_rule(scroll, corpus, rule);
}

static void add_command(struct scroll *scroll, const struct session *session)
{
    if (!session_snapshot(session))
        return;
    char *command = ts_recipe_command(&session->current->workbook->recipe);
    scroll->row++;
    add_paragraph(scroll, ROLE_CURVE, command ? command : "");
    free(command);

    const struct ts_strings *dropped = &session_corpus(session)->dropped.list;
    if (!dropped->count && session->current->was_cleaned)
        add_paragraph(scroll, ROLE_WARNING,
                      "Words were dropped and brought back on this run's way, so the topics of "
                      "that command differ.");
    if (!dropped->count)
        return;
    struct ts_buffer text = {0};
    ts_buffer_printf(&text, "That command keeps the words you dropped, so its topics differ. To "
                            "leave them out from the start, use :save-stopwords and --stopwords:");
    for (size_t index = 0; index < dropped->count; index++)
        ts_buffer_printf(&text, " %s", ts_strings_at(dropped, index));
    add_paragraph(scroll, ROLE_WARNING, ts_buffer_text(&text));
    ts_buffer_clear(&text);
}

static void draw_report(struct view *view, struct panel *panel)
{
    struct corpus_state *state = view->state;
    const struct ts_corpus *corpus = session_corpus(view->session);
    const struct ts_documents *documents = corpus->documents;
    state->report_page = panel->area.height;
    size_t hidden = state->report_rows - TS_MIN(state->report_rows, state->report_page);
    state->report_top = TS_MIN(state->report_top, hidden);

    struct scroll scroll = {panel->area, -(int)state->report_top};
    add_notes(&scroll, documents->needs_attention ? ROLE_WARNING : ROLE_TEXT, &documents->notes);
    add_notes(&scroll, ROLE_TEXT, &corpus->notes);
    scroll.row += scroll.row > -(int)state->report_top;
    add_rules(&scroll, corpus);
    add_command(&scroll, view->session);

    state->report_rows = scroll.row + state->report_top;
    if (search_is_on(&view->session->filter))
        panel->title = phrase("Import report, on all the documents");
    if (state->report_rows > state->report_page)
        panel->note = phrase("%zu-%zu of %zu", state->report_top + 1,
                             state->report_top + state->report_page, state->report_rows);
}

static void scroll_report(struct view *view, enum action action)
{
    struct corpus_state *state = view->state;
    state->report_top =
        action_move(action, state->report_top, state->report_rows, state->report_page);
}

static struct phrase report_sentence(struct view *view)
{
    const struct ts_corpus *corpus = session_corpus(view->session);
    return phrase("%s document%s: %s empty, %s duplicate%s. Tab goes on to the words.",
                  text_thousands(corpus->n_docs).text, ts_plural(corpus->n_docs),
                  text_thousands(corpus->empty_docs).text,
                  text_thousands(corpus->duplicate_docs).text, ts_plural(corpus->duplicate_docs));
}

static void explain_report(struct view *view, struct page *page)
{
    (void)view;
    page_heading(page, "Tokens by rule");
    page_text(page, "A token is one use of a word. Each is counted once, under the first rule that "
                    "removes it. C changes the options.");
    page_formula(page, "share = the rule's tokens / all tokens in the text");
    for (enum ts_rule rule = TS_KEPT + 1; rule < TS_RULE_UNKNOWN; rule++)
        page_text(page, "%s: it is %s.", rule_texts[rule].name, rule_texts[rule].meaning);
    page_heading(page, "Empty and duplicate documents");
    page_text(page, "An empty document has no token left; it keeps its id and its row, and has no "
                    "mixture. A duplicate repeats an earlier text exactly, and is kept.");
}

static void tabulate_report(struct view *view, struct sheet *sheet)
{
    const struct ts_corpus *corpus = session_corpus(view->session);
    sheet_columns(sheet, "rule,tokens,share,commonest");
    for (enum ts_rule rule = TS_KEPT; rule < TS_RULE_UNKNOWN; rule++) {
        sheet_text(sheet, ts_rule_name(rule));
        sheet_number(sheet, (double)ts_corpus_rule_tokens(corpus, rule));
        sheet_number(sheet, ts_corpus_rule_share(corpus, rule));
        sheet_text(sheet, ts_corpus_rule_examples(corpus, rule));
    }
}

static const struct binding bindings[] = {
    {ACTION_DOWN, .run = scroll_report, .hint = "scroll"},
    {ACTION_UP, .run = scroll_report},
    {ACTION_PAGE_DOWN, .run = scroll_report},
    {ACTION_PAGE_UP, .run = scroll_report},
    {ACTION_FIRST, .run = scroll_report},
    {ACTION_LAST, .run = scroll_report},
    {0},
};

const struct pane report_pane = {
    .name = "Import report",
    .draw = draw_report,
    .bindings = bindings,
    .sentence = report_sentence,
    .explain = explain_report,
    .tabulate = tabulate_report,
};
