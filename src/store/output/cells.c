/* CSV as RFC 4180 quotes it, in UTF-8, with "\n" ending each row. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "store/output/number.h"
#include "store/output/stream.h"

static void begin_cell(struct ts_output *output)
{
    if (output->mid_row)
        ts_output_write(output, ",", 1);
    output->mid_row = true;
}

static bool is_number(const char *text)
{
    char *end;
    strtod(text, &end);
    return *end == '\0' && text[strspn(text, "0123456789+-.eE")] == '\0';
}

static bool runs_as_formula(const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    return first != '\0' && strchr("=+-@", first) && !is_number(text);
}

void ts_csv_mark_utf8(struct ts_output *output)
{
    ts_output_text(output, "\uFEFF");
}

void ts_csv_text(struct ts_output *output, const char *text)
{
    /* Some spreadsheets also split at semicolons and tabs. */
    bool quoted = strpbrk(text, "\",;\t\r\n") != NULL;
    begin_cell(output);
    if (quoted)
        ts_output_text(output, "\"");
    if (runs_as_formula(text))
        ts_output_text(output, "'");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        ts_output_write(output, text, quote - text);
        ts_output_text(output, "\"\"");
    }
    ts_output_text(output, text);
    if (quoted)
        ts_output_text(output, "\"");
}

void ts_csv_number(struct ts_output *output, double value)
{
    begin_cell(output);
    if (value >= 0 && value <= UINT32_MAX && value == (uint32_t)value)
        ts_output_integer(output, (uint32_t)value, '\0');
    else if (!isnan(value))
        ts_output_double(output, value, '\0');
}

void ts_csv_float(struct ts_output *output, float value)
{
    begin_cell(output);
    if (!isnan(value))
        ts_output_float(output, value, '\0');
}

void ts_csv_end_row(struct ts_output *output)
{
    ts_output_write(output, "\n", 1);
    output->mid_row = false;
}
