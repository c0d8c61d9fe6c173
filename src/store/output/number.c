#include "store/output/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Numbers between these powers of ten are written without an exponent. */
enum { LEAST_PLAIN_EXPONENT = -4, MOST_PLAIN_EXPONENT = 8 };

size_t ts_format_integer(char text[TS_NUMBER_SIZE], uint64_t value)
{
    size_t length = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        length++;
    for (size_t place = length; place > 0; value /= 10)
        text[--place] = (char)('0' + value % 10);
    return length;
}

/* Within a few units of a double's last place, which is far finer than a float needs. */
static double power_of_ten(int exponent)
{
    static const double ones[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    static const double tens[] = {1e-40, 1e-30, 1e-20, 1e-10, 1e0, 1e10, 1e20, 1e30, 1e40, 1e50};
    unsigned index = exponent + 40;
    return tens[index / 10] * ones[index % 10];
}

/* The value is digits * 10^exponent. */
struct decimal {
    uint64_t digits;
    int exponent;
};

/* The shortest decimal that is safely nearer to a positive float than to either neighbour. */
static struct decimal nearest_decimal(float value)
{
    const double log10_of_two = 0.30102999566398120, safe_share_of_gap = 0.499;
    uint32_t bits;
    float below;
    memcpy(&bits, &value, sizeof bits);
    bits--;
    memcpy(&below, &bits, sizeof below);

    /* The estimate of the leading digit's place may be one too low, which only adds a digit. */
    int exponent = (int)floor(ilogbf(value) * log10_of_two) - (FLT_DIG - 2);
    for (;; exponent--) {
        double scale = power_of_ten(-exponent), scaled = value * scale;
        int64_t digits = llrint(scaled);
        if (fabs(digits - scaled) < safe_share_of_gap * (value - below) * scale)
            return (struct decimal){digits, exponent};
    }
}

static char *put(char *end, const char *bytes, size_t size)
{
    return (char *)memcpy(end, bytes, size) + size;
}

/* Writes the digits with a point after `whole` of them, padding with zeros on either side. */
static char *put_digits(char *end, const char *digits, int count, int whole)
{
    static const char zeros[] = "000000000";
    if (whole >= count)
        return put(put(end, digits, count), zeros, whole - count);
    if (whole > 0)
        return put(put(put(end, digits, whole), ".", 1), digits + whole, count - whole);
    return put(put(put(end, "0.", 2), zeros, -whole), digits, count);
}

/* Large tables are mostly floats, and printf would take several times as long over them. */
size_t ts_format_float(char text[TS_NUMBER_SIZE], float value)
{
    if (value == 0)
        return ts_format_integer(text, 0);
    if (!isfinite(value))
        return ts_format_double(text, value);

    struct decimal decimal = nearest_decimal(fabsf(value));
    for (; decimal.digits % 10 == 0; decimal.digits /= 10)
        decimal.exponent++;
    char digits[TS_NUMBER_SIZE], *end = put(text, "-", value < 0);
    int count = (int)ts_format_integer(digits, decimal.digits);
    int leading = decimal.exponent + count - 1;
    if (leading >= LEAST_PLAIN_EXPONENT && leading <= MOST_PLAIN_EXPONENT)
        return put_digits(end, digits, count, leading + 1) - text;

    char power[] = {'e', leading < 0 ? '-' : '+', (char)('0' + abs(leading) / 10),
                    (char)('0' + abs(leading) % 10)};
    return put(put_digits(end, digits, count, 1), power, sizeof power) - text;
}

size_t ts_format_double(char text[TS_NUMBER_SIZE], double value)
{
    for (int precision = DBL_DIG;; precision++) {
        int length = snprintf(text, TS_NUMBER_SIZE, "%.*g", precision, value);
        if (precision == DBL_DECIMAL_DIG || strtod(text, NULL) == value)
            return length;
    }
}

static void write_number(struct ts_output *output, char *text, size_t length, char after)
{
    text[length] = after;
    ts_output_write(output, text, length + (after != '\0'));
}

void ts_output_integer(struct ts_output *output, uint64_t value, char after)
{
    char text[TS_NUMBER_SIZE];
    write_number(output, text, ts_format_integer(text, value), after);
}

void ts_output_float(struct ts_output *output, float value, char after)
{
    char text[TS_NUMBER_SIZE];
    write_number(output, text, ts_format_float(text, value), after);
}

void ts_output_double(struct ts_output *output, double value, char after)
{
    char text[TS_NUMBER_SIZE];
    write_number(output, text, ts_format_double(text, value), after);
}
