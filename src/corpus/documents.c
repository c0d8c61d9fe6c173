#include "topicscope/documents.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct ts_documents *ts_documents_create(const char *name)
{
    struct ts_documents *documents = ts_alloc(1, sizeof *documents);
    if (!documents)
        return NULL;
    atomic_init(&documents->references, 1);
    snprintf(documents->name, sizeof documents->name, "%s", name);
    return documents;
}

enum ts_status ts_documents_add(struct ts_documents *documents, const char *id, const char *text,
                                size_t length, struct ts_error *error)
{
    if (!ts_strings_add(&documents->ids, id, strlen(id)))
        return ts_fail_memory(error);
    if (!ts_strings_add(&documents->texts, text, length)) {
        documents->ids.count--;
        return ts_fail_memory(error);
    }
    documents->count++;
    return TS_OK;
}

const struct ts_documents *ts_documents_retain(const struct ts_documents *documents)
{
    ts_reference_add(&documents->references);
    return documents;
}

void ts_documents_release(const struct ts_documents *documents)
{
    if (!documents || !ts_reference_remove(&documents->references))
        return;
    struct ts_documents *last = (struct ts_documents *)documents;
    for (size_t column = 0; last->columns && column < last->column_names.count; column++)
        ts_strings_clear(&last->columns[column]);
    free(last->columns);
    ts_strings_clear(&last->column_names);
    ts_strings_clear(&last->ids);
    ts_strings_clear(&last->texts);
    ts_strings_clear(&last->notes);
    free(last);
}
