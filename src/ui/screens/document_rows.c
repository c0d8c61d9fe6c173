/* A document as a row of a list, and as a sentence. */
#include <math.h>

#include "base/text.h"
#include "ui/screens/parts.h"
#include "ui/screens/screens.h"
#include "ui/widgets/bars.h"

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
