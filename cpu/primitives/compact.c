/* Compaction. Each thread counts the flags of its part, and then moves its elements. */
#include <endian.h>

#include "cpu/move/element.h"

enum { BLOCK = 64 };

WF_VECTORIZED static int64_t count_flags(const uint8_t *flags, int64_t first, int64_t end)
{
    int64_t count = 0;
    for (; first < end; first += UINT16_MAX) { /* narrow counts fill a vector better */
        uint16_t some = 0;
        for (int64_t i = first; i < wf_min(first + UINT16_MAX, end); i++)
            some += flags[i] != 0;
        count += some;
    }
    return count;
}

/* Bit i is set where flag i of these BLOCK is not zero. */
WF_INLINE uint64_t bits_of(const uint8_t *flags)
{
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f, gathers = 0x0102040810204080;
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (int at = 0; at < BLOCK; at += 8) {
        uint64_t word = 0;
        memcpy(&word, flags + at, sizeof word);
        word = le64toh(word);
        word = (((word & low_bits) + low_bits) | word) & ~low_bits;
        bits |= (word >> 7) * gathers >> 56 << at;
    }
    return bits;
}

/* Moves the elements of [first, end) whose flag is as `wanted`, to `place` and on. It goes from one
 * to the next by the bits of a word, so the others cost next to nothing. */
WF_INLINE void move_group(const compact_problem *p, int64_t first, int64_t end, bool wanted,
                          int64_t place, int bytes)
{
    const uint8_t *flags = wf_data(&p->flags);
    const char *in = bytes_of(&p->in);
    char *out = bytes_of(&p->out);
    char *indices = bytes_if_present(&p->indices);
    int index_bytes = (int)weft_dtype_size(p->indices.dtype);
    for (int64_t room = p->out.shape[0]; first < end && place < room; first += BLOCK) {
        uint8_t last[BLOCK];
        const uint8_t *block = flags + first;
        if (end - first < BLOCK)
            block = memcpy(memset(last, !wanted, BLOCK), block, (size_t)(end - first));
        uint64_t bits = wanted ? bits_of(block) : ~bits_of(block);
        for (; bits != 0 && place < room; bits &= bits - 1, place++) {
            int64_t index = first + __builtin_ctzll(bits);
            move_element(out, place, in, index, bytes);
            if (indices)
                store_index(indices, place, index, index_bytes);
        }
    }
}

WF_ACCEPTS_ALL(wf_cpu_compact, compact)

weft_status wf_cpu_compact_run(weft_context *ctx, const compact_problem *problem)
{
    int64_t size = problem->in.shape[0];
    int64_t bytes = weft_dtype_size(problem->in.dtype);
    int threads = wf_threads(ctx, 4 * size);
    void *memory = NULL;
    TRY(wf_host_scratch(ctx, (threads + 1) * (int64_t)sizeof(int64_t), &memory));
    int64_t *kept = memory; /* before each part */
    kept[0] = 0;
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int part = 0; part < threads; part++)
        kept[part + 1] = count_flags(wf_data(&problem->flags), part_start(size, threads, part),
                                     part_start(size, threads, part + 1));
    for (int part = 0; part < threads; part++)
        kept[part + 1] += kept[part];
    *(int64_t *)wf_data(&problem->count) = kept[threads];

#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int part = 0; part < threads; part++) {
        int64_t first = part_start(size, threads, part);
        int64_t end = part_start(size, threads, part + 1);
        for (int rest = 0; rest <= problem->keeps_rest; rest++)
            WITH_CONSTANT_SIZE(bytes, move_group, problem, first, end, !rest,
                               rest ? kept[threads] + first - kept[part] : kept[part]);
    }
    return WEFT_OK;
}
