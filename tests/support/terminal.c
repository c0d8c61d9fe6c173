#include "support/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vterm.h>

#include <unicode/utf8.h>

#include "base/buffer.h"
#include "support/program.h"
#include "support/testing.h"
#include "ui/drawing/text.h"

#define PATIENCE_SECONDS 30.0
#define STILL_SECONDS 1.5
#define POLL_SECONDS 0.01
/* A frame may arrive in pieces; it is taken as whole after this long a silence. */
#define FRAME_GAP_SECONDS 0.002

enum { SIGNAL_STATUS = 128 };

static struct {
    pid_t child;
    int master;
    VTerm *vterm;
    VTermScreen *screen;
    int width, height;
    bool alternate, cursor_hidden, mouse, retitled;
    char unread[1 << 16];
    size_t unread_size;
    struct ts_buffer text;
    bool hiding_seconds;
} tty = {.master = -1};

static void send_bytes(const char *bytes, size_t size, void *unused)
{
    (void)unused;
    require(write(tty.master, bytes, size) == (ssize_t)size, "cannot type on:\n%s", tty_screen());
}

static int note_property(VTermProp property, VTermValue *value, void *unused)
{
    (void)unused;
    if (property == VTERM_PROP_ALTSCREEN)
        tty.alternate = value->boolean;
    if (property == VTERM_PROP_CURSORVISIBLE)
        tty.cursor_hidden = !value->boolean;
    if (property == VTERM_PROP_MOUSE)
        tty.mouse = value->number != VTERM_PROP_MOUSE_NONE;
    tty.retitled |= property == VTERM_PROP_TITLE;
    return 1;
}

void tty_hang_up(void)
{
    if (tty.master >= 0)
        close(tty.master);
    tty.master = -1;
}

static void end_terminal(void)
{
    if (tty.child > 0) {
        kill(-tty.child, SIGKILL);
        waitpid(tty.child, NULL, 0);
    }
    tty_hang_up();
    if (tty.vterm)
        vterm_free(tty.vterm);
    ts_buffer_clear(&tty.text);
    memset(&tty, 0, sizeof tty);
    tty.master = -1;
}

static _Noreturn void become_program(const char *line)
{
    static const char *const unwanted[] = {
        "NO_COLOR", "COLORFGBG", "LINES", "COLUMNS",         "ESCDELAY",
        "LC_ALL",   "LC_CTYPE",  "TMUX",  "XDG_CONFIG_HOME", "XDG_STATE_HOME"};
    static const int inherited[] = {SIGHUP, SIGQUIT, SIGTSTP};
    for (size_t index = 0; index < TS_COUNT(unwanted); index++)
        unsetenv(unwanted[index]);
    for (size_t index = 0; index < TS_COUNT(inherited); index++)
        signal(inherited[index], SIG_DFL);
    setenv("TERM", "xterm-256color", true);
    setenv("LANG", "C.UTF-8", true);
    setenv("HOME", scratch_path("."), true);
    become_shell(line);
}

void tty_start(int width, int height, const char *format, ...)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = note_property};
    static bool started_before;
    require(getenv("TOPICSCOPE"), "TOPICSCOPE must be the program's absolute path");
    scratch_path(".");
    if (!started_before)
        atexit(end_terminal);
    started_before = true;
    end_terminal();
    text_use_locale();

    tty.width = width;
    tty.height = height;
    tty.vterm = vterm_new(height, width);
    require(tty.vterm, "out of memory");
    vterm_set_utf8(tty.vterm, true);
    vterm_output_set_callback(tty.vterm, send_bytes, NULL);
    tty.screen = vterm_obtain_screen(tty.vterm);
    vterm_screen_set_callbacks(tty.screen, &callbacks, NULL);
    vterm_screen_enable_altscreen(tty.screen, true);
    vterm_screen_reset(tty.screen, true);

    char *line;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&line, format, arguments);
    va_end(arguments);
    require(length >= 0, "out of memory");
    fflush(NULL);
    tty.child =
        forkpty(&tty.master, NULL, NULL, &(struct winsize){.ws_row = height, .ws_col = width});
    if (tty.child == 0)
        become_program(line);
    free(line);
    require(tty.child > 0, "cannot open a pseudo-terminal");
}

pid_t tty_process(void)
{
    return tty.child;
}

static size_t whole_characters(const char *bytes, size_t size)
{
    size_t last = size - 1;
    while (last > 0 && U8_IS_TRAIL(bytes[last]))
        last--;
    return last + U8_COUNT_TRAIL_BYTES((uint8_t)bytes[last]) < size ? size : last;
}

