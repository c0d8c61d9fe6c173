#include "ui/widgets/list.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/leaders.h"
#include "base/random.h"
#include "ui/actions/cleaning.h"

enum { SHALLOW_ROWS = 400 };

void list_init(struct list *list, struct view *view, const struct pane *pane)
{
    *list = (struct list){.view = view, .pane = pane, .row_height = 1};
}

void list_clear(struct list *list)
{
    ts_corpus_release(list->vocabulary);
    list->vocabulary = NULL;
    free(list->items);
    list->items = NULL;
    list->count = list->capacity = 0;
}

uint32_t list_item(const struct list *list)
{
    return list->cursor < list->count ? list->items[list->cursor] : TS_NONE;
}

bool list_hides(const struct list *list, const size_t *selection)
{
    bool hidden = list->selection == selection && list->count && search_is_on(&list->own_filter);
    for (size_t place = 0; hidden && place < list->count; place++)
        hidden = list->items[place] != *selection;
    return hidden;
}

void list_select(struct list *list, size_t place)
{
    if (place >= list->count)
        return;
    list->cursor = place;
    list->anchored = true;
    list->at_end = false;
    list->deep |= place + list->page > SHALLOW_ROWS / 2;
    if (list->selection)
        *list->selection = list->items[place];
}

void list_rewind(struct list *list)
{
    list->selection = NULL;
    list->cursor = list->scroll = list->origin = 0;
    list->anchored = list->at_end = false;
}

bool list_step(struct list *list, enum action action)
{
    size_t place = action_move(action, list->cursor, list->count, 1);
    bool moves = list->count && place != list->cursor;
    bool cut_short = list->count == SHALLOW_ROWS && list->count < list->total;
    if (moves)
        list_select(list, place);
    else if (action_direction(action) > 0 && cut_short)
        session_say(list->view->session, "Go back to the list for the rest of it.");
    else
        session_say(list->view->session, "This is the %s in the list.",
                    action_direction(action) > 0 ? "last" : "first");
    return moves;
}

size_t list_limit(struct list *list, size_t total)
{
    bool all = list->deep || search_is_on(&list->search) || search_is_on(list_filter(list));
    return all ? total : TS_MIN(total, SHALLOW_ROWS);
}

static bool find_item(struct list *list, size_t item)
{
    if (list_item(list) == item)
        return true;
    for (size_t place = 0; place < list->count; place++)
        if (list->items[place] == item) {
            list->cursor = place;
            return true;
        }
    return false;
}

static void copy_items(struct list *list, const struct list_rows *rows,
                       const struct matches *filter)
{
    list->count = 0;
    if (!ts_reserve(&list->items, &list->capacity, rows->count, sizeof *list->items)) {
        session_complain_of_memory(list->view->session);
        return;
    }
    for (size_t place = 0; place < rows->count; place++) {
        uint32_t item = rows->ranked ? rows->ranked[place].index : (uint32_t)place;
        if ((!filter->answer || matches_include(filter, item)) &&
            !(list->vocabulary && word_is_leaving(list->view->session, item)))
            list->items[list->count++] = item;
    }
}

static bool same_but_for_training(const struct list_version *old, const struct list_version *now)
{
    return old->subject == now->subject && old->edition == now->edition && old->run == now->run &&
           old->corpus == now->corpus && old->filter_serial == now->filter_serial &&
           old->filter_known == now->filter_known;
}

/* The number in session_corpus() of an item in a list of words; TS_NONE if it is dropped. */
static uint32_t word_now(const struct list *list, uint32_t word)
{
    const struct session *session = list->view->session;
    const struct ts_strings *keys = &list->vocabulary->keys.list;
    word = ts_string_set_find(&session_corpus(session)->keys, ts_strings_at(keys, word),
                              ts_strings_length(keys, word));
    return word == TS_NONE || word_is_leaving(session, word) ? TS_NONE : word;
}

