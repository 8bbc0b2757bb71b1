#include "lib/program/intern.h"

#include <string.h>

#include "lib/core/hash.h"

typedef struct intern_entry {
    struct intern_entry *next;
    void *pointer;
    uint64_t hash;
    size_t bytes;
    char key[];
} entry;

static void link_entry(intern_table *table, entry *e)
{
    e->next = table->buckets[e->hash % table->size];
    table->buckets[e->hash % table->size] = e;
}

static void grow(wf_arena *arena, intern_table *table)
{
    intern_table old = *table;
    table->size = 4 * old.size + 31;
    table->buckets = wf_arena_take(arena, table->size * sizeof(entry *));
    for (size_t i = 0; i < old.size; i++)
        for (entry *e; (e = old.buckets[i]); link_entry(table, e))
            old.buckets[i] = e->next;
}

void **wf_interned(wf_arena *arena, intern_table *table, const void *key, size_t bytes)
{
    if (table->count == table->size)
        grow(arena, table);
    uint64_t hash = wf_hash(0, key, bytes);
    for (entry *e = table->buckets[hash % table->size]; e; e = e->next)
        if (e->hash == hash && e->bytes == bytes && memcmp(e->key, key, bytes) == 0)
            return &e->pointer;
    entry *e = wf_arena_take(arena, sizeof *e + bytes);
    e->hash = hash;
    e->bytes = bytes;
    memcpy(e->key, key, bytes);
    link_entry(table, e);
    table->count++;
    return &e->pointer;
}
