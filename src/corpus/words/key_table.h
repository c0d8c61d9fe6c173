/* A hash table from short byte strings to numbers, which holds its keys in its slots. */
#ifndef TS_CORPUS_WORDS_KEY_TABLE_H
#define TS_CORPUS_WORDS_KEY_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TS_KEY_BYTES = 12 };

/* A key padded with zeros, or a 96-bit hash of a longer one. A slot with value 0 is free. */
struct ts_slot {
    uint64_t head;
    uint32_t tail;
    uint32_t value;
};

/* A zeroed struct is empty. */
struct ts_key_table {
    struct ts_slot *slots;
    size_t count, slot_count;
};

struct ts_slot ts_slot_key(const void *bytes, size_t size);
/* Makes room for `more` keys. Returns false when memory runs out. */
bool ts_key_table_reserve(struct ts_key_table *table, size_t more);
void ts_key_table_clear(struct ts_key_table *table);

/* Where the search for a key starts. */
static inline struct ts_slot *ts_key_table_home(const struct ts_key_table *table,
                                                struct ts_slot key)
{
    uint64_t hash = (key.head ^ key.tail * 0xbf58476d1ce4e5b9) * 0x9e3779b97f4a7c15;
    return &table->slots[hash >> __builtin_clzll(table->slot_count - 1)];
}

/* The key's slot, or the free one where it belongs. The table must have had room made. */
static inline struct ts_slot *ts_key_table_find(const struct ts_key_table *table,
                                                struct ts_slot key)
{
    struct ts_slot *slot = ts_key_table_home(table, key);
    while (((slot->head ^ key.head) | (slot->tail ^ key.tail)) && slot->value)
        if (++slot == table->slots + table->slot_count)
            slot = table->slots;
    return slot;
}

/* Fills a free slot. `value` is not 0. */
static inline void ts_key_table_fill(struct ts_key_table *table, struct ts_slot *slot,
                                     struct ts_slot key, uint32_t value)
{
    *slot = key;
    slot->value = value;
    table->count++;
}

#endif
