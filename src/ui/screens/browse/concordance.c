#include "ui/screens/browse/concordance.h"

#include <stdlib.h>

#include "base/text.h"
#include "topicscope/metadata.h"
#include "ui/screens/parts.h"

static enum ts_status find_occurrences(struct answer *answer, struct ts_task *task)
{
    const struct question *asked = &answer->question;
    const bool *keep = filter_keep(asked->basis);
    size_t uses = TS_MIN(asked->corpus->word_tokens[asked->item], MAX_PLACES);
    answer->result = ts_arena_alloc(&answer->arena, uses, sizeof(struct ts_match));
    if (!answer->result)
        return ts_fail_memory(&task->error);
    answer->count = ts_word_occurrences(asked->corpus, asked->item, keep, answer->result, uses);
    return TS_OK;
}

/* The answer is a search of the text, or else a word's occurrences. */
static struct places places_in(const struct answer *answer)
{
    if (!*answer->question.text)
        return (struct places){answer->result, TS_MIN(answer->count, MAX_PLACES), answer->count, 0};
    const struct ts_search *search = answer->result;
    return (struct places){search->matches, search->listed, search->total, search->abandoned_docs};
}

static int compare_groups(const void *left, const void *right)
{
    const struct topic_group *one = left, *other = right;
    if (one->count != other->count)
        return one->count > other->count ? -1 : 1;
    return one->topic < other->topic ? -1 : 1;
}

/* A counting sort. `next` has a zero for each topic, and a last one for TS_NONE. */
static void group_matches(struct concordance *found, size_t n_topics, size_t *next)
{
    for (size_t match = 0; match < found->places.count; match++)
        next[TS_MIN(found->topics[match], n_topics)]++;
    for (uint32_t topic = 0; topic < n_topics; topic++)
        if (next[topic])
            found->groups[found->group_count++] = (struct topic_group){topic, 0, next[topic]};
    qsort(found->groups, found->group_count, sizeof *found->groups, compare_groups);
    if (next[n_topics])
        found->groups[found->group_count++] = (struct topic_group){TS_NONE, 0, next[n_topics]};

    size_t first = 0;
    for (size_t index = 0; index < found->group_count; index++) {
        struct topic_group *group = &found->groups[index];
        next[TS_MIN(group->topic, n_topics)] = group->first = first;
        first += group->count;
    }
    for (uint32_t match = 0; match < found->places.count; match++)
        found->by_topic[next[TS_MIN(found->topics[match], n_topics)]++].index = match;
}

static enum ts_status find_topics(struct answer *answer, struct ts_task *task)
{
    const struct ts_snapshot *snapshot = answer->question.snapshot;
    struct places places = places_in(answer->question.basis);
    struct ts_arena *arena = &answer->arena;
    struct concordance *found = answer->result = ts_arena_alloc(arena, 1, sizeof *found);
    if (!found)
        return ts_fail_memory(&task->error);
    *found = (struct concordance){
        .places = places,
        .asked = &answer->question.basis->question,
        .topics = ts_arena_alloc(arena, places.count, sizeof *found->topics),
        .by_topic = ts_arena_alloc(arena, places.count, sizeof *found->by_topic),
        .groups = ts_arena_alloc(arena, snapshot->n_topics + 1, sizeof *found->groups),
        .mixture = ts_arena_alloc(arena, snapshot->n_topics, sizeof *found->mixture),
    };
    size_t *next = ts_arena_alloc(arena, snapshot->n_topics + 1, sizeof *next);
    if (arena->failed)
        return ts_fail_memory(&task->error);
    found->words = ts_match_topics(snapshot, places.matches, places.count, found->topics,
                                   found->mixture, task);
    group_matches(found, snapshot->n_topics, next);
    return ts_task_check(task);
}

const struct answer *concordance_ask(struct view *view, uint32_t word, const char *pattern,
                                     struct phrase *why)
{
    struct session *session = view->session;
    const struct ts_snapshot *snapshot = session_snapshot(session);
    *why = phrase("%s", "");
    if (!pattern && word == TS_NONE)
        return NULL;
    const struct answer *places;
    const struct ts_error *error;
    if (pattern) {
        struct matches matches = document_matches(session, pattern);
        places = matches.places ? matches_finished(&matches) : NULL;
        error = matches.state.error;
    } else {
        struct question question = {find_occurrences, view, .corpus = snapshot->corpus,
                                    .basis = filter_basis(session), .item = word};
        places = view_ask(view, question);
        error = query_state(&session->queries, &question).error;
    }
    *why = error ? phrase("%s", error->message) : phrase("Searching…");
    if (error || !places)
        return NULL;
    return view_ask(view,
                    (struct question){find_topics, view, .snapshot = snapshot, .basis = places});
}

struct phrase concordance_gaps(const struct concordance *concordance)
{
    struct places places = concordance->places;
    struct phrase gaps = {""};
    if (places.total > places.count)
        gaps = phrase("only the first %s of %s", text_thousands(places.count).text,
                      text_thousands(places.total).text);
    if (places.abandoned_docs)
        phrase_add(&gaps, "%stoo costly in %s document%s", *gaps.text ? ", " : "",
                   text_thousands(places.abandoned_docs).text, ts_plural(places.abandoned_docs));
    return gaps;
}

const char *text_pattern(struct list *list)
{
    const struct session *session = list->view->session;
    if (list->pane->list != SEARCH_DOCUMENTS || !session_snapshot(session))
        return NULL;
    const struct search *searches[] = {&list->search, &session->filter};
    for (size_t index = 0; index < TS_COUNT(searches); index++)
        if (search_is_on(searches[index]) &&
            !ts_filter_recognise(session->corpus->documents, searches[index]->pattern.text))
            return searches[index]->pattern.text;
    return NULL;
}

struct phrase senses_summary(struct view *view, const char *pattern)
{
    struct phrase why;
    const struct answer *answer = concordance_ask(view, TS_NONE, pattern, &why);
    const struct concordance *found = answer ? answer->result : NULL;
    if (!found || !found->words)
        return phrase("%s", "");
    return phrase(" · %s%s word%s: %s", *concordance_gaps(found).text ? "in part, " : "",
                  text_thousands(found->words).text, ts_plural(found->words),
                  describe_weights(view->session, found->mixture, false).text);
}
