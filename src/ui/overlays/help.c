#include "ui/overlays/help.h"

#include <string.h>

#include "ui/app.h"
#include "ui/overlays/page.h"
#include "ui/overlays/prompt.h"

static void list_own_keys(struct view *view, struct page *page, const struct binding *bindings)
{
    for (const struct binding *binding = bindings; binding && binding->action; binding++) {
        if (binding != app_binding(view->app, binding->action))
            continue;
        struct action_row row = actions[binding->action];
        struct phrase help = phrase("%s", row.help);
        if (binding->hint && !strcasestr(row.help, binding->hint) &&
            strcmp(row.name, binding->hint) != 0)
            phrase_add(&help, ": %s", phrase_of(binding->hint).text);
        row.help = help.text;
        page_key(page, &row, true);
    }
}

void help_open(struct view *view, enum action action)
{
    struct page *page = page_open(view, "Keys");
    if (!page)
        return;
    if (view_is_ready(view)) {
        page_heading(page, "This pane: %s", phrase_of(view_pane(view)->name).text);
        list_own_keys(view, page, view_pane(view)->bindings);
        list_own_keys(view, page, view->screen->bindings);
    }
    for (action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        if (actions[action].group)
            page_heading(page, "%s", actions[action].group);
        page_key(page, &actions[action], app_binding(view->app, action));
    }
}

enum closeness { SAME_NAME, NAME_STARTS, MENTIONED, UNRELATED };

static enum closeness closeness_of(const struct action_row *row, const char *text)
{
    if (strcmp(row->name, text) == 0)
        return SAME_NAME;
    if (strncmp(row->name, text, strlen(text)) == 0)
        return NAME_STARTS;
    return strstr(row->name, text) || strcasestr(row->help, text) ? MENTIONED : UNRELATED;
}

static void suggest_actions(struct view *view, const char *text, struct ts_strings *suggestions)
{
    for (enum closeness wanted = SAME_NAME; wanted < UNRELATED; wanted++)
        for (enum action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
            const struct action_row *row = &actions[action];
            if (closeness_of(row, text) != wanted ||
                (wanted != SAME_NAME && !app_binding(view->app, action)))
                continue;
            struct phrase line = phrase("%s\t%-14s%s", row->name, row->keys, row->help);
            if (!ts_strings_add(suggestions, line.text, strlen(line.text)))
                return;
        }
}

static enum ts_status run_named(struct view *view, const char *text, struct ts_error *error)
{
    enum action action = action_named(text);
    if (!action)
        return ts_fail(error, TS_MISUSE, "no action here has that name; ? lists them all");
    app_act(view->app, action);
    return TS_OK;
}

void palette_open(struct view *view, enum action action)
{
    (void)action;
    static const struct prompt palette = {
        .label = ":", .accept = run_named, .suggest = suggest_actions, .picks = true};
    prompt_open(view, &palette, "");
}
