#include "base/figures.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

void ts_format_thousands(char text[TS_THOUSANDS_SIZE], uint64_t count)
{
    char digits[TS_THOUSANDS_SIZE];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    for (int at = 0; at < length; at++) {
        if (at > 0 && (length - at) % 3 == 0)
            *text++ = ',';
        *text++ = digits[at];
    }
    *text = '\0';
}

double ts_round_step(double least)
{
    double power = pow(10, floor(log10(least))), ratio = least / power;
    return power * (ratio > 5 ? 10 : ratio > 2 ? 5 : ratio > 1 ? 2 : 1);
}
