/* A pattern as a question: the topics of the words it matches, and a screen for them. */
#include "base/text.h"
#include "ui/app.h"
#include "ui/overlays/page.h"
#include "ui/screens/browse/concordance.h"
#include "ui/screens/browse/panes.h"
#include "ui/screens/parts.h"
#include "ui/screens/topics/panes.h"

static const struct concordance *ask(struct view *view)
{
    struct phrase why;
    const struct answer *answer = concordance_ask(view, TS_NONE, showing(view)->pattern, &why);
    return answer ? answer->result : NULL;
}

static void draw_senses(struct view *view, struct panel *panel)
{
    const struct concordance *found = ask(view);
    if (!found) {
        list_empty(panel->list);
        return;
    }
    panel->title = phrase("Topics of /%s/", found->asked->text);
    if (found->asked->basis)
        phrase_add(&panel->title, ", filtered");
    panel->note = phrase("%s word%s", text_thousands(found->words).text, ts_plural(found->words));
    struct phrase gaps = concordance_gaps(found);
    if (*gaps.text)
        draw_paragraph(&panel->area, ROLE_WARNING, phrase("Not every match: %s.", gaps.text).text);
    if (found->places.count && !found->words)
        draw_notice(panel->area, "The matches touch no modelled word.");
    draw_weights(panel, found->mixture, false, 0);
}

static struct phrase senses_sentence(struct view *view)
{
    const struct concordance *found = ask(view);
    if (!found)
        return phrase("%s", "");
    return phrase(
        "The matches touch %s modelled word%s: %s. j and k show one topic; Tab goes to the rows.",
        text_thousands(found->words).text, ts_plural(found->words),
        describe_weights(view->session, found->mixture, false).text);
}

static void explain_senses(struct view *view, struct page *page)
{
    page_heading(page, "The topics of a pattern");
    page_text(page, "Each topic's share of the modelled words that the matches touch. Dropped "
                    "words have no topic, and are left out.");
    page_formula(page, "matched tokens in topic k / matched tokens");
    explain_token_topic(showing(view)->snapshot, page);
}

static void tabulate_senses(struct view *view, struct sheet *sheet)
{
    const struct concordance *found = ask(view);
    tabulate_weights(view, sheet, found ? found->mixture : NULL);
}

static bool has_pattern(struct view *view)
{
    return showing(view)->pattern;
}

const struct pane senses_pane = {
    .name = "Topics of the matches",
    .draw = draw_senses,
    .list = SEARCH_LINES,
    .line = topic_search_line,
    .bindings = weights_bindings,
    .sentence = senses_sentence,
    .explain = explain_senses,
    .tabulate = tabulate_senses,
    .present = has_pattern,
};

enum { SENSES, CONTEXTS };

struct matches_state {
    struct showing showing;
    struct phrase pattern;
};

static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    enum { ROOMY_BOX = 7, SMALL_BOX = 5 };
    (void)view;
    areas[SENSES] = cut_top(&body, roomy ? ROOMY_BOX : SMALL_BOX);
    areas[CONTEXTS] = body;
}

static struct phrase crumb(struct view *view)
{
    return phrase("/%s/", showing(view)->pattern);
}

static const struct screen matches_screen = {
    .name = "Matches",
    .needs = NEEDS_SNAPSHOT,
    .panes = {&senses_pane, &contexts_pane},
    .layout = lay_out,
    .state_size = sizeof(struct matches_state),
    .update = update_showing,
    .close = close_showing,
    .crumb = crumb,
};

bool has_text_pattern(struct view *view)
{
    return text_pattern(view_list(view));
}

void open_matches(struct view *view, enum action action)
{
    (void)action;
    struct view *opened = app_open(view->app, &matches_screen, 0);
    if (!opened)
        return;
    struct matches_state *state = opened->state;
    state->pattern = phrase("%s", text_pattern(view_list(view)));
    state->showing = (struct showing){.word = TS_NONE, .pattern = state->pattern.text};
}
