/*
 * Times the explorer through a pseudo-terminal, in Markdown.
 *   explorer CORPUS TOPICS PATTERN     one case in depth, a row for each measure
 *   explorer --row LABEL ARGUMENTS...  every screen on one row; paths must be absolute
 *   explorer --header                  the head of a table of such rows
 */
#include <glob.h>
#include <stdio.h>

#include "base/buffer.h"
#include "support/program.h"
#include "support/terminal.h"
#include "support/testing.h"

enum { WIDTH = 120, HEIGHT = 36, KEYS = 300, SWEEPS = 200, PATH_SIZE = 64 };

#define POLL_SECONDS 0.001
#define PATIENCE_SECONDS 300.0
/* A screen never rests while a model trains, so it is watched for this long after each key. */
#define GLANCE_SECONDS 0.1

/* In order, from Topics. Each is entered by `keys`, and has come when it shows `sign`. */
static const struct stop {
    const char *name, *keys, *sign;
    const char *tried; /* keys to try there, separated by spaces */
} tour[] = {
    {"Topics", "", "[1 Topics]", "j s G g <Tab> j G <Tab> j G ]"},
    {"Words", "2", "[2 Words]", "j G g s <Tab> j <Tab> j <Tab> j G"},
    {"Docs", "3", "[3 Docs]", "j ] G g"},
    {"Reader", "<Enter>", "›", "j l <PgDn> ] G k > <S-Tab> l h <Esc>"},
    {"Search", "/ab<Enter>", "n context", "n <Tab> j <Tab> j G ] <Esc>"},
    {"Runs", "4", "[4 Runs]", "j"},
    {"Lesson", "5", "[5 Lesson]", "l l"},
    {"Map", "6", "[6 Map]", "j ] <Tab> j <Tab> j +"},
    {"Groups", "7", "[7 Groups]", "j ]"},
    {"Corpus", "8", "[8 Corpus]", "<Tab> j G s <Tab> j <Tab> j >"},
};

/* Seconds from a key. `complete` is 0 if training kept the screen changing. */
struct timing {
    double first, complete;
};

/* The longest that the drawing thread has worked without showing a frame or waiting. */
static struct {
    double seconds;
    char cause[PATH_SIZE];
} slowest;

