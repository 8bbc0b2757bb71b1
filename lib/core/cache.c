#include "lib/core/cache.h"

#include <stdlib.h>
#include <string.h>

#include "lib/core/status.h"

struct wf_cache_entry {
    wf_cache_entry *next;
    wf_destructor *destroy;
    void *object;
    int64_t bytes;
    uint64_t hash, last_use;
    size_t key_bytes;
    int64_t holders;
    char key[];
};

/* Weaker than wf_hash, which is enough as keys are compared too, and no product waits for another.
 */
static uint64_t hash_of_key(const char *key, size_t bytes)
{
    uint64_t sum = bytes;
    for (uint64_t word; bytes >= sizeof word; key += sizeof word, bytes -= sizeof word) {
        memcpy(&word, key, sizeof word);
        sum = (sum << 7 | sum >> 57) + word * UINT64_C(0x9e3779b97f4a7c15);
    }
    while (bytes > 0)
        sum = sum << 8 ^ sum >> 56 ^ (unsigned char)key[--bytes];
    return wf_mix(sum >> 32, sum);
}

/* The link to a key's entry, or the NULL at the end of its bucket. */
static wf_cache_entry **find_link(wf_cache *cache, wf_destructor *destroy, const void *key,
                                  size_t key_bytes)
{
    uint64_t hash = hash_of_key(key, key_bytes);
    wf_cache_entry **link = &cache->buckets[hash % WF_CACHE_BUCKETS];
    for (const wf_cache_entry *e; (e = *link); link = &(*link)->next)
        if (e->hash == hash && e->destroy == destroy && e->key_bytes == key_bytes &&
            memcmp(e->key, key, key_bytes) == 0)
            break;
    return link;
}

void *wf_cache_find(wf_cache *cache, wf_destructor *destroy, const void *key, size_t key_bytes)
{
    wf_cache_entry *entry = *find_link(cache, destroy, key, key_bytes);
    if (!entry)
        return NULL;
    entry->last_use = ++cache->clock;
    return entry->object;
}

weft_status wf_cache_store(weft_context *ctx, wf_cache *cache, wf_destructor *destroy,
                           const void *key, size_t key_bytes, void *object, int64_t bytes)
{
    wf_cache_entry *entry = malloc(sizeof *entry + key_bytes);
    if (!entry) {
        destroy(ctx, object);
        return wf_no_host_memory();
    }
    uint64_t hash = hash_of_key(key, key_bytes);
    wf_cache_entry **bucket = &cache->buckets[hash % WF_CACHE_BUCKETS];
    *entry = (wf_cache_entry){*bucket, destroy, object, bytes, hash, ++cache->clock, key_bytes, 0};
    memcpy(entry->key, key, key_bytes);
    *bucket = entry;
    cache->count++;
    cache->bytes += bytes;
    return WEFT_OK;
}

static void remove_entry(weft_context *ctx, wf_cache *cache, wf_cache_entry **link)
{
    wf_cache_entry *entry = *link;
    *link = entry->next;
    cache->count--;
    cache->bytes -= entry->bytes;
    entry->destroy(ctx, entry->object);
    free(entry);
}

void wf_cache_forget(weft_context *ctx, wf_cache *cache, wf_destructor *destroy, const void *key,
                     size_t key_bytes)
{
    wf_cache_entry **link = find_link(cache, destroy, key, key_bytes);
    if (*link)
        remove_entry(ctx, cache, link);
}

static wf_cache_entry **oldest_link(wf_cache *cache)
{
    wf_cache_entry **oldest = NULL;
    for (int i = 0; i < WF_CACHE_BUCKETS; i++)
        for (wf_cache_entry **link = &cache->buckets[i]; *link; link = &(*link)->next)
            if (!(*link)->holders && (!oldest || (*link)->last_use < (*oldest)->last_use))
                oldest = link;
    return oldest;
}

void wf_cache_shrink(weft_context *ctx, wf_cache *cache, int64_t count, int64_t bytes)
{
    while (cache->count > count || cache->bytes > bytes) {
        wf_cache_entry **link = oldest_link(cache);
        if (!link)
            return;
        remove_entry(ctx, cache, link);
    }
}

wf_cache_entry **wf_cache_hold(wf_cache *cache, uint64_t since)
{
    size_t count = 0;
    for (int i = 0; i < WF_CACHE_BUCKETS; i++)
        for (const wf_cache_entry *e = cache->buckets[i]; e; e = e->next)
            count += e->last_use > since;
    wf_cache_entry **held = calloc(count + 1, sizeof(wf_cache_entry *));
    for (int i = 0; held && i < WF_CACHE_BUCKETS; i++)
        for (wf_cache_entry *e = cache->buckets[i]; e; e = e->next) {
            if (e->last_use <= since)
                continue;
            held[--count] = e;
            if (e->holders++ == 0) {
                cache->count--;
                cache->bytes -= e->bytes;
            }
        }
    return held;
}

void wf_cache_let_go(wf_cache *cache, wf_cache_entry **held)
{
    for (wf_cache_entry **e = held; e && *e; e++)
        if (--(*e)->holders == 0) {
            cache->count++;
            cache->bytes += (*e)->bytes;
        }
    free(held);
}
