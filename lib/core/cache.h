/* A bounded map from byte strings to objects, which forgets the least recently used first. */
#ifndef WF_CORE_CACHE_H
#define WF_CORE_CACHE_H

#include <stddef.h>
#include <weft/context.h>

#include "lib/core/hash.h"

#define WF_CACHE_BUCKETS 512

typedef struct wf_cache_entry wf_cache_entry;
typedef void wf_destructor(weft_context *ctx, void *object);

/* A zeroed cache is empty. */
typedef struct {
    wf_cache_entry *buckets[WF_CACHE_BUCKETS];
    int64_t count, bytes; /* of the objects that nobody holds */
    uint64_t clock;
} wf_cache;

/* The object stored under a key, or NULL. The destructor tells kinds of object apart, so it is part
 * of the key. Keys are compared as bytes: leave no padding in them. */
void *wf_cache_find(wf_cache *cache, wf_destructor *destroy, const void *key, size_t key_bytes);

/* Takes ownership of `object`, also on failure. `bytes` is the memory that it holds. */
weft_status wf_cache_store(weft_context *ctx, wf_cache *cache, wf_destructor *destroy,
                           const void *key, size_t key_bytes, void *object, int64_t bytes);

/* Destroys the object stored under a key, if there is one. */
void wf_cache_forget(weft_context *ctx, wf_cache *cache, wf_destructor *destroy, const void *key,
                     size_t key_bytes);

/* Destroys objects until at most `count` remain, of at most `bytes` together. */
void wf_cache_shrink(weft_context *ctx, wf_cache *cache, int64_t count, int64_t bytes);

/* Keeps wf_cache_shrink from destroying the objects that were used since cache->clock was `since`.
 * Gives NULL for want of memory. */
wf_cache_entry **wf_cache_hold(wf_cache *cache, uint64_t since);
/* Frees that list, which may be NULL. */
void wf_cache_let_go(wf_cache *cache, wf_cache_entry **held);

#endif
