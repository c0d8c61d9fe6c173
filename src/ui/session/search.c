#include "ui/session/search.h"

#include <string.h>

#include "base/bisect.h"
#include "topicscope/metadata.h"
#include "ui/drawing/text.h"
#include "ui/session/session.h"

/* An answer's result is a ts_search, or for metadata a flag for each document. */
enum { BY_METADATA = SEARCH_DOCUMENTS + 1 };

static int method_for(const struct session *session, enum search_target target, const char *pattern)
{
    bool names_column =
        target == SEARCH_DOCUMENTS && ts_filter_recognise(session->corpus->documents, pattern);
    return names_column ? BY_METADATA : (int)target;
}

enum ts_status search_set(struct search *search, const struct session *session,
                          enum search_target target, const char *pattern, struct ts_error *error)
{
    if (strlen(pattern) >= sizeof search->pattern.text)
        return ts_fail(error, TS_MISUSE, "a pattern can have at most %zu bytes",
                       sizeof search->pattern.text - 1);
    if (*pattern && method_for(session, target, pattern) != BY_METADATA) {
        struct ts_pattern *compiled;
        enum ts_status status = ts_pattern_compile(&compiled, pattern, error);
        if (status != TS_OK)
            return status;
        ts_pattern_destroy(compiled);
    }
    search->pattern = phrase("%s", pattern);
    return TS_OK;
}

static void release_search(void *search)
{
    ts_search_destroy(search);
}

enum ts_status answer_search(struct answer *answer, const struct ts_documents *texts,
                             const char *pattern, const bool *keep, struct ts_task *task)
{
    struct ts_search *search;
    enum ts_status status =
        ts_search_create(&search, texts, pattern, keep, MAX_PLACES, &task->error);
    if (status != TS_OK)
        return status;
    answer->result = search;
    answer->release = release_search;
    answer->usable_early = true;
    return ts_search_run(search, answer->wake_fd, task);
}

/* Words and lines are searched as a collection of very short documents. */
static enum ts_status search_labels(struct answer *answer, struct ts_task *task)
{
    const struct question *question = &answer->question;
    struct ts_documents *texts = ts_documents_create("");
    enum ts_status status = texts ? TS_OK : ts_fail_memory(&task->error);

    const char *line = strchr(question->text, '\n');
    struct phrase pattern = phrase("%.*s", (int)(line - question->text), question->text);
    for (const char *end; status == TS_OK && (end = strchr(++line, '\n')); line = end)
        status = ts_documents_add(texts, "", line, end - line, &task->error);
    if (question->choice == SEARCH_WORDS) {
        const struct ts_strings *labels = &question->corpus->labels;
        for (size_t word = 0; status == TS_OK && word < labels->count; word++)
            status = ts_documents_add(texts, "", ts_strings_at(labels, word),
                                      ts_strings_length(labels, word), &task->error);
    }
    if (status == TS_OK)
        status = answer_search(answer, texts, pattern.text, NULL, task);
    ts_documents_release(texts);
    return status;
}

static enum ts_status search_metadata(struct answer *answer, struct ts_task *task)
{
    const struct ts_documents *documents = answer->question.corpus->documents;
    bool *keep = answer->result = ts_arena_alloc(&answer->arena, documents->count, sizeof *keep);
    if (!keep)
        return ts_fail_memory(&task->error);
    enum ts_status status = ts_filter_documents(documents, answer->question.text, keep, task);
    for (size_t doc = 0; doc < documents->count; doc++)
        answer->count += keep[doc];
    return status;
}

/* For words and lines, the question's text is the pattern and then the lines. */
static enum ts_status find_matches(struct answer *answer, struct ts_task *task)
{
    const struct question *question = &answer->question;
    if (question->choice == BY_METADATA)
        return search_metadata(answer, task);
    if (question->choice == SEARCH_DOCUMENTS)
        return answer_search(answer, question->corpus->documents, question->text,
                             filter_keep(question->basis), task);
    return search_labels(answer, task);
}

