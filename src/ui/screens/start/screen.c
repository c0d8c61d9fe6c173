/* The start screen: rescued work, samples, lessons and installed corpora, beside a file picker. */
#include <errno.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "topicscope/samples.h"
#include "ui/app.h"
#include "ui/lessons/lessons.h"
#include "ui/overlays/confirm.h"
#include "ui/screens/start/picker.h"

#define CORPORA_FOLDER "corpora"

enum { OFFERS, FILES };
enum { HEADING_WIDTH = 7, MAX_NAME_WIDTH = 24, DATE_SIZE = 32 };

struct start {
    struct picker picker;
    struct ts_string_set rescued, corpora;
    bool listed;
};

/* The list runs through each shelf in turn. */
struct offer {
    const struct shelf *shelf;
    size_t index;
    struct phrase name, title, remark;
    struct path path; /* "" for what is built in */
};

struct shelf {
    const char *heading;
    /* Fills in the rest of an offer from its index; false past the last. */
    bool (*describe)(const struct start *start, struct offer *offer);
    enum ts_status (*open)(struct view *view, const struct offer *offer, bool options,
                           struct ts_error *error);
};

static bool describe_rescued(const struct start *start, struct offer *offer)
{
    const struct ts_strings *files = &start->rescued.list;
    if (offer->index >= files->count)
        return false;
    const char *file = ts_strings_at(files, files->count - 1 - offer->index);
    offer->path = path_of("%s/%s", rescue_folder().text, file);
    offer->name = rescued_corpus_name(file);
    char date[DATE_SIZE] = "";
    struct stat status;
    struct tm local;
    if (stat(offer->path.text, &status) == 0 && localtime_r(&status.st_mtime, &local))
        strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local);
    offer->title = phrase("%s, unsaved", date);
    offer->remark = phrase("It is kept until you open it and save it with w, or press D.");
    return true;
}

static bool describe_sample(const struct start *start, struct offer *offer)
{
    (void)start;
    const struct ts_sample *sample = &ts_samples[offer->index];
    if (!sample->name)
        return false;
    offer->name = phrase("%s", sample->name);
    offer->title = phrase("%s", sample->title);
    offer->remark = phrase("%s", sample->look_for);
    return true;
}

static bool describe_lesson(const struct start *start, struct offer *offer)
{
    (void)start;
    const struct ts_algo *algo = lesson_algo(offer->index);
    if (!algo)
        return false;
    offer->name = phrase("%s", algo->title);
    offer->title = phrase("Step by step: %s", lesson_title(offer->index));
    offer->remark = phrase("Follow the arithmetic of %s with the real numbers.", algo->title);
    return true;
}

static bool describe_corpus(const struct start *start, struct offer *offer)
{
    if (offer->index >= start->corpora.list.count)
        return false;
    const char *file = ts_strings_at(&start->corpora.list, offer->index);
    offer->path = path_of(CORPORA_FOLDER "/%s", file);
    offer->name = phrase("%.*s", (int)(ts_name_ending(file) - file), file);
    offer->title = describe_file(offer->path.text);
    offer->remark = phrase("Enter opens %s; C sets its options first.", offer->path.text);
    return true;
}

static enum ts_status open_file(struct view *view, const struct offer *offer, bool options,
                                struct ts_error *error)
{
    return open_path(view, offer->path.text, options, error);
}

static enum ts_status open_built_in(struct view *view, const struct offer *offer, bool options,
                                    struct ts_error *error)
{
    return open_sample(view, offer->name.text, options, error);
}

static enum ts_status open_lesson(struct view *view, const struct offer *offer, bool options,
                                  struct ts_error *error)
{
    if (options)
        return ts_fail(error, TS_MISUSE, "a lesson has no options; Enter opens it");
    struct app *app = view->app;
    app->lesson = lesson_algo(offer->index);
    app_go_afresh(app, &lesson_screen);
    return TS_OK;
}

static const struct shelf shelves[] = {
    {"Rescued", describe_rescued, open_file},
    {"Samples", describe_sample, open_built_in},
    {"Lessons", describe_lesson, open_lesson},
    {"Corpora", describe_corpus, open_file},
};

/* Moves a zeroed offer to the first, and any other to the next; false past the last. */
static bool next_offer(const struct view *view, struct offer *offer)
{
    const struct shelf *shelf = offer->shelf ? offer->shelf : shelves;
    for (size_t index = offer->shelf ? offer->index + 1 : 0; shelf < shelves + TS_COUNT(shelves);
         shelf++, index = 0) {
        *offer = (struct offer){.shelf = shelf, .index = index};
        if (shelf->describe(view->state, offer))
            return true;
    }
    return false;
}

static struct offer offer_at(const struct view *view, size_t item)
{
    struct offer offer = {0};
    for (size_t passed = 0; next_offer(view, &offer) && passed < item; passed++)
        continue;
    return offer;
}

