/* The model file, a pane as CSV, the export formats, and the list of dropped words. */
#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "corpus/read/file.h"
#include "corpus/words/lists.h"
#include "topicscope/output.h"
#include "ui/app.h"
#include "ui/files/output.h"
#include "ui/overlays/prompt.h"

/* The corpus's name without its ending, and then `suffix`. */
static struct path name_after_corpus(const struct session *session, const char *suffix)
{
    return path_of("%s%s", session_stem(session).text, suffix);
}

static enum ts_status write_model(const struct writing *writing, struct ts_task *task)
{
    return ts_workbook_save(writing->workbook, writing->asked.path.text, TS_WITH_DOCUMENTS, task);
}

static bool same_names(const struct ts_workbook *first, const struct ts_workbook *second)
{
    for (size_t topic = 0; topic < first->snapshot->n_topics; topic++)
        if (strcmp(ts_workbook_topic_name(first, topic), ts_workbook_topic_name(second, topic)) !=
            0)
            return false;
    return strcmp(first->name, second->name) == 0;
}

static void note_saved_drops(struct session *session, const struct writing *writing)
{
    if (writing->asked.openings == session->openings && path_is_file(writing->asked.path.text))
        session->saved_drops = writing->workbook->corpus->dropped.list.count;
}

static void model_written(struct session *session, const struct writing *writing)
{
    const char *path = writing->asked.path.text;
    struct session_run *run = writer_run(&writing->asked, session);
    session_confirm(session, "Saved %s at iteration %u, with the documents' text.", path,
                    writing->workbook->snapshot->iteration);
    note_saved_drops(session, writing);
    /* A pipe or a device keeps nothing. */
    if (!run || !path_is_file(path))
        return;
    if (is_rescued(run->path) && !paths_name_one_file(run->path, path) && unlink(run->path) == 0)
        phrase_add(&session->message, " The rescued copy is removed.");
    snprintf(run->path, sizeof run->path, "%s", path);
    run->saved_seconds = writing->train_seconds;
    run->unsaved_names = !same_names(run->workbook, writing->workbook);
}

void save_model(struct view *view, enum action action)
{
    (void)action;
    static const struct output_kind kind = {
        .label = "Save the model as: ",
        .note = "the file includes the documents' text",
        .if_exists = "Replace it?",
        .of_run = true,
        .write = write_model,
        .written = model_written,
    };
    const struct session *session = view->session;
    const struct session_run *run = session->current;
    struct phrase suffix = run->number > 1 ? phrase("-%u.model", run->number) : phrase(".model");
    bool has_home = strcmp(ts_name_ending(run->path), ".model") == 0 && !is_rescued(run->path);
    ask_where(view, &kind, NULL,
              has_home ? run->path : name_after_corpus(session, suffix.text).text);
}

static enum ts_status write_sheet(const struct writing *writing, struct ts_task *task)
{
    const struct sheet *sheet = &writing->sheet;
    const struct ts_recipe *inputs = writing->workbook ? &writing->workbook->recipe : NULL;
    struct ts_output *output;
    enum ts_status status =
        ts_output_create(&output, writing->asked.path.text, inputs, &task->error);
    if (status != TS_OK)
        return status;
    if (!ts_strings_are_ascii(&sheet->texts))
        ts_csv_mark_utf8(output);
    for (size_t index = 0; index < sheet->count; index++) {
        struct sheet_cell cell = sheet->cells[index];
        if (cell.text == TS_NONE)
            ts_csv_number(output, cell.number);
        else
            ts_csv_text(output, ts_strings_at(&sheet->texts, cell.text));
        if ((index + 1) % sheet->columns == 0)
            ts_csv_end_row(output);
    }
    status = ts_output_commit(output, &task->error);
    ts_output_destroy(output);
    return status;
}

static void sheet_written(struct session *session, const struct writing *writing)
{
    const struct sheet *sheet = &writing->sheet;
    size_t rows = sheet->columns ? sheet->count / sheet->columns - 1 : 0;
    session_confirm(session, "Wrote %s row%s to %s.", text_thousands(rows).text, ts_plural(rows),
                    writing->asked.path.text);
}

void export_pane(struct view *view, enum action action)
{
    (void)action;
    static const struct output_kind kind = {
        .label = "Export the pane to: ",
        .note = "all its rows, as CSV",
        .if_exists = "Replace it?",
        .of_pane = true,
        .write = write_sheet,
        .written = sheet_written,
    };
    struct phrase name = phrase("%s", view_pane(view)->name);
    for (char *at = name.text; *at; at++)
        *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '-';
    ask_where(view, &kind, NULL,
              name_after_corpus(view->session, phrase("-%s.csv", name.text).text).text);
}

