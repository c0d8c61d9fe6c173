/* Searching the document that is being read. */
#include <stdlib.h>
#include <string.h>

#include "ui/overlays/prompt.h"
#include "ui/screens/reader/reader.h"

static enum ts_status search_document(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    bool *keep = ts_alloc(asked->corpus->n_docs, sizeof *keep);
    if (!keep)
        return ts_fail_memory(&task->error);
    keep[asked->item] = true;
    enum ts_status status =
        answer_search(answer, asked->corpus->documents, asked->text, keep, task);
    free(keep);
    return status;
}

static struct question search_question(const struct reader *reader)
{
    return (struct question){search_document, reader, .corpus = reader->showing.snapshot->corpus,
                             .text = reader->search.pattern.text, .item = reader->showing.doc};
}

const struct ts_search *reader_matches(struct view *view)
{
    const struct reader *reader = view->state;
    const struct answer *answer =
        search_is_on(&reader->search) ? view_ask(view, search_question(reader)) : NULL;
    bool current = answer && answer->question.item == reader->showing.doc &&
                   strcmp(answer->question.text, reader->search.pattern.text) == 0;
    return current ? answer->result : NULL;
}

void reader_seek(struct view *view)
{
    struct reader *reader = view->state;
    const struct ts_search *search = reader_matches(view);
    if (!reader->seeking || (!search && search_is_on(&reader->search)))
        return;
    size_t place = reader->origin;
    if (search && search->listed)
        place = search->matches[match_after(search, reader->showing.doc, place) % search->listed]
                    .offset;
    reader_jump(reader, place);
}

struct phrase reader_search_status(struct view *view)
{
    const struct reader *reader = view->state;
    const struct ts_search *search = reader_matches(view);
    if (!search_is_on(&reader->search))
        return phrase("a regular expression");
    if (!search) {
        struct question question = search_question(reader);
        const struct ts_error *error = query_state(&view->session->queries, &question).error;
        return error ? phrase("%s", error->message) : phrase("searching…");
    }
    size_t next = match_after(search, reader->showing.doc, reader->cursor), total = search->total;
    struct phrase status =
        phrase("%s match%s", total ? text_thousands(total).text : "no", total > 1 ? "es" : "");
    if (next < search->listed && search->matches[next].offset <= reader->cursor)
        status =
            phrase("match %s of %s", text_thousands(next + 1).text, text_thousands(total).text);
    if (total > search->listed)
        phrase_add(&status, ", the first %s shown", text_thousands(search->listed).text);
    if (search->abandoned_docs)
        phrase_add(&status, ", then too costly");
    return status;
}

static enum ts_status set_search(struct view *view, const char *text, struct ts_error *error)
{
    struct reader *reader = view->state;
    reader->seeking = true;
    reader->own_search |= strcmp(text, reader->search.pattern.text) != 0;
    return search_set(&reader->search, view->session, SEARCH_LINES, text, error);
}

void open_reader_search(struct view *view, enum action action)
{
    (void)action;
    static const struct prompt prompt = {
        .label = "/", .accept = set_search, .preview = set_search, .status = reader_search_status};
    struct reader *reader = view->state;
    reader->origin = reader->cursor;
    prompt_open(view, &prompt, reader->search.pattern.text);
}

void next_reader_match(struct view *view, enum action action)
{
    struct reader *reader = view->state;
    const struct ts_search *search = reader_matches(view);
    if (!search || !search->listed) {
        say_no_match(view->session, &reader->search, !search);
        return;
    }
    int direction = action_direction(action);
    size_t from = reader->cursor, next = match_after(search, reader->showing.doc, from);
    if (direction < 0 || (next < search->listed && search->matches[next].offset <= from))
        next = step_round(next, direction, search->listed);
    reader_jump(reader, search->matches[next % search->listed].offset);
    say_if_wrapped(view->session, from, reader->cursor, direction);
}
