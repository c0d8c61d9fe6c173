/* The Docs screen. While the text is searched, the matches take the place of the lower panes. */
#include "ui/files/sheet.h"
#include "ui/screens/browse/concordance.h"
#include "ui/screens/docs/table.h"
#include "ui/screens/screens.h"

enum { TABLE, DETAILS, MIXTURE, SIMILAR, SENSES, CONTEXTS };

static void draw_details(struct view *view, struct panel *panel)
{
    const struct ts_documents *documents = session_corpus(view->session)->documents;
    uint32_t doc = showing(view)->doc;
    if (doc == TS_NONE)
        return;
    panel->title = phrase("%s", ts_strings_at(&documents->ids, doc));
    for (size_t column = 0; column < documents->column_names.count; column++) {
        const char *value = ts_strings_at(&documents->columns[column], doc);
        if (!*value)
            continue;
        struct rect row = cut_top(&panel->area, 1);
        draw_next(&row, ROLE_DIM, "%s ", ts_strings_at(&documents->column_names, column));
        draw_text(row, ROLE_TEXT | STYLE_BOLD, value);
    }
    draw_paragraph(&panel->area, ROLE_TEXT, ts_strings_at(&documents->texts, doc));
}

static void tabulate_details(struct view *view, struct sheet *sheet)
{
    const struct ts_documents *documents = session_corpus(view->session)->documents;
    uint32_t doc = showing(view)->doc;
    sheet_columns(sheet, "column,value");
    for (size_t column = 0; doc != TS_NONE && column < documents->column_names.count; column++) {
        sheet_text(sheet, ts_strings_at(&documents->column_names, column));
        sheet_text(sheet, ts_strings_at(&documents->columns[column], doc));
    }
}

static bool has_document(struct view *view)
{
    return showing(view)->doc != TS_NONE;
}

static void read_document(struct view *view, enum action action)
{
    (void)action;
    open_place(view, (struct ts_match){.doc = showing(view)->doc});
}

static const struct binding details_bindings[] = {
    {ACTION_OPEN, .run = read_document, .hint = "read", .applies = has_document},
    {0},
};

static const struct pane details_pane = {.name = "Document",
                                         .draw = draw_details,
                                         .bindings = details_bindings,
                                         .tabulate = tabulate_details,
                                         .present = has_no_pattern};

static void update(struct view *view)
{
    struct showing *shown = showing(view);
    shown->snapshot = session_snapshot(view->session);
    shown->word = TS_NONE;
    shown->doc = list_item(&view->lists[TABLE]);
    /* Filtering the similar documents must not take their pane away. */
    shown->pattern = view->focus == SIMILAR ? NULL : text_pattern(&view->lists[TABLE]);
    if (!shown->pattern && view->focus >= SENSES)
        view->focus = TABLE;
}

static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    int width = body.width;
    if (showing(view)->pattern) {
        areas[TABLE] = cut_top(&body, body.height * 2 / 5);
        areas[SENSES] = roomy ? cut_left(&body, width * 3 / 10) : cut_top(&body, body.height / 3);
        areas[CONTEXTS] = body;
        return;
    }
    areas[TABLE] = cut_top(&body, body.height * 2 / 3);
    if (roomy)
        areas[DETAILS] = cut_left(&body, width / 3);
    areas[MIXTURE] = cut_left(&body, body.width * 45 / 100);
    areas[SIMILAR] = body;
}

static void step_document(struct view *view, enum action action)
{
    list_step(&view->lists[TABLE], action);
}

static bool is_searched(struct view *view)
{
    return view->focus >= SENSES && search_is_on(&view->lists[TABLE].search);
}

static void clear_search(struct view *view, enum action action)
{
    (void)action;
    view->lists[TABLE].search = (struct search){0};
}

static const struct binding bindings[] = {
    {ACTION_PREVIOUS_ITEM, .run = step_document},
    {ACTION_NEXT_ITEM, .run = step_document},
    {ACTION_BACK, .run = clear_search, .hint = "clear search", .applies = is_searched},
    {0},
};

const struct screen docs_screen = {
    .name = "Docs",
    .needs = NEEDS_SNAPSHOT,
    .panes = {&document_table_pane, &details_pane, &mixture_pane, &similar_pane, &senses_pane,
              &contexts_pane},
    .layout = lay_out,
    .bindings = bindings,
    .state_size = sizeof(struct showing),
    .update = update,
    .close = close_showing,
};
