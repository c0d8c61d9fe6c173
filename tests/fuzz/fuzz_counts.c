/* UCI, LDA-C and Matrix Market. */
#include "fuzz/fuzz.h"
#include "support/fuzz_reading.h"
#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reading("a.uci", data, size, DEFAULTS);
    fuzz_reading("a.ldac", data, size, DEFAULTS);
    fuzz_reading("a.mtx", data, size, DEFAULTS);
    return 0;
}
