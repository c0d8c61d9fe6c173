#include "ui/screens/parts.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "ui/app.h"
#include "ui/widgets/bars.h"

enum { LEADING_WORDS = 20, POLES = 2 };

/* By weight alone, several topics would be called by the same common word. */
#define CAPTION_LAMBDA 0.4

struct text_number format_part(double weight, bool is_signed)
{
    return is_signed ? format_weight(weight, true) : format_share(weight);
}

struct text_number format_topic_weight(const struct ts_snapshot *snapshot, double weight)
{
    return format_part(weight, is_signed_model(snapshot));
}

struct phrase describe_weights(const struct session *session, const float *weights, bool is_signed)
{
    const double least_share = 0.01;
    const struct ts_snapshot *snapshot = session_snapshot(session);
    struct ts_ranked top[3];
    size_t count = ts_top_topics(weights, snapshot->n_topics, top, TS_COUNT(top));
    struct phrase words = phrase("%s", count ? "" : "no modelled words");
    for (size_t rank = 0; rank < count; rank++)
        if (rank == 0 || is_signed || top[rank].value >= least_share)
            phrase_add(&words, "%s%s topic %s", rank ? ", " : "",
                       format_part(top[rank].value, is_signed).text,
                       session_topic_label(session, top[rank].index).text);
    return words;
}

struct phrase describe_mixture(const struct session *session, const float *weights)
{
    return describe_weights(session, weights, is_signed_model(session_snapshot(session)));
}

struct ts_ranked *answer_ranking(struct answer *answer, size_t count, struct ts_task *task)
{
    answer->result = ts_arena_alloc(&answer->arena, count, sizeof(struct ts_ranked));
    if (!answer->result)
        (void)ts_fail_memory(&task->error);
    return answer->result;
}

struct leading_words {
    struct ts_ranked *words[POLES]; /* LEADING_WORDS for each topic */
    size_t *counts[POLES];
};

static enum ts_status find_leading_words(struct answer *answer, struct ts_task *task)
{
    const struct ts_snapshot *snapshot = answer->question.snapshot;
    struct leading_words *leading = answer->result =
        ts_arena_alloc(&answer->arena, 1, sizeof *leading);
    for (int pole = 0; leading && pole < POLES; pole++) {
        leading->words[pole] = ts_arena_alloc(&answer->arena, snapshot->n_topics * LEADING_WORDS,
                                              sizeof(struct ts_ranked));
        leading->counts[pole] = ts_arena_alloc(&answer->arena, snapshot->n_topics, sizeof(size_t));
        if (!answer->arena.failed && (pole == TS_POSITIVE || is_signed_model(snapshot)))
            ts_top_words_all(snapshot, answer->question.dial, pole, leading->words[pole],
                             LEADING_WORDS, leading->counts[pole]);
    }
    return answer->arena.failed ? ts_fail_memory(&task->error) : TS_OK;
}

static void add_words(struct phrase *line, const struct answer *answer, size_t topic,
                      enum ts_pole pole, int width)
{
    const struct leading_words *leading = answer->result;
    const struct ts_strings *labels = &answer->question.snapshot->corpus->labels;
    for (size_t rank = 0; rank < leading->counts[pole][topic]; rank++) {
        const char *word =
            ts_strings_at(labels, leading->words[pole][topic * LEADING_WORDS + rank].index);
        struct phrase longer = phrase("%s%s%s", line->text, *line->text ? " " : "", word);
        if (rank > 0 && text_width(longer.text) > width)
            return;
        *line = longer;
    }
}

static const struct answer *ask_leading_words(struct session *session,
                                              const struct session_run *run)
{
    return query_ask(&session->queries,
                     &(struct question){find_leading_words, run, .dial = session->lambda,
                                        .snapshot = run->workbook->snapshot});
}

struct phrase pole_words(struct session *session, size_t topic, enum ts_pole pole, int width)
{
    const struct answer *answer = ask_leading_words(session, session->current);
    struct phrase line = {""};
    if (answer)
        add_words(&line, answer, topic, pole, width);
    return line;
}

struct phrase run_topic_words(struct session *session, const struct session_run *run, size_t topic,
                              int width)
{
    const struct answer *answer = ask_leading_words(session, run);
    struct phrase line = {""};
    if (!answer)
        return line;
    bool two_poles = ((const struct leading_words *)answer->result)->counts[TS_NEGATIVE][topic] > 0;
    if (two_poles)
        line = phrase("+");
    add_words(&line, answer, topic, TS_POSITIVE, two_poles ? width * 3 / 5 : width);
    if (two_poles) {
        phrase_add(&line, "  −");
        add_words(&line, answer, topic, TS_NEGATIVE, width);
    }
    return line;
}

struct phrase topic_words(struct session *session, size_t topic, int width)
{
    return run_topic_words(session, session->current, topic, width);
}

struct phrase topic_caption(struct session *session, size_t topic)
{
    struct phrase caption = phrase("%s", ts_workbook_topic_name(session->current->workbook, topic));
    const struct answer *answer =
        query_ask(&session->queries, &(struct question){find_leading_words, .dial = CAPTION_LAMBDA,
                                                        .snapshot = session_snapshot(session)});
    if (answer && !*caption.text)
        add_words(&caption, answer, topic, TS_POSITIVE, 0);
    return caption;
}

