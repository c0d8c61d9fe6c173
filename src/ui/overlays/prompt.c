#include "ui/overlays/prompt.h"

#include <string.h>

#include "ui/app.h"
#include "ui/widgets/field.h"

enum { MAX_SUGGESTION_ROWS = 10, SUGGESTIONS_WIDTH = 78 };

struct open_prompt {
    struct overlay overlay;
    struct prompt prompt;
    struct phrase label;
    struct field field, first;
    struct ts_error error;
    struct ts_strings suggestions;
    size_t chosen;
    bool moved; /* an arrow key chose it */
};

static int suggestion_width(const char *suggestion)
{
    return text_width_of(suggestion, strcspn(suggestion, "\t"));
}

static void draw_suggestions(const struct open_prompt *open, struct rect body)
{
    const struct ts_strings *all = &open->suggestions;
    struct rect box = cut_bottom(&body, (int)TS_MIN(all->count, MAX_SUGGESTION_ROWS) + 2);
    box = cut_left(&box, SUGGESTIONS_WIDTH);
    draw_clear(box);
    draw_box(box, true, "", phrase("%zu of %zu", open->chosen + 1, all->count).text);

    struct rect rows = rect_inset(box, 1, 1);
    size_t first = open->chosen - TS_MIN(open->chosen, (size_t)TS_MAX(rows.height - 1, 0));
    size_t end = TS_MIN(all->count, first + rows.height);
    int width = 0;
    for (size_t index = first; index < end; index++)
        width = TS_MAX(width, suggestion_width(ts_strings_at(all, index)));
    for (size_t index = first; index < end; index++) {
        const char *suggestion = ts_strings_at(all, index);
        size_t length = strcspn(suggestion, "\t");
        struct rect row = cut_top(&rows, 1);
        draw_marker(&row, index == open->chosen, open->moved || open->prompt.picks);
        struct rect name = column_left(&row, width);
        draw_span(&name, ROLE_TEXT, suggestion, length);
        draw_text(row, ROLE_DIM, suggestion + length);
    }
}

static void draw_prompt(struct overlay *overlay, struct rect body, struct rect row)
{
    struct open_prompt *open = (struct open_prompt *)overlay;
    if (open->suggestions.count)
        draw_suggestions(open, body);
    draw_next(&row, ROLE_KEY, "%s", open->label.text);

    bool failed = open->error.status != TS_OK;
    struct phrase note = failed                ? phrase("%s", open->error.message)
                         : open->prompt.status ? open->prompt.status(overlay->view)
                                               : phrase("%s", "");
    unsigned style = failed ? ROLE_ERROR : ROLE_DIM;
    if (text_width(open->field.text) + text_width(note.text) + 3 <= row.width)
        draw_last(&row, style, "%s", note.text);
    else if (*note.text)
        draw_above(body, style, note.text);
    field_draw(&open->field, row);
}

static void follow_text(struct open_prompt *open)
{
    struct view *view = open->overlay.view;
    open->error.status = TS_OK;
    if (open->prompt.preview)
        open->prompt.preview(view, open->field.text, &open->error);
    ts_strings_clear(&open->suggestions);
    open->chosen = 0;
    open->moved = false;
    if (open->prompt.suggest)
        open->prompt.suggest(view, open->field.text, &open->suggestions);
}

static void complete(struct open_prompt *open)
{
    const char *suggestion = ts_strings_at(&open->suggestions, open->chosen);
    field_set(&open->field, suggestion);
    open->field.cursor = strcspn(open->field.text, "\t");
    open->field.text[open->field.cursor] = '\0';
    open->field.selected = false;
    follow_text(open);
}

static bool take_prompt(struct overlay *overlay, struct event event)
{
    struct open_prompt *open = (struct open_prompt *)overlay;
    struct field before = open->field;
    size_t suggested = open->suggestions.count;
    if (field_take(&open->field, event)) {
        if (strcmp(before.text, open->field.text) != 0)
            follow_text(open);
    } else if (event.key == PRESS_ESCAPE) {
        if (open->prompt.preview)
            open->prompt.preview(overlay->view, open->first.text, &open->error);
        return false;
    } else if (event.key == PRESS_ENTER) {
        if (suggested && (open->moved || open->prompt.picks))
            complete(open);
        return open->prompt.accept(overlay->view, open->field.text, &open->error) != TS_OK;
    } else if (suggested && event.key == PRESS_TAB) {
        complete(open);
    } else if (suggested && (event.key == PRESS_UP || event.key == PRESS_DOWN)) {
        open->chosen = step_round(open->chosen, event.key == PRESS_UP ? -1 : 1, suggested);
        open->moved = true;
    }
    return true;
}

static void release_prompt(struct overlay *overlay)
{
    ts_strings_clear(&((struct open_prompt *)overlay)->suggestions);
}

void prompt_open(struct view *view, const struct prompt *prompt, const char *text)
{
    static const struct overlay_type plain = {draw_prompt, take_prompt, release_prompt,
                                              "Enter\taccept\tCtrl-U\tclear\tEsc\tcancel\t"};
    static const struct overlay_type completing = {
        draw_prompt, take_prompt, release_prompt,
        "Enter\taccept\tTab\tcomplete\tUp/Down\tchoose\tEsc\tcancel\t"};
    struct open_prompt *open =
        overlay_open(view, prompt->suggest ? &completing : &plain, sizeof *open);
    if (!open)
        return;
    open->prompt = *prompt;
    open->label = phrase("%s", prompt->label);
    field_set(&open->field, text);
    open->first = open->field;
    follow_text(open);
}