static double drawing_seconds(void)
{
    char path[PATH_SIZE], nanoseconds[PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%d/schedstat", tty_process());
    FILE *file = fopen(path, "r");
    require(file && fgets(nanoseconds, sizeof nanoseconds, file), "cannot read %s", path);
    fclose(file);
    return strtod(nanoseconds, NULL) * 1e-9;
}

/* Of the threads whose `stat` is matched by `threads` in the program's folder of /proc. */
static bool all_asleep(const char *threads)
{
    char pattern[PATH_SIZE], line[PATH_SIZE] = "";
    glob_t paths;
    snprintf(pattern, sizeof pattern, "/proc/%d/%s", tty_process(), threads);
    bool asleep = glob(pattern, 0, NULL, &paths) == 0;
    for (size_t index = 0; asleep && index < paths.gl_pathc; index++) {
        FILE *file = fopen(paths.gl_pathv[index], "r");
        asleep = file && fgets(line, sizeof line, file) && strstr(line, ") S ");
        if (file)
            fclose(file);
    }
    globfree(&paths);
    require(!strstr(line, ") Z "), "the program has ended:\n%s", tty_screen());
    return asleep;
}

/* Types the keys, and follows the screen until it shows `sign` and the program rests. */
static struct timing watch(const char *place, const char *keys, const char *sign)
{
    struct timing timing = {0};
    double started = ts_seconds(), before = drawing_seconds(), used = before;
    tty_keys(keys);
    for (bool resting = false; !timing.first || !resting;) {
        bool asleep = all_asleep("task/*/stat"), waiting = all_asleep("stat");
        bool drew = !tty_is_quiet(POLL_SECONDS);
        double elapsed = ts_seconds() - started, now_used = drawing_seconds();
        require(elapsed < PATIENCE_SECONDS, "%s never came to rest:\n%s", place, tty_screen());
        resting = asleep && !drew && now_used == used;
        if (now_used - used > slowest.seconds && *keys) {
            slowest.seconds = now_used - used;
            snprintf(slowest.cause, sizeof slowest.cause, "`%s`, %s", keys, place);
        }
        used = drew || waiting ? now_used : used;
        timing.complete = drew ? elapsed : timing.complete;
        if (!timing.first && now_used > before && strstr(tty_screen(), sign))
            timing.first = elapsed;
        if (timing.first && elapsed > timing.first + GLANCE_SECONDS &&
            strstr(tty_screen(), "▸ training"))
            return (struct timing){timing.first, 0};
    }
    return timing;
}

static void print_timing(struct timing timing)
{
    printf(timing.complete ? " %.0f, %.0f |" : " %.0f |", timing.first * 1000,
           timing.complete * 1000);
    fflush(stdout);
}

static void try_keys(const struct stop *stop)
{
    char keys[PATH_SIZE], *rest;
    snprintf(keys, sizeof keys, "%s", stop->tried);
    for (char *key = strtok_r(keys, " ", &rest); key; key = strtok_r(NULL, " ", &rest))
        watch(stop->name, key, "");
}

static void print_header(void)
{
    puts("Milliseconds to the first frame, and to the complete screen; for Topics, from the "
         "program's start.\nThe slowest frame is in processor time.\n");
    printf("| Case |");
    for (size_t stop = 0; stop < TS_COUNT(tour); stop++)
        printf(" %s |", tour[stop].name);
    printf(" Slowest frame |\n|---|");
    for (size_t stop = 0; stop < TS_COUNT(tour); stop++)
        printf("--:|");
    puts("---|");
}

static void print_row(const char *label, const char *arguments)
{
    printf("| %s |", label);
    slowest.seconds = 0;
    tty_start(WIDTH, HEIGHT, "exec topicscope %s --pace max", arguments);
    for (const struct stop *stop = tour; stop < tour + TS_COUNT(tour); stop++) {
        print_timing(watch(stop->name, stop->keys, stop->sign));
        try_keys(stop);
    }
    printf(" %.0f: %s |\n", slowest.seconds * 1000, slowest.cause);
    tty_quit();
}

static void report(const char *what, double seconds)
{
    printf("| %s | %.1f ms |\n", what, seconds * 1000);
    fflush(stdout);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void time_topic_keys(void)
{
    double latencies[KEYS];
    for (int key = 0; key < KEYS; key++) {
        enum { LAP = 4 };
        int place = (key + 1) % (2 * LAP), topic = 1 + (place <= LAP ? place : 2 * LAP - place);
        char expected[32];
        snprintf(expected, sizeof expected, "Topic %d holds", topic);
        double started = ts_seconds();
        tty_press(key % (2 * LAP) < LAP ? "j" : "k", expected);
        latencies[key] = ts_seconds() - started;
        tty_is_quiet(0.02);
    }
    qsort(latencies, KEYS, sizeof *latencies, ascending);
    report("Key to frame while training, median", latencies[KEYS / 2]);
    report("Key to frame while training, 99th percentile", latencies[KEYS * 99 / 100]);
}

static void time_watching(const char *arguments)
{
    double started = ts_seconds();
    run_ok("topicscope train %s --iterations %d --holdout 0.05", arguments, SWEEPS);
    double batch = ts_seconds() - started;
    started = ts_seconds();
    tty_start(WIDTH, HEIGHT, "exec topicscope %s --iterations %d --pace max", arguments, SWEEPS);
    while (!strstr(tty_screen(), "done · "))
        tty_is_quiet(1);
    printf("| Speed of a watched run, against batch | %.0f%% |\n",
           100 * batch / (ts_seconds() - started));
    tty_quit();
}

static void time_in_depth(const char *arguments, const char *pattern)
{
    puts("| What | Measured |\n|---|--:|");
    double started = ts_seconds();
    tty_start(WIDTH, HEIGHT, "exec topicscope %s --iterations 100000 --pace max", arguments);
    tty_expect("[1 Topics]");
    report("First frame", ts_seconds() - started);
    tty_expect("Topic 1 holds");
    report("First topics", ts_seconds() - started);
    time_topic_keys();

    tty_press("g ", "paused");
    watch("Docs", "3/", "a regular expression");
    started = ts_seconds();
    tty_paste(pattern);
    tty_expect(" match");
    report("Regex over all text, first matches", ts_seconds() - started);
    tty_keys("<Enter>");
    tty_quit();

    time_watching(arguments);
}

int main(int count, char **words)
{
    struct ts_buffer arguments = {0};
    if (count == 2 && strcmp(words[1], "--header") == 0) {
        print_header();
    } else if (count > 3 && strcmp(words[1], "--row") == 0) {
        for (int word = 3; word < count; word++)
            ts_buffer_printf(&arguments, " '%s'", words[word]);
        print_row(words[2], ts_buffer_text(&arguments));
    } else {
        require(count == 4, "usage: explorer CORPUS TOPICS PATTERN | --row LABEL ARGUMENTS...");
        ts_buffer_printf(&arguments, "'%s' -k %s", words[1], words[2]);
        time_in_depth(ts_buffer_text(&arguments), words[3]);
        puts("");
        print_header();
        run_ok("topicscope train %s --iterations %d -o m.model", ts_buffer_text(&arguments),
               SWEEPS);
        print_row("A saved model", "m.model");
        ts_buffer_printf(&arguments, " --iterations 100000");
        print_row("Training", ts_buffer_text(&arguments));
    }
    ts_buffer_clear(&arguments);
    return 0;
}
