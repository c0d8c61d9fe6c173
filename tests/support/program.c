#include "support/program.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/testing.h"

enum { SIGNAL_STATUS = 128, CANNOT_RUN = 127 };

/* Owns every text and parsed object that was handed out. */
static json_object *kept;

static void release_kept(void)
{
    json_object_put(kept);
}

static json_object *keep(json_object *object)
{
    if (!kept) {
        kept = json_object_new_array();
        atexit(release_kept);
    }
    require(kept && object && json_object_array_add(kept, object) == 0, "out of memory");
    return object;
}

static const char *captured(const char *path)
{
    char *text = read_whole_file(path, NULL);
    json_object *copy = json_object_new_string(text);
    free(text);
    return json_object_get_string(keep(copy));
}

_Noreturn void become_shell(const char *line)
{
    static const char script[] = "SOURCE=$PWD PATH=${TOPICSCOPE%/*}:$PATH; export SOURCE; "
                                 "cd \"$1\" && exec sh -c \"$2\"";
    /* Tests started in the background inherit an ignored Ctrl-C. */
    signal(SIGINT, SIG_DFL);
    execlp("sh", "sh", "-c", script, "sh", scratch_path("."), line, NULL);
    _exit(CANNOT_RUN);
}

static struct outcome run_line(const char *line)
{
    require(getenv("TOPICSCOPE"), "TOPICSCOPE must be the program's absolute path");
    const char *out = scratch_path(".stdout"), *err = scratch_path(".stderr");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "r", stdin) && freopen(out, "w", stdout) &&
            freopen(err, "w", stderr))
            become_shell(line);
        _exit(CANNOT_RUN);
    }
    int status;
    require(child > 0 && waitpid(child, &status, 0) == child, "cannot run %s", line);
    status = WIFSIGNALED(status) ? SIGNAL_STATUS + WTERMSIG(status) : WEXITSTATUS(status);
    return (struct outcome){status, captured(out), captured(err)};
}

__attribute__((format(printf, 2, 0))) static struct outcome
run_formatted(bool must_succeed, const char *format, va_list arguments)
{
    char *line;
    require(vasprintf(&line, format, arguments) >= 0, "out of memory");
    struct outcome outcome = run_line(line);
    require(!must_succeed || outcome.status == 0, "%s\nexited with %d:\n%s%s", line, outcome.status,
            outcome.out, outcome.err);
    free(line);
    return outcome;
}

struct outcome run_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct outcome outcome = run_formatted(false, format, arguments);
    va_end(arguments);
    return outcome;
}

const char *run_ok(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct outcome outcome = run_formatted(true, format, arguments);
    va_end(arguments);
    return outcome.out;
}

json_object *run_json(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = run_formatted(true, format, arguments).out;
    va_end(arguments);

    json_tokener *tokener = json_tokener_new();
    require(tokener, "out of memory");
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    json_object *root = json_tokener_parse_ex(tokener, text, -1);
    json_tokener_free(tokener);
    require(root, "not one JSON object:\n%s", text);
    return keep(root);
}

void assert_refused(const char *line, int status, const char *part)
{
    struct outcome outcome = run_line(line);
    const char *line_end = strchr(outcome.err, '\n');
    require(outcome.status == status && !*outcome.out && strstr(outcome.err, part) && line_end &&
                !line_end[1],
            "%s\nshould exit with %d and say \"%s\" in one line, but exited with %d:\n%s%s", line,
            status, part, outcome.status, outcome.out, outcome.err);
}

json_object *value_at(json_object *root, const char *pointer)
{
    json_object *value = NULL;
    require(json_pointer_get(root, pointer, &value) == 0, "no %s in %s", pointer,
            json_object_to_json_string(root));
    return value;
}

double number_at(json_object *root, const char *pointer)
{
    json_object *value = value_at(root, pointer);
    require(json_object_is_type(value, json_type_int) ||
                json_object_is_type(value, json_type_double),
            "%s is not a number", pointer);
    return json_object_get_double(value);
}

const char *text_at(json_object *root, const char *pointer)
{
    json_object *value = value_at(root, pointer);
    require(json_object_is_type(value, json_type_string), "%s is not text", pointer);
    return json_object_get_string(value);
}

size_t length_at(json_object *root, const char *pointer)
{
    json_object *value = value_at(root, pointer);
    require(json_object_is_type(value, json_type_array), "%s is not an array", pointer);
    return json_object_array_length(value);
}
