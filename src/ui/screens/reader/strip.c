/* Where the selected topic falls in the document, from start to end. */
#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/parts.h"
#include "ui/screens/reader/reader.h"
#include "ui/widgets/bars.h"

/* The first token of one of so many equal stretches. */
static size_t stretch_start(const struct ts_corpus *corpus, size_t doc, size_t stretch,
                            size_t stretches)
{
    return corpus->doc_starts[doc] + stretch * ts_corpus_doc_length(corpus, doc) / stretches;
}

/* The topic of each token of the document `item`. Without a sampler, each costs a pass over K. */
static enum ts_status find_token_topics(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    const struct ts_corpus *corpus = asked->snapshot->corpus;
    size_t first = corpus->doc_starts[asked->item];
    size_t count = ts_corpus_doc_length(corpus, asked->item);
    uint16_t *topics = answer->result = ts_arena_alloc(&answer->arena, count, sizeof *topics);
    if (!topics)
        return ts_fail_memory(&task->error);
    for (size_t token = 0; token < count && !task->cancelled; token++)
        topics[token] = ts_snapshot_token_topic(asked->snapshot, asked->item, first + token);
    return ts_task_check(task);
}

static size_t topic_at(const struct answer *topics, size_t token)
{
    size_t first = topics->question.snapshot->corpus->doc_starts[topics->question.item];
    return ((const uint16_t *)topics->result)[token - first];
}

/* The topic `choice` in `limit` stretches of the document `item`, whose tokens are the basis. */
static enum ts_status measure_stretches(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    const struct ts_corpus *corpus = asked->snapshot->corpus;
    double *shares = answer->result = ts_arena_alloc(&answer->arena, asked->limit, sizeof *shares);
    if (!shares)
        return ts_fail_memory(&task->error);
    for (size_t stretch = 0; stretch < asked->limit && !task->cancelled; stretch++) {
        size_t first = stretch_start(corpus, asked->item, stretch, asked->limit), found = 0;
        size_t end =
            TS_MAX(stretch_start(corpus, asked->item, stretch + 1, asked->limit), first + 1);
        for (size_t token = first; token < end; token++)
            found += (int)topic_at(asked->basis, token) == asked->choice;
        shares[stretch] = (double)found / (double)(end - first);
    }
    return ts_task_check(task);
}

static bool has_tokens(struct view *view)
{
    return ts_corpus_doc_length(showing(view)->snapshot->corpus, showing(view)->doc) > 0;
}

static struct rect strip_area(const struct view *view)
{
    return rect_inset(view->areas[STRIP], 2, 1);
}

static const struct answer *ask_token_topics(struct view *view)
{
    const struct showing *shown = showing(view);
    if (!has_tokens(view))
        return NULL;
    const struct answer *answer =
        view_ask(view, (struct question){find_token_topics, view, .snapshot = shown->snapshot,
                                         .item = shown->doc});
    return answer && answer->question.item == shown->doc ? answer : NULL;
}

static const struct answer *ask_stretches(struct view *view)
{
    const struct showing *shown = showing(view);
    const struct answer *topics = ask_token_topics(view);
    if (!topics)
        return NULL;
    return view_ask(view, (struct question){measure_stretches, view, .snapshot = shown->snapshot,
                                            .basis = topics, .item = shown->doc,
                                            .limit = strip_area(view).width,
                                            .choice = (int)view->session->current->topic});
}

/* The first modelled token at or after the cursor, or the last one. */
static size_t cursor_token(struct view *view)
{
    const struct reader *reader = view->state;
    const struct ts_corpus *corpus = reader->showing.snapshot->corpus;
    const struct ts_span *span = reader_span(view);
    size_t token =
        ts_corpus_token_from(corpus, reader->showing.doc, span ? span->offset : reader->cursor);
    return TS_MIN(token, corpus->doc_starts[reader->showing.doc + 1] - 1);
}