/* Returns whether anything came. libvterm loses a character that is split between two writes. */
static bool read_once(double seconds)
{
    struct pollfd source = {tty.master, POLLIN, 0};
    if (poll(&source, 1, (int)(seconds * 1000)) <= 0)
        return false;
    ssize_t size =
        read(tty.master, tty.unread + tty.unread_size, sizeof tty.unread - tty.unread_size);
    if (size <= 0) {
        poll(NULL, 0, (int)(seconds * 1000));
        return false;
    }
    size_t total = tty.unread_size + size, whole = whole_characters(tty.unread, total);
    vterm_input_write(tty.vterm, tty.unread, whole);
    tty.unread_size = total - whole;
    memmove(tty.unread, tty.unread + whole, tty.unread_size);
    return true;
}

static bool read_frame(double seconds)
{
    enum { MAX_PIECES = 64 };
    bool came = read_once(seconds);
    for (int piece = 0; came && piece < MAX_PIECES && read_once(FRAME_GAP_SECONDS); piece++)
        continue;
    return came;
}

bool tty_is_quiet(double seconds)
{
    return !read_frame(seconds);
}

static size_t type_named_key(const char *keys)
{
    static const struct {
        const char *name;
        VTermKey key;
        VTermModifier modifier;
    } named[] = {
        {"<Enter>", VTERM_KEY_ENTER, 0},   {"<Esc>", VTERM_KEY_ESCAPE, 0},
        {"<Tab>", VTERM_KEY_TAB, 0},       {"<S-Tab>", VTERM_KEY_TAB, VTERM_MOD_SHIFT},
        {"<BS>", VTERM_KEY_BACKSPACE, 0},  {"<Up>", VTERM_KEY_UP, 0},
        {"<Down>", VTERM_KEY_DOWN, 0},     {"<Left>", VTERM_KEY_LEFT, 0},
        {"<Right>", VTERM_KEY_RIGHT, 0},   {"<PgUp>", VTERM_KEY_PAGEUP, 0},
        {"<PgDn>", VTERM_KEY_PAGEDOWN, 0}, {"<Home>", VTERM_KEY_HOME, 0},
        {"<End>", VTERM_KEY_END, 0},
    };
    for (size_t index = 0; index < TS_COUNT(named); index++)
        if (strncmp(keys, named[index].name, strlen(named[index].name)) == 0) {
            vterm_keyboard_key(tty.vterm, named[index].key, named[index].modifier);
            return strlen(named[index].name);
        }
    if (strncmp(keys, "<C-", 3) != 0 || !keys[3] || keys[4] != '>')
        return 0;
    send_bytes(&(char){(char)(keys[3] - '@')}, 1, NULL);
    return strlen("<C-A>");
}

void tty_keys(const char *keys)
{
    for (size_t length; *keys; keys += length) {
        length = type_named_key(keys);
        if (length == 0) {
            length = 1 + strcspn(keys + 1, "<");
            send_bytes(keys, length, NULL);
        }
    }
}

void tty_paste(const char *text)
{
    vterm_keyboard_start_paste(tty.vterm);
    send_bytes(text, strlen(text), NULL);
    vterm_keyboard_end_paste(tty.vterm);
}

void tty_click(int x, int y, int button)
{
    vterm_mouse_move(tty.vterm, y, x, VTERM_MOD_NONE);
    vterm_mouse_button(tty.vterm, button, true, VTERM_MOD_NONE);
    if (button == 1)
        vterm_mouse_button(tty.vterm, button, false, VTERM_MOD_NONE);
}

