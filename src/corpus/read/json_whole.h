/* A file that is one JSON object: a document, or a whole collection in one of the usual layouts. */
#ifndef TS_CORPUS_READ_JSON_WHOLE_H
#define TS_CORPUS_READ_JSON_WHOLE_H

#include <json.h>

#include "corpus/read/format.h"

/* Adds its rows to input->table. Returns NULL or what is wrong. */
const char *ts_json_add_whole(struct ts_input *input, struct json_object *whole);

#endif
