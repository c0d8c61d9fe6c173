#include "ui/actions/cleaning.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "analysis/leaders.h"
#include "ui/overlays/prompt.h"

/* Words dropped in quick succession go together, so that lists hold still under the user's keys. */
enum { GATHERING_MILLISECONDS = 200 };
enum { SUGGESTED_WORDS = 30, MANY_DROPS = 5 };

struct cleaning {
    const struct ts_corpus *base; /* retained: the corpus as it was opened */
    struct ts_string_set labels;
    struct ts_corpus *cleaned;
};

/* A model file holds none of the tokens of the words that were dropped before it was saved. */
static bool needs_the_text(const struct cleaning *cleaning)
{
    const struct ts_strings *saved = &cleaning->base->dropped.list;
    for (size_t index = 0; index < saved->count; index++)
        if (ts_string_set_find(&cleaning->labels, ts_strings_at(saved, index),
                               ts_strings_length(saved, index)) == TS_NONE)
            return true;
    return false;
}

static enum ts_status clean(void *context, struct ts_task *task)
{
    struct cleaning *cleaning = context;
    poll(NULL, 0, GATHERING_MILLISECONDS);
    enum ts_status status = ts_task_check(task);
    struct ts_corpus *restored = NULL;
    if (status == TS_OK && needs_the_text(cleaning))
        status = ts_corpus_restore(&restored, cleaning->base, task);
    if (status == TS_OK)
        status = ts_corpus_drop(&cleaning->cleaned, restored ? restored : cleaning->base,
                                &cleaning->labels.list, task);
    ts_corpus_release(restored);
    return status;
}

static bool shares_documents(const struct session *session, const struct session_run *run)
{
    return !run->workbook || run->workbook->corpus->documents == session->corpus->documents;
}

static void hand_to_runs(struct session *session, const struct ts_corpus *cleaned)
{
    ts_corpus_release(session->corpus);
    session->corpus = ts_corpus_retain(cleaned);
    for (size_t index = 0; index < session->run_count; index++) {
        struct session_run *run = session->runs[index];
        if (run->run && shares_documents(session, run)) {
            ts_run_set_corpus(run->run, cleaned);
            run->was_cleaned = true;
        }
    }
}

static void destroy(struct cleaning *cleaning)
{
    if (!cleaning)
        return;
    ts_corpus_release(cleaning->base);
    ts_corpus_release(cleaning->cleaned);
    ts_string_set_clear(&cleaning->labels);
    free(cleaning);
}

static void finish(struct session *session, void *context, const struct ts_error *outcome)
{
    struct cleaning *cleaning = context;
    bool wanted = outcome->status != TS_CANCELLED && cleaning->base == session->source->corpus;
    if (wanted && outcome->status == TS_OK)
        hand_to_runs(session, cleaning->cleaned);
    else if (wanted)
        session_complain(session, outcome);
    destroy(cleaning);
}

static const struct chore_type cleaning_up = {.work = clean, .done = finish, .must_finish = true};

const struct ts_string_set *dropped_words(const struct session *session)
{
    const struct chore *chore = chore_find(session, &cleaning_up);
    const struct cleaning *cleaning = chore ? chore->context : NULL;
    if (cleaning && cleaning->base == session->source->corpus)
        return &cleaning->labels;
    return &session->corpus->dropped;
}

bool word_is_leaving(const struct session *session, size_t word)
{
    const struct ts_corpus *corpus = session_corpus(session);
    const struct ts_string_set *dropped = dropped_words(session);
    return dropped != &corpus->dropped &&
           ts_string_set_find(dropped, ts_corpus_label(corpus, word),
                              ts_strings_length(&corpus->labels, word)) != TS_NONE;
}

bool run_awaits_cleaning(const struct session *session, const struct session_run *run)
{
    return run->status.state != TS_RUN_FAILED && shares_documents(session, run) &&
           dropped_words(session) != &run->workbook->corpus->dropped;
}

size_t drops_at_risk(const struct session *session)
{
    size_t count = session->corpus ? dropped_words(session)->list.count : 0;
    return count >= session->saved_drops + MANY_DROPS ? count - session->saved_drops : 0;
}

/* The first `kept` of the words dropped so far, and then `label` unless it is NULL. */
static bool list_labels(struct ts_string_set *labels, const struct session *session, size_t kept,
                        const char *label)
{
    const struct ts_strings *earlier = &dropped_words(session)->list;
    for (size_t index = 0; index < kept; index++)
        if (ts_string_set_add(labels, ts_strings_at(earlier, index),
                              ts_strings_length(earlier, index)) == TS_NONE)
            return false;
    return !label || ts_string_set_add(labels, label, strlen(label)) != TS_NONE;
}

