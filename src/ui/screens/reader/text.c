/* The original text, each word in its topic's colour, with a cursor on one of them. */
#include <math.h>

#include "base/text.h"
#include "ui/app.h"
#include "ui/files/sheet.h"
#include "ui/screens/parts.h"
#include "ui/screens/reader/reader.h"
#include "ui/widgets/bars.h"

static bool has_marks(const struct reader *reader)
{
    return reader->marks_toggled == draw_has_colour();
}

/* What drawing the lines needs, with the span that it has reached. */
struct painter {
    const struct reader *reader;
    struct spans spans;
    const struct ts_search *search;
    size_t span;
    const struct ts_span *selected;
    size_t topic;
};

static void draw_mark(struct rect under, size_t topic, bool emphasised)
{
    unsigned style = style_topic(topic) | (emphasised ? STYLE_BOLD : 0);
    /* A number may be longer than its word, and borrows the space after it. */
    struct rect number = {under.x, under.y, under.width + 1, under.height};
    draw_fill(under, style,
              (emphasised ? glyphs()->focused_border : glyphs()->border)[BORDER_ACROSS]);
    draw_next(&number, style, "%zu", topic + 1);
}

/* Draws up to `end`, splitting the piece where matches begin and end. */
static void draw_piece(struct painter *painter, struct rect *row, unsigned style, size_t at,
                       size_t end)
{
    /* The cursor shows over a match. */
    const struct ts_search *search = style & STYLE_REVERSE ? NULL : painter->search;
    while (at < end) {
        size_t stop = end;
        bool matched = false;
        size_t next = search ? match_after(search, painter->reader->showing.doc, at) : 0;
        if (search && next < search->listed) {
            const struct ts_match *match = &search->matches[next];
            size_t start = match->offset;
            matched = start <= at && match->length;
            if (matched)
                stop = TS_MIN(end, start + match->length);
            else if (start > at)
                stop = TS_MIN(end, start);
        }
        draw_span(row, matched ? ROLE_MATCH | (style & ~STYLE_ROLE_BITS) : style,
                  painter->reader->wrapping.text + at, stop - at);
        at = stop;
    }
}

static void draw_word(struct painter *painter, struct rect *row, struct rect marks, size_t at,
                      size_t end)
{
    const struct showing *shown = &painter->reader->showing;
    const struct ts_span *span = &painter->spans.items[painter->span];
    unsigned cursor = span == painter->selected ? STYLE_REVERSE | STYLE_UNDERLINE : 0;
    if (span->rule != TS_KEPT) {
        draw_piece(painter, row, ROLE_DIM | cursor, at, end);
        return;
    }
    size_t topic = ts_snapshot_token_topic(shown->snapshot, shown->doc, span->token);
    bool emphasised = topic == painter->topic;
    int left = row->x;
    draw_piece(painter, row, style_topic(topic) | (emphasised ? STYLE_BOLD : 0) | cursor, at, end);
    if (row->x > left)
        draw_mark((struct rect){left, marks.y, row->x - left, marks.height}, topic, emphasised);
}

static void draw_line(struct painter *painter, struct rect area, size_t at, size_t end)
{
    struct rect row = cut_top(&area, 1);
    unsigned between = painter->spans.count ? ROLE_DIM : ROLE_TEXT;
    while (at < end && !rect_is_empty(row)) {
        painter->span = span_after(painter->spans, at);
        const struct ts_span *span =
            painter->span < painter->spans.count ? &painter->spans.items[painter->span] : NULL;
        size_t start = span ? TS_MIN(TS_MAX(span->offset, at), end) : end;
        size_t stop = span ? TS_MIN((size_t)span->offset + span->length, end) : end;
        draw_piece(painter, &row, between, at, start);
        if (start < stop)
            draw_word(painter, &row, area, start, stop);
        at = stop;
    }
}

/* Where the line after the last one in sight starts. */
static size_t page_end(const struct reader *reader)
{
    const struct wrapping *wrapping = &reader->wrapping;
    return line_end(wrapping, line_below(wrapping, reader->top, reader->rows - 1));
}

