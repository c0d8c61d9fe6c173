/* Numbers for people, on the screen and in reports. */
#ifndef TS_BASE_FIGURES_H
#define TS_BASE_FIGURES_H

#include <stdint.h>

enum { TS_THOUSANDS_SIZE = sizeof "18,446,744,073,709,551,615" };

/* "1,240" */
void ts_format_thousands(char text[TS_THOUSANDS_SIZE], uint64_t count);

/* The smallest of 1, 2 and 5 times a power of ten that is at least `least`: a step for an axis. */
double ts_round_step(double least);

#endif
