#include "ui/terminal/terminal.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#include "base/thread.h"
#include "topicscope/job.h"
#include "ui/drawing/glyphs.h"

#define FALLBACK_TERMINAL "xterm-256color"
#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define MOUSE_OFF "\033[?1006;1000l"

static void on_ending_signal(int number);
static void on_fatal_signal(int number);
static void on_passing_signal(int number);

static const struct {
    int number;
    void (*handler)(int);
} handlers[] = {
    {SIGHUP, on_ending_signal},   {SIGINT, on_ending_signal},   {SIGTERM, on_ending_signal},
    {SIGQUIT, on_fatal_signal},   {SIGSEGV, on_fatal_signal},   {SIGBUS, on_fatal_signal},
    {SIGFPE, on_fatal_signal},    {SIGILL, on_fatal_signal},    {SIGABRT, on_fatal_signal},
    {SIGXCPU, on_fatal_signal},   {SIGALRM, on_fatal_signal},   {SIGUSR1, on_fatal_signal},
    {SIGUSR2, on_fatal_signal},   {SIGTRAP, on_fatal_signal},   {SIGSYS, on_fatal_signal},
    {SIGPIPE, on_passing_signal}, {SIGXFSZ, on_passing_signal}, {SIGWINCH, on_passing_signal},
    {SIGTSTP, on_passing_signal}, {SIGCONT, on_passing_signal},
};

/* There is one terminal, and signal handlers must reach it. */
static struct {
    SCREEN *screen;
    FILE *input;
    int input_fd, wake_pipe[2];
    const char *unknown_name;
    bool modern; /* it takes xterm's private modes */
    struct termios shell_modes;
    struct phrase reset;
    struct sigaction previous[TS_COUNT(handlers)];
    struct ts_spare_stack spare_stack;
    volatile sig_atomic_t ending, suspend_asked, continued, resized;
} terminal;

static void send(const char *codes)
{
    while (write(STDOUT_FILENO, codes, strlen(codes)) < 0 && errno == EINTR)
        continue;
}

static void remove_handlers(void)
{
    for (size_t index = 0; index < TS_COUNT(handlers); index++)
        sigaction(handlers[index].number, &terminal.previous[index], NULL);
}

/* The signal is then raised again, for its default action or a sanitizer's report. */
static void on_fatal_signal(int number)
{
    send(terminal.reset.text);
    tcsetattr(terminal.input_fd, TCSANOW, &terminal.shell_modes);
    remove_handlers();
    raise(number);
}

static void on_passing_signal(int number)
{
    int saved_errno = errno;
    if (number == SIGTSTP)
        terminal.suspend_asked = true;
    if (number == SIGWINCH)
        terminal.resized = true;
    if (number == SIGCONT)
        terminal.continued = true;
    ts_wake(terminal.wake_pipe[1]);
    errno = saved_errno;
}

/* A closing terminal often sends SIGHUP twice, which must not cut a rescue short. */
static void on_ending_signal(int number)
{
    if (terminal.ending == number && number != SIGHUP)
        on_fatal_signal(number);
    terminal.ending = number;
    on_passing_signal(number);
}

static void install_handlers(void)
{
    ts_spare_stack_use(&terminal.spare_stack);
    for (size_t index = 0; index < TS_COUNT(handlers); index++) {
        struct sigaction action = {.sa_handler = handlers[index].handler, .sa_flags = SA_RESTART};
        if (action.sa_handler == on_fatal_signal)
            action.sa_flags |= SA_ONSTACK;
        sigaction(handlers[index].number, NULL, &terminal.previous[index]);
        if (terminal.previous[index].sa_handler != SIG_IGN)
            sigaction(handlers[index].number, &action, NULL);
    }
}

/* "" when the terminal lacks it. */
static const char *capability(const char *name)
{
    const char *codes = tigetstr(name);
    return codes ? codes : "";
}

/* What a signal handler sends in place of endwin, which it may not call. */
static struct phrase reset_codes(void)
{
    static const char *const names[] = {"sgr0", "op", "rmkx", "rmcup", "cnorm"};
    struct phrase codes = phrase("%s", terminal.modern ? PASTE_OFF MOUSE_OFF : "");
    for (size_t index = 0; index < TS_COUNT(names); index++) {
        const char *code = capability(names[index]), *padding = strstr(code, "$<");
        phrase_add(&codes, "%.*s", (int)(padding ? (size_t)(padding - code) : strlen(code)), code);
    }
    return codes;
}

static void use_paste_brackets(bool wanted)
{
    if (terminal.modern)
        send(wanted ? PASTE_ON : PASTE_OFF);
}

