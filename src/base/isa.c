#include "base/isa.h"

#include <stdlib.h>
#include <string.h>

bool ts_isa_has_avx2(void)
{
#ifdef __x86_64__
    const char *wanted = getenv("TOPICSCOPE_ISA");
    return !(wanted && strcmp(wanted, "baseline") == 0) && __builtin_cpu_supports("avx2") &&
           __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}
