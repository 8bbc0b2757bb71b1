#ifndef WF_CORE_HASH_H
#define WF_CORE_HASH_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t wf_mix(uint64_t state, uint64_t bits)
{
    state = (state ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
    return state ^ state >> 29;
}

/* A 64-bit hash, not cryptographic. Chain calls through `seed`. */
uint64_t wf_hash(uint64_t seed, const void *data, size_t bytes);

#endif