static void follow_size(void)
{
    /* A window that shrank and grew back between two frames has lost part of its picture too. */
    bool resized = terminal.resized;
    if (resized)
        terminal.resized = false;
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col &&
        (resized || size.ws_row != LINES || size.ws_col != COLS)) {
        resize_term(size.ws_row, size.ws_col);
        terminal_repaint();
    }
}

static enum ts_status start_curses(struct ts_error *error)
{
    const char *name = getenv("TERM");
    int problem;
    /* Asked first, because a newterm that fails leaks. */
    if (setupterm(NULL, STDOUT_FILENO, &problem) == OK)
        del_curterm(cur_term);
    else
        terminal.unknown_name = name ? name : "";
    terminal.screen =
        newterm(terminal.unknown_name ? FALLBACK_TERMINAL : NULL, stdout, terminal.input);
    if (!terminal.screen || !*capability("cup"))
        return ts_fail(error, TS_MISUSE,
                       "the explorer cannot draw with TERM=%s; try TERM=" FALLBACK_TERMINAL
                       ", or `topicscope train`",
                       name ? name : "");
    terminal.modern = *capability("kmous");
    terminal.reset = reset_codes();
    if (raw() == ERR || noecho() == ERR || nonl() == ERR || keypad(stdscr, true) == ERR ||
        nodelay(stdscr, true) == ERR)
        return ts_fail(error, TS_IO_FAILED, "cannot set up the terminal");
    if (has_colors() && start_color() == OK)
        use_default_colors();
    typeahead(-1);
    terminal_prepare_input();
    use_paste_brackets(true);
    follow_size();
    return TS_OK;
}

enum ts_status terminal_open(struct ts_error *error)
{
    if (isatty(STDOUT_FILENO))
        terminal.input = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    if (!terminal.input)
        return ts_fail(error, TS_MISUSE,
                       "the explorer needs a terminal; in a script, use `topicscope train`");
    terminal.input_fd = fileno(terminal.input);
    if (tcgetattr(terminal.input_fd, &terminal.shell_modes) != 0 ||
        pipe2(terminal.wake_pipe, O_NONBLOCK | O_CLOEXEC) != 0)
        return ts_fail(error, TS_IO_FAILED, "cannot set up the terminal: %s", strerror(errno));
    /* Before curses starts, so that it installs none of its own. */
    install_handlers();
    enum ts_status status = start_curses(error);
    if (status != TS_OK)
        terminal_close();
    return status;
}

/* Once suspended, the program may be in the background, where setting modes would stop it. */
static void return_to_shell(void)
{
    if (isendwin())
        return;
    use_paste_brackets(false);
    endwin();
    /* On leaving the second screen, libvterm restores the cursor as it was last saved: hidden. */
    putp(capability("cnorm"));
    fflush(stdout);
}

void terminal_release(void)
{
    if (terminal.screen) {
        return_to_shell();
        delscreen(terminal.screen);
    }
    terminal.screen = NULL;
    terminal.reset.text[0] = '\0';
}

void terminal_close(void)
{
    terminal_release();
    remove_handlers();
    ts_spare_stack_leave(&terminal.spare_stack);
    if (terminal.input != stdin)
        fclose(terminal.input);
}

const char *terminal_unknown_name(void)
{
    return terminal.unknown_name;
}

int terminal_colours(void)
{
    return has_colors() ? COLORS : 0;
}

struct rect terminal_area(void)
{
    return (struct rect){0, 0, COLS, LINES};
}

int terminal_wake_fd(void)
{
    return terminal.wake_pipe[1];
}

int terminal_ending_signal(void)
{
    return terminal.ending;
}

void terminal_suspend(void)
{
    struct sigaction stop = {.sa_handler = SIG_DFL}, ours;
    return_to_shell();
    sigaction(SIGTSTP, &stop, &ours);
    kill(0, SIGTSTP); /* the whole pipeline, as the terminal would */
    sigaction(SIGTSTP, &ours, NULL);
    terminal.continued = true;
    ts_wake(terminal.wake_pipe[1]);
}

void terminal_wait(double seconds)
{
    struct pollfd sources[] = {{terminal.input_fd, POLLIN, 0}, {terminal.wake_pipe[0], POLLIN, 0}};
    poll(sources, TS_COUNT(sources), isinf(seconds) ? -1 : (int)ceil(seconds * 1000));
    if (sources[0].revents & (POLLHUP | POLLERR | POLLNVAL))
        terminal.ending = SIGHUP;
    char wake_ups[256];
    while (read(terminal.wake_pipe[0], wake_ups, sizeof wake_ups) > 0)
        continue;

    if (terminal.suspend_asked) {
        terminal.suspend_asked = false;
        terminal_suspend();
    }
    if (terminal.ending)
        return;
    if (terminal.continued) {
        terminal.continued = false;
        reset_prog_mode();
        use_paste_brackets(true);
        terminal_repaint();
    }
    follow_size();
}