/* A dropped word leaves at once. The others are renumbered later, and the cursor stays on its. */
static void follow_vocabulary(struct list *list)
{
    if (list->pane->list != SEARCH_WORDS)
        return;
    const struct ts_corpus *corpus = session_corpus(list->view->session);
    size_t dropped = dropped_words(list->view->session)->list.count;
    if (corpus == list->vocabulary && dropped == list->dropped)
        return;
    size_t kept = 0, cursor = 0;
    for (size_t place = 0; place < list->count; place++) {
        uint32_t word = word_now(list, list->items[place]);
        if (place == list->cursor) {
            cursor = kept;
            list->anchored |= word == TS_NONE;
        }
        if (word != TS_NONE)
            list->items[kept++] = word;
    }
    list->count = kept;
    list->cursor = TS_MIN(cursor, TS_MAX(kept, 1) - 1);
    if (list->selection && kept)
        *list->selection = list_item(list);
    if (dropped < list->dropped)
        list->version.edition = 0;
    list->dropped = dropped;
    ts_corpus_retain(corpus);
    ts_corpus_release(list->vocabulary);
    list->vocabulary = corpus;
}

static void take_rows(struct list *list, const struct list_rows *rows, const struct matches *filter,
                      const struct list_version *version)
{
    uint32_t item = list_item(list);
    size_t offset = list->cursor - TS_MIN(list->cursor, list->scroll);
    if (version->subject != list->version.subject) {
        list->cursor = list->origin = offset = 0;
        list->anchored = list->at_end = list->deep = false;
    }
    copy_items(list, rows, filter);
    list->version = *version;
    if (list->at_end)
        list->cursor = list->count;
    else if (list->anchored && !find_item(list, item) && filter->answer)
        list->cursor = 0;
    list->cursor = TS_MIN(list->cursor, TS_MAX(list->count, 1) - 1);
    /* A list that showed its first row goes on showing it, if the cursor allows. */
    if (list->scroll || list->cursor >= list->page)
        list->scroll = list->cursor - TS_MIN(list->cursor, offset);
}

/* Keeps the rows and the cursor while the answer that gives the order is missing. */
static void list_wait(struct panel *panel)
{
    struct list *list = panel->list;
    follow_vocabulary(list);
    list->total = list->count ? list->total : 0;
    list->version.edition = 0;
    list->held = false;
    list->matches = list_matches(list, &list->search);
}

void list_update(struct panel *panel, const struct list_rows *rows)
{
    struct list *list = panel->list;
    const struct session *session = list->view->session;
    follow_vocabulary(list);
    list->total = TS_MAX(rows->total, rows->count);
    list->range = TS_MAX(rows->range, list->total);
    list->selection = rows->selection;
    struct matches filter = list_matches(list, list_filter(list));
    /* The rows that a filter hid stay hidden while it learns the words' new numbers. */
    if (list->vocabulary && list->count && filter.state.pending && !filter.answer) {
        list_wait(panel);
        return;
    }
    struct list_version version = {
        .subject = rows->subject,
        .serial = rows->answer ? rows->answer->serial : 0,
        .edition = rows->answer ? rows->answer->edition : 0,
        .filter_serial = filter.answer ? filter.answer->serial : 0,
        .filter_known = filter.known,
        .corpus = session_corpus(session),
        .run = session->current ? session->current->number : 0,
    };
    bool same = rows->answer && same_but_for_training(&list->version, &version);
    bool in_use = panel->focused && (list->anchored || !panel->alone);
    list->held =
        same && rows->holds_still && in_use && session->current && run_is_working(session->current);
    if (!same || (!list->held && version.serial != list->version.serial))
        take_rows(list, rows, &filter, &version);

    if (rows->selection && !find_item(list, *rows->selection) && list->count && filter.current)
        *rows->selection = list_item(list);
    list->matches = list_matches(list, &list->search);
    if (list->seeking && rows->count == list->total)
        list_seek(list);
}

void list_update_scored(struct panel *panel, size_t count, list_score *score, size_t *selection)
{
    const struct list *list = panel->list;
    struct ts_leaders order = {ts_alloc(count, sizeof *order.items), .limit = count};
    for (size_t item = 0; order.items && item < count; item++) {
        double value = score ? score(list->view, item) : -(double)item;
        ts_leaders_offer(&order, item, fmax(list->reversed ? -value : value, -INFINITY));
    }
    ts_leaders_sort(&order);
    list_update(panel,
                &(struct list_rows){.ranked = order.items, .count = count, .selection = selection});
    free(order.items);
}

void list_empty(struct list *list)
{
    list->count = list->total = list->range = 0;
    list->version.edition = 0;
    list->matches = (struct matches){0};
    list->held = false;
}

