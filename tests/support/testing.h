/* cmocka, and what most tests need beside it. */
#ifndef TS_TESTS_TESTING_H
#define TS_TESTS_TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/memory.h"
#include "topicscope/task.h"

/* Unlike cmocka's own assertions, these tell static analysis that a failure does not return. */
#define require(condition, ...) ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, __VA_ARGS__))
#define assert_ok(call, task) require((call) == TS_OK, "%s: %s", #call, (task)->error.message)
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

_Noreturn void fail_test(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* A path in a folder that is removed when the test program ends; valid until then. */
const char *scratch_path(const char *name);
/* Writes a file there, making its folders, and returns its path. */
const char *scratch_file(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);
/* The whole file and a NUL, for the caller to free. `size` may be NULL. */
char *read_whole_file(const char *path, size_t *size);

#endif
