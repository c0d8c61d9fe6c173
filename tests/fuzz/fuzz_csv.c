/* Delimited tables. */
#include "fuzz/fuzz.h"
#include "support/fuzz_reading.h"
#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reading("a.csv", data, size, DEFAULTS);
    fuzz_reading("a.tsv", data, size, OPTIONS(.format = "tsv", .text_column = "2"));
    return 0;
}
