/* A word's occurrences or a pattern's matches, each in its line of text, topic by topic. */
#include <string.h>

#include "ui/files/sheet.h"
#include "ui/overlays/page.h"
#include "ui/screens/browse/context_row.h"
#include "ui/screens/browse/panes.h"
#include "ui/screens/parts.h"
#include "ui/screens/screens.h"

enum { BY_TOPIC, BY_PLACE, ORDERS };
enum { SIDE_CHARACTERS = 60 };
/* Searching a list of lines rebuilds them all for every frame. */
enum { MOST_SEARCHED = 5000 };

void update_showing(struct view *view)
{
    showing(view)->snapshot = session_snapshot(view->session);
}

uint32_t shown_word(struct view *view)
{
    return showing(view)->word;
}

void close_showing(struct view *view)
{
    answer_release(showing(view)->concordance);
}

static const struct concordance *listed(const struct view *view)
{
    const struct answer *answer = showing(view)->concordance;
    return answer ? answer->result : NULL;
}

const struct ts_match *selected_context(struct view *view)
{
    if (view_pane(view) != &contexts_pane || !listed(view) || !list_has_rows(view))
        return NULL;
    return &listed(view)->places.matches[list_item(view_list(view))];
}

/* Shares rows among the groups as seats among parties (Sainte-Laguë), so small ones get some. */
static void share_rows(const struct concordance *found, uint32_t only, int rows, size_t *shares)
{
    for (; rows > 0; rows--) {
        size_t best = 0;
        double best_claim = 0;
        for (size_t index = 0; index < found->group_count; index++) {
            const struct topic_group *group = &found->groups[index];
            double claim = (double)group->count / (double)(2 * shares[index] + 1);
            if (claim > best_claim && shares[index] < group->count &&
                (only == TS_NONE || only == group->topic)) {
                best = index;
                best_claim = claim;
            }
        }
        if (best_claim > 0)
            shares[best]++;
    }
}

/* Selects the topic's first row, at the top of the pane. Returns whether it has one. */
static bool select_group(struct list *list, const struct concordance *found, uint32_t topic)
{
    for (size_t place = 0; place < list->count; place++)
        if (found->topics[list->items[place]] == topic) {
            list_select(list, place);
            list->scroll = place;
            return true;
        }
    return false;
}

/* Until the pane has the focus, it samples every topic, or the one selected in another pane. */
static void draw_sample(struct view *view, struct panel *panel, uint32_t only)
{
    const struct concordance *found = listed(view);
    size_t shares[TS_MAX_TOPICS + 1] = {0};
    struct rect area = panel->area;
    share_rows(found, only, area.height, shares);
    list_first(panel, (struct rect){0}, 1);
    if (only != TS_NONE)
        select_group(panel->list, found, only);
    cut_left(&area, LIST_MARKER_WIDTH);
    int width = context_label_width(view->session, found);
    for (size_t index = 0; index < found->group_count; index++) {
        const struct topic_group *group = &found->groups[index];
        for (size_t taken = 0; taken < shares[index]; taken++) {
            size_t place = group->first + taken * group->count / shares[index];
            struct list_row row = {.item = found->by_topic[place].index, .area = cut_top(&area, 1)};
            draw_context(view->session, found, row, width);
        }
    }
}

static bool lists_same_places(const struct view *view, const struct answer *answer)
{
    const struct showing *shown = showing(view);
    const struct question *asked = &answer->question.basis->question;
    const struct ts_snapshot *snapshot = answer->question.snapshot;
    return snapshot->corpus == shown->snapshot->corpus &&
           snapshot->n_topics == shown->snapshot->n_topics &&
           (shown->pattern ? strcmp(asked->text, shown->pattern) == 0 : asked->item == shown->word);
}

static bool same_question(const struct question *one, const struct question *other)
{
    return one->item == other->item && one->basis == other->basis &&
           strcmp(one->text, other->text) == 0;
}

/*
 * Sampling moves tokens between topics, so the rows hold still while the user is among them. They
 * also stay while an answer that was forgotten under another view is found again.
 */
static void take_answer(struct view *view, struct panel *panel, const struct answer *answer)
{
    struct list *list = panel->list;
    const struct answer *old = showing(view)->concordance;
    bool held = answer && old && answer != old && answer->edition == old->edition &&
                panel->focused && list->anchored && run_is_working(view->session->current);
    if (held || (!answer && old && lists_same_places(view, old)))
        answer = old;
    if (!answer || !old ||
        !same_question(&old->question.basis->question, &answer->question.basis->question))
        list_rewind(list);
    showing(view)->concordance = answer_retain(answer);
    answer_release(old);
    if (!answer) {
        list_empty(list);
        return;
    }
    const struct concordance *found = answer->result;
    if (found->places.count > MOST_SEARCHED)
        list->search = list->own_filter = (struct search){0};
    list_update(panel, &(struct list_rows){
                           .ranked = list->sort == BY_TOPIC ? found->by_topic : NULL,
                           .count = found->places.count,
                           .answer = answer,
                           .subject = list->sort,
                       });
    list->held = held;
}

