/* A list's keys: moving, searching and filtering. */
#include <string.h>

#include "ui/app.h"
#include "ui/overlays/prompt.h"
#include "ui/screens/browse/concordance.h"

bool list_has_rows(struct view *view)
{
    return view_list(view)->count > 0;
}

void list_change_sort(struct list *list, enum action action, size_t orders)
{
    list->sort = (int)step_round(list->sort, action_direction(action), orders);
    list->reversed = false;
}

void list_sort(struct view *view, enum action action)
{
    list_change_sort(view_list(view), action, view_pane(view)->orders);
}

void list_reverse(struct view *view, enum action action)
{
    (void)action;
    view_list(view)->reversed = !view_list(view)->reversed;
}

struct search *list_filter(struct list *list)
{
    return list->pane->list == SEARCH_DOCUMENTS ? &list->view->session->filter : &list->own_filter;
}

struct matches list_matches(struct list *list, const struct search *search)
{
    struct ts_buffer lines = {0};
    if (search_is_on(search) && list->pane->list == SEARCH_LINES)
        for (size_t item = 0; item < list->range; item++) {
            list->pane->line(list->view, item, &lines);
            ts_buffer_append(&lines, "\n", 1);
        }
    struct matches matches =
        search_matches(list->view->session, search, list->pane->list, ts_buffer_text(&lines));
    ts_buffer_clear(&lines);
    /* Rows that the filter hides are not counted. */
    if (matches.count && search == &list->search && search_is_on(list_filter(list))) {
        matches.count = 0;
        for (size_t place = 0; place < list->count; place++)
            matches.count += matches_include(&matches, list->items[place]);
    }
    return matches;
}

/* Selects the first match at or after `place` in the direction, going round. */
static bool select_match(struct list *list, const struct matches *matches, size_t place,
                         int direction)
{
    for (size_t tried = 0; tried < list->count; tried++) {
        if (matches_include(matches, list->items[place])) {
            list_select(list, place);
            return true;
        }
        place = step_round(place, direction, list->count);
    }
    return false;
}

void list_seek(struct list *list)
{
    size_t origin = list->origin < list->count ? list->origin : 0;
    bool cleared = !search_is_on(&list->search);
    if (cleared || (list->matches.current && !select_match(list, &list->matches, origin, 1)))
        list_select(list, origin);
    list->seeking = !cleared && list->matches.state.pending;
}

static void move(struct view *view, enum action action)
{
    struct list *list = view_list(view);
    list_select(list, action_move(action, list->cursor, list->count, list->page));
    list->seeking = false;
    list->at_end =
        action == ACTION_LAST && list->count < list->total && !search_is_on(list_filter(list));
    list->anchored = action != ACTION_FIRST;
}

static enum ts_status set_search(struct view *view, const char *text, struct ts_error *error)
{
    struct list *list = view_list(view);
    list->seeking = true;
    return search_set(&list->search, view->session, list->pane->list, text, error);
}

static enum ts_status set_filter(struct view *view, const char *text, struct ts_error *error)
{
    struct list *list = view_list(view);
    return search_set(list_filter(list), view->session, list->pane->list, text, error);
}

/* Enter refuses a pattern that the worker has found wrong, such as one on an unknown value. */
static enum ts_status check(struct list *list, const struct search *search, struct ts_error *error)
{
    struct matches matches = list_matches(list, search);
    if (!matches.state.error)
        return TS_OK;
    *error = *matches.state.error;
    return error->status;
}

static enum ts_status accept_search(struct view *view, const char *text, struct ts_error *error)
{
    enum ts_status status = set_search(view, text, error);
    return status == TS_OK ? check(view_list(view), &view_list(view)->search, error) : status;
}

static enum ts_status accept_filter(struct view *view, const char *text, struct ts_error *error)
{
    enum ts_status status = set_filter(view, text, error);
    return status == TS_OK ? check(view_list(view), list_filter(view_list(view)), error) : status;
}

