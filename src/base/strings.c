#include "topicscope/strings.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/memory.h"

bool ts_strings_add(struct ts_strings *strings, const char *text, size_t length)
{
    size_t start = strings->count ? strings->starts[strings->count] : 0;
    if (!ts_reserve(&strings->starts, &strings->starts_capacity, strings->count + 2,
                    sizeof *strings->starts) ||
        !ts_reserve(&strings->bytes, &strings->bytes_capacity, start + length + 1, 1))
        return false;
    if (length)
        memcpy(strings->bytes + start, text, length);
    strings->bytes[start + length] = '\0';
    strings->starts[strings->count] = start;
    strings->starts[++strings->count] = start + length + 1;
    return true;
}

bool ts_strings_add_all(struct ts_strings *strings, const struct ts_strings *more)
{
    for (size_t i = 0; i < more->count; i++)
        if (!ts_strings_add(strings, ts_strings_at(more, i), ts_strings_length(more, i)))
            return false;
    return true;
}

bool ts_strings_are_ascii(const struct ts_strings *strings)
{
    unsigned char bits = 0;
    for (size_t at = 0, size = strings->count ? strings->starts[strings->count] : 0; at < size;
         at++)
        bits |= (unsigned char)strings->bytes[at];
    return bits <= INT8_MAX;
}

void ts_strings_clear(struct ts_strings *strings)
{
    free(strings->bytes);
    free(strings->starts);
    *strings = (struct ts_strings){0};
}

/* A slot holds the hash in its high half and the string's number plus one in its low half. */
static uint64_t *find_slot(const struct ts_string_set *set, uint32_t hash, const char *text,
                           size_t length)
{
    for (size_t probe = hash;; probe++) {
        uint64_t *slot = &set->slots[probe & (set->slot_count - 1)];
        uint32_t number = (uint32_t)*slot - 1;
        if (*slot == 0 || (*slot >> 32 == hash && ts_strings_length(&set->list, number) == length &&
                           memcmp(ts_strings_at(&set->list, number), text, length) == 0))
            return slot;
    }
}

static bool grow_slots(struct ts_string_set *set)
{
    size_t count = set->slot_count ? 2 * set->slot_count : 64;
    uint64_t *slots = ts_alloc(count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < set->slot_count; i++) {
        if (!set->slots[i])
            continue;
        size_t probe = set->slots[i] >> 32;
        while (slots[probe & (count - 1)])
            probe++;
        slots[probe & (count - 1)] = set->slots[i];
    }
    free(set->slots);
    set->slots = slots;
    set->slot_count = count;
    return true;
}

uint32_t ts_string_set_add(struct ts_string_set *set, const char *text, size_t length)
{
    if (2 * set->list.count >= set->slot_count && !grow_slots(set))
        return TS_NONE;
    uint32_t hash = (uint32_t)XXH3_64bits(text, length);
    uint64_t *slot = find_slot(set, hash, text, length);
    if (*slot == 0) {
        if (!ts_strings_add(&set->list, text, length))
            return TS_NONE;
        *slot = (uint64_t)hash << 32 | set->list.count;
    }
    return (uint32_t)*slot - 1;
}

uint32_t ts_string_set_find(const struct ts_string_set *set, const char *text, size_t length)
{
    if (set->slot_count == 0)
        return TS_NONE;
    return (uint32_t)*find_slot(set, (uint32_t)XXH3_64bits(text, length), text, length) - 1;
}

bool ts_string_set_add_all(struct ts_string_set *set, const struct ts_strings *more)
{
    for (size_t i = 0; i < more->count; i++)
        if (ts_string_set_add(set, ts_strings_at(more, i), ts_strings_length(more, i)) == TS_NONE)
            return false;
    return true;
}

static int by_bytes(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

bool ts_string_set_sort(struct ts_string_set *set)
{
    size_t count = set->list.count;
    const char **order = ts_alloc(count, sizeof *order);
    if (!order)
        return false;
    for (size_t i = 0; i < count; i++)
        order[i] = ts_strings_at(&set->list, i);
    qsort(order, count, sizeof *order, by_bytes);
    struct ts_string_set sorted = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = ts_string_set_add(&sorted, order[i], strlen(order[i])) != TS_NONE;
    free(order);
    ts_string_set_clear(ok ? set : &sorted);
    if (ok)
        *set = sorted;
    return ok;
}

void ts_string_set_clear(struct ts_string_set *set)
{
    ts_strings_clear(&set->list);
    free(set->slots);
    *set = (struct ts_string_set){0};
}