void draw_topic(struct session *session, const struct session_run *run, struct rect row,
                size_t topic, unsigned name_style, unsigned style)
{
    const char *name = ts_workbook_topic_name(run->workbook, topic);
    int digits = text_width(phrase("%zu", run->workbook->snapshot->n_topics).text);
    draw_next(&row, name_style | STYLE_BOLD, "%*zu %s%s", digits, topic + 1, name,
              *name ? " " : "");
    draw_text(row, style, run_topic_words(session, run, topic, row.width).text);
}

/* The text around `match`, highlighted, or with NULL the document's beginning; on one line. */
static void draw_excerpt(struct rect row, unsigned style, const struct ts_documents *documents,
                         size_t doc, const struct ts_match *match)
{
    const char *text = ts_strings_at(&documents->texts, doc), *rest = text + text_spaces(text);
    struct phrase cut_mark = phrase("…");
    struct rect end = cut_right(&row, text_width(cut_mark.text));
    if (match) {
        const char *found = text + match->offset;
        int spare = row.width - text_width_of(found, text_fit(found, match->length, row.width));
        const char *start = text + ts_match_context(documents, *match, spare / 3, 0).start;
        if (start > rest)
            draw_next(&row, style, "…");
        draw_span(&row, style, text_squeeze(start, found - start).text, SIZE_MAX);
        draw_span(&row, ROLE_MATCH, text_squeeze(found, match->length).text, SIZE_MAX);
        rest = found + match->length;
    }
    draw_span(&row, style, text_squeeze(rest, SIZE_MAX).text, SIZE_MAX);
    if (rect_is_empty(row))
        draw_text(end, style, cut_mark.text);
}

static double cosine_with_topic(const float *coordinates, size_t n_topics, size_t topic)
{
    double squares = 0;
    for (size_t other = 0; other < n_topics; other++)
        squares += (double)coordinates[other] * coordinates[other];
    return coordinates[topic] / sqrt(squares);
}

void draw_document_excerpt(struct panel *panel, const struct list_row *row,
                           const struct ts_documents *documents)
{
    struct list *list = panel->list;
    const struct ts_match *match = matches_first_in(&list->matches, row->item);
    if (!match) {
        struct matches kept = list_matches(list, list_filter(list));
        match = matches_first_in(&kept, row->item);
    }
    draw_excerpt(row->area, row->selected && panel->focused ? ROLE_TEXT : ROLE_DIM, documents,
                 row->item, match);
}

void draw_document_text(struct panel *panel, struct list_row row,
                        const struct ts_documents *documents)
{
    enum { LEAST_EXCERPT = 12 };
    int id_width = widest_cell(panel->list, &documents->ids);
    id_width = row.area.width < 2 * LEAST_EXCERPT && row.area.width < id_width + LEAST_EXCERPT
                   ? row.area.width
                   : TS_MIN(id_width, row.area.width / 2);
    draw_text(column_left(&row.area, id_width), row.style,
              ts_strings_at(&documents->ids, row.item));
    draw_document_excerpt(panel, &row, documents);
}

void draw_document_row(struct panel *panel, const struct list_row *row,
                       const struct ts_snapshot *snapshot, size_t topic)
{
    const float *weights = doc_weights(snapshot, row->item);
    struct list_row text = *row;
    struct rect bar = text.area.height > 1 ? cut_bottom(&text.area, 1)
                                           : column_right(&text.area, text.area.width * 2 / 5);
    draw_document_text(panel, text, snapshot->corpus->documents);

    if (topic == TS_NONE)
        topic = ts_document_topic(snapshot, row->item);
    if (topic == TS_NONE)
        return;
    draw_right(column_right(&bar, is_signed_model(snapshot) ? 5 : 4), style_topic(topic),
               format_topic_weight(snapshot, weights[topic]).text);
    if (is_signed_model(snapshot))
        draw_signed_bar(bar, style_topic(topic),
                        cosine_with_topic(weights, snapshot->n_topics, topic));
    else
        draw_mixture(bar, weights, snapshot->n_topics, topic, false);
}

void open_document(struct view *view, enum action action)
{
    (void)action;
    open_place(view, (struct ts_match){.doc = list_item(view_list(view))});
}

struct phrase describe_document(const struct session *session, uint32_t doc)
{
    const struct ts_snapshot *snapshot = session_snapshot(session);
    if (doc == TS_NONE)
        return phrase("%s", "");
    size_t length = ts_corpus_doc_length(snapshot->corpus, doc);
    if (length == 0)
        return phrase("%s is empty: none of its words is modelled. Enter shows why.",
                      ts_strings_at(&snapshot->corpus->documents->ids, doc));
    return phrase("%s: %s. It has %s modelled token%s.",
                  ts_strings_at(&snapshot->corpus->documents->ids, doc),
                  describe_mixture(session, doc_weights(snapshot, doc)).text,
                  text_thousands(length).text, ts_plural(length));
}

struct phrase document_sentence(struct view *view)
{
    return describe_document(view->session, list_item(view_list(view)));
}
