/* explorer CORPUS TOPICS PATTERN: times the explorer through a pseudo-terminal, in Markdown. */
#include <stdio.h>

#include "support/program.h"
#include "support/terminal.h"
#include "support/testing.h"

enum { WIDTH = 120, HEIGHT = 36, KEYS = 300, SWEEPS = 200, SCREENS = 8 };

#define STILL_SECONDS 1.0

static void report(const char *what, double seconds)
{
    printf("| %s | %.1f ms |\n", what, seconds * 1000);
    fflush(stdout);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double time_keys(const char *keys, const char *expected)
{
    double started = ts_seconds();
    tty_press(keys, expected);
    return ts_seconds() - started;
}

/* Until the last change to the screen. */
static double time_to_settle(const char *keys)
{
    double started = ts_seconds(), changed = started;
    tty_keys(keys);
    while (!tty_is_quiet(STILL_SECONDS))
        changed = ts_seconds();
    return changed - started;
}

static void time_topic_keys(void)
{
    double latencies[KEYS];
    for (int key = 0; key < KEYS; key++) {
        enum { LAP = 4 };
        int place = (key + 1) % (2 * LAP), topic = 1 + (place <= LAP ? place : 2 * LAP - place);
        char expected[32];
        snprintf(expected, sizeof expected, "Topic %d holds", topic);
        latencies[key] = time_keys(key % (2 * LAP) < LAP ? "j" : "k", expected);
        tty_is_quiet(0.02);
    }
    qsort(latencies, KEYS, sizeof *latencies, ascending);
    report("Key to frame while training, median", latencies[KEYS / 2]);
    report("Key to frame while training, 99th percentile", latencies[KEYS * 99 / 100]);
}

static void time_screens(void)
{
    static const char *const names[SCREENS] = {"Topics", "Words", "Docs",   "Runs",
                                               "Lesson", "Map",   "Groups", "Corpus"};
    for (int screen = SCREENS; screen > 0; screen--) {
        char key[] = {(char)('0' + screen), '\0'}, text[64];
        snprintf(text, sizeof text, "[%d %s]", screen, names[screen - 1]);
        double first = time_keys(key, text), rest = time_to_settle("");
        printf("| %s screen: first frame, complete | %.1f ms, %.1f ms |\n", names[screen - 1],
               first * 1000, (first + rest) * 1000);
    }
}

static void time_watching(const char *arguments)
{
    double started = ts_seconds();
    run_ok("topicscope train %s --iterations %d --holdout 0.05", arguments, SWEEPS);
    double batch = ts_seconds() - started;
    started = ts_seconds();
    tty_start(WIDTH, HEIGHT, "exec topicscope %s --iterations %d --pace max", arguments, SWEEPS);
    while (!strstr(tty_screen(), "done · "))
        tty_is_quiet(STILL_SECONDS);
    printf("| Speed of a watched run, against batch | %.0f%% |\n",
           100 * batch / (ts_seconds() - started));
    tty_quit();
}

int main(int count, char **words)
{
    require(count == 4, "usage: explorer CORPUS TOPICS PATTERN");
    char arguments[4096];
    snprintf(arguments, sizeof arguments, "'%s' -k %s", words[1], words[2]);
    puts("| What | Measured |\n|---|--:|");

    double started = ts_seconds();
    tty_start(WIDTH, HEIGHT, "exec topicscope %s --iterations 100000 --pace max", arguments);
    tty_expect("[1 Topics]");
    report("First frame", ts_seconds() - started);
    tty_expect("Topic 1 holds");
    report("First topics", ts_seconds() - started);
    time_topic_keys();

    tty_press("g ", "paused");
    time_to_settle("");
    time_screens();
    tty_keys("3/");
    time_to_settle("");
    started = ts_seconds();
    tty_paste(words[3]);
    tty_expect(" match");
    report("Regex over all text, first matches", ts_seconds() - started);
    tty_keys("<Enter>");
    tty_quit();

    time_watching(arguments);
    return 0;
}
