/* The documents as a scatter of dots, under a cursor. */
#include <math.h>
#include <stdlib.h>

#include "ui/app.h"
#include "ui/files/sheet.h"
#include "ui/screens/grouping.h"
#include "ui/screens/map/map.h"
#include "ui/screens/parts.h"
#include "ui/widgets/bars.h"

enum { MAX_DOTS = 20000, MAX_NAMED = 24, MAX_MAGNIFICATION = 6 };

/* A cell has one colour: that of most of its dots, by Boyer and Moore's running vote. */
struct vote {
    uint32_t colour, lead;
};

struct scatter {
    const struct canvas *canvas;
    const struct places *places;
    struct colouring colouring;
    const bool *keep;
    size_t n_docs, kept;
};

static const struct places *places_of(struct view *view)
{
    const struct answer *answer = ask_places(view);
    return answer ? answer->result : NULL;
}

static uint32_t colour_of(const struct scatter *scatter, size_t doc)
{
    return scatter->colouring.colours ? scatter->colouring.colours[doc] : TS_NONE;
}

static void draw_voted_dot(const struct scatter *scatter, struct vote *votes, size_t doc)
{
    struct rect area = scatter->canvas->area;
    struct point point = point_of(scatter->places->docs[doc]);
    struct rect cell = canvas_place(scatter->canvas, point);
    if (rect_is_empty(cell))
        return;
    struct vote *vote = &votes[(cell.y - area.y) * area.width + cell.x - area.x];
    uint32_t colour = colour_of(scatter, doc);
    if (vote->lead == 0)
        vote->colour = colour;
    vote->lead += vote->colour == colour ? 1 : -1;
    if (draw_has_colour() || vote->colour == TS_NONE)
        canvas_dot(scatter->canvas, colouring_style(&scatter->colouring, vote->colour), point);
    else
        draw_glyph(cell, 0, 0, ROLE_TEXT, (wchar_t)('0' + (vote->colour + 1) % 10));
}

static void draw_dots(struct view *view, const struct scatter *scatter)
{
    struct rect area = scatter->canvas->area;
    struct vote *votes = ts_alloc((size_t)area.width * area.height, sizeof *votes);
    if (!votes) {
        session_complain_of_memory(view->session);
        return;
    }
    size_t stride = ts_divide_up(scatter->n_docs, MAX_DOTS);
    for (size_t doc = 0; scatter->keep && draw_has_colour() && doc < scatter->n_docs; doc += stride)
        canvas_dot(scatter->canvas, ROLE_BORDER, point_of(scatter->places->docs[doc]));
    stride = ts_divide_up(scatter->kept, MAX_DOTS);
    for (size_t doc = 0, passed = 0; doc < scatter->n_docs; doc++)
        if ((!scatter->keep || scatter->keep[doc]) && ++passed >= stride) {
            draw_voted_dot(scatter, votes, doc);
            passed = 0;
        }
    free(votes);
}

/* The selected document gets its id, and so do the others if they are few. */
static void draw_names(struct view *view, const struct scatter *scatter)
{
    const struct ts_strings *ids = &view->session->corpus->documents->ids;
    const struct ts_point *points = scatter->places->docs;
    struct labels labels = {.canvas = scatter->canvas};
    uint32_t selected = selected_document(view);
    if (selected != TS_NONE) {
        unsigned style =
            colouring_style(&scatter->colouring, colour_of(scatter, selected)) | STYLE_BOLD;
        canvas_label(&labels, style, point_of(points[selected]), 0, phrase("●").text);
        canvas_label(&labels, style | STYLE_REVERSE, point_of(points[selected]), 1,
                     ts_strings_at(ids, selected));
    }
    for (size_t doc = 0; scatter->kept <= MAX_NAMED && doc < scatter->n_docs; doc++)
        if (doc != selected && (!scatter->keep || scatter->keep[doc]))
            canvas_label(&labels, colouring_style(&scatter->colouring, colour_of(scatter, doc)),
                         point_of(points[doc]), 1, ts_strings_at(ids, doc));
}

static double keep_in_sight(double corner, double cursor, double span)
{
    return fmax(0, fmin(fmax(fmin(corner, cursor), cursor - span), 1 - span));
}

static void place_canvas(struct map_state *state, struct rect area)
{
    double span = ldexp(1, -state->magnification), margin = span / 50;
    struct point *corner = &state->corner;
    corner->x = keep_in_sight(corner->x, state->cursor.x, span);
    corner->y = keep_in_sight(corner->y, state->cursor.y, span);
    state->document_canvas =
        (struct canvas){area,
                        {corner->x - margin, corner->y - margin},
                        {corner->x + span + margin, corner->y + span + margin}};
}

static void draw_rules(const struct canvas *canvas, struct point through)
{
    struct rect area = canvas->area, place = canvas_place(canvas, through);
    if (rect_is_empty(place))
        return;
    draw_fill(rect_row(area, place.y - area.y), ROLE_BORDER, glyphs()->border[BORDER_ACROSS]);
    draw_fill((struct rect){place.x, area.y, 1, area.height}, ROLE_BORDER,
              glyphs()->border[BORDER_DOWN]);
}

