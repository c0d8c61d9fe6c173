/* Many strings in two allocations. A zeroed struct is an empty list or set. */
#ifndef TOPICSCOPE_STRINGS_H
#define TOPICSCOPE_STRINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* No such string, word or token. */
#define TS_NONE UINT32_MAX

struct ts_strings {
    size_t count;
    char *bytes;      /* each string is followed by a NUL */
    uint64_t *starts; /* count + 1 offsets into bytes; NULL while empty */
    size_t bytes_capacity, starts_capacity;
};

static inline const char *ts_strings_at(const struct ts_strings *strings, size_t index)
{
    return strings->bytes + strings->starts[index];
}

static inline size_t ts_strings_length(const struct ts_strings *strings, size_t index)
{
    return strings->starts[index + 1] - strings->starts[index] - 1;
}

/* Returns false when memory runs out, leaving the list as it was. */
bool ts_strings_add(struct ts_strings *strings, const char *text, size_t length);
/* Returns false when memory runs out, perhaps having added some. */
bool ts_strings_add_all(struct ts_strings *strings, const struct ts_strings *more);
bool ts_strings_are_ascii(const struct ts_strings *strings);
void ts_strings_clear(struct ts_strings *strings);

/* Distinct strings, numbered in the order they were added. */
struct ts_string_set {
    struct ts_strings list;
    uint64_t *slots;
    size_t slot_count;
};

/* The string's number, old or new; TS_NONE when memory runs out. */
uint32_t ts_string_set_add(struct ts_string_set *set, const char *text, size_t length);
uint32_t ts_string_set_find(const struct ts_string_set *set, const char *text, size_t length);
/* These return false when memory runs out. Sorting renumbers the strings in byte order. */
bool ts_string_set_add_all(struct ts_string_set *set, const struct ts_strings *more);
bool ts_string_set_sort(struct ts_string_set *set);
void ts_string_set_clear(struct ts_string_set *set);

#endif
