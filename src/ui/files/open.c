/* Opening another corpus or model, and reading the open one again with other options. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "topicscope/samples.h"
#include "ui/app.h"
#include "ui/overlays/confirm.h"
#include "ui/overlays/form.h"
#include "ui/overlays/prompt.h"

enum { READING = 1 << TS_GROUP_CORPUS, WORDS = 1 << TS_GROUP_WORDS, MODEL = 1 << TS_GROUP_MODEL };

/* Options given with one corpus, such as its text column, would be wrong for the next. */
void opener_init(struct opener *opener, const struct ts_recipe *command_line)
{
    opener->usual = *command_line;
    if (ts_recipe_has_corpus(command_line) || command_line->command != TS_FOR_OPEN)
        ts_recipe_init(&opener->usual, TS_FOR_OPEN);
}

static void open_wanted(struct view *view)
{
    view->app->opener.asked = true;
    session_open(view->session, &view->app->opener.wanted, false);
}

static enum ts_status submit_opening(struct view *view, const struct ts_recipe *recipe,
                                     struct ts_error *error)
{
    (void)error;
    view->app->opener.wanted = *recipe;
    confirm_discarding(view, "Open another", open_wanted);
    return TS_OK;
}

static bool keeps_the_corpus(const struct ts_option *option)
{
    return option != ts_option_find("sample");
}

static enum ts_status open_recipe(struct view *view, const struct ts_recipe *recipe, bool options,
                                  struct ts_error *error)
{
    static const struct form form = {.title = "Open with options",
                                     .groups = READING | WORDS | MODEL,
                                     .shows = keeps_the_corpus,
                                     .submit = submit_opening};
    if (!options)
        return submit_opening(view, recipe, error);
    form_open(view, &form, recipe);
    return TS_OK;
}

enum ts_status open_path(struct view *view, const char *path, bool options, struct ts_error *error)
{
    if (access(path, R_OK) != 0)
        return ts_fail(error, TS_IO_FAILED, "cannot open %s: %s", path, strerror(errno));
    struct ts_recipe recipe = view->app->opener.usual;
    if (ts_workbook_recognise(path)) {
        if (options)
            return ts_fail(error, TS_MISUSE, "a model keeps its own options; Enter opens it");
        ts_recipe_init(&recipe, TS_FOR_OPEN);
    }
    enum ts_status status = ts_recipe_set_path(&recipe, path, error);
    return status == TS_OK ? open_recipe(view, &recipe, options, error) : status;
}

enum ts_status open_sample(struct view *view, const char *name, bool options,
                           struct ts_error *error)
{
    struct ts_recipe recipe = view->app->opener.usual;
    enum ts_status status = ts_recipe_set(&recipe, "sample", name, error);
    return status == TS_OK ? open_recipe(view, &recipe, options, error) : status;
}

static enum ts_status accept_path(struct view *view, const char *text, struct ts_error *error)
{
    struct path path;
    enum ts_status status = path_read(&path, text, error);
    if (status != TS_OK)
        return status;
    if (ts_sample_find(path.text) && access(path.text, F_OK) != 0)
        return open_sample(view, path.text, false, error);
    return open_path(view, path.text, false, error);
}

static struct phrase note(struct view *view)
{
    (void)view;
    return phrase("a corpus, a folder, a model or a sample's name");
}

void ask_to_open(struct view *view, enum action action)
{
    (void)action;
    static const struct prompt prompt = {"Open: ", accept_path, .suggest = suggest_paths,
                                         .status = note};
    prompt_open(view, &prompt, "");
}

static bool reads_alike(const struct ts_recipe *first, const struct ts_recipe *second)
{
    for (const struct ts_option *option = ts_options; option->name; option++) {
        char one[TS_VALUE_SIZE], other[TS_VALUE_SIZE];
        ts_option_format(option, first, one);
        ts_option_format(option, second, other);
        if (option->group == TS_GROUP_CORPUS && strcmp(one, other) != 0)
            return false;
    }
    return true;
}

static void reload_wanted(struct view *view)
{
    struct session *session = view->session;
    struct opener *opener = &view->app->opener;
    if (opener->reloaded_from != session->openings)
        return;
    opener->asked = false;
    session_reload(session, &opener->edited,
                   !reads_alike(&opener->edited, &session->source->recipe));
}

static enum ts_status submit_reload(struct view *view, const struct ts_recipe *recipe,
                                    struct ts_error *error)
{
    (void)error;
    view->app->opener.edited = *recipe;
    view->app->opener.reloaded_from = view->session->openings;
    /* The dropped words outlive a reload. */
    if (session_has_run_at_risk(view->session))
        confirm_discarding(view, "Reload", reload_wanted);
    else
        reload_wanted(view);
    return TS_OK;
}

void ask_to_reload(struct view *view, enum action action)
{
    (void)action;
    static const struct form from_files = {.title = "Reload, and train from the start",
                                           .groups = READING | WORDS,
                                           .shows = keeps_the_corpus,
                                           .submit = submit_reload,
                                           .first = "stopwords"};
    static const struct form from_memory = {.title =
                                                "Find the words again, and train from the start",
                                            .groups = WORDS,
                                            .submit = submit_reload};
    const struct session *session = view->session;
    const struct opener *opener = &view->app->opener;
    /* A reload that failed, or was put off, has not lost what was typed. */
    struct ts_recipe recipe =
        opener->reloaded_from == session->openings ? opener->edited : session->source->recipe;
    if (session->current)
        ts_recipe_set_params(&recipe, &session->current->params);
    form_open(view, session->has_files ? &from_files : &from_memory, &recipe);
}
