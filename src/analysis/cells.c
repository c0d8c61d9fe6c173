#include "analysis/cells.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/memory.h"
#include "corpus/words/characters.h"

enum { LONGEST_VALUE = 63, GROUP_DIGITS = 3, EARLIEST_YEAR = 1000, TM_FIRST_YEAR = 1900 };

#define DIGITS "0123456789"
#define YEAR 1.0
#define MONTH (YEAR / TS_MONTHS_A_YEAR)
#define DAY (YEAR / TS_DAYS_A_YEAR)
#define MINUTE (DAY / (24 * 60))
#define SECOND (MINUTE / 60)

static const struct date_format {
    const char *format; /* for strptime */
    double span;
    enum ts_notation only_in; /* TS_NOTATION_TEXT when it can be read only one way */
} date_formats[] = {
    {"%Y-%m-%d", DAY, TS_NOTATION_TEXT},
    {"%Y/%m/%d", DAY, TS_NOTATION_TEXT},
    {"%Y.%m.%d", DAY, TS_NOTATION_TEXT},
    {"%Y年%m月%d日", DAY, TS_NOTATION_TEXT},
    {"%d %b %Y", DAY, TS_NOTATION_TEXT},
    {"%d-%b-%Y", DAY, TS_NOTATION_TEXT},
    {"%a, %d %b %Y", DAY, TS_NOTATION_TEXT},
    {"%b %d, %Y", DAY, TS_NOTATION_TEXT},
    {"%d.%m.%Y", DAY, TS_NOTATION_TEXT},
    {"%d/%m/%Y", DAY, TS_NOTATION_DAY_FIRST},
    {"%d-%m-%Y", DAY, TS_NOTATION_DAY_FIRST},
    {"%m/%d/%Y", DAY, TS_NOTATION_MONTH_FIRST},
    {"%m-%d-%Y", DAY, TS_NOTATION_MONTH_FIRST},
    {"%Y-%m", MONTH, TS_NOTATION_TEXT},
    {"%Y/%m", MONTH, TS_NOTATION_TEXT},
    {"%Y年%m月", MONTH, TS_NOTATION_TEXT},
    {"%b %Y", MONTH, TS_NOTATION_TEXT},
    {"%Y年", YEAR, TS_NOTATION_TEXT},
    {"%Y", YEAR, TS_NOTATION_TEXT},
};

static const struct time_format {
    const char *format;
    double span;
} time_formats[] = {
    {"%I:%M:%S %p", SECOND},
    {"%I:%M %p", MINUTE},
    {"%H:%M:%S", SECOND},
    {"%H:%M", MINUTE},
};

enum ts_column_kind ts_notation_kind(enum ts_notation notation)
{
    return notation == TS_NOTATION_TEXT  ? TS_COLUMN_TEXT
           : notation < TS_NOTATION_DATE ? TS_COLUMN_NUMBER
                                         : TS_COLUMN_DATE;
}

bool ts_cell_is_placeholder(struct ts_slice cell)
{
    static const char *const placeholders[] = {"",     "-",    "?",   ".",   "na",   "n/a",
                                               "#n/a", "null", "nan", "nat", "none", "unknown"};
    for (size_t i = 0; i < TS_COUNT(placeholders); i++)
        if (strlen(placeholders[i]) == cell.length &&
            strncasecmp(placeholders[i], cell.start, cell.length) == 0)
            return true;
    return false;
}

static void remove_bytes(char *at, size_t count)
{
    memmove(at, at + count, strlen(at + count) + 1);
}

/* Undoes a spreadsheet's formatting, as in -$1,234.5 or 12%. */
static void make_plain(char *text, enum ts_notation notation)
{
    static const char *const currencies[] = {"$", "€", "£", "¥"};
    text += *text == '-';
    for (size_t i = 0; i < TS_COUNT(currencies); i++)
        if (strncmp(text, currencies[i], strlen(currencies[i])) == 0)
            remove_bytes(text, strlen(currencies[i]));
    char *percent = strchr(text, '%');
    if (percent && !percent[1])
        *percent = '\0';

    size_t leading = strspn(text, DIGITS);
    char *mark = text + leading;
    if (notation == TS_NOTATION_DECIMAL_COMMA) {
        if (*mark == ',' || *mark == '.') /* a point is then no part of a number */
            *mark = *mark == ',' ? '.' : ',';
    } else if (leading > 0 && leading <= GROUP_DIGITS && *text != '0') {
        for (; *mark == ',' && strspn(mark + 1, DIGITS) == GROUP_DIGITS; mark += GROUP_DIGITS)
            remove_bytes(mark, 1);
    }
}