static struct phrase note_for(const struct map_state *state, const struct scatter *scatter)
{
    const struct places *places = scatter->places;
    struct phrase note = phrase("amid their topics");
    if (state->axes[0])
        note = phrase("→ %zu: %.2f to %.2f  ↑ %zu: %.2f to %.2f", state->axes[0], places->least.x,
                      places->most.x, state->axes[1], places->least.y, places->most.y);
    if (state->magnification)
        phrase_add(&note, " · ×%d", 1 << state->magnification);
    if (scatter->kept > MAX_DOTS)
        phrase_add(&note, " · 1 in %zu", ts_divide_up(scatter->kept, MAX_DOTS));
    return note;
}

static void draw_documents(struct view *view, struct panel *panel)
{
    struct map_state *state = view->state;
    struct session *session = view->session;
    struct scatter scatter = {&state->document_canvas, places_of(view),
                              .keep = filter_keep(filter_basis(session)),
                              .n_docs = session->corpus->n_docs};
    panel->title =
        phrase("%s, coloured by %s", scatter.keep ? "Filtered documents" : "Documents",
               state->by_column ? ts_strings_at(column_names(view), state->column) : "topic");
    if (!scatter.places) {
        ask_map_to_draw(view, panel->area);
        return;
    }
    scatter.kept = scatter.keep
                       ? search_matches(session, &session->filter, SEARCH_DOCUMENTS, NULL).count
                       : scatter.n_docs;
    scatter.colouring = ask_colouring(view, scatter.places);
    struct rect area = panel->area;
    draw_legend(view, &area, &scatter.colouring);
    place_canvas(state, area);
    if (panel->focused)
        draw_rules(scatter.canvas, state->cursor);
    draw_dots(view, &scatter);
    draw_names(view, &scatter);
    panel->note = note_for(state, &scatter);
}

static void put_cursor(struct view *view, struct point point)
{
    struct map_state *state = view->state;
    state->cursor = (struct point){fmin(fmax(point.x, 0), 1), fmin(fmax(point.y, 0), 1)};
    state->cursor_moved = true;
}

static void move_cursor(struct view *view, enum action action)
{
    const struct map_state *state = view->state;
    struct rect area = state->document_canvas.area;
    struct point heading = heading_of(action);
    double span = ldexp(1, -state->magnification);
    put_cursor(view, (struct point){state->cursor.x +
                                        heading.x * span * CELL_SHAPE / TS_MAX(area.width, 1),
                                    state->cursor.y + heading.y * span / TS_MAX(area.height, 1)});
}

static void click_documents(struct view *view, int x, int y)
{
    put_cursor(view, canvas_point(&((const struct map_state *)view->state)->document_canvas, x, y));
}

static void magnify(struct view *view, enum action action)
{
    struct map_state *state = view->state;
    state->magnification =
        clamp(state->magnification + action_direction(action), 0, MAX_MAGNIFICATION);
    double half = ldexp(0.5, -state->magnification);
    state->corner = (struct point){state->cursor.x - half, state->cursor.y - half};
}

static bool has_selection(struct view *view)
{
    return selected_document(view) != TS_NONE;
}

static void read_selection(struct view *view, enum action action)
{
    (void)action;
    app_open(view->app, &reader_screen, selected_document(view));
}

static void fill_places(struct sheet *sheet, const struct sheet_source *source)
{
    const struct places *places = source->answer ? source->answer->result : NULL;
    const struct ts_documents *documents = source->snapshot->corpus->documents;
    const bool *keep = filter_keep(source->filter);
    sheet_columns(sheet, "id,largest_topic,x,y");
    for (size_t doc = 0; places && doc < documents->count; doc++) {
        if (places->largest[doc] == TS_NONE || (keep && !keep[doc]))
            continue;
        struct ts_point least = places->least, most = places->most;
        sheet_text(sheet, ts_strings_at(&documents->ids, doc));
        sheet_number(sheet, places->largest[doc] + 1);
        sheet_number(sheet, least.x + places->docs[doc].x * (most.x - least.x));
        sheet_number(sheet, least.y + places->docs[doc].y * (most.y - least.y));
    }
}

static void tabulate_places(struct view *view, struct sheet *sheet)
{
    sheet_defer(sheet, fill_places, NULL,
                (struct sheet_source){session_snapshot(view->session), ask_places(view),
                                      .filter = filter_basis(view->session)});
}

static const struct binding bindings[] = {
    {ACTION_DOWN, .run = move_cursor},
    {ACTION_UP, .run = move_cursor},
    {ACTION_LEFT, .run = move_cursor, .hint = "move"},
    {ACTION_RIGHT, .run = move_cursor},
    {ACTION_DIAL_DOWN, .run = magnify, .hint = "magnify"},
    {ACTION_DIAL_UP, .run = magnify},
    {ACTION_OPEN, .run = read_selection, .hint = "read", .applies = has_selection},
    {0},
};

const struct pane document_map_pane = {
    .name = "Documents",
    .draw = draw_documents,
    .bindings = bindings,
    .sentence = nearby_sentence,
    .explain = explain_places,
    .tabulate = tabulate_places,
    .click = click_documents,
};
