/* One document cut into tokens, each above what became of it. */
#include <stdlib.h>
#include <strings.h>

#include "base/bisect.h"
#include "base/text.h"
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/corpus/panes.h"
#include "ui/screens/parts.h"

enum { LINE_HEIGHT = 2, WIDEST_TOKEN = 24 };

struct preview {
    const struct ts_corpus *corpus;
    size_t doc;
    struct ts_span *spans;
    size_t count;
    uint32_t *lines; /* for each token, the line that it is on */
};

static const char *start_of(const struct preview *preview, size_t token)
{
    const struct ts_strings *texts = &preview->corpus->documents->texts;
    return ts_strings_at(texts, preview->doc) + preview->spans[token].offset;
}

static struct phrase text_of(const struct preview *preview, size_t token)
{
    return phrase("%.*s", (int)preview->spans[token].length, start_of(preview, token));
}

static uint32_t word_of(const struct preview *preview, size_t token)
{
    uint32_t kept = preview->spans[token].token;
    return kept == TS_NONE ? TS_NONE : preview->corpus->token_words[kept];
}

/* "" for a token that is not kept. */
static const char *label_of(const struct preview *preview, size_t token)
{
    uint32_t word = word_of(preview, token);
    return word == TS_NONE ? "" : ts_corpus_label(preview->corpus, word);
}

/* The rule that removed it, or the word that it counts as if that is spelt otherwise. */
static const char *tag_of(const struct preview *preview, size_t token)
{
    const char *label = label_of(preview, token);
    size_t length = preview->spans[token].length;
    if (*label && (strncasecmp(label, start_of(preview, token), length) != 0 || label[length]))
        return label;
    return rule_texts[preview->spans[token].rule].tag;
}

static int width_of(const struct preview *preview, size_t token)
{
    int text = text_width_of(start_of(preview, token), preview->spans[token].length);
    int tag = text_width(tag_of(preview, token));
    return TS_MIN(TS_MAX(text, tag), WIDEST_TOKEN);
}

static void release(void *preview)
{
    free(((struct preview *)preview)->spans);
}

static enum ts_status tokenise(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    struct preview *preview = answer->result = ts_arena_alloc(&answer->arena, 1, sizeof *preview);
    if (!preview)
        return ts_fail_memory(&task->error);
    *preview = (struct preview){.corpus = asked->corpus, .doc = asked->item};
    answer->release = release;
    enum ts_status status =
        ts_corpus_spans(asked->corpus, asked->item, &preview->spans, &preview->count, &task->error);
    if (status != TS_OK)
        return status;
    preview->lines = ts_arena_alloc(&answer->arena, preview->count, sizeof *preview->lines);
    if (!preview->lines)
        return ts_fail_memory(&task->error);
    for (size_t token = 0, line = 0, used = 0; token < preview->count && !task->cancelled;
         token++) {
        size_t width = width_of(preview, token);
        if (used && used + width > asked->limit) {
            line++;
            used = 0;
        }
        used += width + 1;
        preview->lines[token] = line;
    }
    return ts_task_check(task);
}

/* NULL until the document has been tokenised. */
static const struct answer *ask_preview(struct view *view)
{
    const struct corpus_state *state = view->state;
    const struct answer *answer =
        view_ask(view, (struct question){tokenise, .corpus = session_corpus(view->session),
                                         .item = state->doc, .limit = state->preview_width});
    return answer && answer->question.item == state->doc ? answer : NULL;
}

/* Its result, or NULL. The cursor is kept within it. */
static const struct preview *preview_of(struct view *view)
{
    struct corpus_state *state = view->state;
    const struct answer *answer = ask_preview(view);
    if (!answer)
        return NULL;
    const struct preview *preview = answer->result;
    state->token = TS_MIN(state->token, TS_MAX(preview->count, 1) - 1);
    return preview;
}

static bool has_tokens(struct view *view)
{
    const struct preview *preview = preview_of(view);
    return preview && preview->count;
}

static size_t cursor_of(const struct view *view)
{
    return ((const struct corpus_state *)view->state)->token;
}

/* The first token on `line` or after it. */
static size_t line_start(const struct preview *preview, size_t line)
{
    size_t token;
    TS_BISECT(token, 0, preview->count, preview->lines[token] < line);
    return token;
}

static void draw_token(struct rect cell, const struct preview *preview, size_t token, bool selected)
{
    enum ts_rule rule = preview->spans[token].rule;
    if (selected)
        draw_select(rect_row(cell, 0));
    draw_text(cell, rule == TS_KEPT ? ROLE_TEXT | STYLE_BOLD : ROLE_DIM,
              text_of(preview, token).text);
    const char *tag = tag_of(preview, token);
    if (*tag)
        draw_text(rect_row(cell, 1), rule == TS_KEPT ? ROLE_GOOD : ROLE_WARNING | STYLE_FAINT, tag);
    else
        draw_fill(rect_row(cell, 1), ROLE_GOOD, glyphs()->border[BORDER_ACROSS]);
}

