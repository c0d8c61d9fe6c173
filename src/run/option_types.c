#include "run/option_types.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/memory.h"

static enum ts_status refuse(const struct ts_option *option, const char *wanted, const char *text,
                             struct ts_error *error)
{
    return ts_fail(error, TS_MISUSE, "--%s takes %s, not '%.200s'", option->name, wanted, text);
}

static enum ts_status refuse_number(const struct ts_option *option, const char *kind,
                                    const char *text, struct ts_error *error)
{
    char wanted[TS_NAME_SIZE];
    if (isinf(option->most))
        snprintf(wanted, sizeof wanted, "%s from %.15g up", kind, option->least);
    else
        snprintf(wanted, sizeof wanted, "%s from %.15g to %.15g", kind, option->least,
                 option->most);
    return refuse(option, wanted, text, error);
}

static enum ts_status refuse_choice(const struct ts_option *option, const char *text,
                                    struct ts_error *error)
{
    struct ts_buffer wanted = {0};
    for (size_t i = 0; option->choice(i); i++) {
        const char *separator = option->choice(i + 1) ? ", " : " or ";
        ts_buffer_printf(&wanted, "%s%s", i ? separator : "", option->choice(i));
    }
    enum ts_status status = refuse(option, ts_buffer_text(&wanted), text, error);
    ts_buffer_clear(&wanted);
    return status;
}

static bool in_range(const struct ts_option *option, double number)
{
    return isfinite(number) && number >= option->least && number <= option->most;
}

/* The scanners move *text past what they read, and past the spaces around it. */

static void skip_spaces(const char **text)
{
    *text += strspn(*text, " \t");
}

static bool scan_mark(const char **text, char mark)
{
    if (**text != mark)
        return false;
    ++*text;
    return true;
}

static bool scan_count(const struct ts_option *option, const char **text, uint64_t *count)
{
    skip_spaces(text);
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    errno = 0;
    *count = strtoull(*text, &end, 10);
    *text = end;
    skip_spaces(text);
    return errno == 0 && in_range(option, (double)*count);
}

static bool scan_real(const char **text, double *number)
{
    char *end;
    *number = strtod(*text, &end) + 0.0; /* the sum turns -0 into 0 */
    bool found = end != *text;
    *text = end;
    skip_spaces(text);
    return found;
}

static bool scan_choice(const struct ts_option *option, const char **text, uint64_t *index)
{
    skip_spaces(text);
    const char *word = *text;
    size_t length = strcspn(word, ", \t");
    *text += length;
    skip_spaces(text);
    for (*index = 0; option->choice(*index); ++*index) {
        const char *choice = option->choice(*index);
        if (strlen(choice) == length && strncasecmp(choice, word, length) == 0)
            return true;
    }
    return false;
}

static enum ts_status parse_flag(const struct ts_option *option, const char *text, void *value,
                                 struct ts_error *error)
{
    static const char *const spellings[][2] = {
        {"no", "yes"}, {"false", "true"}, {"off", "on"}, {"0", "1"}};
    for (size_t i = 0; i < TS_COUNT(spellings); i++) {
        *(bool *)value = strcasecmp(text, spellings[i][true]) == 0;
        if (*(bool *)value || strcasecmp(text, spellings[i][false]) == 0)
            return TS_OK;
    }
    return refuse(option, "yes or no", text, error);
}

static void format_flag(const struct ts_option *option, const void *value, char text[TS_VALUE_SIZE])
{
    (void)option;
    snprintf(text, TS_VALUE_SIZE, "%s", *(const bool *)value ? "yes" : "no");
}

static enum ts_status parse_text(const struct ts_option *option, const char *text, void *value,
                                 struct ts_error *error)
{
    if (strlen(text) >= option->size)
        return ts_fail(error, TS_MISUSE, "--%s takes at most %zu bytes", option->name,
                       option->size - 1);
    strncpy(value, text, option->size);
    return TS_OK;
}

static void format_text(const struct ts_option *option, const void *value, char text[TS_VALUE_SIZE])
{
    (void)option;
    snprintf(text, TS_VALUE_SIZE, "%s", (const char *)value);
}

static enum ts_status parse_choice(const struct ts_option *option, const char *text, void *value,
                                   struct ts_error *error)
{
    const char *rest = text;
    uint64_t index;
    if (!scan_choice(option, &rest, &index) || *rest)
        return refuse_choice(option, text, error);
    *(unsigned *)value = index;
    return TS_OK;
}

static void format_choice(const struct ts_option *option, const void *value,
                          char text[TS_VALUE_SIZE])
{
    format_text(option, option->choice(*(const unsigned *)value), text);
}

static enum ts_status parse_name(const struct ts_option *option, const char *text, void *value,
                                 struct ts_error *error)
{
    unsigned index = 0;
    enum ts_status status = parse_choice(option, text, &index, error);
    return status ? status : parse_text(option, option->choice(index), value, error);
}

static enum ts_status parse_count(const struct ts_option *option, const char *text, void *value,
                                  struct ts_error *error)
{
    const char *rest = text;
    uint64_t count;
    if (!scan_count(option, &rest, &count) || *rest)
        return refuse_number(option, "a whole number", text, error);
    *(unsigned *)value = count;
    return TS_OK;
}

static void format_count(const struct ts_option *option, const void *value,
                         char text[TS_VALUE_SIZE])
{
    (void)option;
    snprintf(text, TS_VALUE_SIZE, "%.0u", *(const unsigned *)value); /* nothing for 0 */
}

