/*
 * PCRE2's match limit starts afresh at each position and misses most backtracking in compiled code,
 * so it does not bound the time. A match is therefore first tried with a low limit on a window of
 * starting positions. If that is not enough, it is tried again in a slower form of the pattern that
 * calls back at every step, where steps are counted and a cancellation is noticed.
 */
#define PCRE2_CODE_UNIT_WIDTH 8

#include "topicscope/pattern.h"

#include <pcre2.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "analysis/patience.h"
#include "base/memory.h"

enum {
    FAST_MATCH_LIMIT = 1000,
    COUNTED_MATCH_LIMIT = 1000000,
    WINDOW_WORK = 1 << 26, /* a window's width times the text's length */
    NARROWEST_WINDOW = 1024,
    FIRST_STACK_BYTES = 32 << 10,
    MOST_STACK_BYTES = 8 << 20,
    MOST_HEAP_KILOBYTES = 64 << 10,
    REASON_SIZE = 256,
};

/* The counted steps that one text may take. */
struct allowance {
    size_t steps, steps_per_byte;
};

static const struct allowance HASTY = {100000, 10}, PATIENT = {20000000, 200};

struct ts_pattern {
    pcre2_code *fast, *counted;
    pcre2_match_context *context;
    pcre2_match_data *data;
    pcre2_jit_stack *stack;
    bool may_be_empty, windowed;
    const struct ts_task *task; /* NULL unless patient */
    size_t steps_left;
};

/* Past an escape such as \W or \p{Lu}, or an opening such as (?P or (*ANY, whose case is syntax. */
static size_t syntax_length(const char *text)
{
    if (text[0] == '\\' && text[1] > 0) {
        if (strchr("pPxN", text[1]) && text[2] == '{')
            return strcspn(text, "}");
        size_t arguments = text[1] == 'x' ? 2 : strchr("pPc", text[1]) ? 1 : 0;
        return 2 + TS_MIN(arguments, strspn(text + 2, "0123456789ABCDEFLMNPSZabcdef"));
    }
    if (text[0] == '(' && (text[1] == '?' || text[1] == '*'))
        return 2 + strspn(text + 2, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    return 0;
}

static bool has_capital(const char *source)
{
    int32_t length = (int32_t)strnlen(source, INT32_MAX);
    for (int32_t at = 0; at < length;) {
        size_t syntax = syntax_length(source + at);
        at += (int32_t)syntax;
        if (syntax > 0)
            continue;
        UChar32 character;
        U8_NEXT_OR_FFFD(source, at, length, character);
        if (u_isupper(character))
            return true;
    }
    return false;
}

static enum ts_status compile(pcre2_code **code, const char *source, uint32_t options,
                              struct ts_error *error)
{
    int problem;
    PCRE2_SIZE offset;
    options |= PCRE2_UTF | PCRE2_UCP | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C |
               PCRE2_USE_OFFSET_LIMIT | (has_capital(source) ? 0 : PCRE2_CASELESS);
    *code =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, options, &problem, &offset, NULL);
    if (*code) {
        /* Where this fails, PCRE2 interprets the pattern instead. */
        (void)pcre2_jit_compile(*code, PCRE2_JIT_COMPLETE);
        return TS_OK;
    }
    if (problem == PCRE2_ERROR_HEAP_FAILED)
        return ts_fail_memory(error);
    PCRE2_UCHAR reason[REASON_SIZE] = "";
    (void)pcre2_get_error_message(problem, reason, sizeof reason);
    size_t position = 0;
    for (size_t at = 0; at < offset && source[at]; at++)
        position += !U8_IS_TRAIL(source[at]);
    return ts_fail(error, TS_MISUSE, "bad pattern: %s at position %zu", (char *)reason, position);
}

static bool is_cancelled(const struct ts_pattern *pattern)
{
    return pattern->task && pattern->task->cancelled;
}

static int count_step(pcre2_callout_block *step, void *context)
{
    struct ts_pattern *pattern = context;
    (void)step;
    if (pattern->steps_left == 0 || is_cancelled(pattern))
        return PCRE2_ERROR_CALLOUT;
    pattern->steps_left--;
    return 0;
}

static enum ts_status prepare_matching(struct ts_pattern *pattern, struct ts_error *error)
{
    uint32_t may_be_empty = 1;
    pattern->context = pcre2_match_context_create(NULL);
    pattern->data = pcre2_match_data_create(1, NULL);
    if (!pattern->context || !pattern->data)
        return ts_fail_memory(error);
    /* NULL stands for PCRE2's small default stack. */
    pattern->stack = pcre2_jit_stack_create(FIRST_STACK_BYTES, MOST_STACK_BYTES, NULL);
    pcre2_jit_stack_assign(pattern->context, NULL, pattern->stack);
    pcre2_set_heap_limit(pattern->context, MOST_HEAP_KILOBYTES);
    pcre2_set_callout(pattern->context, count_step, pattern);
    (void)pcre2_pattern_info(pattern->fast, PCRE2_INFO_MATCHEMPTY, &may_be_empty);
    pattern->may_be_empty = may_be_empty;
    return TS_OK;
}