/* Goes to the nearest document that the filter keeps, from `doc` on in the direction. */
static void show_document(struct view *view, size_t doc, int direction)
{
    struct corpus_state *state = view->state;
    const bool *keep = filter_keep(filter_basis(view->session));
    size_t n_docs = session_corpus(view->session)->n_docs;
    for (size_t tried = 0; keep && !keep[doc] && tried < n_docs; tried++)
        doc = step_round(doc, direction, n_docs);
    if (doc != state->doc)
        state->token = 0;
    state->doc = doc;
}

void change_preview(struct view *view, enum action action)
{
    int direction = action_direction(action);
    size_t doc = ((const struct corpus_state *)view->state)->doc;
    show_document(view, step_round(doc, direction, session_corpus(view->session)->n_docs),
                  direction);
}

static void draw_preview(struct view *view, struct panel *panel)
{
    struct corpus_state *state = view->state;
    const struct ts_corpus *corpus = session_corpus(view->session);
    show_document(view, state->doc % corpus->n_docs, 1);
    panel->title =
        phrase("Tokens in document %s", ts_strings_at(&corpus->documents->ids, state->doc));
    panel->note = phrase("%s of %s", text_thousands(state->doc + 1).text,
                         text_thousands(corpus->n_docs).text);
    struct rect area = panel->area;
    state->preview_width = area.width;
    state->preview_lines = TS_MAX(area.height / LINE_HEIGHT, 1);
    const struct preview *preview = preview_of(view);
    if (preview && !preview->count)
        draw_notice(area, "This document has no tokens.");
    if (!preview || !preview->count)
        return;

    size_t line = preview->lines[state->token], above = TS_MIN(line, state->preview_lines - 1);
    state->top_line = TS_MAX(TS_MIN(state->top_line, line), line - above);
    size_t token = line_start(preview, state->top_line);
    for (line = state->top_line; line < state->top_line + state->preview_lines; line++) {
        struct rect row = cut_top(&area, LINE_HEIGHT);
        for (; token < preview->count && preview->lines[token] == line; token++)
            draw_token(column_left(&row, width_of(preview, token)), preview, token,
                       panel->focused && token == state->token);
    }
}

static void move(struct view *view, enum action action)
{
    struct corpus_state *state = view->state;
    const struct preview *preview = preview_of(view);
    /* These need no lines, so they work while the document is being tokenised. */
    if (!action_moves_rows(action) || action == ACTION_FIRST || action == ACTION_LAST) {
        state->token = action_move(action, state->token, TS_MAX_DOCUMENT_BYTES, 1);
        return;
    }
    if (!preview || !preview->count)
        return;
    size_t line = preview->lines[state->token], along = state->token - line_start(preview, line);
    line = action_move(action, line, preview->lines[preview->count - 1] + 1, state->preview_lines);
    state->token = TS_MIN(line_start(preview, line) + along, line_start(preview, line + 1) - 1);
}

static uint32_t selected_word(struct view *view)
{
    return has_tokens(view) ? word_of(preview_of(view), cursor_of(view)) : TS_NONE;
}

static struct phrase token_sentence(struct view *view)
{
    if (!has_tokens(view))
        return (struct phrase){""};
    const struct preview *preview = preview_of(view);
    size_t token = cursor_of(view);
    if (word_of(preview, token) != TS_NONE)
        return phrase("\"%s\" is kept, as the word \"%s\".", text_of(preview, token).text,
                      label_of(preview, token));
    return phrase("\"%s\" is left out: it is %s.", text_of(preview, token).text,
                  rule_texts[preview->spans[token].rule].meaning);
}

static void explain_tokens(struct view *view, struct page *page)
{
    (void)view;
    page_heading(page, "How the text was cut");
    page_text(page, "A kept token is underlined, or stands above the word that it counts as. Under "
                    "any other is the rule that removed it. Punctuation makes no token.");
    for (enum ts_rule rule = TS_KEPT + 1; rule < TS_RULE_UNKNOWN; rule++)
        page_text(page, "%s: it is %s.", rule_texts[rule].tag, rule_texts[rule].meaning);
}

static void fill_tokens(struct sheet *sheet, const struct sheet_source *source)
{
    const struct preview *preview = source->answer ? source->answer->result : NULL;
    sheet_columns(sheet, "token,rule,word");
    for (size_t token = 0; preview && token < preview->count; token++) {
        sheet_text(sheet, text_of(preview, token).text);
        sheet_text(sheet, ts_rule_name(preview->spans[token].rule));
        sheet_text(sheet, label_of(preview, token));
    }
}

static void tabulate_tokens(struct view *view, struct sheet *sheet)
{
    sheet_defer(sheet, fill_tokens, NULL, (struct sheet_source){.answer = ask_preview(view)});
}

static const struct binding bindings[] = {
    {ACTION_LEFT, .run = move, .hint = "token"},
    {ACTION_RIGHT, .run = move},
    {ACTION_DOWN, .run = move},
    {ACTION_UP, .run = move},
    {ACTION_PAGE_DOWN, .run = move},
    {ACTION_PAGE_UP, .run = move},
    {ACTION_FIRST, .run = move},
    {ACTION_LAST, .run = move},
    {0},
};

const struct pane preview_pane = {
    .name = "Tokens",
    .draw = draw_preview,
    .bindings = bindings,
    .sentence = token_sentence,
    .explain = explain_tokens,
    .tabulate = tabulate_tokens,
    .word = selected_word,
};