static enum ts_status parse_real(const struct ts_option *option, const char *text, void *value,
                                 struct ts_error *error)
{
    const char *rest = text;
    if (!scan_real(&rest, value) || *rest)
        return refuse(option, "a number, written like 0.5", text, error);
    return in_range(option, *(double *)value) ? TS_OK
                                              : refuse_number(option, "a number", text, error);
}

/* The fewest digits that read back as the same number. */
static void format_real(const struct ts_option *option, const void *value, char text[TS_VALUE_SIZE])
{
    (void)option;
    double number = *(const double *)value;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, TS_VALUE_SIZE, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
}

static enum ts_status parse_share(const struct ts_option *option, const char *text, void *value,
                                  struct ts_error *error)
{
    const char *rest = text;
    double *share = value;
    bool found = scan_real(&rest, share);
    if (scan_mark(&rest, '%'))
        *share /= 100;
    if (!found || *rest || !in_range(option, *share))
        return refuse_number(option, "a share", text, error);
    return TS_OK;
}

static void format_share(const struct ts_option *option, const void *value,
                         char text[TS_VALUE_SIZE])
{
    *text = '\0';
    if (*(const double *)value != 0)
        format_real(option, value, text);
}

static enum ts_status parse_holdout(const struct ts_option *option, const char *text, void *value,
                                    struct ts_error *error)
{
    *(double *)value = TS_HOLDOUT_AUTO;
    return strcasecmp(text, "auto") == 0 ? TS_OK : parse_share(option, text, value, error);
}

static void format_holdout(const struct ts_option *option, const void *value,
                           char text[TS_VALUE_SIZE])
{
    if (*(const double *)value == TS_HOLDOUT_AUTO)
        format_text(option, "auto", text);
    else
        format_real(option, value, text);
}

static enum ts_status parse_pace(const struct ts_option *option, const char *text, void *value,
                                 struct ts_error *error)
{
    if (strcasecmp(text, "auto") == 0)
        *(double *)value = TS_PACE_AUTO;
    else if (strcasecmp(text, "max") == 0)
        *(double *)value = TS_PACE_MAX;
    else if (parse_real(option, text, value, error))
        return refuse_number(option, "auto, max or a number", text, error);
    return TS_OK;
}

static void format_pace(const struct ts_option *option, const void *value, char text[TS_VALUE_SIZE])
{
    double pace = *(const double *)value;
    if (pace == TS_PACE_AUTO || pace == TS_PACE_MAX)
        format_text(option, pace == TS_PACE_AUTO ? "auto" : "max", text);
    else
        format_real(option, value, text);
}

/* A value given twice is kept once. Returns false when the list is full. */
static bool list_add(struct ts_list *list, uint64_t value)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->values[i] == value)
            return true;
    if (list->count == TS_MAX_LIST)
        return false;
    list->values[list->count++] = value;
    return true;
}

static enum ts_status parse_count_list(const struct ts_option *option, const char *text,
                                       void *value, struct ts_error *error)
{
    struct ts_list *list = value;
    *list = (struct ts_list){0};
    const char *rest = text;
    bool valid;
    do {
        uint64_t first = 0;
        /* A leading zero is a thousands separator's doing: 1,000 is not the list 1, 0. */
        valid = (rest == text || rest[0] != '0' || !isdigit((unsigned char)rest[1])) &&
                scan_count(option, &rest, &first);
        uint64_t last = first;
        if (valid && scan_mark(&rest, '-'))
            valid = scan_count(option, &rest, &last) && last >= first;
        for (uint64_t step = 0; valid && step <= last - first; step++)
            if (!list_add(list, first + step))
                return ts_fail(error, TS_MISUSE, "--%s takes at most %d values", option->name,
                               TS_MAX_LIST);
    } while (valid && scan_mark(&rest, ','));
    return valid && !*rest ? TS_OK : refuse_number(option, "a whole number", text, error);
}

static enum ts_status parse_choice_list(const struct ts_option *option, const char *text,
                                        void *value, struct ts_error *error)
{
    struct ts_list *list = value;
    *list = (struct ts_list){0};
    const char *rest = text;
    bool valid;
    do {
        uint64_t index;
        valid = scan_choice(option, &rest, &index) && list_add(list, index);
    } while (valid && scan_mark(&rest, ','));
    return valid && !*rest ? TS_OK : refuse_choice(option, text, error);
}

static void format_list(const struct ts_option *option, const void *value, char text[TS_VALUE_SIZE])
{
    const struct ts_list *list = value;
    size_t used = 0;
    for (size_t i = 0; i < list->count; i++) {
        const char *comma = i ? "," : "";
        size_t room = TS_VALUE_SIZE - used;
        if (option->choice)
            used += snprintf(text + used, room, "%s%s", comma, option->choice(list->values[i]));
        else
            used += snprintf(text + used, room, "%s%" PRIu64, comma, list->values[i]);
    }
}

const struct ts_option_type ts_type_flag = {parse_flag, format_flag};
const struct ts_option_type ts_type_text = {parse_text, format_text};
const struct ts_option_type ts_type_name = {parse_name, format_text};
const struct ts_option_type ts_type_choice = {parse_choice, format_choice};
const struct ts_option_type ts_type_count = {parse_count, format_count};
const struct ts_option_type ts_type_real = {parse_real, format_real};
const struct ts_option_type ts_type_share = {parse_share, format_share};
const struct ts_option_type ts_type_holdout = {parse_holdout, format_holdout};
const struct ts_option_type ts_type_pace = {parse_pace, format_pace};
const struct ts_option_type ts_type_count_list = {parse_count_list, format_list};
const struct ts_option_type ts_type_choice_list = {parse_choice_list, format_list};
