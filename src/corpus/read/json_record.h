/* One JSON value as one row: what JSON Lines and JSON arrays share. */
#ifndef TS_CORPUS_READ_JSON_RECORD_H
#define TS_CORPUS_READ_JSON_RECORD_H

#include <json.h>

#include "corpus/read/table.h"

/* NULL when memory runs out. Release with json_tokener_free. */
struct json_tokener *ts_json_tokener_create(void);

/*
 * Parses the value that `text` starts with, and moves `text` past it or to the fault. Returns NULL
 * or what is wrong; a lack of memory also fails `table`. The caller releases *value.
 */
const char *ts_json_parse(struct json_tokener *tokener, struct ts_slice *text,
                          struct json_object **value, struct ts_table *table);

/*
 * Adds an object, a string or a list of strings as a row. `text_column` is the user's choice, or
 * "". Returns NULL or what is wrong.
 */
const char *ts_json_add_record(struct ts_table *table, struct json_object *record,
                               const char *text_column);
/* Sets one cell of the row being built, unless the value is a list or object other than the text.
 */
void ts_json_set_field(struct ts_table *table, const char *name, struct json_object *value,
                       const char *text_column);

bool ts_json_starts_object(const char *text);
bool ts_json_is_text_field(const char *name, const char *text_column);

#endif
