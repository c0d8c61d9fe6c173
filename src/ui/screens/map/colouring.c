/* What the documents' colours and places stand for, and choosing that. */
#include <stdlib.h>
#include <string.h>

#include "ui/app.h"
#include "ui/screens/grouping.h"
#include "ui/screens/map/map.h"
#include "ui/screens/parts.h"
#include "ui/terminal/terminal.h"

enum { MAX_LEGEND_ROWS = 4, MAX_LEGEND_LABEL = 16, LEGEND_GAP = 2 };
enum { MAX_COLOURS = 8, MAX_RANGES = 6 };

static const char by_topic[] = "(topic)";

/* No two groups may look alike, so past this many the rest are merged, and grey. */
static size_t group_colours(void)
{
    return draw_has_colour() ? TS_MIN(terminal_topic_colours(), MAX_COLOURS) : MAX_COLOURS;
}

unsigned colouring_style(const struct colouring *colouring, uint32_t colour)
{
    bool grey = colour == TS_NONE || (colouring->groups && colour >= group_colours());
    return grey ? ROLE_DIM : style_topic(colour);
}

struct colouring ask_colouring(struct view *view, const struct places *places)
{
    const struct map_state *state = view->state;
    if (!state->by_column)
        return (struct colouring){.colours = places->largest};
    const struct answer *answer = ask_grouping(
        view, state->column,
        (struct grouping_limits){group_colours() + 1, TS_MIN(group_colours(), MAX_RANGES)});
    if (!answer)
        return (struct colouring){0};
    const struct ts_groups *groups = ((const struct grouping *)answer->result)->groups;
    return (struct colouring){groups, groups->doc_groups};
}

static struct phrase legend_entry(struct view *view, const struct ts_groups *groups, size_t colour)
{
    struct ts_buffer label = {0};
    text_append_cut(&label,
                    groups ? ts_strings_at(&groups->labels, colour)
                           : topic_caption(view->session, colour).text,
                    MAX_LEGEND_LABEL);
    struct phrase entry = groups && draw_has_colour()
                              ? phrase("● %s", ts_buffer_text(&label))
                              : phrase("%zu %s", colour + 1, ts_buffer_text(&label));
    ts_buffer_clear(&label);
    return entry;
}

/* Flows the entries over the area's rows, and returns how many rows that takes. */
static int flow_legend(struct view *view, const struct colouring *colouring, struct rect area,
                       bool drawing)
{
    const struct ts_groups *groups = colouring->groups;
    size_t count = groups ? groups->count : session_snapshot(view->session)->n_topics;
    int rows = 1;
    struct rect row = rect_row(area, 0);
    for (size_t colour = 0; colour < count && rows <= area.height; colour++) {
        struct phrase entry = legend_entry(view, groups, colour);
        if (text_width(entry.text) > row.width && colour > 0)
            row = rect_row(area, rows++);
        struct rect place = cut_left(&row, text_width(entry.text) + LEGEND_GAP);
        if (drawing)
            draw_text(place, colouring_style(colouring, colour), entry.text);
    }
    return rows;
}

void draw_legend(struct view *view, struct rect *area, const struct colouring *colouring)
{
    struct rect room = *area;
    room.height = TS_MIN(MAX_LEGEND_ROWS, area->height / 4);
    int rows = flow_legend(view, colouring, room, false);
    /* Topics too many to list are named by the map beside this one. */
    if (colouring->colours && (colouring->groups || rows <= room.height))
        flow_legend(view, colouring, cut_bottom(area, TS_MIN(rows, room.height)), true);
}

static void suggest_colours(struct view *view, const char *text, struct ts_strings *suggestions)
{
    suggest_columns(view, text, suggestions);
    struct phrase line = phrase("%s\teach document's largest", by_topic);
    if (strstr(by_topic, text) && !ts_strings_add(suggestions, line.text, strlen(line.text)))
        session_complain_of_memory(view->session);
}

static enum ts_status accept_colour(struct view *view, const char *name, struct ts_error *error)
{
    struct map_state *state = view->state;
    bool by_column = strcmp(name, by_topic) != 0;
    enum ts_status status = by_column ? find_column(view, name, &state->column, error) : TS_OK;
    if (status == TS_OK)
        state->by_column = by_column;
    return status;
}

static void show_documents(struct view *view)
{
    if (rect_is_empty(view->areas[MAP_DOCUMENTS]))
        view->focus = MAP_DOCUMENTS;
}

static void choose_colour(struct view *view, enum action action)
{
    (void)action;
    static const struct prompt prompt = {.label = "Colour the documents by: ",
                                         .accept = accept_colour,
                                         .suggest = suggest_colours,
                                         .picks = true};
    show_documents(view);
    prompt_open(view, &prompt, "");
}

static enum ts_status accept_axes(struct view *view, const char *text, struct ts_error *error)
{
    static const char separators[] = " ,";
    struct map_state *state = view->state;
    size_t n_topics = view_is_ready(view) ? session_snapshot(view->session)->n_topics : 0;
    size_t axes[2] = {0};
    bool valid = true, blank = !text[strspn(text, separators)];
    for (size_t axis = 0; !blank && axis < TS_COUNT(axes); axis++) {
        char *end;
        axes[axis] = strtoul(text, &end, 10);
        text = end + strspn(end, separators);
        valid &= axes[axis] >= 1 && axes[axis] <= n_topics;
    }
    if (!blank && (!valid || *text))
        return ts_fail(error, TS_MISUSE, "give two topic numbers from 1 to %zu, such as 1 2",
                       n_topics);
    memcpy(state->axes, axes, sizeof axes);
    state->cursor_moved = false;
    state->magnification = 0;
    return TS_OK;
}

static void choose_axes(struct view *view, enum action action)
{
    (void)action;
    static const struct prompt prompt = {.label = "Two topics as the axes, or none for the map: ",
                                         .accept = accept_axes};
    const size_t *axes = ((const struct map_state *)view->state)->axes;
    show_documents(view);
    prompt_open(view, &prompt, axes[0] ? phrase("%zu %zu", axes[0], axes[1]).text : "");
}

const struct binding document_map_choices[] = {
    {ACTION_COLUMN, .run = choose_colour, .hint = "colour by", .applies = has_metadata},
    {ACTION_AXES, .run = choose_axes, .hint = "axes"},
    {0},
};
