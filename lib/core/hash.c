#include "lib/core/hash.h"

#include <string.h>

uint64_t wf_hash(uint64_t seed, const void *data, size_t bytes)
{
    const char *at = data;
    uint64_t state = wf_mix(seed, bytes);
    uint64_t word = 0;
    for (; bytes >= sizeof word; at += sizeof word, bytes -= sizeof word) {
        memcpy(&word, at, sizeof word);
        state = wf_mix(state, word);
    }
    word = 0;
    if (bytes > 0)
        memcpy(&word, at, bytes);
    return wf_mix(wf_mix(state, word), 0);
}
