/* Recognising formats, decoding, and cutting into chunks. */
#include "fuzz/fuzz.h"
#include "support/fuzz_reading.h"
#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reading("a", data, size, DEFAULTS);
    fuzz_reading("a", data, size,
                 OPTIONS(.format = "paragraphs", .encoding = "gb18030", .chunk = 2));
    return 0;
}
