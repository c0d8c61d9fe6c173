/* The document's tokens, and the one under the cursor explained. */
#include <stdlib.h>

#include "base/bisect.h"
#include "base/text.h"
#include "ui/overlays/page.h"
#include "ui/screens/parts.h"
#include "ui/screens/reader/reader.h"
#include "ui/screens/topics/panes.h"

enum { MOST_SHOWN_BYTES = 200 };

static enum ts_status find_spans(struct answer *answer, struct ts_task *task)
{
    struct ts_span *spans;
    enum ts_status status = ts_corpus_spans(answer->question.corpus, answer->question.item, &spans,
                                            &answer->count, &task->error);
    answer->result = spans;
    answer->release = free;
    return status;
}

struct spans reader_spans(struct view *view)
{
    const struct showing *shown = showing(view);
    const struct answer *answer = view_ask(
        view, (struct question){find_spans, .corpus = shown->snapshot->corpus, .item = shown->doc});
    if (!answer || answer->question.item != shown->doc)
        return (struct spans){0};
    return (struct spans){answer->result, answer->count, answer};
}

size_t span_after(struct spans spans, size_t place)
{
    size_t span;
    TS_BISECT(span, 0, spans.count,
              (size_t)spans.items[span].offset + spans.items[span].length <= place);
    return span;
}

const struct ts_span *reader_span(struct view *view)
{
    struct spans spans = reader_spans(view);
    size_t span = span_after(spans, ((struct reader *)view->state)->cursor);
    return spans.count ? &spans.items[TS_MIN(span, spans.count - 1)] : NULL;
}

struct phrase span_text(const char *text, const struct ts_span *span)
{
    const char *start = text + span->offset;
    return phrase("%.*s", ts_clip(start, TS_MIN(span->length, MOST_SHOWN_BYTES)), start);
}

static struct phrase shown_text(const struct view *view, const struct ts_span *span)
{
    return span_text(((const struct reader *)view->state)->wrapping.text, span);
}

/* The selected word if the model has it; else NULL. */
static const struct ts_span *kept_span(struct view *view)
{
    const struct ts_span *span = reader_span(view);
    return span && span->rule == TS_KEPT ? span : NULL;
}

uint32_t reader_word(struct view *view)
{
    const struct ts_span *span = kept_span(view);
    return span ? showing(view)->snapshot->corpus->token_words[span->token] : TS_NONE;
}

/* Returns `chances`, or NULL unless the selected word is kept. */
static const float *chances_of(struct view *view, float *chances)
{
    const struct ts_span *span = kept_span(view);
    if (!span)
        return NULL;
    ts_token_chances(showing(view)->snapshot, showing(view)->doc, span->token, chances);
    return chances;
}

static struct phrase fate_of(struct view *view, const struct ts_span *span)
{
    const struct ts_snapshot *snapshot = showing(view)->snapshot;
    if (span->rule != TS_KEPT)
        return phrase("left out: it is %s", rule_texts[span->rule].meaning);
    bool unassigned = snapshot->assignments && snapshot->assignments[span->token] == TS_NO_TOPIC;
    size_t topic = ts_snapshot_token_topic(snapshot, showing(view)->doc, span->token);
    return phrase("%s topic %s",
                  unassigned ? "held out, and likeliest in" : token_topic_verb(snapshot),
                  session_topic_label(view->session, topic).text);
}

struct phrase token_sentence(struct view *view)
{
    const struct ts_span *span = reader_span(view);
    if (!span)
        return phrase("%s", "");
    float chances[TS_MAX_TOPICS];
    struct phrase sentence =
        phrase("\"%s\" is %s", shown_text(view, span).text, fate_of(view, span).text);
    if (chances_of(view, chances))
        phrase_add(&sentence, "; %s: %s", has_poles(view) ? "parts" : "chances",
                   describe_mixture(view->session, chances).text);
    return phrase("%s.", sentence.text);
}

static void draw_token(struct view *view, struct panel *panel)
{
    const struct ts_span *span = reader_span(view);
    float chances[TS_MAX_TOPICS];
    if (span) {
        panel->title = phrase("Word: %s", shown_text(view, span).text);
        draw_paragraph(&panel->area, ROLE_TEXT,
                       phrase("This one is %s.", fate_of(view, span).text).text);
    }
    if (!span || !chances_of(view, chances)) {
        list_empty(panel->list);
        return;
    }
    draw_text(cut_top(&panel->area, 1), ROLE_DIM,
              has_poles(view) ? "Each topic's signed part, here:" : "Each topic's chance, here:");
    draw_weights(panel, chances, has_poles(view), span->token);
}

void explain_token(struct view *view, struct page *page)
{
    page_heading(page, "Colours");
    page_text(page, "A word has its topic's colour, and the selected topic's words are bold. Dim "
                    "words were dropped before training. Press a for numbered marks.");
    explain_token_topic(showing(view)->snapshot, page);
}

static void tabulate_chances(struct view *view, struct sheet *sheet)
{
    float chances[TS_MAX_TOPICS];
    tabulate_weights(view, sheet, chances_of(view, chances));
}

const struct pane token_pane = {
    .name = "Word",
    .draw = draw_token,
    .list = SEARCH_LINES,
    .line = topic_search_line,
    .bindings = weights_bindings,
    .sentence = token_sentence,
    .explain = explain_token,
    .tabulate = tabulate_chances,
    .word = reader_word,
};