static void draw_strip(struct view *view, struct panel *panel)
{
    const struct showing *shown = showing(view);
    const struct answer *answer = ask_stretches(view);
    size_t topic = answer ? (size_t)answer->question.choice : view->session->current->topic;
    panel->title = phrase("Where topic %s falls, start to end",
                          session_topic_label(view->session, topic).text);
    if (!answer)
        return;
    const struct ts_corpus *corpus = shown->snapshot->corpus;
    struct rect pointer = cut_bottom(&panel->area, 1);
    size_t before = cursor_token(view) - corpus->doc_starts[shown->doc];
    size_t length = ts_corpus_doc_length(corpus, shown->doc);
    draw_fill(pointer, ROLE_BORDER, glyphs()->border[BORDER_ACROSS]);
    cut_left(&pointer, (int)((2 * before + 1) * pointer.width / (2 * length)));
    draw_next(&pointer, ROLE_FOCUS, "▲");
    const double *shares = answer->result;
    double peak = 0;
    for (size_t stretch = 0; stretch < answer->question.limit; stretch++)
        peak = TS_MAX(peak, shares[stretch]);
    if (peak > 0 && peak < 1)
        panel->note = phrase("at most %s", format_share(peak).text);
    for (size_t stretch = 0; peak > 0 && stretch < answer->question.limit; stretch++)
        draw_column(cut_left(&panel->area, 1), style_topic(topic), shares[stretch] / peak);
}

static void find_topic_word(struct view *view, enum action action)
{
    struct reader *reader = view->state;
    const struct answer *topics = ask_token_topics(view);
    if (!topics)
        return;
    const struct ts_corpus *corpus = reader->showing.snapshot->corpus;
    size_t doc = reader->showing.doc, topic = view->session->current->topic;
    int direction = action_direction(action);
    for (size_t token = cursor_token(view);
         token >= corpus->doc_starts[doc] && token < corpus->doc_starts[doc + 1];
         token += direction) {
        size_t place = corpus->token_offsets[token];
        if ((direction > 0 ? place > reader->cursor : place < reader->cursor) &&
            topic_at(topics, token) == topic) {
            reader_jump(reader, place);
            return;
        }
    }
    session_say(view->session, "Topic %zu has no %s word here.", topic + 1,
                direction > 0 ? "later" : "earlier");
}

static void click_strip(struct view *view, int x, int y)
{
    const struct ts_corpus *corpus = showing(view)->snapshot->corpus;
    struct rect area = strip_area(view);
    if (has_tokens(view) && rect_contains(area, x, y))
        reader_jump(view->state, corpus->token_offsets[stretch_start(corpus, showing(view)->doc,
                                                                     x - area.x, area.width)]);
}

static void explain_strip(struct view *view, struct page *page)
{
    page_heading(page, "Where the topic falls");
    page_text(page, "The document's modelled words are cut into equal stretches. A column's height "
                    "is the selected topic's share of one, scaled so that the largest fills the "
                    "pane. The pointer is at the cursor.");
    page_formula(page, "tokens of the stretch in topic k / tokens of the stretch");
    explain_token_topic(showing(view)->snapshot, page);
}

static void tabulate_strip(struct view *view, struct sheet *sheet)
{
    const struct answer *answer = ask_stretches(view);
    sheet_columns(sheet, "stretch,topic,share");
    for (size_t stretch = 0; answer && stretch < answer->question.limit; stretch++) {
        sheet_number(sheet, (double)stretch + 1);
        sheet_number(sheet, answer->question.choice + 1);
        sheet_number(sheet, ((const double *)answer->result)[stretch]);
    }
}

static const struct binding bindings[] = {
    {ACTION_LEFT, .run = find_topic_word, .hint = "topic's words", .applies = has_tokens},
    {ACTION_RIGHT, .run = find_topic_word, .applies = has_tokens},
    {0},
};

const struct pane strip_pane = {
    .name = "Where the topic falls",
    .draw = draw_strip,
    .bindings = bindings,
    .sentence = token_sentence,
    .explain = explain_strip,
    .tabulate = tabulate_strip,
    .click = click_strip,
    .word = reader_word,
};
