/* The files that --metadata and --vocab name. */
#include <stdio.h>

#include "fuzz/fuzz.h"
#include "support/fuzz_reading.h"
#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char table[] = "id,text\na/1.txt,rain\nb/1.txt,sun\n2,wind\n",
                      counts[] = "2 0:1 1:2\n";
    static struct ts_read_options metadata, vocabulary;
    if (!*metadata.metadata) {
        snprintf(metadata.metadata, TS_PATH_SIZE, "%s", scratch_path("side"));
        snprintf(vocabulary.vocab, TS_PATH_SIZE, "%s", scratch_path("side"));
    }
    FILE *file = fopen(metadata.metadata, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
    fuzz_reading("a.csv", table, strlen(table), &metadata);
    fuzz_reading("a.ldac", counts, strlen(counts), &vocabulary);
    return 0;
}
