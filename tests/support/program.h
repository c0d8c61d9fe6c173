/* Runs the real program, $TOPICSCOPE, in the scratch folder and captures what it writes. */
#ifndef TS_TESTS_PROGRAM_H
#define TS_TESTS_PROGRAM_H

#include <json-c/json.h>

/* The text stays valid until the test program ends. */
struct outcome {
    int status; /* as a shell reports it: 128 plus the signal, if one ended it */
    const char *out, *err;
};

/*
 * Runs a line of `sh` in the scratch folder, with standard input empty. In it, `topicscope` is the
 * program and $SOURCE is the repository, so pipes and redirections work as a user types them.
 */
struct outcome run_shell(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The same, failing the test unless the line succeeds. Returns its standard output. */
const char *run_ok(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The same, parsed as strict JSON. It stays valid until the test program ends. */
json_object *run_json(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* In a child process: runs the line in the same way, on the streams that the process has. */
_Noreturn void become_shell(const char *line);

/* Fails unless the line exits with `status`, prints nothing, and says `part` in one error line. */
void assert_refused(const char *line, int status, const char *part);

/* The value at a JSON pointer such as "/topics/0/id", which must exist; NULL for null. */
json_object *value_at(json_object *root, const char *pointer);
double number_at(json_object *root, const char *pointer);
const char *text_at(json_object *root, const char *pointer);
size_t length_at(json_object *root, const char *pointer);

#endif
