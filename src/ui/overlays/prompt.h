/* A line of text, asked for on the sentence row. */
#ifndef TS_UI_OVERLAYS_PROMPT_H
#define TS_UI_OVERLAYS_PROMPT_H

#include "ui/view.h"

/* An error is shown beside the text, and the prompt stays open. */
typedef enum ts_status prompt_action(struct view *view, const char *text, struct ts_error *error);

/* All but `label` and `accept` are optional. */
struct prompt {
    const char *label;
    prompt_action *accept;
    /* After each change; and with the first text, if the prompt is cancelled. */
    prompt_action *preview;
    /* Adds completions, each "TEXT" or "TEXT\tdescription". Tab takes the chosen one. */
    void (*suggest)(struct view *view, const char *text, struct ts_strings *suggestions);
    bool picks; /* Enter takes the chosen completion even if no arrow key chose it */
    struct phrase (*status)(struct view *view); /* shown at the right of the row */
};

/* Copies `prompt`, its label and `text`. */
void prompt_open(struct view *view, const struct prompt *prompt, const char *text);

#endif
