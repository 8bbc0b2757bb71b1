/* The disk cache of compiled programs: $WEFT_CACHE_DIR, else XDG's. Nothing here fails: a file that
 * is missing or damaged is a miss, and one that cannot be written is left out. Each write drops the
 * least recently used files beyond the cache's bound. */
#ifndef WF_CORE_STORE_H
#define WF_CORE_STORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The hash of all that a program depends on. */
typedef struct {
    uint64_t halves[2];
} wf_store_key;

wf_store_key wf_store_key_of(uint64_t options, int count, const char *const *parts);

/* False where the cache is turned off. */
bool wf_store_in_use(void);

/* Memory for the caller to free, or NULL. With `only_own`, a file of another user is a miss. */
void *wf_store_read(wf_store_key key, bool only_own, size_t *bytes);
void wf_store_write(wf_store_key key, const void *data, size_t bytes);

/* Writes a file whole or not at all, and makes the directories above it. */
void wf_write_private(char *path, const void *head, size_t head_bytes, const void *data,
                      size_t bytes);

#endif