enum ts_status ts_pattern_compile(struct ts_pattern **pattern, const char *source,
                                  struct ts_error *error)
{
    *pattern = NULL;
    struct ts_pattern *created = ts_alloc(1, sizeof *created);
    if (!created)
        return ts_fail_memory(error);
    /* \G and verbs such as (*SKIP) would start afresh in each window, so they are counted. */
    created->windowed = !strstr(source, "\\G") && !strstr(source, "(*");
    enum ts_status status =
        compile(&created->fast, source, created->windowed ? 0 : PCRE2_AUTO_CALLOUT, error);
    if (status == TS_OK)
        status = compile(&created->counted, source, PCRE2_AUTO_CALLOUT, error);
    if (status == TS_OK)
        status = prepare_matching(created, error);
    if (status == TS_OK)
        *pattern = created;
    else
        ts_pattern_destroy(created);
    return status;
}

void ts_pattern_destroy(struct ts_pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_code_free(pattern->fast);
    pcre2_code_free(pattern->counted);
    pcre2_match_context_free(pattern->context);
    pcre2_match_data_free(pattern->data);
    pcre2_jit_stack_free(pattern->stack);
    free(pattern);
}

void ts_pattern_be_patient(struct ts_pattern *pattern, const struct ts_task *task)
{
    pattern->task = task;
}

enum ts_status ts_pattern_refuse(struct ts_error *error)
{
    return ts_fail(error, TS_OVER_LIMIT,
                   "the pattern backtracks too much to search with; "
                   "avoid a repeat inside a repeat, or several .* in a row");
}

/* Tries the starting positions from `first` to `last`. Returns what pcre2_match does. */
static int match_window(struct ts_pattern *pattern, PCRE2_SPTR text, size_t length, size_t first,
                        size_t last, uint32_t options)
{
    pcre2_set_offset_limit(pattern->context, last < length ? last : PCRE2_UNSET);
    pcre2_set_match_limit(pattern->context, FAST_MATCH_LIMIT);
    int result =
        pcre2_match(pattern->fast, text, length, first, options, pattern->data, pattern->context);
    if (result != PCRE2_ERROR_MATCHLIMIT)
        return result;
    pcre2_set_match_limit(pattern->context, COUNTED_MATCH_LIMIT);
    return pcre2_match(pattern->counted, text, length, first, options, pattern->data,
                       pattern->context);
}

static enum ts_found match_from(struct ts_pattern *pattern, PCRE2_SPTR text, size_t length,
                                size_t first, uint32_t options)
{
    size_t width =
        pattern->windowed ? TS_MAX(WINDOW_WORK / (length + 1), NARROWEST_WINDOW) : length;
    while (!is_cancelled(pattern)) {
        size_t last = TS_MIN(first + width, length);
        while (last < length && U8_IS_TRAIL(text[last]))
            last++;
        /* Checking reads the whole text, so it is done once; documents are known to be valid. */
        bool checked = first > 0 || pattern->task;
        int result = match_window(pattern, text, length, first, last,
                                  options | (checked ? PCRE2_NO_UTF_CHECK : 0));
        if (result >= 0)
            return TS_FOUND;
        if (result <= PCRE2_ERROR_UTF8_ERR1 && result >= PCRE2_ERROR_UTF8_ERR21)
            return TS_NOT_FOUND;
        if (result == PCRE2_ERROR_NOMEMORY ||
            (result == PCRE2_ERROR_JIT_STACKLIMIT && !pattern->stack))
            return TS_NO_ROOM_TO_MATCH;
        if (result != PCRE2_ERROR_NOMATCH)
            break;
        if (last == length)
            return TS_NOT_FOUND;
        first = last;
    }
    return TS_TOO_COSTLY;
}

enum ts_found ts_pattern_find(struct ts_pattern *pattern, const char *text, size_t length,
                              size_t *from, struct ts_range *match)
{
    size_t first = from ? *from : 0;
    while (first > 0 && first < length && U8_IS_TRAIL(text[first]))
        first++;
    if (first > 0 && first >= length)
        return TS_NOT_FOUND;
    if (first == 0 || !pattern->task) {
        struct allowance allowance = pattern->task ? PATIENT : HASTY;
        pattern->steps_left = allowance.steps + allowance.steps_per_byte * length;
    }
    /* An empty match, as of ^$ or a lookahead, counts once, and only where there is no other. */
    enum ts_found found = match_from(pattern, (PCRE2_SPTR)text, length, first, PCRE2_NOTEMPTY);
    if (found == TS_NOT_FOUND && first == 0 && pattern->may_be_empty)
        found = match_from(pattern, (PCRE2_SPTR)text, length, 0, 0);
    if (found != TS_FOUND)
        return found;
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(pattern->data);
    if (match)
        *match = (struct ts_range){bounds[0], bounds[1]};
    if (from)
        *from = bounds[1] > bounds[0] ? bounds[1] : length + 1;
    return TS_FOUND;
}