static bool is_running(void)
{
    siginfo_t ended = {0};
    return waitid(P_PID, tty.child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && !ended.si_pid;
}

static bool has_unread_keys(void)
{
    struct pollfd keys = {ioctl(tty.master, TIOCGPTPEER, O_RDONLY | O_NOCTTY), POLLIN, 0};
    require(keys.fd >= 0, "cannot open the program's side of the terminal");
    bool unread = poll(&keys, 1, 0) > 0 && keys.revents & POLLIN;
    close(keys.fd);
    return unread;
}

bool tty_catch_up(void)
{
    double deadline = ts_seconds() + PATIENCE_SECONDS;
    for (read_frame(0); is_running() && has_unread_keys(); read_once(FRAME_GAP_SECONDS))
        require(ts_seconds() < deadline, "the program takes no keys:\n%s", tty_screen());
    return is_running();
}

void tty_resize(int width, int height)
{
    /* libvterm writes out of bounds if its scrolling region is left below the last row. */
    static const char whole_region[] = "\033[r";
    tty_catch_up();
    if (width != tty.width || height != tty.height)
        vterm_input_write(tty.vterm, whole_region, strlen(whole_region));
    tty.width = width;
    tty.height = height;
    /* libvterm crashes on a wide character in one column, as from a frame already on its way. */
    vterm_set_size(tty.vterm, height, width > 1 ? width : 2);
    require(ioctl(tty.master, TIOCSWINSZ, &(struct winsize){.ws_row = height, .ws_col = width}) ==
                0,
            "cannot resize the terminal");
}

static VTermScreenCell cell_at(int x, int y)
{
    VTermScreenCell cell;
    require(vterm_screen_get_cell(tty.screen, (VTermPos){y, x}, &cell), "no cell at %d,%d", x, y);
    return cell;
}

const char *tty_screen(void)
{
    ts_buffer_clear(&tty.text);
    for (int y = 0; y < tty.height; y++) {
        for (int x = 0; x < tty.width;) {
            VTermScreenCell cell = cell_at(x, y);
            ts_buffer_printf(&tty.text, "%lc", cell.chars[0] ? cell.chars[0] : ' ');
            for (int mark = 1;
                 mark < VTERM_MAX_CHARS_PER_CELL && cell.chars[mark - 1] && cell.chars[mark];
                 mark++)
                ts_buffer_printf(&tty.text, "%lc", cell.chars[mark]);
            x += TS_MAX(cell.width, 1);
        }
        while (tty.text.size && tty.text.bytes[tty.text.size - 1] == ' ')
            tty.text.size--;
        ts_buffer_append(&tty.text, "\n", 1);
    }
    for (char *at = tty.text.bytes; tty.hiding_seconds && (at = strstr(at, " s ")); at++)
        for (char *digit = at - 1; digit >= tty.text.bytes && strchr("0123456789.", *digit);
             digit--)
            *digit = *digit == '.' ? '.' : '#';
    return ts_buffer_text(&tty.text);
}

static void wait_for(const char *text, bool present)
{
    double deadline = ts_seconds() + PATIENCE_SECONDS;
    for (read_frame(0); (strstr(tty_screen(), text) != NULL) != present; read_frame(POLL_SECONDS))
        require(ts_seconds() < deadline, "expected %s:\n%s\non the screen:\n%s",
                present ? "this" : "none of this", text, tty_screen());
}

void tty_expect(const char *text)
{
    wait_for(text, true);
}

void tty_expect_gone(const char *text)
{
    wait_for(text, false);
}

void tty_press(const char *keys, const char *text)
{
    tty_keys(keys);
    tty_expect(text);
}

void tty_expect_snapshot(const char *name)
{
    char path[256];
    snprintf(path, sizeof path, "tests/ui/snapshots/%s.txt", name);
    tty.hiding_seconds = true;
    if (getenv("UPDATE_SNAPSHOTS")) {
        while (!tty_is_quiet(STILL_SECONDS))
            continue;
        FILE *file = fopen(path, "w");
        require(file && fputs(tty_screen(), file) >= 0 && fclose(file) == 0, "cannot write %s",
                path);
    }
    char *expected = read_whole_file(path, NULL);
    tty_expect(expected);
    assert_string_equal(tty_screen(), expected);
    tty.hiding_seconds = false;
    free(expected);
}

int tty_exit_status(void)
{
    double deadline = ts_seconds() + PATIENCE_SECONDS;
    int status;
    for (; waitpid(tty.child, &status, WNOHANG) != tty.child; read_frame(POLL_SECONDS))
        require(ts_seconds() < deadline, "the program did not end:\n%s", tty_screen());
    tty.child = 0;
    while (read_frame(0))
        continue;
    return WIFSIGNALED(status) ? SIGNAL_STATUS + WTERMSIG(status) : WEXITSTATUS(status);
}

void tty_quit(void)
{
    tty_keys("<C-C>y");
    int status = tty_exit_status();
    require(status == 0, "the program ended with status %d:\n%s", status, tty_screen());
    require(tty_is_restored(), "the terminal was not restored");
}

bool tty_is_restored(void)
{
    const tcflag_t wanted = ECHO | ICANON | ISIG;
    struct termios modes;
    return tcgetattr(tty.master, &modes) == 0 && (modes.c_lflag & wanted) == wanted &&
           !tty.alternate && !tty.cursor_hidden && !tty.mouse && !tty.retitled;
}

static int colour_of(const VTermColor *colour)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(colour) || VTERM_COLOR_IS_DEFAULT_BG(colour))
        return TTY_DEFAULT_COLOUR;
    if (VTERM_COLOR_IS_INDEXED(colour))
        return colour->indexed.idx;
    return 1 << 24 | colour->rgb.red << 16 | colour->rgb.green << 8 | colour->rgb.blue;
}

struct tty_cell tty_cell_at(int x, int y)
{
    VTermScreenCell cell = cell_at(x, y);
    return (struct tty_cell){x,
                             y,
                             colour_of(&cell.fg),
                             colour_of(&cell.bg),
                             cell.attrs.bold,
                             cell.attrs.underline,
                             cell.attrs.reverse};
}

struct tty_cell tty_find(const char *text)
{
    tty_expect(text);
    const char *row = tty_screen(), *found = strstr(row, text), *end;
    int y = 0;
    for (; (end = strchr(row, '\n')) && end < found; y++)
        row = end + 1;
    return tty_cell_at(text_width_of(row, found - row), y);
}
