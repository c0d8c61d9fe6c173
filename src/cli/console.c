#include "cli/console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/progress.h"
#include "cli/terminal.h"
#include "run/portable.h"
#include "ui/drawing/text.h"

static struct {
    bool quiet, terminal, styled;
    int failure; /* the first failed write's errno */
} console;

void console_start(bool quiet)
{
    const char *no_color = getenv("NO_COLOR");
    console.quiet = quiet;
    console.failure = 0;
    console.terminal = isatty(STDOUT_FILENO);
    console.styled = terminal_is_capable(STDOUT_FILENO) && !(no_color && *no_color);
}

static void check_write(bool written)
{
    if (!written && !console.failure)
        console.failure = errno ? errno : EIO;
}

enum ts_status console_finish(struct ts_error *error)
{
    check_write(fflush(stdout) == 0);
    if (console.failure && console.failure != EPIPE)
        return ts_fail(error, TS_IO_FAILED, "cannot write to standard output: %s",
                       strerror(console.failure));
    return TS_OK;
}

bool console_is_quiet(void)
{
    return console.quiet;
}

bool console_is_terminal(void)
{
    return console.terminal;
}

int console_width(void)
{
    return console.terminal ? terminal_columns(STDOUT_FILENO) : 0;
}

bool console_is_open(void)
{
    return !console.failure;
}

void console_write(const char *bytes, size_t size)
{
    progress_stop();
    if (!console.failure)
        check_write(fwrite_unlocked(bytes, 1, size, stdout) == size);
}

void console_text(const char *text)
{
    console_write(text, strlen(text));
}

void console_printf(const char *format, ...)
{
    progress_stop();
    va_list arguments;
    va_start(arguments, format);
    check_write(vprintf(format, arguments) >= 0);
    va_end(arguments);
}

void console_style(enum style style)
{
    static const char *const codes[] = {[STYLE_PLAIN] = "\033[0m",
                                        [STYLE_STRONG] = "\033[1m",
                                        [STYLE_FAINT] = "\033[2m",
                                        [STYLE_ACCENT] = "\033[36m"};
    if (console.styled)
        console_text(codes[style]);
}

__attribute__((format(printf, 2, 0))) static void format_safely(struct ts_buffer *safe,
                                                                const char *format, va_list values)
{
    char *text;
    if (vasprintf(&text, format, values) < 0) {
        safe->failed = true;
        return;
    }
    text_append(safe, text);
    free(text);
}

void console_line(enum style style, const char *format, ...)
{
    struct ts_buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    format_safely(&line, format, arguments);
    va_end(arguments);

    check_write(!line.failed);
    console_style(style);
    console_text(ts_buffer_text(&line));
    console_style(STYLE_PLAIN);
    console_text("\n");
    ts_buffer_clear(&line);
}

__attribute__((format(printf, 2, 0))) static void tell(const char *prefix, const char *format,
                                                       va_list values)
{
    struct ts_buffer line = {0};
    format_safely(&line, format, values);
    check_write(fflush(stdout) == 0);
    flockfile(stderr);
    progress_erase();
    fprintf(stderr, "%s%s\n", prefix, line.failed ? "out of memory" : ts_buffer_text(&line));
    funlockfile(stderr);
    ts_buffer_clear(&line);
}

void console_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!console.quiet && !console.failure)
        tell("", format, arguments);
    va_end(arguments);
}

void console_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell("topicscope: ", format, arguments);
    va_end(arguments);
}

void console_suggest(const char *purpose, const char *before, const char *path, const char *after)
{
    if (console.quiet)
        return;
    struct ts_buffer quoted = {0};
    ts_append_shell_word(&quoted, path);
    console_line(STYLE_FAINT, "%s: topicscope%s%s%s%s%s", purpose, *before ? " " : "", before,
                 ts_buffer_text(&quoted), *after ? " " : "", after);
    ts_buffer_clear(&quoted);
}