/* A condition from this corpus shows at once that its metadata can be searched. */
static struct phrase example_condition(const struct ts_documents *documents)
{
    enum { LONGEST = 24 };
    for (size_t column = 0; column < documents->column_names.count; column++) {
        const char *value = ts_strings_at(&documents->columns[column], 0);
        struct phrase example =
            phrase("%s=%s", ts_strings_at(&documents->column_names, column), value);
        if (*value && !strpbrk(example.text, " |\"'") && text_width(example.text) <= LONGEST)
            return example;
    }
    return phrase("id=12");
}

static struct phrase status_of(struct list *list, const struct search *search)
{
    if (!search_is_on(search) && list->pane->list != SEARCH_DOCUMENTS)
        return phrase("a regular expression");
    if (!search_is_on(search))
        return phrase("a regular expression, or a condition such as %s",
                      example_condition(list->view->session->corpus->documents).text);
    struct matches matches = list_matches(list, search);
    struct phrase summary = matches_summary(&matches);
    if (text_pattern(list) == search->pattern.text)
        phrase_add(&summary, "%s", senses_summary(list->view, search->pattern.text).text);
    return summary;
}

static struct phrase search_status(struct view *view)
{
    return status_of(view_list(view), &view_list(view)->search);
}

static struct phrase filter_status(struct view *view)
{
    return status_of(view_list(view), list_filter(view_list(view)));
}

static void open_search(struct view *view, enum action action)
{
    (void)action;
    static const struct prompt prompt = {
        .label = "/", .accept = accept_search, .preview = set_search, .status = search_status};
    struct list *list = view_list(view);
    list->origin = list->cursor;
    prompt_open(view, &prompt, list->search.pattern.text);
}

static void open_filter(struct view *view, enum action action)
{
    (void)action;
    static const struct prompt prompt = {
        .label = "&", .accept = accept_filter, .preview = set_filter, .status = filter_status};
    prompt_open(view, &prompt, list_filter(view_list(view))->pattern.text);
}

static bool is_searching(struct view *view)
{
    return search_is_on(&view_list(view)->search);
}

static bool has_own_filter(struct view *view)
{
    return search_is_on(&view_list(view)->own_filter);
}

static void next_match(struct view *view, enum action action)
{
    struct list *list = view_list(view);
    struct matches matches = list_matches(list, &list->search);
    int direction = action_direction(action);
    size_t from = list->cursor;
    list->seeking = false;
    if (!list->count ||
        !select_match(list, &matches, step_round(from, direction, list->count), direction))
        say_no_match(view->session, &list->search, matches.state.pending);
    else
        say_if_wrapped(view->session, from, list->cursor, direction);
}

static void clear(struct view *view, enum action action)
{
    (void)action;
    struct list *list = view_list(view);
    *(is_searching(view) ? &list->search : &list->own_filter) = (struct search){0};
    list->seeking = false;
}

const struct binding list_bindings[] = {
    {ACTION_SEARCH, .run = open_search, .hint = "search"},
    {ACTION_CONTEXTS, .run = open_matches, .hint = "in context", .applies = has_text_pattern},
    {ACTION_NEXT_MATCH, .run = next_match, .hint = "match", .applies = is_searching},
    {ACTION_PREVIOUS_MATCH, .run = next_match, .applies = is_searching},
    {ACTION_FILTER, .run = open_filter, .hint = "filter"},
    {ACTION_BACK, .run = clear, .hint = "clear search", .applies = is_searching},
    {ACTION_BACK, .run = clear, .hint = "clear filter", .applies = has_own_filter},
    {ACTION_DOWN, .run = move},
    {ACTION_UP, .run = move},
    {ACTION_PAGE_DOWN, .run = move},
    {ACTION_PAGE_UP, .run = move},
    {ACTION_HALF_PAGE_DOWN, .run = move},
    {ACTION_HALF_PAGE_UP, .run = move},
    {ACTION_FIRST, .run = move},
    {ACTION_LAST, .run = move},
    {0},
};
