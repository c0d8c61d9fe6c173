#include "cli/progress.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/thread.h"
#include "cli/terminal.h"
#include "ui/drawing/text.h"

enum { BAR_CELLS = 30, CELLS_BESIDE_BAR = 40 };
/* Work that ends before the first frame never flickers. */
static const double first_frame_seconds = 0.25, frame_seconds = 0.1, seconds_before_estimate = 0.3;

static struct {
    const struct ts_task *task; /* NULL while stopped */
    pthread_t thread;
    struct ts_monitor monitor;
    bool stopping, drawn, unicode;
} progress;

/* The first sight of a stage, from which its speed is measured. */
struct sighting {
    const char *stage;
    size_t done;
    double time;
};

static void append_bar(struct ts_buffer *line, double share, int cells)
{
    const char *full = progress.unicode ? "━" : "#", *empty = progress.unicode ? "┄" : "-";
    for (int cell = 0; cell < cells; cell++)
        ts_buffer_printf(line, "%s", cell < (int)(share * cells) ? full : empty);
}

static void describe(struct ts_buffer *line, const struct sighting *first,
                     const struct sighting *now, size_t total, int columns)
{
    double elapsed = now->time - first->time;
    ts_buffer_printf(line, "%s ", now->stage);
    if (total < now->done || !total) {
        ts_buffer_printf(line, " %s so far", text_duration(elapsed).text);
        return;
    }
    double share = (double)now->done / (double)total;
    append_bar(line, share, TS_MIN(BAR_CELLS, columns - CELLS_BESIDE_BAR));
    ts_buffer_printf(line, " %3d%%", (int)(100 * share));
    if (elapsed >= seconds_before_estimate && now->done > first->done) {
        double left = elapsed * (double)(total - now->done) / (double)(now->done - first->done);
        ts_buffer_printf(line, "  %s left", text_duration(left).text);
    }
}

static void draw(struct sighting *first)
{
    struct sighting now = {progress.task->stage, progress.task->done, ts_seconds()};
    /* A job in the shell's background leaves the prompt alone. */
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    if (!now.stage || (foreground > 0 && foreground != getpgrp()))
        return;
    if (now.stage != first->stage || now.done < first->done)
        *first = now;

    struct ts_buffer line = {0};
    int columns = terminal_columns(STDERR_FILENO);
    describe(&line, first, &now, progress.task->total, columns);
    const char *text = ts_buffer_text(&line);
    flockfile(stderr);
    fprintf(stderr, "\r%.*s\033[K", (int)text_fit(text, line.size, columns - 1), text);
    progress.drawn = true;
    funlockfile(stderr);
    ts_buffer_clear(&line);
}

static void *keep_drawing(void *unused)
{
    struct sighting first = {0};
    double next_frame = ts_seconds() + first_frame_seconds;
    ts_monitor_lock(&progress.monitor);
    while (!progress.stopping) {
        if (ts_monitor_wait(&progress.monitor, next_frame))
            continue;
        draw(&first);
        next_frame = ts_seconds() + frame_seconds;
    }
    ts_monitor_unlock(&progress.monitor);
    return unused;
}

void progress_start(const struct ts_task *task, bool unicode)
{
    if (!terminal_is_capable(STDERR_FILENO))
        return;
    progress.task = task;
    progress.unicode = unicode;
    ts_monitor_init(&progress.monitor);
    /* The work matters more than its progress bar. */
    if (ts_thread_start(&progress.thread, keep_drawing, NULL) != 0) {
        ts_monitor_destroy(&progress.monitor);
        progress.task = NULL;
    }
}

void progress_stop(void)
{
    if (!progress.task)
        return;
    ts_monitor_lock(&progress.monitor);
    progress.stopping = true;
    ts_monitor_notify(&progress.monitor);
    ts_monitor_unlock(&progress.monitor);
    pthread_join(progress.thread, NULL);
    ts_monitor_destroy(&progress.monitor);
    progress.task = NULL;
    progress_erase();
}

void progress_erase(void)
{
    if (progress.drawn)
        fputs("\r\033[K", stderr);
    progress.drawn = false;
}