static enum ts_status write_format(const struct writing *writing, struct ts_task *task)
{
    return ts_export_to_folder(writing->asked.format, writing->workbook, writing->asked.path.text,
                               0, task);
}

static void format_written(struct session *session, const struct writing *writing)
{
    struct phrase names = {""};
    for (const char *const *name = writing->asked.format->files; *name; name++)
        phrase_add(&names, "%s%s", *names.text ? ", " : "", *name);
    session_confirm(session, "Wrote %s in %s.", names.text, writing->asked.path.text);
}

static void suggest_formats(struct view *view, const char *text, struct ts_strings *suggestions)
{
    (void)view;
    for (const struct ts_export *const *format = ts_exports; *format; format++) {
        struct phrase line = phrase("%s\t%s", (*format)->name, (*format)->help);
        if (strncmp((*format)->name, text, strlen(text)) == 0 &&
            !ts_strings_add(suggestions, line.text, strlen(line.text)))
            return;
    }
}

static enum ts_status accept_format(struct view *view, const char *text, struct ts_error *error)
{
    static const struct output_kind kind = {
        .label = "Export to the folder: ",
        .note = "it is made if need be",
        .if_exists = "Replace the earlier export?",
        .of_run = true,
        .write = write_format,
        .written = format_written,
    };
    const struct ts_export *format = ts_export_find(text);
    if (!format)
        return ts_fail(error, TS_MISUSE, "there is no such format; Ctrl-U lists them");
    enum ts_status status = ts_export_check(format, view->session->current->params.algo, error);
    if (status == TS_OK)
        ask_where(view, &kind, format,
                  name_after_corpus(view->session, phrase("-%s", format->name).text).text);
    return status;
}

void export_model(struct view *view, enum action action)
{
    (void)action;
    static const struct prompt prompt = {"Export the model as: ", accept_format,
                                         .suggest = suggest_formats, .picks = true};
    prompt_open(view, &prompt, "");
}

/* Keeps what the file holds, so that one list can grow from day to day. */
static enum ts_status extend_list(struct ts_buffer *text, const char *path,
                                  const struct ts_corpus *corpus, struct ts_error *error)
{
    enum ts_status status = path_is_file(path) ? ts_read_text(text, path, NULL, error) : TS_OK;
    if (status != TS_OK)
        return status;
    struct ts_string_set listed = {0};
    bool parsed = ts_list_parse(&listed, ts_buffer_text(text), true);
    if (text->size && text->bytes[text->size - 1] != '\n')
        ts_buffer_printf(text, "\n");
    for (size_t index = 0; index < corpus->dropped.list.count; index++) {
        const char *word = ts_strings_at(&corpus->dropped.list, index);
        if (ts_string_set_find(&listed, word, strlen(word)) == TS_NONE)
            ts_buffer_printf(text, "%s\n", word);
    }
    ts_string_set_clear(&listed);
    return parsed && !text->failed ? TS_OK : ts_fail_memory(error);
}

static enum ts_status write_stopwords(const struct writing *writing, struct ts_task *task)
{
    const char *path = writing->asked.path.text;
    struct ts_buffer text = {0};
    struct ts_output *output = NULL;
    enum ts_status status = extend_list(&text, path, writing->workbook->corpus, &task->error);
    if (status == TS_OK)
        status = ts_output_create(&output, path, NULL, &task->error);
    if (status == TS_OK) {
        ts_output_text(output, ts_buffer_text(&text));
        status = ts_output_commit(output, &task->error);
    }
    ts_output_destroy(output);
    ts_buffer_clear(&text);
    return status;
}

static void stopwords_written(struct session *session, const struct writing *writing)
{
    size_t count = writing->workbook->corpus->dropped.list.count;
    note_saved_drops(session, writing);
    session_confirm(session, "Saved %zu word%s. Next time, give --stopwords %s", count,
                    ts_plural(count), writing->asked.path.text);
}

void save_stopwords(struct view *view, enum action action)
{
    (void)action;
    static const struct output_kind kind = {
        .label = "Save the dropped words in: ",
        .note = "one on each line",
        .if_exists = "Add the dropped words to it?",
        .replaces_stoplist = true,
        .write = write_stopwords,
        .written = stopwords_written,
    };
    const char *in_use = view->session->source->recipe.words.stopwords;
    ask_where(view, &kind, NULL,
              path_is_file(in_use) ? in_use
                                   : name_after_corpus(view->session, "-stopwords.txt").text);
}