static struct offer selected_offer(struct view *view)
{
    return offer_at(view, list_item(view_list(view)));
}

static void draw_offers(struct view *view, struct panel *panel)
{
    size_t count = 0;
    int name_width = 0;
    for (struct offer offer = {0}; next_offer(view, &offer); count++)
        name_width = clamp(text_width(offer.name.text), name_width, MAX_NAME_WIDTH);
    list_update(panel, &(struct list_rows){.count = count});

    bool two_lines = panel->area.height >= 2 * (int)count;
    for (struct list_row row = list_first(panel, panel->area, 1 + two_lines); row.shown;
         list_next(panel, &row)) {
        struct offer offer = offer_at(view, row.item);
        struct rect heading = column_left(&row.area, HEADING_WIDTH);
        if (offer.index == 0 || row.place == panel->list->scroll)
            draw_text(heading, is_rescued(offer.path.text) ? ROLE_WARNING : ROLE_TITLE,
                      offer.shelf->heading);
        draw_text(rect_row(row.area, 1), ROLE_DIM, offer.remark.text);
        draw_text(column_left(&row.area, name_width + two_lines), row.style | STYLE_BOLD,
                  offer.name.text);
        draw_text(row.area, ROLE_TEXT, offer.title.text);
    }
}

static void offer_line(struct view *view, size_t item, struct ts_buffer *text)
{
    struct offer offer = offer_at(view, item);
    text_append(text,
                phrase("%s %s %s", offer.name.text, offer.title.text, offer.shelf->heading).text);
}

static struct phrase offer_sentence(struct view *view)
{
    return list_has_rows(view) ? selected_offer(view).remark : (struct phrase){""};
}

static void open_offer(struct view *view, enum action action)
{
    struct session *session = view->session;
    struct offer offer = selected_offer(view);
    struct ts_error error;
    if (offer.shelf->open(view, &offer, action == ACTION_OPTIONS, &error) != TS_OK)
        session_complain(session, &error);
}

static bool is_on_rescued(struct view *view)
{
    return list_has_rows(view) && selected_offer(view).shelf->describe == describe_rescued;
}

static void discard(struct view *view)
{
    struct session *session = view->session;
    struct offer offer = selected_offer(view);
    /* If it is open, that is now its only copy. */
    for (size_t index = 0; index < session->run_count; index++)
        session->runs[index]->unsaved_names |=
            paths_name_one_file(session->runs[index]->path, offer.path.text);
    if (unlink(offer.path.text) == 0)
        session_confirm(session, "Discarded the rescued work on %s.", offer.name.text);
    else
        session_say(session, "Cannot remove %s: %s", offer.path.text, strerror(errno));
    ((struct start *)view->state)->listed = false;
}

static void ask_to_discard(struct view *view, enum action action)
{
    (void)action;
    confirm_open(
        view,
        phrase("Delete the rescued work on %s for good?", selected_offer(view).name.text).text,
        discard);
}

static const struct binding offer_bindings[] = {
    {ACTION_OPEN, .run = open_offer, .hint = "open", .applies = list_has_rows},
    {ACTION_DISCARD, .run = ask_to_discard, .hint = "discard", .applies = is_on_rescued},
    {ACTION_OPTIONS, .run = open_offer, .hint = "options", .applies = list_has_rows},
    {0},
};

static const struct pane offers_pane = {
    .name = "Start",
    .draw = draw_offers,
    .list = SEARCH_LINES,
    .line = offer_line,
    .bindings = offer_bindings,
    .sentence = offer_sentence,
};

static void forget_lists(struct start *start)
{
    ts_string_set_clear(&start->rescued);
    ts_string_set_clear(&start->corpora);
}

static void update(struct view *view)
{
    struct start *start = view->state;
    if (start->listed)
        return;
    forget_lists(start);
    folder_list_if_any(&start->rescued, rescue_folder().text);
    folder_list_if_any(&start->corpora, CORPORA_FOLDER);
    start->listed = true;
}

static void close_start(struct view *view)
{
    forget_lists(view->state);
}

static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    (void)view, (void)roomy;
    areas[FILES] = cut_right(&body, body.width / 4 + 2);
    areas[OFFERS] = body;
}

static void draw_subtitle(struct view *view, struct rect row)
{
    (void)view;
    draw_text(row, ROLE_DIM, "Choose a sample or a lesson, or press o to open your own documents.");
}

static const struct binding bindings[] = {
    {ACTION_OPEN_FILE, .run = ask_to_open, .hint = "type a path"},
    {0},
};

const struct screen start_screen = {
    .name = "Start",
    .panes = {&offers_pane, &picker_pane},
    .layout = lay_out,
    .bindings = bindings,
    .state_size = sizeof(struct start),
    .update = update,
    .close = close_start,
    .subtitle = draw_subtitle,
};