static void draw_contexts(struct view *view, struct panel *panel)
{
    struct list *list = panel->list;
    struct phrase why;
    take_answer(view, panel,
                concordance_ask(view, showing(view)->word, showing(view)->pattern, &why));
    const struct concordance *found = listed(view);
    if (!found) {
        draw_notice(panel->area, why.text);
        return;
    }
    const struct question *asked = found->asked;
    panel->title = *asked->text
                       ? phrase("/%s/ in context", asked->text)
                       : phrase("\"%s\" in context", ts_corpus_label(asked->corpus, asked->item));
    if (asked->basis)
        phrase_add(&panel->title, ", filtered");
    if (!found->places.count)
        draw_notice(panel->area, asked->basis ? "None in the filtered documents." : "No match.");

    uint32_t only = chosen_weight(view);
    bool sampled = !panel->focused && !search_is_on(&list->own_filter) &&
                   (only != TS_NONE || list->count > (size_t)panel->area.height);
    panel->note = concordance_gaps(found);
    if (!*panel->note.text)
        panel->note = phrase("%s", sampled                  ? "a sample"
                                   : list->sort == BY_TOPIC ? "by topic"
                                                            : "in order");
    if (sampled) {
        draw_sample(view, panel, only);
        return;
    }
    int width = context_label_width(view->session, found);
    for (struct list_row row = list_first(panel, panel->area, 1); row.shown; list_next(panel, &row))
        draw_context(view->session, found, row, width);
}

static void context_line(struct view *view, size_t item, struct ts_buffer *text)
{
    struct context context;
    find_context(&context, listed(view), item, SIDE_CHARACTERS);
    for (int part = 0; part < PARTS; part++)
        ts_buffer_append(text, context.parts[part].text, strlen(context.parts[part].text));
}

static struct phrase context_sentence(struct view *view)
{
    const struct ts_match *match = selected_context(view);
    if (!match)
        return phrase("%s", "");
    const struct concordance *found = listed(view);
    const char *id = ts_strings_at(&found->asked->corpus->documents->ids, match->doc);
    uint32_t topic = found->topics[list_item(view_list(view))];
    if (topic == TS_NONE)
        return phrase("In %s. This match touches no modelled word, so it has no topic.", id);
    return phrase("In %s: %s topic %s (%s).", id, token_topic_verb(showing(view)->snapshot),
                  session_topic_label(view->session, topic).text,
                  topic_words(view->session, topic, SIDE_CHARACTERS / 2).text);
}

static void explain_contexts(struct view *view, struct page *page)
{
    page_heading(page, "In context");
    page_text(page, "Each row is one place in the text, under the topic of its first modelled "
                    "word. The largest group comes first, so a word with several senses falls "
                    "into several groups. A dash marks a match that touches only dropped words.");
    explain_token_topic(showing(view)->snapshot, page);
}

static void fill_contexts(struct sheet *sheet, const struct sheet_source *source)
{
    sheet_columns(sheet, "id,offset,topic,before,match,after");
    for (size_t place = 0; place < source->count; place++) {
        const struct concordance *found = source->answer->result;
        size_t item = source->items[place];
        struct ts_match match = found->places.matches[item];
        struct context context;
        find_context(&context, found, item, SIDE_CHARACTERS);
        sheet_text(sheet, ts_strings_at(&found->asked->corpus->documents->ids, match.doc));
        sheet_number(sheet, match.offset);
        if (found->topics[item] == TS_NONE)
            sheet_text(sheet, "");
        else
            sheet_number(sheet, found->topics[item] + 1.0);
        for (int part = 0; part < PARTS; part++)
            sheet_text(sheet, context.parts[part].text);
    }
}

static void tabulate_contexts(struct view *view, struct sheet *sheet)
{
    sheet_defer(sheet, fill_contexts, view_list(view),
                (struct sheet_source){.answer = showing(view)->concordance});
}

/* The selected row's topic becomes the selected one everywhere. */
static void select_topic(struct view *view)
{
    uint32_t topic = listed(view)->topics[list_item(view_list(view))];
    if (topic != TS_NONE)
        view->session->current->topic = topic;
}

static void read_context(struct view *view, enum action action)
{
    (void)action;
    open_place(view, *selected_context(view));
    select_topic(view);
}

static void change_group(struct view *view, enum action action)
{
    const struct concordance *found = listed(view);
    struct list *list = view_list(view);
    size_t group = 0;
    while (found->groups[group].topic != found->topics[list_item(list)])
        group++;
    for (size_t tried = 0; tried < found->group_count; tried++) {
        group = step_round(group, action_direction(action), found->group_count);
        uint32_t topic = found->groups[group].topic;
        if (select_group(list, found, topic))
            break;
    }
    select_topic(view);
}

static bool is_long(struct view *view)
{
    return view_list(view)->total > MOST_SEARCHED;
}

static void refuse_search(struct view *view, enum action action)
{
    (void)action;
    session_say(view->session,
                "Up to %s rows can be searched here. Filter the documents first: press 3, then &.",
                text_thousands(MOST_SEARCHED).text);
}

static const struct binding bindings[] = {
    {ACTION_OPEN, .run = read_context, .hint = "read", .applies = list_has_rows},
    {ACTION_PREVIOUS_TOPIC, .run = change_group, .hint = "topic", .applies = list_has_rows},
    {ACTION_NEXT_TOPIC, .run = change_group, .applies = list_has_rows},
    {ACTION_SORT, .run = list_sort, .hint = "sort"},
    {ACTION_SEARCH, .run = refuse_search, .applies = is_long},
    {ACTION_FILTER, .run = refuse_search, .applies = is_long},
    {0},
};

static bool has_subject(struct view *view)
{
    return showing(view)->pattern || showing(view)->word != TS_NONE;
}

const struct pane contexts_pane = {
    .name = "In context",
    .draw = draw_contexts,
    .list = SEARCH_LINES,
    .line = context_line,
    .orders = ORDERS,
    .bindings = bindings,
    .sentence = context_sentence,
    .explain = explain_contexts,
    .tabulate = tabulate_contexts,
    .word = shown_word,
    .present = has_subject,
};
