/* Compressed files and archives, and the choice among their members. */
#include "fuzz/fuzz.h"
#include "support/fuzz_reading.h"
#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reading("a", data, size, DEFAULTS);
    return 0;
}
