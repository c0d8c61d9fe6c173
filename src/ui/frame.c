#include "ui/frame.h"

#include <string.h>

#include "ui/header.h"

enum { LEAST_WIDTH = 30, LEAST_HEIGHT = 8, HEADER_ROWS = 2, HINT_GAP = 2 };

static int hint_width(const char *keys, const char *word)
{
    return text_width(keys) + 1 + text_width(word);
}

/* A hint that does not fit is left out whole. */
static void draw_hint(struct rect *row, const char *keys, const char *word)
{
    if (hint_width(keys, word) > row->width)
        return;
    draw_next(row, ROLE_KEY, "%s", keys);
    draw_next(row, ROLE_DIM, " %s", word);
    cut_left(row, HINT_GAP);
}

static void draw_last_hint(struct rect *row, const char *keys, const char *word)
{
    struct rect area = cut_right(row, hint_width(keys, word));
    draw_hint(&area, keys, word);
    cut_right(row, HINT_GAP);
}

static void draw_overlay_hints(const struct overlay *overlay, struct rect row)
{
    struct phrase hints = phrase_of(overlay->type->hints);
    char *rest;
    for (char *keys = strtok_r(hints.text, "\t", &rest); keys; keys = strtok_r(NULL, "\t", &rest))
        draw_hint(&row, keys, strtok_r(NULL, "\t", &rest));
}

/* The keys that work now, in the order of the action table, as many as fit. */
static void draw_hints(struct app *app, struct rect row)
{
    /* These go first when there is not room for all. */
    static const enum action urgent[] = {
        ACTION_BACK,   ACTION_PAUSE,  ACTION_EXTEND,   ACTION_NEXT_PANE,    ACTION_OPEN,
        ACTION_COLUMN, ACTION_SEARCH, ACTION_CONTEXTS, ACTION_PREVIOUS_RUN, ACTION_TRAIN};
    if (app_can_go_back(app))
        draw_last_hint(&row, "Esc", "back");
    else
        draw_last_hint(&row, "q", "quit");
    draw_last_hint(&row, "?", "help");

    enum action wanted[ACTION_COUNT * MAX_BINDING_TABLES];
    size_t count = 0;
    /* An opened view needs the room for its own keys more than for those that start training. */
    for (size_t index = 0; index < TS_COUNT(urgent); index++)
        if (!(app_can_go_back(app) || app->view->screen->own_hints_first) ||
            (urgent[index] != ACTION_EXTEND && urgent[index] != ACTION_TRAIN))
            wanted[count++] = urgent[index];
    const struct binding *tables[MAX_BINDING_TABLES];
    for (size_t table = 0, table_count = app_binding_tables(app, tables); table < table_count;
         table++)
        for (const struct binding *binding = tables[table];
             binding->action && count < TS_COUNT(wanted); binding++)
            wanted[count++] = binding->action;

    const char *words[ACTION_COUNT] = {0};
    int room = row.width + HINT_GAP;
    for (size_t index = 0; index < count; index++) {
        enum action action = wanted[index];
        const struct binding *binding = words[action] ? NULL : app_binding(app, action);
        if (!binding || !binding->hint)
            continue;
        int width =
            hint_width(action_hint_keys(action).text, phrase_of(binding->hint).text) + HINT_GAP;
        if (width <= room) {
            room -= width;
            words[action] = binding->hint;
        }
    }
    for (enum action action = 0; action < ACTION_COUNT; action++)
        if (words[action])
            draw_hint(&row, action_hint_keys(action).text, phrase_of(words[action]).text);
}

/* Drops whole sentences from the end while they do not fit. */
static void draw_sentences(struct rect row, struct phrase sentences)
{
    size_t fitting = text_fit(sentences.text, SIZE_MAX, row.width);
    for (size_t end = fitting; sentences.text[fitting] && end > 0; end--)
        if (sentences.text[end - 1] == '.' && sentences.text[end] == ' ') {
            sentences.text[end] = '\0';
            break;
        }
    draw_text(row, ROLE_TEXT, sentences.text);
}

static void draw_overlays(struct overlay *overlay, struct rect body, struct rect sentence)
{
    if (overlay->beneath)
        draw_overlays(overlay->beneath, body, sentence);
    draw_clear(sentence);
    overlay->type->draw(overlay, body, sentence);
}

void draw_frame(struct app *app, struct rect screen)
{
    struct view *view = app->view;
    struct rect body = screen;
    struct rect header = cut_top(&body, HEADER_ROWS);
    struct rect hints = rect_inset(cut_bottom(&body, 1), 1, 0);
    struct rect message = body;
    struct rect sentence = rect_inset(cut_bottom(&body, 1), 1, 0);

    view_draw(view, body);
    draw_header(app, header);
    if (screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT) {
        draw_clear(screen);
        draw_notice(screen, phrase("Needs %d×%d. q quits.", LEAST_WIDTH, LEAST_HEIGHT).text);
        sentence = cut_bottom(&screen, 1);
        if (app->overlay)
            draw_overlays(app->overlay, (struct rect){0}, sentence);
        return;
    }

    if (app->overlay) {
        draw_overlays(app->overlay, body, sentence);
        draw_overlay_hints(app->overlay, hints);
        return;
    }
    if (*app->session.message.text)
        draw_above(message, app->session.message_style, app->session.message.text);
    else if (view_is_ready(view) && view_pane(view)->sentence)
        draw_sentences(sentence, view_pane(view)->sentence(view));
    draw_hints(app, hints);
}
