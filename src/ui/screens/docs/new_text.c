/* A text that the user types: what the model makes of its words, and where it lands. */
#include <stdio.h>
#include <string.h>

#include "ui/app.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/overlays/prompt.h"
#include "ui/screens/browse/mixture.h"
#include "ui/screens/browse/panes.h"
#include "ui/screens/parts.h"

enum { SIMILAR, TEXT, MIXTURE };
enum { MOST_COORDINATES = 4 };

struct new_text {
    struct showing showing;
    char text[TS_VALUE_SIZE];
};

enum fate { KNOWN, UNKNOWN, DROPPED, FATES };

static enum fate fate_of(const struct ts_span *span)
{
    if (span->rule == TS_KEPT)
        return KNOWN;
    return span->rule == TS_RULE_UNKNOWN || span->rule == TS_RULE_MIN_DF ? UNKNOWN : DROPPED;
}

/* The words with one fate, as typed, on as many of the area's rows as they need. */
static void draw_fate(struct rect *area, const struct placed_text *placed, enum fate fate)
{
    static const char *const names[FATES] = {"Known", "Unknown", "Dropped"};
    static const unsigned styles[FATES] = {ROLE_TEXT, ROLE_WARNING, ROLE_DIM};
    enum { NAME_WIDTH = 9 };
    const char *text = ts_strings_at(&placed->corpus->documents->texts, 0);
    struct ts_buffer words = {0};
    for (const struct ts_span *span = placed->spans; span < placed->spans + placed->span_count;
         span++)
        if (fate_of(span) == fate)
            ts_buffer_printf(&words, "%.*s ", (int)span->length, text + span->offset);
    if (words.size) {
        struct rect rest = *area;
        draw_text(cut_left(&rest, NAME_WIDTH), ROLE_TITLE, names[fate]);
        cut_bottom(&rest, TS_MIN(DROPPED - (int)fate, rest.height - 1));
        draw_paragraph(&rest, styles[fate], ts_buffer_text(&words));
        cut_top(area, rest.y - area->y);
    }
    ts_buffer_clear(&words);
}

static struct phrase landing(struct view *view)
{
    const struct ts_snapshot *snapshot = showing(view)->snapshot;
    const struct placed_text *placed = placed_text(view);
    if (!placed || !placed->span_count)
        return phrase("Type a text, to see its topics and the documents nearest to it.");
    if (!placed->corpus->n_tokens)
        return phrase("The model knows none of these words.");
    if (!is_signed_model(snapshot))
        return phrase("It is %s.", describe_mixture(view->session, placed->mixture).text);
    struct phrase point = phrase("It lands at (");
    for (size_t topic = 0; topic < TS_MIN(snapshot->n_topics, MOST_COORDINATES); topic++)
        phrase_add(&point, "%s%.4f", topic ? ", " : "", placed->mixture[topic]);
    if (snapshot->n_topics > MOST_COORDINATES)
        phrase_add(&point, ", …");
    return phrase("%s).", point.text);
}

static void draw_words(struct view *view, struct panel *panel)
{
    const struct placed_text *placed = placed_text(view);
    draw_paragraph(&panel->area, ROLE_TEXT | STYLE_BOLD, landing(view).text);
    cut_top(&panel->area, 1);
    for (enum fate fate = 0; placed && fate < FATES; fate++)
        draw_fate(&panel->area, placed, fate);
}

static void explain_text(struct view *view, struct page *page)
{
    const struct ts_algo *algo = showing(view)->snapshot->params.algo;
    page_heading(page, "A new text");
    page_text(page, "It is split into words as the corpus was. Words outside the model's "
                    "vocabulary play no part, and the model does not change.");
    if (!algo->probabilistic) {
        page_text(page, "Its counts x take the corpus's weights, and are projected on the "
                        "components.");
        page_formula(page, "Uᵀ x");
    } else {
        page_text(page, "Its mixture comes from %s with the topics held fixed.",
                  algo->samples ? "Gibbs sampling" : algo->method);
    }
}

static void tabulate_words(struct view *view, struct sheet *sheet)
{
    const struct placed_text *placed = placed_text(view);
    sheet_columns(sheet, "text,rule");
    for (size_t index = 0; placed && index < placed->span_count; index++) {
        const struct ts_span *span = &placed->spans[index];
        const char *text = ts_strings_at(&placed->corpus->documents->texts, 0);
        sheet_text(sheet, phrase("%.*s", (int)span->length, text + span->offset).text);
        sheet_text(sheet, ts_rule_name(span->rule));
    }
}

static enum ts_status set_text(struct view *view, const char *text, struct ts_error *error)
{
    (void)error;
    struct new_text *state = view->state;
    snprintf(state->text, sizeof state->text, "%s", text);
    list_rewind(&view->lists[SIMILAR]);
    return TS_OK;
}

static struct phrase room_left(struct view *view)
{
    enum { LONGEST_CHARACTER = 4 };
    bool full = strlen(showing(view)->text) + LONGEST_CHARACTER >= TS_VALUE_SIZE;
    return phrase("%s", full ? "no more fits; `topicscope infer` takes longer texts" : "");
}

static void edit_text(struct view *view, enum action action)
{
    (void)action;
    static const struct prompt prompt = {
        .label = "Text: ", .accept = set_text, .preview = set_text, .status = room_left};
    prompt_open(view, &prompt, showing(view)->text);
}

static const struct binding text_bindings[] = {{ACTION_OPEN, .run = edit_text}, {0}};
static const struct binding bindings[] = {{ACTION_NEW_TEXT, .run = edit_text, .hint = "edit"}, {0}};

static const struct pane text_pane = {
    .name = "Your text",
    .draw = draw_words,
    .bindings = text_bindings,
    .explain = explain_text,
    .tabulate = tabulate_words,
};

static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    (void)view, (void)roomy;
    struct rect top = cut_top(&body, body.height * 2 / 5);
    areas[MIXTURE] = cut_right(&top, top.width * 45 / 100);
    areas[TEXT] = top;
    areas[SIMILAR] = body;
}

static const struct screen new_text_screen = {
    .name = "New text",
    .needs = NEEDS_SNAPSHOT,
    .panes = {&similar_pane, &text_pane, &mixture_pane},
    .layout = lay_out,
    .bindings = bindings,
    .state_size = sizeof(struct new_text),
    .update = update_showing,
};

void open_new_text(struct view *view, enum action action)
{
    struct view *opened = app_open(view->app, &new_text_screen, 0);
    if (!opened)
        return;
    struct new_text *state = opened->state;
    state->showing = (struct showing){.doc = TS_NONE, .text = state->text};
    edit_text(opened, action);
}
