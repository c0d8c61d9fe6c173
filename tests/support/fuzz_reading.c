#include "support/fuzz_reading.h"

#include <stdlib.h>
#include <string.h>

#include <unicode/ustring.h>

static void check_strings(const struct ts_strings *strings, size_t count)
{
    if (strings->count != count)
        abort();
    for (size_t i = 0; i < count; i++) {
        UErrorCode code = U_ZERO_ERROR;
        u_strFromUTF8(NULL, 0, NULL, ts_strings_at(strings, i), -1, &code);
        if (code == U_INVALID_CHAR_FOUND ||
            strlen(ts_strings_at(strings, i)) != ts_strings_length(strings, i))
            abort();
    }
}

void fuzz_reading(const char *name, const void *bytes, size_t size,
                  const struct ts_read_options *options)
{
    struct ts_task task;
    struct ts_documents *documents;
    ts_task_init(&task, 1);
    enum ts_status status = ts_documents_parse(&documents, name, bytes, size, options, &task);
    if (status == TS_OK) {
        check_strings(&documents->ids, documents->count);
        check_strings(&documents->texts, documents->count);
        check_strings(&documents->notes, documents->notes.count);
        check_strings(&documents->column_names, documents->column_names.count);
        for (size_t column = 0; column < documents->column_names.count; column++)
            check_strings(&documents->columns[column], documents->count);
    } else if (documents || status != task.error.status || status == TS_NO_MEMORY) {
        abort();
    }
    ts_documents_release(documents);
    ts_task_destroy(&task);
}
