#include "ui/screens/browse/context_row.h"

#include "base/text.h"

enum { MOST_LABEL = 12, ID_FROM_WIDTH = 60, MOST_MATCH_BYTES = 240 };

void find_context(struct context *context, const struct concordance *found, size_t item,
                  size_t characters)
{
    const size_t most_characters = sizeof context->parts->text / TEXT_MAX_BYTES - 1;
    const struct ts_documents *documents = found->asked->corpus->documents;
    struct ts_match match = found->places.matches[item];
    const char *text = ts_strings_at(&documents->texts, match.doc), *start = text + match.offset;
    match.length = ts_clip(start, TS_MIN(match.length, MOST_MATCH_BYTES));
    characters = TS_MIN(characters, most_characters);
    struct ts_range range = ts_match_context(documents, match, characters, characters);
    context->parts[BEFORE] = text_squeeze(text + range.start, match.offset - range.start);
    context->parts[MATCH] = text_squeeze(start, match.length);
    context->parts[AFTER] =
        text_squeeze(start + match.length, range.end - match.offset - match.length);
}

static struct phrase label_of(const struct session *session, uint32_t topic)
{
    return topic == TS_NONE ? phrase("-") : session_topic_label(session, topic);
}

int context_label_width(const struct session *session, const struct concordance *found)
{
    int width = 0;
    for (size_t group = 0; group < found->group_count; group++)
        width = TS_MAX(width, text_width(label_of(session, found->groups[group].topic).text));
    return TS_MIN(width, MOST_LABEL);
}

void draw_context(const struct session *session, const struct concordance *found,
                  struct list_row row, int label_width)
{
    uint32_t topic = found->topics[row.item], doc = found->places.matches[row.item].doc;
    unsigned colour = topic == TS_NONE ? ROLE_DIM : style_topic(topic);
    draw_text(column_left(&row.area, label_width), colour, label_of(session, topic).text);
    cut_left(&row.area, 1);
    if (row.area.width >= ID_FROM_WIDTH) {
        draw_text(column_right(&row.area, row.area.width / 6), ROLE_DIM,
                  ts_strings_at(&found->asked->corpus->documents->ids, doc));
        cut_right(&row.area, 1);
    }

    struct context context;
    find_context(&context, found, row.item, row.area.width);
    struct rect left = cut_left(&row.area, row.area.width * 9 / 20);
    const char *before = context.parts[BEFORE].text;
    draw_right(left, row.style, before + text_excess(before, SIZE_MAX, left.width));
    draw_span(&row.area, colour | STYLE_BOLD | STYLE_UNDERLINE, context.parts[MATCH].text,
              SIZE_MAX);
    draw_span(&row.area, row.style, context.parts[AFTER].text, SIZE_MAX);
}
