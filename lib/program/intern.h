/* A map from byte strings to pointers, by which equal things are made only once. */
#ifndef WF_PROGRAM_INTERN_H
#define WF_PROGRAM_INTERN_H

#include "lib/core/arena.h"
#include "lib/core/view.h"

/* A zeroed table is empty. */
typedef struct {
    struct intern_entry **buckets;
    size_t size, count;
} intern_table;

/* The place of a key's pointer, which starts as NULL and never moves. Leave no padding in a key. */
void **wf_interned(wf_arena *arena, intern_table *table, const void *key, size_t bytes);

#endif