static void scroll_to_cursor(struct reader *reader)
{
    const struct wrapping *wrapping = &reader->wrapping;
    size_t end = page_end(reader);
    bool below = reader->cursor >= end && end < wrapping->length;
    if (below || reader->cursor < reader->top) {
        size_t above = reader->jumped ? reader->rows / 2 : below ? reader->rows - 1 : 0;
        reader->top = line_above(wrapping, reader->cursor, above);
        end = page_end(reader);
    }
    if (end == wrapping->length && reader->top > 0)
        reader->top = line_above(wrapping, end, reader->rows - 1);
    reader->jumped = false;
}

static struct phrase text_note(struct view *view)
{
    const struct reader *reader = view->state;
    const struct ts_snapshot *snapshot = reader->showing.snapshot;
    size_t tokens = ts_corpus_doc_length(snapshot->corpus, reader->showing.doc);
    size_t end = page_end(reader), length = reader->wrapping.length;
    struct phrase note =
        search_is_on(&reader->search)
            ? reader_search_status(view)
            : phrase("%s modelled token%s", text_thousands(tokens).text, ts_plural(tokens));
    if (snapshot->iteration != session_snapshot(view->session)->iteration)
        note = phrase("iteration %u: Ctrl-L updates · %s", snapshot->iteration, note.text);
    if (reader->top > 0 || end < length)
        phrase_add(&note, " · %.0f%%", floor(100.0 * (double)end / (double)length));
    return note;
}

static struct phrase title_of(const struct ts_snapshot *snapshot, size_t doc)
{
    const struct ts_documents *documents = snapshot->corpus->documents;
    struct phrase title = phrase("%s", ts_strings_at(&documents->ids, doc));
    if (is_signed_model(snapshot))
        phrase_add(&title, " · coloured by largest contribution");
    for (size_t column = 0; column < documents->column_names.count; column++)
        if (ts_strings_length(&documents->columns[column], doc))
            phrase_add(&title, " · %s", ts_strings_at(&documents->columns[column], doc));
    return title;
}

static void draw_document(struct view *view, struct panel *panel)
{
    struct reader *reader = view->state;
    const struct ts_snapshot *snapshot = reader->showing.snapshot;
    size_t doc = reader->showing.doc;
    struct rect area = panel->area;
    panel->title = title_of(snapshot, doc);
    if (panel->alone || !reader->roomy)
        draw_mixture(cut_top(&area, 1), doc_weights(snapshot, doc), snapshot->n_topics, TS_NONE,
                     is_signed_model(snapshot));
    int line_height = has_marks(reader) ? 2 : 1;
    reader->area = area;
    reader->rows = TS_MAX(area.height / line_height, 1);
    if (reader->wrapping.width != area.width) {
        reader->wrapping.width = area.width;
        reader->top = line_above(&reader->wrapping, reader->top, 0);
    }
    scroll_to_cursor(reader);
    panel->note = text_note(view);
    if (reader->wrapping.length == 0)
        draw_notice(area, "This document has no text.");

    struct painter painter = {reader, reader_spans(view), reader_matches(view),
                              .selected = reader_span(view),
                              .topic = view->session->current->topic};
    for (size_t row = 0, at = reader->top; row < reader->rows; row++) {
        size_t end = line_end(&reader->wrapping, at);
        draw_line(&painter, cut_top(&area, line_height), at, end);
        at = end;
    }
}

/* Puts the cursor on the line's word nearest the column. Returns whether the line has a word. */
static bool land_on_line(struct view *view, size_t start, int column)
{
    struct reader *reader = view->state;
    struct spans spans = reader_spans(view);
    size_t end = line_end(&reader->wrapping, start);
    size_t span =
        span_after(spans, start + text_fit(reader->wrapping.text + start, end - start, column));
    if (span > 0 && (span == spans.count || spans.items[span].offset >= end))
        span--;
    const struct ts_span *word = span < spans.count ? &spans.items[span] : NULL;
    bool on_line = word && word->offset < end && word->offset + word->length > start;
    reader->cursor = on_line ? TS_MAX(word->offset, start) : start;
    return on_line;
}

static size_t line_along(const struct wrapping *wrapping, size_t start, int direction, size_t lines)
{
    return direction < 0 ? line_above(wrapping, start, lines) : line_below(wrapping, start, lines);
}

