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
    int64_t count, bytes;
    uint64_t clock;
    uint64_t memory_uses; /* times that an object which holds memory was found or stored */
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

#endif
