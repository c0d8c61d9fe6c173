/* Numbers as text, with few digits but enough to give the value back exactly. */
#ifndef TS_STORE_OUTPUT_NUMBER_H
#define TS_STORE_OUTPUT_NUMBER_H

#include <stdint.h>

#include "topicscope/output.h"

enum { TS_NUMBER_SIZE = 32 };

/* Each returns the length, and need not write a NUL. */
size_t ts_format_integer(char text[TS_NUMBER_SIZE], uint64_t value);
size_t ts_format_float(char text[TS_NUMBER_SIZE], float value);
size_t ts_format_double(char text[TS_NUMBER_SIZE], double value);

/* Each writes the number and then `after`, unless that is NUL. */
void ts_output_integer(struct ts_output *output, uint64_t value, char after);
void ts_output_float(struct ts_output *output, float value, char after);
void ts_output_double(struct ts_output *output, double value, char after);
/* `count` values that lie `stride` apart, with a separator between each two. */
void ts_output_floats(struct ts_output *output, const float *values, size_t count, size_t stride,
                      char separator);

#endif
