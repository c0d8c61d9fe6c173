#include "ui/overlays/page.h"

#include <string.h>

#include "ui/app.h"
#include "ui/overlays/prompt.h"

enum { PAGE_WIDTH = 84, KEYS_WIDTH = 14, NAME_WIDTH = 16, INDENT = 2 };

struct page {
    struct overlay overlay;
    struct phrase title, source;
    /* Each starts with its kind. A key's then has its keys, help and name, split by tabs. */
    struct ts_strings entries;
    struct ts_pattern *pattern;
    size_t scroll, rows, rows_in_sight;
};

void page_add(struct page *page, enum page_entry kind, struct phrase text)
{
    struct phrase entry = phrase("%c%s", kind, text.text);
    if (!ts_strings_add(&page->entries, entry.text, strlen(entry.text)))
        session_complain_of_memory(page->overlay.view->session);
}

void page_key(struct page *page, const struct action_row *action, bool works_now)
{
    page_add(page, works_now ? PAGE_KEY : PAGE_IDLE_KEY,
             phrase("%s\t%s\t:%s", action->keys, action->help, action->name));
}

struct rect draw_dialog(struct rect body, int width, int height, const char *title,
                        const char *note)
{
    struct rect box = rect_centre(body, width, height);
    draw_dim(body);
    draw_clear(box);
    draw_box(box, true, title, note);
    return rect_inset(box, 2, 1);
}

static void draw_key(struct rect row, const char *keys, bool works_now)
{
    const char *help = strchr(keys, '\t') + 1, *name = strchr(help, '\t') + 1;
    struct rect column = column_left(&row, KEYS_WIDTH);
    draw_span(&column, works_now ? ROLE_KEY : ROLE_DIM, keys, help - keys);
    if (row.width > 3 * NAME_WIDTH)
        draw_text(column_right(&row, NAME_WIDTH), ROLE_DIM, name);
    draw_span(&row, works_now ? ROLE_TEXT : ROLE_DIM, help, name - help);
}

/* Draws an entry from row `y` of the area, which may be outside it, and returns the next row. */
static int draw_entry(struct rect area, int y, const char *entry)
{
    enum page_entry kind = (unsigned char)*entry++;
    cut_left(&area, kind == PAGE_HEADING ? 0 : kind == PAGE_FORMULA ? 2 * INDENT : INDENT);
    if (kind == PAGE_KEY || kind == PAGE_IDLE_KEY) {
        draw_key(rect_row(area, y), entry, kind == PAGE_KEY);
        return y + 1;
    }
    unsigned style = kind == PAGE_HEADING   ? ROLE_TITLE | STYLE_BOLD
                     : kind == PAGE_FORMULA ? ROLE_CURVE
                                            : ROLE_TEXT;
    return draw_wrapped(area, y, style, entry);
}

static bool entry_matches(const struct page *page, const char *entry)
{
    return !page->pattern ||
           ts_pattern_find(page->pattern, entry + 1, strlen(entry + 1), NULL, NULL) == TS_FOUND;
}

/* The entries that match, each under its heading. Returns the rows they take. */
static size_t draw_entries(const struct page *page, struct rect area)
{
    int top = -(int)page->scroll, y = top;
    const char *heading = NULL;
    bool heading_matches = false;
    for (size_t index = 0; index < page->entries.count; index++) {
        const char *entry = ts_strings_at(&page->entries, index);
        if (*entry == PAGE_HEADING) {
            heading = entry;
            heading_matches = entry_matches(page, entry);
        } else if (heading_matches || entry_matches(page, entry)) {
            if (heading)
                y = draw_entry(area, y + (y > top), heading);
            heading = NULL;
            y = draw_entry(area, y, entry);
        }
    }
    return y - top;
}

static void draw_page(struct overlay *overlay, struct rect body, struct rect sentence)
{
    struct page *page = (struct page *)overlay;
    struct rect unseen = {.width = TS_MIN(body.width, PAGE_WIDTH) - 4};
    page->rows = draw_entries(page, unseen);
    page->rows_in_sight = TS_MIN(page->rows, (size_t)TS_MAX(body.height - 2, 0));
    page->scroll = TS_MIN(page->scroll, page->rows - page->rows_in_sight);

    struct phrase note = {""};
    if (page->rows_in_sight < page->rows)
        note = phrase("%zu-%zu of %zu", page->scroll + 1, page->scroll + page->rows_in_sight,
                      page->rows);
    struct rect inside =
        draw_dialog(body, PAGE_WIDTH, (int)TS_MAX(page->rows, 1) + 2, page->title.text, note.text);
    if (draw_entries(page, inside) == 0)
        draw_notice(inside, "Nothing matches.");
    if (page->pattern)
        draw_next(&sentence, ROLE_DIM, "/%s", page->source.text);
}

static enum ts_status narrow_page(struct page *page, const char *text, struct ts_error *error)
{
    struct ts_pattern *pattern = NULL;
    enum ts_status status = *text ? ts_pattern_compile(&pattern, text, error) : TS_OK;
    if (status != TS_OK)
        return status;
    ts_pattern_destroy(page->pattern);
    page->pattern = pattern;
    page->source = phrase("%s", text);
    page->scroll = 0;
    return TS_OK;
}

static enum ts_status search_page(struct view *view, const char *text, struct ts_error *error)
{
    return narrow_page((struct page *)view->app->overlay->beneath, text, error);
}

static bool take_page(struct overlay *overlay, struct event event)
{
    static const struct prompt search = {
        .label = "/", .accept = search_page, .preview = search_page};
    struct page *page = (struct page *)overlay;
    if (event.kind == EVENT_CLICK || event.kind == EVENT_PASTE)
        return event.kind == EVENT_PASTE;
    enum action action = action_for_key(event.key);
    struct ts_error error;
    if (action_moves_rows(action))
        page->scroll = action_move(action, page->scroll, page->rows - page->rows_in_sight + 1,
                                   page->rows_in_sight);
    else if (action == ACTION_SEARCH || action == ACTION_FILTER)
        prompt_open(overlay->view, &search, page->source.text);
    else if (action == ACTION_BACK && page->pattern)
        narrow_page(page, "", &error);
    else
        return action != ACTION_BACK && action != ACTION_CLOSE && action != ACTION_OPEN &&
               action != ACTION_HELP && action != ACTION_EXPLAIN;
    return true;
}

static void release_page(struct overlay *overlay)
{
    struct page *page = (struct page *)overlay;
    ts_strings_clear(&page->entries);
    ts_pattern_destroy(page->pattern);
}

struct page *page_open(struct view *view, const char *title)
{
    static const struct overlay_type type = {draw_page, take_page, release_page,
                                             "j/k\tscroll\t/\tsearch\tEsc\tclose\t"};
    struct page *page = overlay_open(view, &type, sizeof *page);
    if (page)
        page->title = phrase("%s", title);
    return page;
}
