/* manifest.json: the version, the recipe, and the table of every value that is not an array. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "store/file/image.h"
#include "store/file/values.h"

#define COUNT_TO(most) &ts_value_count, most
#define NUMBER &ts_value_number, 0
#define FLAG &ts_value_flag, 0
#define TEXT &ts_value_text, 0
#define TEXTS &ts_value_texts, 0

static const struct field {
    const char *section, *key;
    struct ts_place place;
    const struct ts_value_type *type;
    uint64_t most;
} fields[] = {
    {"names", "run", IN_IMAGE(name), TEXT},
    {"names", "topics", IN_IMAGE(topic_names), TEXTS},
    {"names", "corpus", IN_DOCUMENTS(name), TEXT},
    {"names", "metadata", IN_DOCUMENTS(column_names), TEXTS},

    {"recipe", "paths", IN_IMAGE(paths), TEXTS},
    {"recipe", "options", IN_IMAGE(recipe), &ts_value_options, 0},

    {"sizes", "topics", IN_SNAPSHOT(n_topics), COUNT_TO(TS_MAX_TOPICS)},
    {"sizes", "words", IN_CORPUS(n_words), COUNT_TO(TS_MAX_TOKENS)},
    {"sizes", "documents", IN_IMAGE(digest.documents), COUNT_TO(TS_MAX_DOCUMENTS)},
    {"sizes", "tokens", IN_IMAGE(digest.tokens), COUNT_TO(TS_MAX_TOKENS)},
    {"sizes", "training_tokens", IN_SNAPSHOT(train_tokens), COUNT_TO(TS_MAX_TOKENS)},
    {"sizes", "trace_rows", IN_SNAPSHOT(trace_count), COUNT_TO(TS_MAX_ITERATIONS)},

    {"training", "iteration", IN_SNAPSHOT(iteration), COUNT_TO(TS_MAX_ITERATIONS)},
    {"training", "warmup", IN_SNAPSHOT(warmup), COUNT_TO(TS_MAX_ITERATIONS)},
    {"training", "beta", IN_SNAPSHOT(beta), NUMBER},
    {"training", "converged", IN_SNAPSHOT(converged), FLAG},
    {"training", "scores", IN_SNAPSHOT(scores), &ts_value_scores, 0},
    {"training", "unigram_perplexity", IN_SNAPSHOT(unigram_perplexity), NUMBER},

    {"tokeniser", "prepared", IN_DOCUMENTS(prepared), FLAG},
    {"tokeniser", "tokenized", IN_CORPUS(options.tokenized), FLAG},
    {"tokeniser", "stem", IN_CORPUS(options.stem), TEXT},
    {"tokeniser", "phrases", IN_CORPUS(options.phrases), FLAG},
    {"tokeniser", "min_df", IN_CORPUS(options.min_df), COUNT_TO(UINT_MAX)},
    {"tokeniser", "max_df", IN_CORPUS(options.max_df), NUMBER},
    {"tokeniser", "min_length", IN_CORPUS(options.min_length), COUNT_TO(UINT_MAX)},
    {"tokeniser", "max_words", IN_CORPUS(options.max_words), COUNT_TO(UINT_MAX)},

    {"corpus", "included", IN_IMAGE(has_documents), FLAG},
    {"corpus", "empty_documents", IN_CORPUS(empty_docs), COUNT_TO(TS_MAX_DOCUMENTS)},
    {"corpus", "duplicate_documents", IN_CORPUS(duplicate_docs), COUNT_TO(TS_MAX_DOCUMENTS)},
    {"corpus", "rule_tokens", IN_CORPUS(rule_tokens), &ts_value_rule_counts, INT64_MAX},
    {"corpus", "rule_examples", IN_CORPUS(rule_examples), &ts_value_rule_texts, 0},
    {"corpus", "reading_notes", IN_DOCUMENTS(notes), TEXTS},
    {"corpus", "word_notes", IN_CORPUS(notes), TEXTS},
};

static struct ts_value value_of(const struct ts_image *image, const struct field *field)
{
    return (struct ts_value){ts_image_at(image, field->place), field->place.size, field->most};
}

static bool write_fields(json_object *root, const struct ts_image *image)
{
    if (!ts_json_put(root, "format", json_object_new_string(TS_FILE_FORMAT)) ||
        !ts_json_put(root, "version", json_object_new_int(TS_FILE_VERSION)))
        return false;
    for (const struct field *field = fields; field < fields + TS_COUNT(fields); field++) {
        if (!json_object_object_get(root, field->section) &&
            !ts_json_put(root, field->section, json_object_new_object()))
            return false;
        json_object *section = json_object_object_get(root, field->section);
        if (!field->type->write(section, field->key, value_of(image, field)))
            return false;
    }
    return true;
}

char *ts_manifest_write(const struct ts_image *image)
{
    const int style =
        JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    json_object *root = json_object_new_object();
    const char *text = root && write_fields(root, image) ? ts_json_print(root, style) : NULL;
    char *copy = text ? strdup(text) : NULL;
    json_object_put(root);
    return copy;
}

static enum ts_status read_fields(json_object *root, struct ts_image *image, struct ts_error *error)
{
    for (const struct field *field = fields; field < fields + TS_COUNT(fields); field++) {
        json_object *json;
        enum ts_status status = TS_BAD_INPUT;
        if (json_object_object_get_ex(json_object_object_get(root, field->section), field->key,
                                      &json))
            status = field->type->read(json, value_of(image, field));
        if (status == TS_NO_MEMORY)
            return ts_fail_memory(error);
        if (status != TS_OK)
            return ts_fail(error, TS_BAD_INPUT, "the manifest's %s.%s is missing or impossible",
                           field->section, field->key);
    }
    return TS_OK;
}

static enum ts_status read_root(json_object *root, struct ts_image *image, uint64_t *version,
                                struct ts_error *error)
{
    const char *format = json_object_get_string(json_object_object_get(root, "format"));
    struct ts_value number = {version, sizeof *version, UINT32_MAX};
    if (!format || strcmp(format, TS_FILE_FORMAT) != 0 ||
        ts_value_count.read(json_object_object_get(root, "version"), number) != TS_OK)
        return ts_fail(error, TS_BAD_INPUT, "the manifest gives no format and version");
    if (*version != TS_FILE_VERSION)
        return ts_fail(error, TS_BAD_INPUT, "its version is unknown");
    return read_fields(root, image, error);
}

enum ts_status ts_manifest_read(struct ts_image *image, const struct ts_zip_entry *entry,
                                uint64_t *version, struct ts_error *error)
{
    *version = 0;
    if (!entry || entry->size >= INT_MAX)
        return ts_fail(error, TS_BAD_INPUT, "it has no manifest");
    json_tokener *tokener = json_tokener_new();
    if (!tokener)
        return ts_fail_memory(error);
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json_object *root = json_tokener_parse_ex(tokener, entry->bytes, (int)entry->size);
    enum ts_status status = root && json_tokener_get_parse_end(tokener) == entry->size
                                ? read_root(root, image, version, error)
                                : ts_fail(error, TS_BAD_INPUT, "the manifest is not JSON");
    json_object_put(root);
    json_tokener_free(tokener);
    return status;
}
