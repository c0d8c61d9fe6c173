#include "ui/cleaning.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

/* Words dropped in quick succession go together, so that lists hold still under the user's keys. */
enum { GATHERING_MILLISECONDS = 200 };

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
        if (run->run && run->status.state != TS_RUN_FAILED && shares_documents(session, run))
            ts_run_set_corpus(run->run, cleaned);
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
           ts_string_set_find(dropped, ts_strings_at(&corpus->labels, word),
                              ts_strings_length(&corpus->labels, word)) != TS_NONE;
}

bool run_awaits_cleaning(const struct session *session, const struct session_run *run)
{
    return run->status.state != TS_RUN_FAILED && shares_documents(session, run) &&
           dropped_words(session) != &run->workbook->corpus->dropped;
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
    chores_cancel(session, &cleaning_up);
    chore_start(session, &cleaning_up, cleaning);
}

static uint32_t selected_word(struct view *view)
{
    if (!view->session->corpus || !view_is_ready(view))
        return TS_NONE;
    const struct pane *pane = view_pane(view);
    if (pane->word)
        return pane->word(view);
    return pane->list == SEARCH_WORDS ? list_item(view_list(view)) : TS_NONE;
}

bool has_selected_word(struct view *view)
{
    return selected_word(view) != TS_NONE;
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

void drop_word(struct view *view, enum action action)
{
    (void)action;
    struct session *session = view->session;
    const struct ts_corpus *corpus = session_corpus(session);
    uint32_t word = selected_word(view);
    const char *label = ts_strings_at(&corpus->labels, word);
    size_t count = dropped_words(session)->list.count;
    if (word_is_leaving(session, word)) {
        session_say(session, "\"%s\" is already dropped.", label);
    } else if (is_last_word(session, word)) {
        session_say(session, "\"%s\" is the last word, and a model needs one.", label);
    } else {
        session_confirm(session,
                        "Dropped \"%s\" (%zu in all). u undoes; :save-stopwords keeps the list.",
                        label, count + 1);
        change_labels(session, count, label);
    }
}

void undo_drop(struct view *view, enum action action)
{
    (void)action;
    struct session *session = view->session;
    const struct ts_strings *dropped = &dropped_words(session)->list;
    session_confirm(session, "\"%s\" is back.", ts_strings_at(dropped, dropped->count - 1));
    change_labels(session, dropped->count - 1, NULL);
}
