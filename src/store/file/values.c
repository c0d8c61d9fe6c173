#include "store/file/values.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "store/output/number.h"
#include "store/scores.h"
#include "store/utf8.h"

bool ts_json_put(json_object *object, const char *key, json_object *json)
{
    if (json && json_object_object_add(object, key, json) == 0)
        return true;
    json_object_put(json);
    return false;
}

const char *ts_json_print(json_object *json, int style)
{
    /* json-c leaves out what it cannot allocate room for, and reports success. */
    errno = 0;
    const char *text = json_object_to_json_string_ext(json, style);
    return errno == ENOMEM ? NULL : text;
}

/* The new member, which `object` owns; NULL when memory runs out. */
static json_object *put_object(json_object *object, const char *key)
{
    json_object *member = json_object_new_object();
    return ts_json_put(object, key, member) ? member : NULL;
}

static bool write_count(json_object *object, const char *key, struct ts_value value)
{
    uint64_t count = value.size == sizeof count ? *(uint64_t *)value.at : *(uint32_t *)value.at;
    return ts_json_put(object, key, json_object_new_int64((int64_t)count));
}

static enum ts_status read_count(json_object *json, struct ts_value value)
{
    uint64_t count = json_object_get_int64(json);
    if (!json_object_is_type(json, json_type_int) || count > value.most)
        return TS_BAD_INPUT;
    if (value.size == sizeof count)
        *(uint64_t *)value.at = count;
    else
        *(uint32_t *)value.at = count;
    return TS_OK;
}

static bool write_number(json_object *object, const char *key, struct ts_value value)
{
    double number = *(double *)value.at;
    if (!isfinite(number))
        return json_object_object_add(object, key, NULL) == 0;
    char text[TS_NUMBER_SIZE];
    text[ts_format_double(text, number == 0 ? 0 : number)] = '\0';
    return ts_json_put(object, key, json_object_new_double_s(number, text));
}

static enum ts_status read_number(json_object *json, struct ts_value value)
{
    double number = json_object_get_double(json);
    bool numeric =
        json_object_is_type(json, json_type_double) || json_object_is_type(json, json_type_int);
    *(double *)value.at = json ? number : NAN;
    return !json || (numeric && isfinite(number)) ? TS_OK : TS_BAD_INPUT;
}

static bool write_flag(json_object *object, const char *key, struct ts_value value)
{
    return ts_json_put(object, key, json_object_new_boolean(*(bool *)value.at));
}

static enum ts_status read_flag(json_object *json, struct ts_value value)
{
    *(bool *)value.at = json_object_get_boolean(json);
    return json_object_is_type(json, json_type_boolean) ? TS_OK : TS_BAD_INPUT;
}

/* A file's name may be in any encoding, and JSON must be UTF-8. */
static json_object *new_text(const char *text)
{
    char *mended = strdup(text);
    if (!mended)
        return NULL;
    ts_utf8_mend(mended, strlen(mended));
    json_object *json = json_object_new_string(mended);
    free(mended);
    return json;
}

/* NULL unless it is a string in UTF-8, without NULs. */
static const char *text_of(json_object *json)
{
    if (!json_object_is_type(json, json_type_string))
        return NULL;
    const char *text = json_object_get_string(json);
    size_t length = json_object_get_string_len(json);
    return strlen(text) == length && ts_utf8_prefix(text, length) == length ? text : NULL;
}

static bool write_text(json_object *object, const char *key, struct ts_value value)
{
    return ts_json_put(object, key, new_text(value.at));
}

static enum ts_status read_text(json_object *json, struct ts_value value)
{
    const char *text = text_of(json);
    if (!text || strlen(text) >= value.size)
        return TS_BAD_INPUT;
    memcpy(value.at, text, strlen(text) + 1);
    return TS_OK;
}

json_object *ts_json_strings(const struct ts_strings *strings)
{
    json_object *array = json_object_new_array();
    for (size_t index = 0; array && index < strings->count; index++) {
        json_object *text = new_text(ts_strings_at(strings, index));
        if (!text || json_object_array_add(array, text) != 0) {
            json_object_put(text);
            json_object_put(array);
            return NULL;
        }
    }
    return array;
}

static bool write_texts(json_object *object, const char *key, struct ts_value value)
{
    return ts_json_put(object, key, ts_json_strings(value.at));
}

static enum ts_status add_text(struct ts_strings *strings, const char *text)
{
    if (!text)
        return TS_BAD_INPUT;
    return ts_strings_add(strings, text, strlen(text)) ? TS_OK : TS_NO_MEMORY;
}

static enum ts_status read_texts(json_object *json, struct ts_value value)
{
    enum ts_status status = json_object_is_type(json, json_type_array) ? TS_OK : TS_BAD_INPUT;
    for (size_t index = 0; status == TS_OK && index < json_object_array_length(json); index++)
        status = add_text(value.at, text_of(json_object_array_get_idx(json, index)));
    return status;
}

static struct ts_value score_in(struct ts_value scores, size_t score)
{
    return (struct ts_value){.at = (char *)scores.at + ts_score_fields[score].offset};
}

