/* The tokeniser. The first byte chooses options; each paragraph of the rest is a document. */
#include <stdio.h>

#include "fuzz/fuzz.h"
#include "support/testing.h"
#include "support/words.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    struct ts_word_options options = {.phrases = data[0] & 1, .tokenized = data[0] & 2};
    snprintf(options.stem, sizeof options.stem, "%s", data[0] & 4 ? "english" : "");
    const struct ts_read_options paragraphs = {.format = "paragraphs"};

    struct ts_task task;
    ts_task_init(&task, 1);
    struct ts_documents *documents;
    if (ts_documents_parse(&documents, "a.txt", (const char *)data + 1, size - 1, &paragraphs,
                           &task) != TS_OK)
        return 0;
    struct ts_corpus *corpus;
    enum ts_status status = ts_corpus_build(&corpus, documents, &options, &task);
    require(status == TS_OK || status == TS_BAD_INPUT, "%s", task.error.message);
    if (status == TS_OK)
        check_consistent(corpus);
    ts_corpus_release(corpus);
    ts_documents_release(documents);
    return 0;
}