static struct matches matches_in(const struct answer *answer)
{
    if (!answer)
        return (struct matches){0};
    if (answer->question.choice == BY_METADATA)
        return (struct matches){answer, answer->result, answer->question.corpus->n_docs,
                                .count = answer->count};
    const struct ts_search *search = answer->result;
    return (struct matches){answer, search->matched, search->searched, search->matched_docs,
                            .places = search};
}

/* The pattern's address names the query, so all who ask about one search share its work. */
static struct matches ask_matches(struct session *session, const char *pattern,
                                  enum search_target target, const char *lines,
                                  const struct answer *filter)
{
    if (!*pattern)
        return (struct matches){0};
    struct ts_buffer text = {0};
    ts_buffer_printf(&text, "%s", pattern);
    if (target != SEARCH_DOCUMENTS)
        ts_buffer_printf(&text, "\n%s", target == SEARCH_LINES ? lines : "");
    struct question question = {
        .work = find_matches,
        .owner = pattern,
        .corpus = target == SEARCH_LINES ? NULL : session_corpus(session),
        .basis = filter,
        .text = ts_buffer_text(&text),
        .choice = method_for(session, target, pattern),
        .parallel = target == SEARCH_DOCUMENTS,
    };
    struct matches matches = {0};
    if (!text.failed) {
        const struct answer *last = query_ask(&session->queries, &question);
        struct query_state state = query_state(&session->queries, &question);
        struct matches early = matches_in(state.growing);
        matches = early.count ? early : matches_in(last);
        matches.current = early.count || (!state.pending && !state.error);
        matches.state = state;
    }
    ts_buffer_clear(&text);
    return matches;
}

struct matches document_matches(struct session *session, const char *pattern)
{
    bool filtered = *pattern && pattern != session->filter.pattern.text;
    return ask_matches(session, pattern, SEARCH_DOCUMENTS, NULL,
                       filtered ? filter_basis(session) : NULL);
}

struct matches search_matches(struct session *session, const struct search *search,
                              enum search_target target, const char *lines)
{
    return target == SEARCH_DOCUMENTS
               ? document_matches(session, search->pattern.text)
               : ask_matches(session, search->pattern.text, target, lines, NULL);
}

static bool ends_before(const struct ts_match *match, size_t doc, size_t offset)
{
    return match->doc < doc ||
           (match->doc == doc && match->offset + TS_MAX(match->length, 1) <= offset);
}

size_t match_after(const struct ts_search *search, size_t doc, size_t offset)
{
    size_t match;
    TS_BISECT(match, 0, search->listed, ends_before(&search->matches[match], doc, offset));
    return match;
}

const struct ts_match *matches_first_in(const struct matches *matches, size_t item)
{
    const struct ts_search *search = matches->places;
    if (!search || !matches_include(matches, item))
        return NULL;
    size_t first = match_after(search, item, 0);
    return first < search->listed && search->matches[first].doc == item ? &search->matches[first]
                                                                        : NULL;
}

void say_no_match(struct session *session, const struct search *search, bool pending)
{
    session_say(session, "Nothing here matches /%s%s", search->pattern.text, pending ? " yet" : "");
}

void say_if_wrapped(struct session *session, size_t from, size_t to, int direction)
{
    if (direction > 0 ? to <= from : to >= from)
        session_say(session, "The search went round to the %s.", direction > 0 ? "top" : "bottom");
}

struct phrase matches_summary(const struct matches *matches)
{
    if (matches->state.error)
        return phrase("%s", matches->state.error->message);
    if (matches->state.pending)
        return phrase("searching %.0f%%", 100 * matches->state.progress);
    struct phrase summary = phrase("no match");
    if (matches->count)
        summary = phrase("%s match%s", text_thousands(matches->count).text,
                         matches->count == 1 ? "" : "es");
    if (matches->places && matches->places->abandoned_docs)
        phrase_add(&summary, ", too costly in %s",
                   text_thousands(matches->places->abandoned_docs).text);
    return summary;
}

const struct answer *filter_basis(struct session *session)
{
    struct matches matches =
        ask_matches(session, session->filter.pattern.text, SEARCH_DOCUMENTS, NULL, NULL);
    return matches_finished(&matches);
}

const bool *filter_keep(const struct answer *basis)
{
    return matches_in(basis).flags;
}
