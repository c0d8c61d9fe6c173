/* JSON arrays and JSON Lines. */
#include "fuzz/fuzz.h"
#include "support/fuzz_reading.h"
#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reading("a", data, size, OPTIONS(.format = "json"));
    fuzz_reading("a", data, size, OPTIONS(.format = "jsonl"));
    return 0;
}
