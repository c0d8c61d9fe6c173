/*
 * One JSON object on standard output, written as it goes so that its size costs no memory.
 * `key` is NULL for the items of an array.
 */
#ifndef TS_CLI_JSON_H
#define TS_CLI_JSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "topicscope/error.h"

enum { JSON_MAX_DEPTH = 8 };

struct json {
    char closers[JSON_MAX_DEPTH];
    size_t depth;
    bool needs_comma, failed;
    struct json_object *string; /* json-c's escaper, reused for every string */
};

void json_start(struct json *json);
/* Closes whatever is still open. */
enum ts_status json_finish(struct json *json, struct ts_error *error);

void json_open_object(struct json *json, const char *key);
void json_open_array(struct json *json, const char *key);
void json_close(struct json *json);

void json_null(struct json *json, const char *key);
void json_flag(struct json *json, const char *key, bool value);
void json_count(struct json *json, const char *key, uint64_t value);
/* NULL, NaN and the infinities become null. */
void json_text(struct json *json, const char *key, const char *text);
void json_number(struct json *json, const char *key, double value);
void json_float(struct json *json, const char *key, float value);
void json_numbers(struct json *json, const char *key, const double *values, size_t count);
/* NULL becomes null; the values must be finite. */
void json_floats(struct json *json, const char *key, const float *values, size_t count);

#endif