static void change_labels(struct session *session, size_t kept, const char *label)
{
    struct cleaning *cleaning = ts_alloc(1, sizeof *cleaning);
    if (!cleaning || !list_labels(&cleaning->labels, session, kept, label)) {
        destroy(cleaning);
        session_complain_of_memory(session);
        return;
    }
    cleaning->base = ts_corpus_retain(session->source->corpus);
    session->saved_drops = TS_MIN(session->saved_drops, kept);
    chores_cancel(session, &cleaning_up);
    chore_start(session, &cleaning_up, cleaning);
}

bool has_no_word_cursor(struct view *view)
{
    return view->session->corpus && !view_pane(view)->word && view_pane(view)->list != SEARCH_WORDS;
}

bool has_dropped_words(struct view *view)
{
    return view->session->corpus && dropped_words(view->session)->list.count > 0;
}

static bool is_last_word(const struct session *session, size_t word)
{
    for (size_t other = 0; other < session_corpus(session)->n_words; other++)
        if (other != word && !word_is_leaving(session, other))
            return false;
    return true;
}

static enum ts_status drop(struct session *session, size_t word, struct ts_error *error)
{
    const char *label = ts_corpus_label(session_corpus(session), word);
    size_t count = dropped_words(session)->list.count;
    if (word_is_leaving(session, word))
        return ts_fail(error, TS_MISUSE, "\"%s\" is already dropped", label);
    if (is_last_word(session, word))
        return ts_fail(error, TS_MISUSE, "\"%s\" is the last word, and a model needs one", label);
    session_confirm(session,
                    "Dropped \"%s\" (%zu in all). u undoes; :save-stopwords keeps the list.", label,
                    count + 1);
    change_labels(session, count, label);
    return TS_OK;
}

void drop_word(struct view *view, enum action action)
{
    (void)action;
    struct ts_error error;
    if (drop(view->session, view_word(view), &error) != TS_OK)
        session_complain(view->session, &error);
}

static enum ts_status drop_named(struct view *view, const char *text, struct ts_error *error)
{
    const struct ts_strings *labels = &session_corpus(view->session)->labels;
    for (size_t word = 0; word < labels->count; word++)
        if (strcmp(ts_strings_at(labels, word), text) == 0)
            return drop(view->session, word, error);
    return ts_fail(error, TS_MISUSE, "the vocabulary has no such word");
}

/* At first the selected topic's words; then the commonest that start with the text. */
static void suggest_words(struct view *view, const char *text, struct ts_strings *suggestions)
{
    const struct session *session = view->session;
    const struct ts_corpus *corpus = session_corpus(session);
    const struct ts_snapshot *snapshot = session_snapshot(session);
    struct ts_ranked top[SUGGESTED_WORDS];
    struct ts_leaders leaders = {.items = top, .limit = SUGGESTED_WORDS};
    size_t count, length = strlen(text);
    if (snapshot && length == 0) {
        count = ts_top_words(snapshot, session->current->topic, session->lambda, TS_BOTH_POLES, top,
                             SUGGESTED_WORDS);
    } else {
        for (size_t word = 0; word < corpus->n_words; word++)
            if (strncasecmp(ts_corpus_label(corpus, word), text, length) == 0)
                ts_leaders_offer(&leaders, word, corpus->word_tokens[word]);
        count = ts_leaders_sort(&leaders);
    }
    for (size_t rank = 0; rank < count; rank++) {
        size_t word = top[rank].index;
        struct phrase line = phrase("%s\t%s in the corpus", ts_corpus_label(corpus, word),
                                    text_thousands(corpus->word_tokens[word]).text);
        if (!word_is_leaving(session, word) &&
            !ts_strings_add(suggestions, line.text, strlen(line.text)))
            return;
    }
}

void ask_to_drop(struct view *view, enum action action)
{
    (void)action;
    static const struct prompt prompt = {"Drop the word: ", drop_named, .suggest = suggest_words};
    prompt_open(view, &prompt, "");
}

void undo_drop(struct view *view, enum action action)
{
    (void)action;
    struct session *session = view->session;
    const struct ts_strings *dropped = &dropped_words(session)->list;
    session_confirm(session, "\"%s\" is back.", ts_strings_at(dropped, dropped->count - 1));
    change_labels(session, dropped->count - 1, NULL);
}
