/* The Words screen, and the same without the vocabulary for a word opened from anywhere. */
#include <string.h>

#include "ui/app.h"
#include "ui/screens/words/words.h"

enum { VOCABULARY, TAB_SPLIT, TAB_NEAREST, TAB_CONTEXTS };
enum { CONTEXTS, SPLIT, NEAREST };

void show_word(struct view *view, uint32_t word)
{
    struct words_state *state = view->state;
    const struct ts_strings *keys = &session_corpus(view->session)->keys.list;
    state->showing.word = word < keys->count ? word : TS_NONE;
    state->key = phrase("%s", word < keys->count ? ts_strings_at(keys, word) : "");
}

static void update(struct view *view)
{
    struct words_state *state = view->state;
    state->showing.snapshot = session_snapshot(view->session);
    state->showing.word = ts_string_set_find(&state->showing.snapshot->corpus->keys,
                                             state->key.text, strlen(state->key.text));
}

/* Through the vocabulary, or through the list of words that this one was opened from. */
static struct list *list_to_step(struct view *view)
{
    struct list *list = view->parent ? view_list(view->parent) : &view->lists[VOCABULARY];
    return list->pane->list == SEARCH_WORDS && list->vocabulary == session_corpus(view->session)
               ? list
               : NULL;
}

static void step_word(struct view *view, enum action action)
{
    struct list *list = list_to_step(view);
    size_t n_words = session_corpus(view->session)->n_words;
    if (!list)
        show_word(view, action_move(action, showing(view)->word, n_words, 1));
    else if (list_step(list, action))
        show_word(view, list_item(list));
}

static const struct binding bindings[] = {
    {ACTION_PREVIOUS_ITEM, .run = step_word, .hint = "word"},
    {ACTION_NEXT_ITEM, .run = step_word},
    {0},
};

static void lay_out_tab(struct view *view, struct rect body, bool roomy,
                        struct rect areas[MAX_PANES])
{
    (void)view;
    int width = body.width;
    if (roomy) {
        areas[VOCABULARY] = cut_left(&body, width * 36 / 100);
        struct rect top = cut_top(&body, body.height * 3 / 8);
        areas[TAB_NEAREST] = cut_right(&top, top.width * 43 / 100);
        areas[TAB_SPLIT] = top;
        areas[TAB_CONTEXTS] = body;
    } else {
        areas[TAB_CONTEXTS] = cut_bottom(&body, body.height * 2 / 5);
        areas[VOCABULARY] = cut_left(&body, width * 52 / 100);
        areas[TAB_SPLIT] = cut_top(&body, body.height * 5 / 12);
        areas[TAB_NEAREST] = body;
    }
}

const struct screen words_screen = {
    .name = "Words",
    .needs = NEEDS_SNAPSHOT,
    .panes = {&vocabulary_pane, &split_pane, &nearest_words_pane, &contexts_pane},
    .layout = lay_out_tab,
    .bindings = bindings,
    .state_size = sizeof(struct words_state),
    .update = update,
    .close = close_showing,
};

static void lay_out_word(struct view *view, struct rect body, bool roomy,
                         struct rect areas[MAX_PANES])
{
    (void)view, (void)roomy;
    struct rect top = cut_top(&body, body.height / 3 + 1);
    areas[NEAREST] = cut_right(&top, top.width * 2 / 5);
    areas[SPLIT] = top;
    areas[CONTEXTS] = body;
}

static struct phrase crumb(struct view *view)
{
    const struct words_state *state = view->state;
    const struct ts_corpus *corpus = session_corpus(view->session);
    uint32_t word = ts_string_set_find(&corpus->keys, state->key.text, strlen(state->key.text));
    if (word == TS_NONE)
        return phrase("\"%s\" (dropped)", state->key.text);
    return phrase("\"%s\"", ts_corpus_label(corpus, word));
}

static const struct screen word_screen = {
    .name = "Word",
    .needs = NEEDS_SNAPSHOT,
    .panes = {&contexts_pane, &split_pane, &nearest_words_pane},
    .layout = lay_out_word,
    .bindings = bindings,
    .state_size = sizeof(struct words_state),
    .update = update,
    .close = close_showing,
    .crumb = crumb,
};

void open_word(struct view *view, enum action action)
{
    (void)action;
    uint32_t word = view_word(view);
    struct view *opened = app_open(view->app, &word_screen, 0);
    if (opened)
        show_word(opened, word);
}
