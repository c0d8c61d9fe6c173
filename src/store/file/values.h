/* The kinds of value in the manifest, each to JSON and back. */
#ifndef TS_STORE_FILE_VALUES_H
#define TS_STORE_FILE_VALUES_H

#include <json.h>
#include <stdbool.h>
#include <stdint.h>

#include "topicscope/error.h"
#include "topicscope/strings.h"

struct ts_value {
    void *at;
    size_t size;
    uint64_t most; /* for counts */
};

struct ts_value_type {
    /* Adds the value to a JSON object; false when memory runs out. */
    bool (*write)(json_object *object, const char *key, struct ts_value value);
    /* TS_OK, TS_BAD_INPUT or TS_NO_MEMORY. */
    enum ts_status (*read)(json_object *json, struct ts_value value);
};

extern const struct ts_value_type ts_value_count;       /* 32 or 64 bits, unsigned */
extern const struct ts_value_type ts_value_number;      /* a double; null stands for NaN */
extern const struct ts_value_type ts_value_flag;        /* a bool */
extern const struct ts_value_type ts_value_text;        /* an array of char */
extern const struct ts_value_type ts_value_texts;       /* struct ts_strings */
extern const struct ts_value_type ts_value_scores;      /* struct ts_scores */
extern const struct ts_value_type ts_value_rule_counts; /* a uint64_t for each enum ts_rule */
extern const struct ts_value_type ts_value_rule_texts;  /* ts_strings, one for each rule */
extern const struct ts_value_type ts_value_options;     /* of a struct ts_recipe */

/* Gives `json`, fresh from a constructor and so perhaps NULL, to the object. */
bool ts_json_put(json_object *object, const char *key, json_object *json);
/* A JSON array of the strings; NULL when memory runs out. */
json_object *ts_json_strings(const struct ts_strings *strings);
/* Its text in json-c's `style`, which `json` owns; NULL when memory runs out. */
const char *ts_json_print(json_object *json, int style);

#endif
