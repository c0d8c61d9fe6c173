/* The Corpus screen: what was read, and what became of its words. */
#include "ui/actions/cleaning.h"
#include "ui/app.h"
#include "ui/screens/corpus/panes.h"

enum { REPORT, COUNTS, STOPWORDS, PREVIEW, LENGTHS };

/* A small terminal shows the report or the words, whichever has the focus. */
static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    int width = body.width, height = body.height;
    if (roomy) {
        struct rect top = cut_top(&body, height / 2);
        areas[LENGTHS] = cut_right(&top, width * 3 / 10);
        areas[REPORT] = top;
        areas[COUNTS] = cut_left(&body, width * 3 / 10);
        areas[STOPWORDS] = cut_left(&body, width / 4);
        areas[PREVIEW] = body;
    } else if (view->focus == REPORT || view->focus == LENGTHS) {
        areas[LENGTHS] = cut_bottom(&body, height * 7 / 20);
        areas[REPORT] = body;
    } else {
        areas[PREVIEW] = cut_bottom(&body, height * 2 / 5);
        areas[COUNTS] = cut_left(&body, width * 11 / 20);
        areas[STOPWORDS] = body;
    }
}

static const struct binding bindings[] = {
    {ACTION_DROP_WORD, .run = drop_word, .hint = "drop", .applies = has_selected_word},
    {ACTION_OPTIONS, .run = ask_to_reload, .hint = "options"},
    {ACTION_PREVIOUS_ITEM, .run = change_preview, .hint = "document"},
    {ACTION_NEXT_ITEM, .run = change_preview},
    {0},
};

const struct screen corpus_screen = {
    .name = "Corpus",
    .needs = NEEDS_CORPUS,
    .panes = {&report_pane, &counts_pane, &stopwords_pane, &preview_pane, &lengths_pane},
    .layout = lay_out,
    .bindings = bindings,
    .state_size = sizeof(struct corpus_state),
};
