#include "corpus/words/key_table.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/memory.h"

enum { FEWEST_SLOTS = 64 };

struct ts_slot ts_slot_key(const void *bytes, size_t size)
{
    struct ts_slot key = {0};
    if (size <= TS_KEY_BYTES) {
        memcpy(&key, bytes, size);
        return key;
    }
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (struct ts_slot){.head = hash.low64, .tail = (uint32_t)hash.high64};
}

bool ts_key_table_reserve(struct ts_key_table *table, size_t more)
{
    size_t needed = 2 * (table->count + more);
    if (needed < table->slot_count)
        return true;
    struct ts_key_table grown = {.count = table->count, .slot_count = FEWEST_SLOTS};
    while (grown.slot_count <= needed)
        grown.slot_count *= 2;
    grown.slots = ts_alloc(grown.slot_count, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < table->slot_count; i++)
        if (table->slots[i].value)
            *ts_key_table_find(&grown, table->slots[i]) = table->slots[i];
    free(table->slots);
    *table = grown;
    return true;
}

void ts_key_table_clear(struct ts_key_table *table)
{
    free(table->slots);
    *table = (struct ts_key_table){0};
}
