#include "corpus/read/json_whole.h"

#include "corpus/read/json_record.h"

/* What the members of the object have in common. */
struct members {
    size_t count;
    struct json_object *first;
    bool alike, even;      /* all are of one type; and of one size */
    bool names_text;       /* one has the name of a column of text */
    bool is_document;      /* one is the document's own text */
    const char *list_name; /* of the longest list of objects */
};

static size_t list_length(struct json_object *value)
{
    return json_object_is_type(value, json_type_array) ? json_object_array_length(value) : 0;
}

static size_t size_of(struct json_object *value)
{
    return json_object_is_type(value, json_type_object) ? (size_t)json_object_object_length(value)
                                                        : list_length(value);
}

static struct members survey(struct json_object *whole, const char *text_column)
{
    struct members members = {.alike = true, .even = true};
    size_t longest = 0;
    struct json_object_iter member;
    json_object_object_foreachC (whole, member) {
        size_t length = list_length(member.val);
        if (members.count++ == 0)
            members.first = member.val;
        members.alike &= json_object_get_type(member.val) == json_object_get_type(members.first);
        members.even &= size_of(member.val) == size_of(members.first);
        members.names_text |= ts_json_is_text_field(member.key, text_column);
        members.is_document |=
            json_object_is_type(member.val, json_type_string) &&
            ts_json_is_text_field(member.key, *text_column ? text_column : "text");
        if (length > longest &&
            json_object_is_type(json_object_array_get_idx(member.val, 0), json_type_object)) {
            members.list_name = member.key;
            longest = length;
        }
    }
    return members;
}

/* {"data": [{"text": "rain"}, ...]} */
static const char *add_list(struct ts_input *input, struct json_object *whole, const char *name)
{
    ts_note(input->reading, "The documents are the list \"%s\".", name);
    struct json_object *list = json_object_object_get(whole, name);
    const char *fault = NULL;
    for (size_t i = 0; i < list_length(list) && !fault; i++)
        fault = ts_json_add_record(&input->table, json_object_array_get_idx(list, i),
                                   input->reading->options->text_column);
    return fault;
}

/* Takes from each member the cell under `key` or, if that is NULL, at `index`. */
static void add_row(struct ts_input *input, struct json_object *whole, const char *key,
                    size_t index)
{
    struct json_object_iter column;
    json_object_object_foreachC (whole, column) {
        struct json_object *cell = key ? json_object_object_get(column.val, key)
                                       : json_object_array_get_idx(column.val, index);
        ts_json_set_field(&input->table, column.key, cell, input->reading->options->text_column);
    }
    ts_table_end_row(&input->table);
}

/* {"text": ["rain", ...]}, or {"text": {"0": "rain", ...}} as pandas writes by default. */
static void add_columns(struct ts_input *input, struct json_object *whole,
                        struct json_object *first)
{
    ts_note(input->reading, "Each member of the object is a column.");
    for (size_t index = 0; index < list_length(first); index++)
        add_row(input, whole, NULL, index);
    struct json_object_iter cell;
    if (json_object_is_type(first, json_type_object))
        json_object_object_foreachC (first, cell)
            add_row(input, whole, cell.key, 0);
}

/* {"a": "rain", ...} or {"a": {"text": "rain"}, ...} */
static const char *add_members(struct ts_input *input, struct json_object *whole)
{
    struct ts_table *table = &input->table;
    ts_note(input->reading, "Each member of the object is a document, and its name is the id.");
    struct json_object_iter member;
    json_object_object_foreachC (whole, member) {
        ts_table_set(table, ts_table_column(table, "id"), ts_slice_of(member.key));
        const char *fault =
            ts_json_add_record(table, member.val, input->reading->options->text_column);
        if (fault)
            return fault;
    }
    return NULL;
}

static bool holds_columns(const struct members *members)
{
    if (!members->even || size_of(members->first) == 0)
        return false;
    return members->names_text || list_length(members->first) >= members->count ||
           json_object_object_get_ex(members->first, "0", NULL);
}

const char *ts_json_add_whole(struct ts_input *input, struct json_object *whole)
{
    const char *text_column = input->reading->options->text_column;
    if (!json_object_is_type(whole, json_type_object))
        return ts_json_add_record(&input->table, whole, text_column);
    struct members members = survey(whole, text_column);
    if (members.list_name && !members.is_document)
        return add_list(input, whole, members.list_name);

    /* Among several files, an object is likelier to be one document than a collection. */
    bool is_collection = members.alike && input->reading->files.count == 1;
    if (is_collection && holds_columns(&members)) {
        add_columns(input, whole, members.first);
        return NULL;
    }
    if (is_collection && !members.names_text && members.count > 1)
        return add_members(input, whole);
    return ts_json_add_record(&input->table, whole, text_column);
}