void list_update_ranked(struct panel *panel, const struct answer *answer, size_t total)
{
    if (!answer) {
        list_wait(panel);
        return;
    }
    const struct question *asked = &answer->question;
    uint64_t settings = (uint64_t)asked->choice << 32 ^ (uint64_t)llround(asked->dial * 1e6);
    list_update(panel, &(struct list_rows){
                           .ranked = answer->result,
                           .count = answer->count,
                           .total = answer->count == asked->limit ? total : 0,
                           .answer = answer,
                           .subject = ts_random_seed(asked->item, settings).state,
                           .holds_still = true,
                       });
}

void draw_marker(struct rect *area, bool selected, bool focused)
{
    struct rect marker = rect_row(*area, 0);
    if (selected && focused)
        draw_select(marker);
    cut_left(&marker, 1);
    if (selected)
        draw_next(&marker, focused ? ROLE_FOCUS | STYLE_BOLD : ROLE_DIM, "▸");
    cut_left(area, 1 + LIST_MARKER_WIDTH);
}

void draw_heading(struct rect cell, const char *name, bool at_right, int order)
{
    struct phrase heading = order > 0   ? phrase("%s↑", name)
                            : order < 0 ? phrase("%s↓", name)
                                        : phrase("%s", name);
    (at_right ? draw_right : draw_text)(cell, order ? ROLE_KEY : ROLE_DIM, heading.text);
}

int widest_cell(const struct list *list, const struct ts_strings *cells)
{
    int width = 0;
    for (size_t place = list->scroll; place < TS_MIN(list->count, list->scroll + list->page);
         place++)
        width = TS_MAX(width, text_width(ts_strings_at(cells, list->items[place])));
    return width;
}

static struct list_row row_at(struct panel *panel, size_t place)
{
    const struct list *list = panel->list;
    if (place >= list->count || place >= list->scroll + list->page)
        return (struct list_row){0};
    struct list_row row = {.shown = true, .place = place, .item = list->items[place]};
    row.selected = place == list->cursor && (panel->focused || list->selection || list->anchored);
    row.matched = matches_include(&list->matches, row.item);
    row.style = (row.matched ? ROLE_MATCH : ROLE_TEXT) | (row.selected ? STYLE_BOLD : 0);

    struct rect area = list->area;
    cut_top(&area, (int)(place - list->scroll) * list->row_height);
    row.area = cut_top(&area, list->row_height);
    /* The highlight runs into the pane's margins. */
    row.area.x--;
    row.area.width += 2;
    draw_marker(&row.area, row.selected, panel->focused);
    cut_right(&row.area, 1);
    return row;
}

struct list_row list_first(struct panel *panel, struct rect area, int row_height)
{
    struct list *list = panel->list;
    list->area = area;
    list->row_height = clamp(row_height, 1, area.height);
    list->page = rect_is_empty(area) ? 0 : area.height / list->row_height;
    list->scroll = TS_MIN(list->scroll, list->cursor);
    if (list->page && list->cursor >= list->scroll + list->page)
        list->scroll = list->cursor + 1 - list->page;
    if (list->count)
        list->scroll = TS_MIN(list->scroll, list->count - TS_MIN(list->count, list->page));
    if (list->count == 0 && list->total > 0)
        draw_notice(area, "The filter leaves nothing here. Esc clears it.");
    return row_at(panel, list->scroll);
}

void list_next(struct panel *panel, struct list_row *row)
{
    *row = row_at(panel, row->place + 1);
}

bool list_click(struct list *list, int y)
{
    if (y < list->area.y || (size_t)(y - list->area.y) >= list->page * list->row_height)
        return false;
    size_t place = list->scroll + (y - list->area.y) / list->row_height;
    bool again = place == list->cursor && list->anchored;
    list_select(list, place);
    return again;
}

static void add_part(struct phrase *note, const char *part, int width)
{
    struct phrase longer = *note->text ? phrase("%s · %s", part, note->text) : phrase("%s", part);
    if (*part && text_width(longer.text) <= width)
        *note = longer;
}

struct phrase list_note(struct list *list, const char *own, int width)
{
    bool filtered = search_is_on(list_filter(list));
    struct phrase note = {""};
    if (list->count)
        note = phrase("%s of %s", text_thousands(list->cursor + 1).text,
                      text_thousands(filtered ? list->count : list->total).text);
    if (search_is_on(&list->search))
        add_part(&note, matches_summary(&list->matches).text, width);
    if (search_is_on(&list->own_filter))
        add_part(&note, phrase("& %s", list->own_filter.pattern.text).text, width);
    if (list->held)
        add_part(&note, "order held", width);
    add_part(&note, own, width);
    return note;
}