static bool parse_number(char *text, enum ts_notation notation, struct ts_interval *interval)
{
    char *end;
    make_plain(text, notation);
    interval->first = interval->last = strtod(text, &end);
    return end > text && !*end && !text[strspn(text, DIGITS "+-.eE")] && isfinite(interval->first);
}

/* Adds the time of day, and narrows the span to it. Fractions and time zones are passed over. */
static bool parse_time(const char *text, struct tm *date, double *span)
{
    text += *text == 'T' || *text == ',';
    for (size_t i = 0; i < TS_COUNT(time_formats); i++) {
        struct tm moment = *date;
        const char *rest = strptime(text, time_formats[i].format, &moment);
        if (rest && !rest[strspn(rest, DIGITS ".:+- ABCDEFGHIJKLMNOPQRSTUVWXYZ()")]) {
            *date = moment;
            *span = time_formats[i].span;
            return true;
        }
    }
    return false;
}

static bool parse_date(const char *text, const struct date_format *format,
                       struct ts_interval *interval)
{
    struct tm date = {.tm_mday = 1};
    double span = format->span;
    const char *rest = strptime(text, format->format, &date);
    if (!rest || date.tm_year + TM_FIRST_YEAR < EARLIEST_YEAR ||
        (*rest && (span != DAY || !parse_time(rest, &date, &span))))
        return false;
    double start = date.tm_year + TM_FIRST_YEAR + date.tm_mon * MONTH + (date.tm_mday - 1) * DAY +
                   (date.tm_hour * 60 + date.tm_min) * MINUTE + date.tm_sec * SECOND;
    *interval = (struct ts_interval){start, start + span - SECOND / 2};
    return true;
}

bool ts_cell_parse(struct ts_slice cell, enum ts_notation notation, struct ts_interval *interval)
{
    char text[LONGEST_VALUE + 1];
    if (cell.length > LONGEST_VALUE)
        return false;
    memcpy(text, cell.start, cell.length);
    text[cell.length] = '\0';
    if (ts_notation_kind(notation) == TS_COLUMN_NUMBER)
        return parse_number(text, notation, interval);
    for (size_t i = 0; i < TS_COUNT(date_formats); i++) {
        const struct date_format *format = &date_formats[i];
        if ((format->only_in == TS_NOTATION_TEXT || format->only_in == notation) &&
            parse_date(text, format, interval))
            return true;
    }
    return false;
}

static bool starts_with_digit(struct ts_slice cell)
{
    return cell.length > 0 && ts_is_digit(*cell.start);
}

static void skip(struct ts_slice *cell, size_t bytes)
{
    cell->start += bytes;
    cell->length -= bytes;
}

/* Takes a run of digits off the front, and returns it without leading zeros. */
static struct ts_slice take_digits(struct ts_slice *cell)
{
    while (cell->length > 0 && *cell->start == '0')
        skip(cell, 1);
    struct ts_slice digits = {cell->start, 0};
    for (; starts_with_digit(*cell); digits.length++)
        skip(cell, 1);
    return digits;
}

static UChar32 take_folded(struct ts_slice *cell)
{
    UChar32 character;
    int32_t bytes = 0;
    U8_NEXT_OR_FFFD(cell->start, bytes, (int32_t)TS_MIN(cell->length, U8_MAX_LENGTH), character);
    skip(cell, bytes);
    return u_foldCase(character, U_FOLD_CASE_DEFAULT);
}

int ts_cell_compare(struct ts_slice first, struct ts_slice second)
{
    int order = 0;
    while (order == 0 && first.length > 0 && second.length > 0) {
        if (starts_with_digit(first) && starts_with_digit(second)) {
            struct ts_slice one = take_digits(&first), other = take_digits(&second);
            order = one.length == other.length  ? memcmp(one.start, other.start, one.length)
                    : one.length < other.length ? -1
                                                : 1;
        } else {
            order = take_folded(&first) - take_folded(&second);
        }
    }
    return order != 0 ? order : (first.length > 0) - (second.length > 0);
}
