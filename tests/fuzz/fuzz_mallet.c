/* The text of a MALLET state. Whatever is accepted must be safe to use. */
#include <stdlib.h>

#include "base/buffer.h"
#include "fuzz/fuzz.h"
#include "store/mallet.h"
#include "support/workbooks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct ts_task task;
    struct ts_buffer text = {0};
    struct ts_workbook *workbook;
    ts_task_init(&task, 1);
    ts_buffer_append(&text, data, size);
    if (text.failed)
        abort();
    if (ts_mallet_parse(&workbook, text.bytes, text.size, "fuzzed", &task) == TS_OK)
        workbook_exercise(workbook);
    ts_workbook_destroy(workbook);
    ts_buffer_clear(&text);
    ts_task_destroy(&task);
    return 0;
}
