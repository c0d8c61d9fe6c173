/* Paired topics in JSON, for `compare` and for the truth behind a generated corpus. */
#ifndef TS_CLI_REPORTS_PAIRS_H
#define TS_CLI_REPORTS_PAIRS_H

#include "cli/json.h"
#include "topicscope/matching.h"

/* Adds members to the open object. Each pair names its two topics by the keys given. */
void pairs_write_json(struct json *json, const struct ts_pairing *pairing, const char *first_key,
                      const char *second_key);

#endif
