#include "lib/core/arena.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 15 };

struct wf_chunk {
    struct wf_chunk *earlier;
    _Alignas(max_align_t) char bytes[];
};

void *wf_arena_take(wf_arena *arena, size_t bytes)
{
    bytes = (bytes / sizeof(max_align_t) + 1) * sizeof(max_align_t);
    if (bytes > arena->room) {
        size_t room = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
        struct wf_chunk *chunk = calloc(1, sizeof *chunk + room);
        if (!chunk)
            longjmp(arena->escape, 1);
        chunk->earlier = arena->latest;
        arena->latest = chunk;
        arena->room = room;
    }
    arena->room -= bytes;
    return arena->latest->bytes + arena->room;
}

void *wf_arena_copy(wf_arena *arena, const void *data, size_t bytes)
{
    void *copy = wf_arena_take(arena, bytes);
    return bytes > 0 ? memcpy(copy, data, bytes) : copy;
}

void wf_arena_free(wf_arena *arena)
{
    for (struct wf_chunk *chunk; (chunk = arena->latest); free(chunk))
        arena->latest = chunk->earlier;
    arena->room = 0;
}

void *wf_grow_list(wf_arena *arena, void *at, int count, int *capacity, size_t bytes)
{
    if (count < *capacity)
        return at;
    void *larger = wf_arena_take(arena, (size_t)(2 * count + 4) * bytes);
    *capacity = 2 * count + 4;
    return count > 0 ? memcpy(larger, at, (size_t)count * bytes) : larger;
}
