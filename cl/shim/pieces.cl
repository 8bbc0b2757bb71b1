/* OpenCL's indices, for a device on which a large launch is cut into pieces. A kernel sees the
 * whole launch. The global offset of each dimension carries the number of the piece's first group
 * in its low half, and the whole's number of groups in its high half; it is 0 for a launch that was
 * not cut. */

#if WEFT_IN_PIECES

static inline __attribute__((always_inline)) ulong weft_piece(uint dimension)
{
    ulong offset = get_global_offset(dimension);
#if WEFT_POCL
    /* PoCL tells the optimiser that a small launch has a small offset, without looking. */
    if (offset != 0) {
        volatile ulong unknown = offset;
        offset = unknown;
    }
#endif
    return offset;
}

static inline __attribute__((always_inline)) size_t weft_group_id(uint dimension)
{
    return get_group_id(dimension) + (uint)weft_piece(dimension);
}

static inline __attribute__((always_inline)) size_t weft_num_groups(uint dimension)
{
    size_t whole = weft_piece(dimension) >> 32;
    return whole ? whole : get_num_groups(dimension);
}

static inline __attribute__((always_inline)) size_t weft_global_id(uint dimension)
{
    return weft_group_id(dimension) * get_local_size(dimension) + get_local_id(dimension);
}

static inline __attribute__((always_inline)) size_t weft_global_size(uint dimension)
{
    return weft_num_groups(dimension) * get_local_size(dimension);
}

static inline __attribute__((always_inline)) size_t weft_global_offset(uint dimension)
{
    return 0;
}

#undef get_group_id
#undef get_num_groups
#undef get_global_id
#undef get_global_size
#undef get_global_offset
#define get_group_id weft_group_id
#define get_num_groups weft_num_groups
#define get_global_id weft_global_id
#define get_global_size weft_global_size
#define get_global_offset weft_global_offset

#endif
