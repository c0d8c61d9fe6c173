/* Filters on metadata: conditions such as year>=1900, all of which must hold. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "analysis/cells.h"
#include "analysis/patience.h"
#include "base/memory.h"

#define OPERATOR_BYTES "=!<>~"
#define SEPARATOR_BYTES " \t,;&"

enum { QUOTED_BYTES = 60 };

/* How a document's value stands to the one typed. */
enum { BELOW = 1, EQUAL = 2, ABOVE = 4, MATCHING = 8 };

/* Longer symbols come first. */
static const struct comparison {
    const char *symbol;
    unsigned accepts;
    bool negated;
} comparisons[] = {
    {"<=", BELOW | EQUAL, false}, {">=", ABOVE | EQUAL, false}, {"==", EQUAL, false},
    {"!=", EQUAL, true},          {"!~", MATCHING, true},       {"=", EQUAL, false},
    {"<", BELOW, false},          {">", ABOVE, false},          {"~", MATCHING, false},
};

struct condition {
    char name[TS_NAME_SIZE];
    const struct comparison *comparison;
    struct ts_slice value;
    bool quoted;
};

static struct ts_slice trimmed(const char *start, const char *end)
{
    return ts_slice_trim((struct ts_slice){start, end - start});
}

/* Reads a name and an operator. Returns the text after them, or NULL if they are not there. */
static const char *parse_head(const char *text, struct condition *condition)
{
    size_t length = strcspn(text, OPERATOR_BYTES);
    struct ts_slice name = trimmed(text, text + length);
    if (name.length == 0 || name.length >= sizeof condition->name)
        return NULL;
    memcpy(condition->name, name.start, name.length);
    condition->name[name.length] = '\0';
    for (size_t i = 0; i < TS_COUNT(comparisons); i++) {
        const char *symbol = comparisons[i].symbol;
        condition->comparison = &comparisons[i];
        if (strncmp(text + length, symbol, strlen(symbol)) == 0)
            return text + length + strlen(symbol);
    }
    return NULL;
}

bool ts_filter_recognise(const struct ts_documents *documents, const char *text)
{
    struct condition condition;
    const struct ts_strings *cells;
    struct ts_error ignored;
    return parse_head(text, &condition) &&
           ts_column_find(&cells, documents, condition.name, &ignored) == TS_OK;
}

static const char *skip_separators(const char *text)
{
    static const char conjunction[] = "and ";
    text += strspn(text, SEPARATOR_BYTES);
    if (strncasecmp(text, conjunction, strlen(conjunction)) == 0)
        text += strlen(conjunction);
    return text + strspn(text, SEPARATOR_BYTES);
}

/* A misspelt name starts a condition too, so that it is reported rather than taken for a value. */
static bool starts_condition(const struct ts_documents *documents, const char *text)
{
    struct condition condition;
    return ts_filter_recognise(documents, text) ||
           (parse_head(text, &condition) && !strpbrk(condition.name, SEPARATOR_BYTES "(?["));
}

/* A value may hold spaces: it runs to its closing quote, or else to the next condition. */
static const char *parse_value(const struct ts_documents *documents, const char *text,
                               struct condition *condition)
{
    const char *start = ts_skip_space(text);
    const char *closing = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    condition->quoted = closing;
    if (closing) {
        condition->value = trimmed(start + 1, closing);
        return closing + 1;
    }
    const char *end = text;
    while (*end &&
           !(strchr(SEPARATOR_BYTES, *end) && starts_condition(documents, skip_separators(end))))
        end++;
    condition->value = trimmed(text, end);
    return end;
}

/* Each mark_ function sets the flags of the values that pass. The last flag is for missing ones. */
static enum ts_status mark_matching(const struct ts_column *column, struct ts_slice source,
                                    bool *passes, struct ts_task *task)
{
    char *text = strndup(source.start, source.length);
    if (!text)
        return ts_fail_memory(&task->error);
    struct ts_pattern *pattern;
    enum ts_status status = ts_pattern_compile(&pattern, text, &task->error);
    if (status == TS_OK)
        ts_pattern_be_patient(pattern, task);
    for (size_t rank = 0; status == TS_OK && rank < column->values.count; rank++) {
        struct ts_slice value = ts_strings_slice(&column->values, rank);
        enum ts_found found = ts_pattern_find(pattern, value.start, value.length, NULL, NULL);
        passes[rank] = found == TS_FOUND;
        if (found == TS_TOO_COSTLY)
            status = task->cancelled ? ts_task_check(task) : ts_pattern_refuse(&task->error);
        else if (found == TS_NO_ROOM_TO_MATCH)
            status = ts_fail_memory(&task->error);
    }
    ts_pattern_destroy(pattern);
    free(text);
    return status;
}

static unsigned standing(const struct ts_column *column, size_t rank, struct ts_slice typed,
                         struct ts_interval interval)
{
    int order = column->numbers ? (column->numbers[rank] > interval.last) -
                                      (column->numbers[rank] < interval.first)
                                : ts_cell_compare(ts_strings_slice(&column->values, rank), typed);
    return order < 0 ? BELOW : order > 0 ? ABOVE : EQUAL;
}

