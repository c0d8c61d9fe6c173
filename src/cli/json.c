#include "cli/json.h"

#include <math.h>
#include <string.h>

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include "cli/console.h"
#include "store/file/values.h"
#include "store/output/number.h"
#include "store/output/stream.h"
#include "ui/drawing/text.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

/* Invalid bytes become the replacement character. */
static void write_escape(const char *character, int32_t bytes)
{
    int32_t offset = 0;
    UChar32 code;
    U8_NEXT_OR_FFFD((const uint8_t *)character, offset, bytes, code);
    if (U_IS_BMP(code))
        console_printf("\\u%04x", code);
    else
        console_printf("\\u%04x\\u%04x", U16_LEAD(code), U16_TRAIL(code));
}

/* json-c leaves C1 and bidirectional controls raw; escaped, they cannot disturb a terminal. */
static void write_harmlessly(const char *text, size_t size)
{
    size_t written = 0;
    for (size_t at = 0; at < size;) {
        struct text_char shown = text_next(text + at, size - at);
        if (shown.code == REPLACEMENT_CHARACTER) {
            console_write(text + written, at - written);
            write_escape(text + at, shown.bytes);
            written = at + shown.bytes;
        }
        at += shown.bytes;
    }
    console_write(text + written, size - written);
}

static void write_string(struct json *json, const char *text)
{
    /* Emptying a grown string leaks its buffer in json-c 0.16. */
    if (!*text) {
        console_text("\"\"");
        return;
    }
    const char *quoted = NULL;
    if (json_object_set_string(json->string, text))
        quoted = ts_json_print(json->string, JSON_C_TO_STRING_NOSLASHESCAPE);
    if (quoted)
        write_harmlessly(quoted, strlen(quoted));
    json->failed |= !quoted;
}

static void begin_value(struct json *json, const char *key)
{
    if (json->needs_comma)
        console_text(",");
    json->needs_comma = true;
    if (key) {
        write_string(json, key);
        console_text(":");
    }
}

static void open_container(struct json *json, const char *key, const char brackets[2])
{
    begin_value(json, key);
    console_write(brackets, 1);
    json->closers[json->depth++] = brackets[1];
    json->needs_comma = false;
}

void json_open_object(struct json *json, const char *key)
{
    open_container(json, key, "{}");
}

void json_open_array(struct json *json, const char *key)
{
    open_container(json, key, "[]");
}

void json_close(struct json *json)
{
    console_write(&json->closers[--json->depth], 1);
    json->needs_comma = true;
}

void json_start(struct json *json)
{
    *json = (struct json){.string = json_object_new_string("")};
    json_open_object(json, NULL);
}

enum ts_status json_finish(struct json *json, struct ts_error *error)
{
    while (json->depth)
        json_close(json);
    console_text("\n");
    json_object_put(json->string);
    return json->failed ? ts_fail_memory(error) : TS_OK;
}

void json_null(struct json *json, const char *key)
{
    begin_value(json, key);
    console_text("null");
}

void json_flag(struct json *json, const char *key, bool value)
{
    begin_value(json, key);
    console_text(value ? "true" : "false");
}

void json_count(struct json *json, const char *key, uint64_t value)
{
    char text[TS_NUMBER_SIZE];
    begin_value(json, key);
    console_write(text, ts_format_integer(text, value));
}

void json_text(struct json *json, const char *key, const char *text)
{
    begin_value(json, key);
    if (text)
        write_string(json, text);
    else
        console_text("null");
}

void json_number(struct json *json, const char *key, double value)
{
    char text[TS_NUMBER_SIZE];
    begin_value(json, key);
    if (isfinite(value))
        console_write(text, ts_format_double(text, value));
    else
        console_text("null");
}

void json_float(struct json *json, const char *key, float value)
{
    char text[TS_NUMBER_SIZE];
    begin_value(json, key);
    if (isfinite(value))
        console_write(text, ts_format_float(text, value));
    else
        console_text("null");
}

void json_numbers(struct json *json, const char *key, const double *values, size_t count)
{
    if (!values) {
        json_null(json, key);
        return;
    }
    json_open_array(json, key);
    for (size_t i = 0; i < count; i++)
        json_number(json, NULL, values[i]);
    json_close(json);
}

void json_floats(struct json *json, const char *key, const float *values, size_t count)
{
    if (!values) {
        json_null(json, key);
        return;
    }
    json_open_array(json, key);
    struct ts_output text = TS_OUTPUT_IN_MEMORY;
    ts_output_floats(&text, values, count, 1, ',');
    console_write(ts_buffer_text(&text.pending), text.pending.size);
    json->failed |= text.pending.failed;
    ts_buffer_clear(&text.pending);
    json_close(json);
}
