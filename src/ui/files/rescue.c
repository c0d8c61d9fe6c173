/* Work that was unsaved when the program was made to end. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "topicscope/output.h"
#include "ui/actions/cleaning.h"
#include "ui/files/files.h"

/* How long to wait for a run to take in the words just dropped. */
#define PATIENCE_SECONDS 5.0

enum { STAMP_SIZE = 32, LONGEST_STEM = 128 };

struct path rescue_folder(void)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && *state == '/')
        return path_of("%s/topicscope/rescued", state);
    return home && *home ? path_of("%s/.local/state/topicscope/rescued", home) : (struct path){""};
}

struct phrase rescued_corpus_name(const char *file)
{
    const char *dot = strchr(file, '.'), *name = dot ? dot + 1 : file;
    return phrase("%.*s", (int)strcspn(name, "."), name);
}

bool is_rescued(const char *path)
{
    int folder_length = (int)(ts_base_name(path) - path);
    return *path &&
           paths_name_one_file(path_of("%.*s.", folder_length, path).text, rescue_folder().text);
}

void rescue_offer(struct session *session)
{
    struct ts_string_set names = {0};
    folder_list_if_any(&names, rescue_folder().text);
    if (names.list.count)
        session_say(
            session, "Unsaved work was rescued: %zu model%s. Press O to open or discard %s.",
            names.list.count, ts_plural(names.list.count), names.list.count == 1 ? "it" : "them");
    ts_string_set_clear(&names);
}

/* Work that came from a rescued file goes back to it. Else it is TIME.CORPUS.PROCESS-RUN.model. */
static struct path path_for(const struct session *session, const struct session_run *run)
{
    if (is_rescued(run->path))
        return path_of("%s", run->path);
    char stamp[STAMP_SIZE] = "";
    time_t now = time(NULL);
    struct tm local;
    if (localtime_r(&now, &local))
        strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", &local);
    struct phrase stem = session_stem(session);
    return path_of("%s/%s.%.*s.%d-%u.model", rescue_folder().text, stamp,
                   ts_clip(stem.text, LONGEST_STEM), stem.text, getpid(), run->number);
}

static void rescue(struct session *session, const struct session_run *run)
{
    struct path folder = rescue_folder(), path = path_for(session, run);
    struct ts_task task;
    ts_task_init(&task, session->threads);
    enum ts_status status = *folder.text ? ts_output_make_folder(folder.text, &task.error)
                                         : ts_fail(&task.error, TS_IO_FAILED, "HOME is not set");
    if (status == TS_OK)
        status = ts_workbook_save(run->workbook, path.text, TS_WITH_DOCUMENTS, &task);
    struct ts_buffer outcome = {0};
    text_append(&outcome, status == TS_OK ? path.text : task.error.message);
    fprintf(stderr, "topicscope: run %u %s %s\n", run->number,
            status == TS_OK ? "was rescued to" : "could not be rescued:", ts_buffer_text(&outcome));
    ts_buffer_clear(&outcome);
    ts_task_destroy(&task);
}

void rescue_runs(struct session *session)
{
    chores_finish(session);
    mode_t usual = umask(S_IRWXG | S_IRWXO);
    for (size_t index = 0; index < session->run_count; index++) {
        struct session_run *run = session->runs[index];
        bool keeps_drops = run == session->current && drops_at_risk(session);
        if (!run->workbook || !(run_is_at_risk(run) || keeps_drops))
            continue;
        if (run->run && run_awaits_cleaning(session, run)) {
            ts_run_stop(run->run);
            ts_run_wait(run->run, PATIENCE_SECONDS);
            session_update_runs(session);
        }
        rescue(session, run);
    }
    umask(usual);
}
