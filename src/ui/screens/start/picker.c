#include "ui/screens/start/picker.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/text.h"
#include "ui/files/files.h"

#define NANOSECONDS 1e9

/* These rows come before the folder's own entries. */
enum { WHOLE_FOLDER, PARENT, FIRST_ENTRY };

struct phrase describe_file(const char *path)
{
    enum { STEP = 1000 };
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB"};
    struct stat status;
    if (stat(path, &status) != 0)
        return phrase("unreadable");
    if (S_ISDIR(status.st_mode))
        return phrase("folder");
    double size = (double)status.st_size;
    size_t unit = 0;
    for (; size >= STEP && unit + 1 < TS_COUNT(units); unit++)
        size /= STEP;
    return phrase("%.*f %s", unit > 0, size, units[unit]);
}

static void release_names(void *names)
{
    ts_string_set_clear(names);
}

static enum ts_status list_entries(struct answer *answer, struct ts_task *task)
{
    answer->result = ts_arena_alloc(&answer->arena, 1, sizeof(struct ts_string_set));
    if (!answer->result)
        return ts_fail_memory(&task->error);
    answer->release = release_names;
    return folder_list(answer->result, path_of("%s.", answer->question.text).text, "",
                       &task->error);
}

/* It is new for each visit, so that the listing is too. */
static struct question question_for(struct view *view)
{
    const struct picker *picker = view->state;
    return (struct question){list_entries, .text = picker->folder.text, .item = picker->visit};
}

/* NULL until this folder has been listed. */
static const struct ts_strings *entries_of(struct view *view)
{
    struct question question = question_for(view);
    const struct answer *answer = view_ask(view, question);
    if (!answer || answer->question.item != question.item)
        return NULL;
    return &((const struct ts_string_set *)answer->result)->list;
}

static const char *name_at(const struct ts_strings *entries, size_t item)
{
    if (item < FIRST_ENTRY)
        return item == WHOLE_FOLDER ? "(this folder)" : "../";
    return entries ? ts_strings_at(entries, item - FIRST_ENTRY) : "./";
}

static bool names_folder(const char *name)
{
    return name[strlen(name) - 1] == '/';
}

static void draw_files(struct view *view, struct panel *panel)
{
    enum { BYTES_WIDTH = 9, ROOM_FOR_SIZES = 36 };
    struct picker *picker = view->state;
    if (!picker->visit)
        picker->visit = (size_t)(ts_seconds() * NANOSECONDS);
    const struct ts_strings *entries = entries_of(view);
    if (*picker->folder.text)
        panel->title = phrase("%s", picker->folder.text);
    list_update(panel, &(struct list_rows){.count = FIRST_ENTRY + (entries ? entries->count : 0),
                                           .subject = picker->visit});
    for (struct list_row row = list_first(panel, panel->area, 1); row.shown;
         list_next(panel, &row)) {
        const char *name = name_at(entries, row.item);
        bool is_file = row.item >= FIRST_ENTRY && !names_folder(name);
        if (is_file && row.area.width >= ROOM_FOR_SIZES)
            draw_right(column_right(&row.area, BYTES_WIDTH), ROLE_DIM,
                       describe_file(path_of("%s%s", picker->folder.text, name).text).text);
        draw_text(row.area, is_file || row.matched ? row.style : ROLE_KEY, name);
    }
}

static void file_line(struct view *view, size_t item, struct ts_buffer *text)
{
    text_append(text, name_at(entries_of(view), item));
}

static struct path selected_path(struct view *view)
{
    const char *folder = ((const struct picker *)view->state)->folder.text;
    size_t item = list_item(view_list(view));
    if (item == WHOLE_FOLDER)
        return path_of("%s", *folder ? folder : "./");
    return path_of("%s%s", folder, name_at(entries_of(view), item));
}

static struct phrase file_sentence(struct view *view)
{
    struct question question = question_for(view);
    const struct ts_error *error = query_state(&view->session->queries, &question).error;
    if (error || !list_has_rows(view))
        return phrase("%s", error ? error->message : "");
    struct path path = selected_path(view);
    if (list_item(view_list(view)) == WHOLE_FOLDER)
        return phrase("Enter opens all the files in %s as one corpus.", path.text);
    if (names_folder(path.text))
        return phrase("Enter goes into the folder, and h comes out.");
    return phrase("%s, %s. Enter opens it; C sets its options first.", path.text,
                  describe_file(path.text).text);
}

static void go_to(struct view *view, struct path folder)
{
    struct picker *picker = view->state;
    struct list *list = view_list(view);
    *picker = (struct picker){folder, 0};
    list->search = list->own_filter = (struct search){0};
}

static void go_up(struct view *view, enum action action)
{
    (void)action;
    struct path folder = ((const struct picker *)view->state)->folder;
    struct path bare = path_of("%.*s", (int)TS_MAX(strlen(folder.text), 1) - 1, folder.text);
    const char *last = ts_base_name(bare.text);
    if (!*last || strcmp(last, "..") == 0)
        go_to(view, path_of("%s../", folder.text));
    else
        go_to(view, path_of("%.*s", (int)(last - bare.text), bare.text));
}

static void choose(struct view *view, enum action action)
{
    struct path path = selected_path(view);
    size_t item = list_item(view_list(view));
    struct ts_error error;
    if (item == PARENT)
        go_up(view, action);
    else if (action == ACTION_OPEN && item != WHOLE_FOLDER && names_folder(path.text))
        go_to(view, path);
    else if (open_path(view, path.text, action == ACTION_OPTIONS, &error) != TS_OK)
        session_complain(view->session, &error);
}

static const struct binding bindings[] = {
    {ACTION_OPEN, .run = choose, .hint = "open", .applies = list_has_rows},
    {ACTION_OPTIONS, .run = choose, .hint = "options", .applies = list_has_rows},
    {ACTION_LEFT, .run = go_up},
    {0},
};

const struct pane picker_pane = {
    .name = "Files",
    .draw = draw_files,
    .list = SEARCH_LINES,
    .line = file_line,
    .bindings = bindings,
    .sentence = file_sentence,
};
