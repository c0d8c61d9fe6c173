/* The leading words by which topics are listed and labelled. */
#include "ui/screens/parts.h"

enum { LEADING_WORDS = 20, POLES = 2 };

/* By weight alone, several topics would be called by the same common word. */
#define CAPTION_LAMBDA 0.4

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
    int used = text_width(line->text);
    for (size_t rank = 0; rank < leading->counts[pole][topic]; rank++) {
        const char *word =
            ts_strings_at(labels, leading->words[pole][topic * LEADING_WORDS + rank].index);
        used += (used > 0) + text_width(word);
        if (rank > 0 && used > width)
            return;
        phrase_append(line, *line->text ? " " : "");
        phrase_append(line, word);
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