static bool write_scores(json_object *object, const char *key, struct ts_value value)
{
    json_object *scores = put_object(object, key);
    bool written = scores != NULL;
    for (size_t score = 0; written && score < TS_SCORE_COUNT; score++)
        written = write_number(scores, ts_score_fields[score].name, score_in(value, score));
    return written;
}

static enum ts_status read_scores(json_object *json, struct ts_value value)
{
    enum ts_status status = json_object_is_type(json, json_type_object) ? TS_OK : TS_BAD_INPUT;
    for (size_t score = 0; status == TS_OK && score < TS_SCORE_COUNT; score++)
        status = read_number(json_object_object_get(json, ts_score_fields[score].name),
                             score_in(value, score));
    return status;
}

static struct ts_value count_in(struct ts_value counts, enum ts_rule rule)
{
    return (struct ts_value){(uint64_t *)counts.at + rule, sizeof(uint64_t), counts.most};
}

static bool write_rule_counts(json_object *object, const char *key, struct ts_value value)
{
    json_object *counts = put_object(object, key);
    bool written = counts != NULL;
    for (enum ts_rule rule = 0; written && rule < TS_RULE_COUNT; rule++)
        written = write_count(counts, ts_rule_name(rule), count_in(value, rule));
    return written;
}

/* Here and below, a rule that the file does not name has removed nothing. */
static enum ts_status read_rule_counts(json_object *json, struct ts_value value)
{
    enum ts_status status = json_object_is_type(json, json_type_object) ? TS_OK : TS_BAD_INPUT;
    for (enum ts_rule rule = 0; status == TS_OK && rule < TS_RULE_COUNT; rule++) {
        json_object *count = json_object_object_get(json, ts_rule_name(rule));
        status = count ? read_count(count, count_in(value, rule)) : TS_OK;
    }
    return status;
}

static bool write_rule_texts(json_object *object, const char *key, struct ts_value value)
{
    const struct ts_strings *strings = value.at;
    json_object *texts = put_object(object, key);
    bool written = texts != NULL;
    for (enum ts_rule rule = 0; written && rule < strings->count; rule++)
        if (ts_strings_length(strings, rule) > 0)
            written =
                ts_json_put(texts, ts_rule_name(rule), new_text(ts_strings_at(strings, rule)));
    return written;
}

static enum ts_status read_rule_texts(json_object *json, struct ts_value value)
{
    enum ts_status status = json_object_is_type(json, json_type_object) ? TS_OK : TS_BAD_INPUT;
    for (enum ts_rule rule = 0; status == TS_OK && rule < TS_RULE_COUNT; rule++) {
        json_object *text = json_object_object_get(json, ts_rule_name(rule));
        status = add_text(value.at, text ? text_of(text) : "");
    }
    return status;
}

/* The corpus's paths are a field of their own. */
static bool is_saved(const struct ts_option *option)
{
    return ts_option_shapes_model(option) && option != ts_option_find("input");
}

/* Defaults are spelt out too, so that changing one later does not change what a file means. */
static bool write_options(json_object *object, const char *key, struct ts_value value)
{
    const struct ts_recipe *recipe = value.at;
    json_object *options = put_object(object, key);
    bool written = options != NULL;
    for (const struct ts_option *option = ts_options; written && option->name; option++) {
        if (!is_saved(option) || !ts_option_fits(option, recipe->params.algo))
            continue;
        char text[TS_VALUE_SIZE];
        ts_option_format(option, recipe, text);
        written = !*text || ts_json_put(options, option->name, new_text(text));
    }
    return written;
}

static enum ts_status read_options(json_object *json, struct ts_value value)
{
    struct ts_recipe *recipe = value.at;
    struct ts_error error;
    ts_recipe_init(recipe, TS_FOR_TRAIN);
    for (const struct ts_option *option = ts_options; option->name; option++) {
        json_object *text = is_saved(option) ? json_object_object_get(json, option->name) : NULL;
        if (text && (!text_of(text) || ts_option_set(option, recipe, text_of(text), &error)))
            return TS_BAD_INPUT;
    }
    bool whole = ts_recipe_given(recipe, "algo") && ts_recipe_given(recipe, "topics") &&
                 ts_recipe_run_count(recipe) == 1;
    return whole ? TS_OK : TS_BAD_INPUT;
}

const struct ts_value_type ts_value_count = {write_count, read_count};
const struct ts_value_type ts_value_number = {write_number, read_number};
const struct ts_value_type ts_value_flag = {write_flag, read_flag};
const struct ts_value_type ts_value_text = {write_text, read_text};
const struct ts_value_type ts_value_texts = {write_texts, read_texts};
const struct ts_value_type ts_value_scores = {write_scores, read_scores};
const struct ts_value_type ts_value_rule_counts = {write_rule_counts, read_rule_counts};
const struct ts_value_type ts_value_rule_texts = {write_rule_texts, read_rule_texts};
const struct ts_value_type ts_value_options = {write_options, read_options};
