/* Elements as bytes. Where `bytes` is a constant, each of these is one instruction. */
#ifndef WF_CPU_MOVE_ELEMENT_H
#define WF_CPU_MOVE_ELEMENT_H

#include <string.h>

#include "cpu/vectorize.h"
#include "lib/backend.h"

/* Calls function(..., bytes) with the size of an element as a constant. */
#define WITH_CONSTANT_SIZE(bytes, function, ...)                                                   \
    ((bytes) == 4   ? function(__VA_ARGS__, 4)                                                     \
     : (bytes) == 8 ? function(__VA_ARGS__, 8)                                                     \
     : (bytes) == 1 ? function(__VA_ARGS__, 1)                                                     \
     : (bytes) == 2 ? function(__VA_ARGS__, 2)                                                     \
                    : function(__VA_ARGS__, 16))

WF_INLINE void move_element(char *to, int64_t to_index, const char *from, int64_t from_index,
                            int bytes)
{
    WITH_CONSTANT_SIZE(bytes, memcpy, to + to_index * bytes, from + from_index * bytes);
}

/* To an integer of 4 or 8 bytes. */
WF_INLINE void store_index(char *to, int64_t at, int64_t index, int bytes)
{
    if (bytes == 4)
        ((uint32_t *)to)[at] = (uint32_t)index;
    else
        ((int64_t *)to)[at] = index;
}

static inline char *bytes_of(const weft_array *a)
{
    return wf_data(a);
}

static inline char *bytes_if_present(const weft_array *a)
{
    return wf_present(a) ? wf_data(a) : NULL;
}

/* The first of `size` elements that belongs to one of `parts` even parts. */
static inline int64_t part_start(int64_t size, int parts, int part)
{
    return size / parts * part + wf_min(part, size % parts);
}

#endif
