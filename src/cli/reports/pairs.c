#include "cli/reports/pairs.h"

static void write_topic(struct json *json, const char *key, uint32_t topic)
{
    if (topic == TS_NONE)
        json_null(json, key);
    else
        json_count(json, key, topic + 1);
}

void pairs_write_json(struct json *json, const struct ts_pairing *pairing, const char *first_key,
                      const char *second_key)
{
    json_number(json, "mean_cosine", pairing->mean_cosine);
    json_count(json, "shared_words", pairing->shared_words);
    json_open_array(json, "pairs");
    for (const struct ts_pair *pair = pairing->pairs; pair < pairing->pairs + pairing->count;
         pair++) {
        json_open_object(json, NULL);
        write_topic(json, first_key, pair->first);
        write_topic(json, second_key, pair->second);
        json_number(json, "cosine", pair->cosine);
        json_flag(json, "opposed", pair->opposed);
        json_text(json, "verdict", ts_pair_verdict(pair));
        json_close(json);
    }
    json_close(json);
}