static bool is_quantity(struct ts_slice cell)
{
    struct ts_interval interval;
    return ts_cell_parse(cell, TS_NOTATION_NUMBER, &interval) ||
           ts_cell_parse(cell, TS_NOTATION_DATE, &interval);
}

/* Someone who compares a text column with a number or a date does not mean alphabetical order. */
static enum ts_status check_order(const struct ts_column *column, const char *name,
                                  struct ts_slice typed, struct ts_error *error)
{
    if (column->caveat)
        return ts_fail(error, TS_MISUSE, "%s cannot be put in order: %s", name, column->caveat);
    if (!is_quantity(typed))
        return TS_OK;
    for (size_t rank = 0; rank < column->values.count; rank++) {
        struct ts_slice value = ts_strings_slice(&column->values, rank);
        if (!is_quantity(value) && !ts_cell_is_placeholder(value))
            return ts_fail(error, TS_MISUSE,
                           "%s holds text, such as \"%.*s\"; correct that value, or match with ~",
                           name, ts_clip(value.start, QUOTED_BYTES), value.start);
    }
    return TS_OK;
}

static enum ts_status mark_compared(const struct ts_column *column,
                                    const struct condition *condition, struct ts_slice typed,
                                    bool *passes, struct ts_error *error)
{
    unsigned accepts = condition->comparison->accepts;
    struct ts_interval interval = {0};
    if (typed.length == 0 && accepts == EQUAL) {
        passes[column->values.count] = true;
        return TS_OK;
    }
    if (typed.length == 0)
        return ts_fail(error, TS_MISUSE, "give a value after %s%s", condition->name,
                       condition->comparison->symbol);
    if (!column->numbers && accepts != EQUAL &&
        check_order(column, condition->name, typed, error) != TS_OK)
        return error->status;
    if (column->numbers && !ts_cell_parse(typed, column->notation, &interval))
        return ts_fail(error, TS_MISUSE, "%s holds %s, such as %s, and \"%.*s\" is not one",
                       condition->name, column->kind == TS_COLUMN_DATE ? "dates" : "numbers",
                       ts_strings_at(&column->values, 0), (int)typed.length, typed.start);
    for (size_t rank = 0; rank < column->values.count; rank++)
        passes[rank] |= (standing(column, rank, typed, interval) & accepts) != 0;
    return TS_OK;
}

static enum ts_status mark_values(const struct ts_column *column, const struct condition *condition,
                                  bool *passes, struct ts_task *task)
{
    if (condition->comparison->accepts == MATCHING)
        return mark_matching(column, condition->value, passes, task);
    const char *text = condition->value.start, *end = text + condition->value.length;
    for (;;) {
        const char *bar = condition->quoted ? NULL : memchr(text, '|', end - text);
        struct ts_slice choice = trimmed(text, bar ? bar : end);
        enum ts_status status = mark_compared(column, condition, choice, passes, &task->error);
        if (status != TS_OK || !bar)
            return status;
        text = bar + 1;
    }
}

/* In `party=Whig or party=Tory`, the "or" would otherwise pass for part of the first value. */
static bool ends_with_or(const struct condition *condition)
{
    static const char word[] = " or";
    struct ts_slice value = condition->value;
    return !condition->quoted && value.length > strlen(word) &&
           strncasecmp(value.start + value.length - strlen(word), word, strlen(word)) == 0;
}

static enum ts_status apply_condition(const struct ts_documents *documents,
                                      const struct condition *condition, bool *keep,
                                      struct ts_task *task)
{
    const struct ts_strings *cells;
    struct ts_column *column;
    enum ts_status status = ts_column_find(&cells, documents, condition->name, &task->error);
    if (status != TS_OK || (status = ts_column_create(&column, cells, task)) != TS_OK)
        return status;
    size_t missing = column->values.count;
    bool *passes = ts_alloc(missing + 1, sizeof *passes);
    status = passes ? mark_values(column, condition, passes, task) : ts_fail_memory(&task->error);
    for (size_t doc = 0; status == TS_OK && doc < documents->count; doc++)
        keep[doc] &= passes[TS_MIN(column->ranks[doc], missing)] != condition->comparison->negated;
    free(passes);
    ts_column_destroy(column);
    return status;
}

enum ts_status ts_filter_documents(const struct ts_documents *documents, const char *filter,
                                   bool *keep, struct ts_task *task)
{
    for (size_t doc = 0; doc < documents->count; doc++)
        keep[doc] = true;
    enum ts_status status = TS_OK;
    for (const char *text = skip_separators(filter); status == TS_OK && *text;) {
        struct condition condition;
        const char *rest = parse_head(text, &condition);
        if (!rest)
            return ts_fail(&task->error, TS_MISUSE,
                           "\"%s\" is not a condition; write a column, one of = != < <= > >= ~ !~, "
                           "and a value, as in year>=1900",
                           text);
        text = skip_separators(parse_value(documents, rest, &condition));
        if (*text && ends_with_or(&condition))
            return ts_fail(&task->error, TS_MISUSE,
                           "every condition must hold; for one value or another, write %s=a|b",
                           condition.name);
        status = apply_condition(documents, &condition, keep, task);
    }
    return status;
}