static void move_lines(struct view *view, enum action action)
{
    struct reader *reader = view->state;
    const struct wrapping *wrapping = &reader->wrapping;
    int direction = action_direction(action);
    size_t lines = action_distance(action, reader->rows);
    size_t start = line_above(wrapping, reader->cursor, 0);
    if (reader->column < 0)
        reader->column = text_width_of(wrapping->text + start, reader->cursor - start);
    if (lines > 1)
        reader->top = line_along(wrapping, reader->top, direction, lines);
    start = line_along(wrapping, start, direction, lines);
    /* Blank lines between paragraphs are stepped over. */
    for (size_t skipped = 0; !land_on_line(view, start, reader->column) &&
                             reader_spans(view).count && skipped < reader->rows / 2;
         skipped++)
        start = line_along(wrapping, start, direction, 1);
    reader->seeking = false;
}

static void move_words(struct view *view, enum action action)
{
    struct reader *reader = view->state;
    struct spans spans = reader_spans(view);
    size_t span = action_move(action, span_after(spans, reader->cursor), spans.count, 1);
    reader_jump(reader, spans.count ? spans.items[span].offset : reader->cursor);
    reader->jumped = false;
}

static void move_to_end(struct view *view, enum action action)
{
    struct reader *reader = view->state;
    const struct wrapping *wrapping = &reader->wrapping;
    reader_jump(reader, 0);
    if (action == ACTION_LAST)
        land_on_line(view, line_above(wrapping, wrapping->length, 0), wrapping->width);
}

static void click_text(struct view *view, int x, int y)
{
    struct reader *reader = view->state;
    if (!rect_contains(reader->area, x, y))
        return;
    const struct ts_span *before = reader_span(view);
    size_t line = (y - reader->area.y) / (has_marks(reader) ? 2 : 1);
    reader_jump(reader, reader->cursor);
    land_on_line(view, line_below(&reader->wrapping, reader->top, line), x - reader->area.x);
    if (reader_span(view) == before && has_selected_word(view))
        open_word(view, ACTION_OPEN);
}

static void fill_tokens(struct sheet *sheet, const struct sheet_source *source)
{
    const struct ts_snapshot *snapshot = source->snapshot;
    const char *text = ts_strings_at(&snapshot->corpus->documents->texts, source->subject);
    const struct ts_span *spans = source->answer->result;
    for (const struct ts_span *span = spans; span < spans + source->answer->count; span++) {
        sheet_number(sheet, span->offset);
        sheet_text(sheet, span_text(text, span).text);
        sheet_text(sheet, ts_rule_name(span->rule));
        if (span->rule == TS_KEPT)
            sheet_number(
                sheet, (double)ts_snapshot_token_topic(snapshot, source->subject, span->token) + 1);
        else
            sheet_number(sheet, NAN);
    }
}

static void tabulate_tokens(struct view *view, struct sheet *sheet)
{
    const struct showing *shown = showing(view);
    struct spans spans = reader_spans(view);
    sheet_columns(sheet, "offset,text,rule,topic");
    if (spans.count)
        sheet_defer(sheet, fill_tokens, NULL,
                    (struct sheet_source){shown->snapshot, spans.answer, .subject = shown->doc});
}

static const struct binding bindings[] = {
    {ACTION_LEFT, .run = move_words, .hint = "word"},
    {ACTION_RIGHT, .run = move_words},
    {ACTION_DOWN, .run = move_lines},
    {ACTION_UP, .run = move_lines},
    {ACTION_PAGE_DOWN, .run = move_lines},
    {ACTION_PAGE_UP, .run = move_lines},
    {ACTION_HALF_PAGE_DOWN, .run = move_lines},
    {ACTION_HALF_PAGE_UP, .run = move_lines},
    {ACTION_FIRST, .run = move_to_end},
    {ACTION_LAST, .run = move_to_end},
    {0},
};

const struct pane text_pane = {
    .name = "Text",
    .draw = draw_document,
    .bindings = bindings,
    .sentence = token_sentence,
    .explain = explain_token,
    .tabulate = tabulate_tokens,
    .click = click_text,
    .word = reader_word,
};
