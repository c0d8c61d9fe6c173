/* How the library reports failure. It never prints or exits. */
#ifndef TOPICSCOPE_ERROR_H
#define TOPICSCOPE_ERROR_H

enum ts_status {
    TS_OK,
    TS_MISUSE,     /* an impossible option or argument */
    TS_BAD_INPUT,  /* a file's contents */
    TS_IO_FAILED,  /* a file could not be opened, read or written */
    TS_OVER_LIMIT, /* past a documented limit */
    TS_NO_MEMORY,
    TS_CANCELLED,
    TS_INTERNAL, /* a library we call failed */
};

enum { TS_MESSAGE_SIZE = 768 };

struct ts_error {
    enum ts_status status;
    /* One line that names the cause and what to change. It may quote untrusted text. */
    char message[TS_MESSAGE_SIZE];
};

void ts_error_set(struct ts_error *error, enum ts_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Fills `error` and yields `status`, as in `return ts_fail(error, TS_MISUSE, "...")`. */
#define ts_fail(error, status, ...) (ts_error_set(error, status, __VA_ARGS__), (status))
#define ts_fail_memory(error) ts_fail(error, TS_NO_MEMORY, "out of memory")

#endif
