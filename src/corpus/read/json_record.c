#include "corpus/read/json_record.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include <unicode/utf16.h>

#include "base/ascii.h"
#include "base/memory.h"
#include "corpus/read/columns.h"

enum { MAX_DEPTH = 200, ESCAPE_BYTES = 6, PAIR_BYTES = 2 * ESCAPE_BYTES };

struct json_tokener *ts_json_tokener_create(void)
{
    return json_tokener_new_ex(MAX_DEPTH);
}

/*
 * When an allocation fails, json-c empties the string or stops early, and reports success. Reading
 * a number clears errno, so there must also still be room for its buffer to have doubled.
 */
static enum ts_status check_memory(size_t parsed, struct ts_error *error)
{
    if (errno == ENOMEM)
        return ts_fail_memory(error);
    return ts_memory_check(2.0 * (double)parsed, "a JSON value", "split it up", error);
}

static const char *parse(struct json_tokener *tokener, struct ts_slice *text,
                         struct json_object **value, struct ts_table *table)
{
    json_tokener_reset(tokener);
    errno = 0;
    *value = json_tokener_parse_ex(tokener, text->start, (int)TS_MIN(text->length, INT_MAX - 1));
    size_t parsed = json_tokener_get_parse_end(tokener);
    text->start += parsed;
    text->length -= parsed;
    /* A number, or a word such as null, is complete only at the NUL. */
    if (json_tokener_get_error(tokener) == json_tokener_continue && text->length == 0)
        *value = json_tokener_parse_ex(tokener, "", 1);
    if (check_memory(parsed, &table->error) != TS_OK)
        return table->error.message;
    enum json_tokener_error fault = json_tokener_get_error(tokener);
    if (fault == json_tokener_continue)
        return text->length ? "a value is past the limit of 2 GB" : "it ends inside a value";
    return fault == json_tokener_success ? NULL : json_tokener_error_desc(fault);
}

/* The number in an escape from \ud000 to \udfff; else 0. */
static UChar32 escaped_unit(const char *at)
{
    if (!ts_starts_with(at, at + ESCAPE_BYTES, "\\ud"))
        return 0;
    return (UChar32)strtol((char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16);
}

/*
 * json-c 0.16 reads an escaped pair as U+FFFD if its character's low 16 bits look like a surrogate,
 * as from U+2D800 to U+2DFFF. This copies a value with those in UTF-8, if it has any.
 */
static void spell_out_pairs(struct ts_buffer *copy, const char *start, const char *end)
{
    for (const char *at = start; at < end && (at = memchr(at, '\\', end - at)); at += 2) {
        if (end - at < PAIR_BYTES || !U16_IS_LEAD(escaped_unit(at)) ||
            !U16_IS_TRAIL(escaped_unit(at + ESCAPE_BYTES)))
            continue;
        UChar32 code = U16_GET_SUPPLEMENTARY(escaped_unit(at), escaped_unit(at + ESCAPE_BYTES));
        if (!U16_IS_SURROGATE((UChar)code))
            continue;
        ts_buffer_append(copy, start, at - start);
        ts_buffer_append_code(copy, code);
        start = at + PAIR_BYTES;
    }
    if (copy->size)
        ts_buffer_append(copy, start, end - start);
}

const char *ts_json_parse(struct json_tokener *tokener, struct ts_slice *text,
                          struct json_object **value, struct ts_table *table)
{
    const char *start = text->start, *fault = parse(tokener, text, value, table);
    struct ts_buffer copy = {0};
    if (!fault)
        spell_out_pairs(&copy, start, text->start);
    if (copy.failed) {
        (void)ts_fail_memory(&table->error);
        fault = table->error.message;
    } else if (copy.size) {
        json_object_put(*value);
        fault = parse(tokener, &(struct ts_slice){copy.bytes, copy.size}, value, table);
    }
    ts_buffer_clear(&copy);
    return fault;
}

bool ts_json_starts_object(const char *text)
{
    return *text == '{' && *ts_skip_space(text + 1) == '"';
}

bool ts_json_is_text_field(const char *name, const char *text_column)
{
    return *text_column ? ts_same_column_name(name, text_column)
                        : ts_name_among(name, TS_TEXT_NAMES);
}

static struct ts_slice scalar_text(struct json_object *value)
{
    if (json_object_is_type(value, json_type_string))
        return (struct ts_slice){json_object_get_string(value), json_object_get_string_len(value)};
    const char *text = value ? json_object_get_string(value) : NULL;
    /* pandas writes a missing value as NaN. */
    return ts_slice_of(text && strcmp(text, "NaN") != 0 ? text : "");
}

/* Tokens or paragraphs, at any depth, become one text. */
static void join_strings(struct ts_buffer *text, struct json_object *value)
{
    if (json_object_is_type(value, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(value); i++)
            join_strings(text, json_object_array_get_idx(value, i));
    } else if (json_object_is_type(value, json_type_string)) {
        struct ts_slice part = scalar_text(value);
        ts_buffer_append(text, " ", text->size > 0);
        ts_buffer_append(text, part.start, part.length);
    }
}

/* If `path` is "name.inner.text", what it leads to in the field's value; else NULL. */
static struct json_object *follow_path(const char *path, const char *name,
                                       struct json_object *value)
{
    size_t length = strlen(name);
    if (strncmp(path, name, length) != 0 || path[length] != '.')
        return NULL;
    char parts[TS_NAME_SIZE], *rest;
    snprintf(parts, sizeof parts, "%s", path + length);
    for (char *part = strtok_r(parts, ".", &rest); part; part = strtok_r(NULL, ".", &rest))
        value = json_object_object_get(value, part);
    return value;
}

void ts_json_set_field(struct ts_table *table, const char *name, struct json_object *value,
                       const char *text_column)
{
    if (json_object_is_type(value, json_type_object)) {
        struct json_object *nested = follow_path(text_column, name, value);
        if (nested)
            ts_json_set_field(table, text_column, nested, text_column);
    } else if (!json_object_is_type(value, json_type_array)) {
        ts_table_set(table, ts_table_column(table, name), scalar_text(value));
    } else if (ts_json_is_text_field(name, text_column)) {
        struct ts_buffer text = {0};
        join_strings(&text, value);
        if (text.failed)
            (void)ts_fail_memory(&table->error);
        ts_table_set(table, ts_table_column(table, name), (struct ts_slice){text.bytes, text.size});
        ts_buffer_clear(&text);
    }
}

static bool starts_with_string(struct json_object *value)
{
    while (json_object_is_type(value, json_type_array)) {
        if (json_object_array_length(value) == 0)
            return true;
        value = json_object_array_get_idx(value, 0);
    }
    return json_object_is_type(value, json_type_string);
}

const char *ts_json_add_record(struct ts_table *table, struct json_object *record,
                               const char *text_column)
{
    if (json_object_is_type(record, json_type_object)) {
        struct json_object_iter field;
        json_object_object_foreachC (record, field)
            ts_json_set_field(table, field.key, field.val, text_column);
    } else if (starts_with_string(record)) {
        ts_json_set_field(table, "text", record, "");
    } else {
        return "a document must be an object or a string";
    }
    ts_table_end_row(table);
    return NULL;
}
